"""Taking somebody along on a move."""

from dataclasses import replace

from bot.encounter import groups
from bot.encounter.commands import Named
from bot.encounter.wording import group, name
from bot.games.majesty import paths, placement
from bot.games.majesty.effects import is_out
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyView, MovedOnField
from bot.language.amounts import show_inches
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules import inches
from bot.rules.ruleset import MELEE


def obstacle(view: MajestyView, carrier: MajestyCharacter, other: MajestyCharacter) -> str | None:
    """Why one character can't take another along, if it can't."""
    own = other.side == carrier.side and view.player_of(other) == view.player_of(carrier)
    if other.id == carrier.id:
        return (
            f"{name(other)} is the one who moves. Name somebody else, or leave out {code('with')}."
        )
    if not (own or other.side == "bystanders" or is_out(view.rules, other) or view.context.host):
        return (
            f"{name(other)} moves by itself. You can take along a bystander, somebody who is out, "
            "or one of your own."
        )
    if not paths.in_melee(view.rules, carrier, other):
        apart = show_inches(inches.distance(carrier.at, other.at))
        return f"{name(other)} is {apart} from {name(carrier)}. Come within {MELEE} Range first."
    return None


def requested(
    view: MajestyView, cast: list[MajestyCharacter], who: Named
) -> list[MajestyCharacter]:
    """Whom a move takes along. Of a pack or a side, those who are near enough."""
    if len(cast) > 1:
        raise Refusal(f"One character takes somebody along. Name one, such as {cast[0].name}.")
    carrier, named = cast[0], groups.several(view, who, fallen=True)
    if carried := [each for each in named if not obstacle(view, carrier, each)]:
        if left := [each for each in named if each not in carried and each.pack is None]:
            raise Refusal(obstacle(view, carrier, left[0]) or "")
        return carried
    nearest = min(
        named, key=lambda each: (each.id == carrier.id, inches.distance(carrier.at, each.at))
    )
    raise Refusal(obstacle(view, carrier, nearest) or "")


def bring(draft: MajestyDraft, carrier: MajestyCharacter, carried: list[MajestyCharacter]) -> None:
    """Set them down beside a carrier who has arrived."""
    (carrier,) = draft.current([carrier])
    placement.beside(draft, carried, carrier)
    for old, now in zip(carried, draft.current(carried), strict=True):
        way = (old.at, now.at)
        draft.put(replace(now, trail=way, trail_turn=draft.state.turn_number))
        draft.events.append(MovedOnField(character=now.id, path=way, forced=True))

    def sentence(part: list[MajestyCharacter]) -> str:
        if carrier.hidden and not part[0].hidden:
            return f"The Host moves {group(part)}."
        return f"{name(carrier)} takes {group(part)} along."

    draft.tell_of(carried, sentence, news=True)
