"""Distances that were given in play: the table hears them, and a Host can correct them."""

from dataclasses import replace

from bot.encounter.commands import Tap
from bot.encounter.secrecy import is_hidden
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import Deed
from bot.encounter.wording import group, name
from bot.games.reclaimers.commands import Correct, Measure
from bot.games.reclaimers.state import (
    MOST_ANSWERS,
    Answer,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersThing,
    spot_of,
)
from bot.language.refusal import Refusal
from bot.language.text import bold, code, mention
from bot.parts.budgets.bands import effects
from bot.parts.graph.linking import doubts
from bot.parts.graph.linking.links import amend, join
from bot.parts.graph.ranges import Ranges
from bot.rules import bands, scene
from bot.rules.band_ruleset import BANDS, Band
from bot.rules.scene import Link


def measure(draft: ReclaimersDraft, command: Measure) -> None:
    """Remember the answer to "How far?", unless somebody has answered meanwhile."""
    a, b = doubts.pair(draft, command.origin, command.target)
    if Ranges(draft).span(a, b) is not None:
        return
    link = join(draft, spot_of(a), spot_of(b), command.metres, secret=is_hidden(a) or is_hidden(b))
    if isinstance(a, ReclaimersCharacter) and draft.state.pressured and not draft.context.host:
        draft.put(replace(a, travel=replace(a.travel, answered=link.whole, along=0.0)))
    announce(draft, link, a, b)


def announce(draft: ReclaimersDraft, link: Link, a: ReclaimersThing, b: ReclaimersThing) -> None:
    """Say a new distance and who gave it. A player's comes with the Host's corrections."""
    said = f"{name(a)} to {name(b)} is {bold(Ranges(draft).show(link.metres))}"
    if draft.context.host or link.secret:
        draft.tell(f"{said}, says the Host.", secret=link.secret, news=True)
        return
    answer = Answer(origin=a.id, target=b.id, start=link.a, end=link.b)
    answers = [*draft.state.answers.items(), (link.whole, answer)][-MOST_ANSWERS:]
    draft.state = replace(draft.state, answers=dict(answers))
    given = bands.band_of(draft.rules, link.metres)
    draft.ask(
        f"{said}, says {mention(draft.context.seat or 0)}. A Host can correct it.",
        (
            Shortcut(
                f"{bands.name_of(draft.rules, band)} instead",
                Tap(verb="correct", character=link.whole, target=band),
            )
            for band in BANDS
            if band is not given
        ),
    )


def correct(draft: ReclaimersDraft, command: Correct) -> None:
    """Give a player's answer another band, and with it any move made on it in this turn."""
    rules, answer = draft.rules, draft.state.answers.get(command.link)
    pieces = {key: link for key, link in draft.state.links.items() if link.whole == command.link}
    chain = answer and scene.direct_chain(pieces, answer.start, answer.end)
    if not answer or not chain or not chain.metres:
        raise Refusal(f"That answer is too old to correct with a tap. Use {code('/host link')}.")
    metres, ranges = bands.length_of(rules, command.band), Ranges(draft)
    if bands.band_of(rules, chain.metres) is command.band:
        raise Refusal(f"It is {ranges.show(chain.metres)} already, so nothing changed.")
    amend(draft, scene.corrected(draft.state.links, chain, metres, None))
    ends = (draft.state.public().thing(key) for key in (answer.origin, answer.target))
    pair = " to ".join(name(thing) if thing else "that spot" for thing in ends)
    was = bands.name_of(rules, bands.band_of(rules, chain.metres))
    draft.tell(f"The Host corrects {pair}: {bold(ranges.show(metres))}, not {was}.", news=True)
    cast = draft.state.characters.values()
    walkers = [c for c in cast if c.travel.answered == command.link and c.travel.along]
    for walker in walkers:
        _restate(draft, walker, metres / chain.metres)
    draft.tell_of(
        draft.current(walkers),
        lambda part: (
            f"{group(part)}'s move is now {bands.name_of(rules, effects.travelled(rules, part[0]))}"
            f": {bold(effects.show_penalty(effects.penalty(rules, part[0])))}."
        ),
    )
    draft.movers = tuple(walker.id for walker in walkers)
    doubts.tell_undercut(draft, answer.start, secret=False)


def _restate(draft: ReclaimersDraft, walker: ReclaimersCharacter, stretch: float) -> None:
    old = walker.travel
    along = round(old.along * stretch, 6)
    metres = round(old.metres - old.along + along, 6)
    longest = max(along, old.longest if old.longest > old.along else 0.0)
    moved = replace(walker, travel=replace(old, metres=metres, longest=longest, along=along))
    if effects.travelled(draft.rules, moved) is Band.IMPOSSIBLE:
        raise Refusal(
            f"{name(walker)} could not have gone that far. {code('/undo')} the move, and then "
            "correct the distance."
        )
    band = bands.name_of(draft.rules, effects.travelled(draft.rules, moved))
    only = len(walker.deeds) == 1 and walker.deeds[0].verb == "moved"
    deed = replace(walker.deeds[0], what=band) if only else Deed("moved", band)
    tally = replace(walker.tally, moved=max(0.0, round(walker.tally.moved + along - old.along, 6)))
    draft.put(replace(moved, tally=tally, deeds=(deed,)))
