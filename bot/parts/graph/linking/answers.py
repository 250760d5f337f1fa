"""Distances that were given in play: the table hears them, and a Host can correct them."""

from collections.abc import Callable
from dataclasses import replace

from bot.encounter.secrecy import is_hidden
from bot.encounter.shortcuts import Shortcut
from bot.encounter.wording import name
from bot.language.refusal import Refusal
from bot.language.text import bold, code, mention
from bot.parts.graph.commands import Correct, Measure
from bot.parts.graph.linking import doubts
from bot.parts.graph.linking.buttons import CorrectBand
from bot.parts.graph.linking.links import amend, join
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import (
    MOST_ANSWERS,
    Answer,
    GraphDraft,
    GraphThing,
    spot_of,
)
from bot.rules import bands, scene
from bot.rules.band_ruleset import BANDS
from bot.rules.scene import Link


def measure(draft: GraphDraft, command: Measure) -> Link | None:
    """Remember the answer to "How far?", unless somebody has answered meanwhile."""
    a, b = doubts.pair(draft, command.origin, command.target)
    if Ranges(draft).span(a, b) is not None:
        return None
    link = join(draft, spot_of(a), spot_of(b), command.metres, secret=is_hidden(a) or is_hidden(b))
    announce(draft, link, a, b)
    return link


def announce(draft: GraphDraft, link: Link, a: GraphThing, b: GraphThing) -> None:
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
                CorrectBand(link=link.whole, band=band),
            )
            for band in BANDS
            if band is not given
        ),
    )


def correct(draft: GraphDraft, command: Correct, restate: Callable[[float], None]) -> None:
    """Give a player's answer another band. `restate` hears how many times as long it now is."""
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
    restate(metres / chain.metres)
    doubts.tell_undercut(draft, answer.start, secret=False)
