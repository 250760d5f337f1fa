"""Taking somebody along on a move."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.encounter.commands import Named
from bot.encounter.state import Deed
from bot.encounter.wording import group, name
from bot.language.amounts import show_inches
from bot.parts.field import paths
from bot.parts.field.placing import placement
from bot.parts.field.state import FieldCharacter, FieldDraft, FieldView
from bot.play import passengers
from bot.rules import inches
from bot.rules.ruleset import MELEE


def obstacle(view: FieldView, carrier: FieldCharacter, other: FieldCharacter) -> str | None:
    """Why one character can't take another along, if it can't."""
    if cause := passengers.unwilling(view, carrier, other):
        return cause
    if not paths.in_melee(view.rules, carrier, other):
        apart = show_inches(_apart(carrier, other))
        return f"{name(other)} is {apart} from {name(carrier)}. Come within {MELEE} Range first."
    return None


def _apart(one: FieldCharacter, other: FieldCharacter) -> float:
    return inches.distance(one.at, other.at)


def requested(view: FieldView, cast: Sequence[FieldCharacter], who: Named) -> list[FieldCharacter]:
    """Whom a move takes along. Of a pack or a side, those who are near enough."""
    return passengers.requested(view, [*cast], who, partial(obstacle, view), _apart)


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
