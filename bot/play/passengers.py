"""Whom a move may take along, and how that is told. The space says who is near enough."""

from collections.abc import Sequence

from bot.encounter.commands import Named
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.state import C, Character, is_out
from bot.encounter.view import EncounterView
from bot.encounter.wording import group, name
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.play.names import groups


def obstacle(view: EncounterView, carrier: Character, other: Character) -> str | None:
    """Why one character can't take another along, if it can't."""
    if other.id == carrier.id:
        return (
            f"{name(other)} is the one who moves. Name somebody else, or leave out {code('with')}."
        )
    own = other.side == carrier.side and view.player_of(other) == view.player_of(carrier)
    if not (own or other.side == "bystanders" or is_out(view.rules, other) or view.context.host):
        return (
            f"{name(other)} moves by itself. You can take along a bystander, somebody who is out, "
            "or one of your own."
        )
    space = game_of(view).space
    if not space.is_within(view, carrier, other, melee := space.melee(view.rules)):
        return f"{name(other)} isn't within {melee} of {name(carrier)}. Go there first."
    return None


def requested(view: EncounterView[C], cast: Sequence[C], who: Named) -> list[C]:
    """Whom a move takes along. Of a pack or a side, those who are near enough."""
    if len(cast) > 1:
        raise Refusal(f"One character takes somebody along. Name one, such as {cast[0].name}.")
    carrier, named = cast[0], groups.several(view, who, fallen=True)
    causes = {each.id: obstacle(view, carrier, each) for each in named}
    carried = [each for each in named if not causes[each.id]]
    left = [each for each in named if causes[each.id]]
    if carried:
        meant = who if isinstance(who, tuple) else groups.singled_out(view, who)
        left = [each for each in left if each.id in meant]
    if left:
        apart = game_of(view).space.apart
        nearest = min(left, key=lambda each: (each.id == carrier.id, apart(view, carrier, each)))
        raise Refusal(causes[nearest.id] or "")
    return carried


def tell(draft: Draft, carrier: Character, carried: list[C]) -> None:
    """Say who was taken along, without naming a hidden carrier to the table."""

    def sentence(part: list[Character]) -> str:
        if carrier.hidden and not part[0].hidden:
            return f"The Host moves {group(part)}."
        return f"{name(carrier)} takes {group(part)} along."

    in_account = not carrier.hidden and (draft.state.is_up(carrier) or not draft.state.up)
    draft.tell_of(carried, sentence, news=not in_account)
