"""Where those who are taken along on a move end up."""

from dataclasses import replace

from bot.encounter.state import Deed
from bot.encounter.wording import group
from bot.parts.field.placing import placement
from bot.parts.field.state import FieldCharacter, FieldDraft
from bot.play import passengers


def bring(draft: FieldDraft, carrier: FieldCharacter, carried: list[FieldCharacter]) -> None:
    """Set them down beside a carrier who has arrived."""
    (carrier,) = draft.current([carrier])
    spots = placement.spots_beside(draft, carried, carrier)
    for passenger in carried:
        placement.displace(draft, passenger, spots[passenger.id])
    passengers.tell(draft, carrier, carried)
    # A hidden passenger's name would make the whole account of the Turn secret.
    told = [each for each in carried if carrier.hidden or not each.hidden]
    if told and draft.state.pressured:
        took = Deed("took", group(told, stress=False), " along")
        draft.put(replace(carrier, deeds=(took, *(d for d in carrier.deeds if d != took))))
