"""Whom a move may take along, and how that is told. Each game says who is near enough."""

from collections.abc import Callable

from bot.encounter.commands import Named
from bot.encounter.draft import Draft
from bot.encounter.state import C, Character, is_out
from bot.encounter.view import EncounterView
from bot.encounter.wording import group, name
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.play.names import groups


def unwilling(view: EncounterView, carrier: Character, other: Character) -> str | None:
    """Why one character can't take another along, however near they are."""
    if other.id == carrier.id:
        return (
            f"{name(other)} is the one who moves. Name somebody else, or leave out {code('with')}."
        )
    own = other.side == carrier.side and view.player_of(other) == view.player_of(carrier)
    if own or other.side == "bystanders" or is_out(view.rules, other):
        return None
    if view.context.host:
        return None
    return (
        f"{name(other)} moves by itself. You can take along a bystander, somebody who is out, or "
        "one of your own."
    )


def requested(
    view: EncounterView[C],
    cast: list[C],
    who: Named,
    obstacle: Callable[[C, C], str | None],
    apart: Callable[[C, C], float],
) -> list[C]:
    """Whom a move takes along. Of a pack or a side, those who are near enough."""
    if len(cast) > 1:
        raise Refusal(f"One character takes somebody along. Name one, such as {cast[0].name}.")
    carrier, named = cast[0], groups.several(view, who, fallen=True)
    causes = {each.id: obstacle(carrier, each) for each in named}
    carried = [each for each in named if not causes[each.id]]
    left = [each for each in named if causes[each.id]]
    if carried:
        meant = who if isinstance(who, tuple) else groups.singled_out(view, who)
        left = [each for each in left if each.id in meant]
    if left:
        nearest = min(left, key=lambda each: (each.id == carrier.id, apart(carrier, each)))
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
