"""Where play stands, in words."""

from bot.encounter.state import is_out
from bot.encounter.wording import group, verb
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersView
from bot.language.text import bold, listed
from bot.parts.budgets.bands import effects
from bot.parts.graph.moving.trips import RangeFinder
from bot.parts.orders.sides import chase, turn_commands
from bot.present.status import HOST_IS_UP, MOST_NAMED
from bot.rules import bands
from bot.rules.band_ruleset import Band, Reclaimers
from bot.rules.spans import Span


def who_is_up(view: ReclaimersView) -> str:
    """Who is up, or who may take the turn, with their Movement Distance."""
    rules, turn = view.rules, view.visible.current_turn
    if not view.state.takes_turns:
        return chase.status(view)
    if up := [character for character in view.visible.up if not is_out(rules, character)]:
        penalty = effects.show_penalty(effects.penalty(rules, up[0]))
        so_far = f" · {penalty} so far" if up[0].deeds else ""
        if waiting := next(filter(None, (character.waiting for character in up)), None):
            so_far = f" · waiting at {waiting.obstacle}"
        far = listed(dict.fromkeys(movement_of(rules, c) for c in up), "or")
        return f"{group(up)} {verb(up, 'is', 'are')} up · Movement Distance {far}{so_far}"
    able = [
        character
        for character in view.visible.characters.values()
        if character.side == turn.side and not is_out(rules, character)
    ]
    if turn.up or not able:
        return HOST_IS_UP
    alike: dict[tuple[object, str], list[ReclaimersCharacter]] = {}
    for character in turn_commands.suggested(view)[0] or able:
        alike.setdefault(
            (character.pack or character.id, movement_of(rules, character)), []
        ).append(character)
    who = listed(
        (f"{group(cast, stress=False)} ({far})" for (_, far), cast in alike.items()),
        "or",
        MOST_NAMED,
    )
    side = turn_commands.side_is_up(turn.side).capitalize() + (" again" if turn.second else "")
    return f"{bold(side)}. Movement Distance: {who}"


def movement_of(rules: Reclaimers, character: ReclaimersCharacter) -> str:
    """`Close`, with any condition that holds it to less."""
    most, cause = effects.farthest(rules, character)
    comfortable = effects.movement_distance(rules, character)
    if most is Band.NONE:
        return f"none, being {cause}"
    return bands.name_of(rules, min(most, comfortable)) + (
        f", being {cause}" if most < comfortable else ""
    )


def turn_advice(view: ReclaimersView) -> list[str]:
    """The book's suggestions on who should go; in a chase, the gaps."""
    return turn_commands.suggested(view)[1] if view.state.takes_turns else chase.gaps(view)


def totals(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[str]:
    """Metres moved; for a pack, by each member."""
    moved = [character.tally.moved for character in cast]
    if not any(moved):
        return ["stood still"]
    metres = RangeFinder(view).show_bounds(Span(min(moved), max(moved)))
    return [f"moved about {metres}{' each' if len(cast) > 1 else ''}"]
