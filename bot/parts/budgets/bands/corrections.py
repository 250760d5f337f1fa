"""Changing the price of a move that has been made: a corrected distance, or a ruling."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.encounter.state import Deed
from bot.encounter.wording import group, name
from bot.language.amounts import in_range
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.parts.budgets.bands import effects, waiting
from bot.parts.budgets.bands.state import BandsCharacter, BandsDraft
from bot.parts.graph.commands import Correct, Measure
from bot.parts.graph.linking import answers
from bot.rules import bands, limits
from bot.rules.band_ruleset import Band


def measure(draft: BandsDraft, command: Measure) -> None:
    """Take the answer to "How far?", and note a player's, so that a Host can correct the move."""
    link, asker = answers.measure(draft, command), draft.state.characters.get(command.origin)
    if link and asker and draft.state.pressured and not draft.context.host:
        draft.put(replace(asker, travel=asker.travel.answering(link.whole)))


def correct(draft: BandsDraft, command: Correct) -> None:
    """Give a player's answer another band, and with it any move made on it in this turn."""
    answers.correct(draft, command, partial(_restate_moves, draft, command.link))


def _restate_moves(draft: BandsDraft, link: int, stretch: float) -> None:
    rules, cast = draft.rules, draft.state.characters.values()
    walkers = [c for c in cast if c.travel.answered == link and c.travel.along]
    for walker in walkers:
        _restate(draft, walker, stretch)
    draft.tell_of(
        draft.current(walkers),
        lambda part: (
            f"{group(part)}'s move is now {bands.name_of(rules, effects.travelled(rules, part[0]))}"
            f": {bold(effects.show_penalty(effects.penalty(rules, part[0])))}."
        ),
    )
    draft.movers = tuple(walker.id for walker in walkers)


def _restate(draft: BandsDraft, walker: BandsCharacter, stretch: float) -> None:
    old = walker.travel
    along, rest = round(old.along * stretch, 6), old.metres - old.along
    metres, slowed = round(rest + along, 6), round(old.slowed * stretch, 6)
    # Single moves aren't kept. The longest was on the link or off it, and is at least their mean.
    longest = max(min(old.longest, old.along) * stretch, min(old.longest, rest), metres / old.moves)
    travel = replace(old, metres=metres, longest=longest, along=along, slowed=slowed)
    moved = replace(walker, travel=travel)
    if effects.travelled(draft.rules, moved) is Band.IMPOSSIBLE:
        raise Refusal(
            f"{name(walker)} could not have gone that far. {code('/undo')} the move, and then "
            "correct the distance."
        )
    band = bands.name_of(draft.rules, effects.travelled(draft.rules, moved))
    only = len(walker.deeds) == 1 and walker.deeds[0].verb == "moved"
    deed = replace(walker.deeds[0], what=band) if only else Deed("moved", band)
    further = (old.along - old.slowed) * (stretch - 1)
    tally = replace(walker.tally, moved=max(0.0, round(walker.tally.moved + further, 6)))
    draft.put(replace(moved, tally=tally, deeds=(deed,)))


def rule(draft: BandsDraft, cast: Sequence[BandsCharacter], cost: int) -> None:
    """Set the penalty of the last move. `2` and `-2` both mean −2."""
    points = in_range(abs(cost), "The penalty", 0, limits.SPEED)
    for character in cast:
        whole = waiting.once_past(draft, character)
        unruled = replace(whole, travel=replace(whole.travel, ruled=0))
        ruled = points - effects.penalty(draft.rules, unruled)
        draft.put(replace(character, travel=replace(character.travel, ruled=ruled)))
    cost_text = effects.show_penalty(points) + (" to the action" if points else "")
    draft.tell_of(cast, lambda part: f"The Host rules on {group(part)}'s move: {bold(cost_text)}.")
