"""Distances that are asked for in play: the table hears the answer, and a Host can correct it."""

from collections.abc import Callable
from dataclasses import replace

from bot.encounter.commands import Command
from bot.encounter.control import Tap
from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import is_hidden
from bot.encounter.shortcuts import Shortcut
from bot.encounter.view import EncounterView
from bot.encounter.wording import name, roll, verb
from bot.language.refusal import Refusal
from bot.language.text import bold, code, mention
from bot.parts.graph.commands import Correct, Measure
from bot.parts.graph.linking import doubts
from bot.parts.graph.linking.links import amend, join
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.state import (
    MOST_ANSWERS,
    Answer,
    GraphCharacter,
    GraphDraft,
    GraphThing,
    spot_of,
)
from bot.rules import bands, scene
from bot.rules.band_ruleset import BANDS, Band
from bot.rules.scene import Link


class CorrectBand(Tap, kind="correct"):
    """Corrects a distance that a player gave."""

    apart = True
    link: int
    band: Band

    def command(self, view: EncounterView) -> Correct:
        return Correct(link=self.link, band=self.band)


def how_far(ranges: Ranges, gap: Unmeasured, command: Command) -> Choice:
    """Ask once for a distance that nobody has given, then finish the command."""
    options = []
    for band in BANDS:
        metres = bands.length_of(ranges.rules, band)
        answer = Measure(origin=gap.origin.id, target=gap.target.id, metres=metres)
        label = f"{bands.name_of(ranges.rules, band)} · {_about(ranges, band)}"
        options.append(Option(label=label, first=answer, command=command))
    pair = f"{name(gap.target)} is from {name(gap.origin)}"
    beside = "".join(_standing_with(ranges, thing) for thing in (gap.origin, gap.target))
    if not ranges.view.context.host:
        asked = f"Host, {name(gap.origin)} needs to know how far {name(gap.target)} is.{beside}"
        options.append(Option(label=doubts.ASK_THE_HOST, ask=asked))
    heard = "" if is_hidden(gap.origin) or is_hidden(gap.target) else ", and tell the table"
    return Choice(
        f"{bold('How far?')} Nobody has said how far {pair}.{beside} "
        f"I'll remember your answer{heard}.",
        options,
    )


def _standing_with(ranges: Ranges, thing: GraphThing) -> str:
    """An answer joins two spots, so it goes for whoever else stands at either."""
    cast = ranges.state.public().characters.values()
    there = [c for c in cast if c.spot == spot_of(thing) and c.id != thing.id]
    where = "with" if isinstance(thing, GraphCharacter) else "at"
    return f" {roll(there)} {verb(there, 'stands')} {where} {name(thing)}." if there else ""


def _about(ranges: Ranges, band: Band) -> str:
    table = ranges.rules.bands
    if band is Band.REACH:
        return f"under {ranges.show_metres(table.reach.limit)}"
    if band is Band.IMPOSSIBLE:
        return f"over {ranges.show_metres(table.far.limit)}"
    return f"about {ranges.show_metres(bands.length_of(ranges.rules, band))}"


def measure(draft: GraphDraft, command: Measure) -> Link | None:
    """Remember the answer to "How far?", unless somebody has answered meanwhile."""
    a, b = doubts.pair(draft, command.origin, command.target)
    if draft.derived(Ranges).span(a, b) is not None:
        return None
    link = join(draft, spot_of(a), spot_of(b), command.metres, secret=is_hidden(a) or is_hidden(b))
    announce(draft, link, a, b)
    return link


def announce(draft: GraphDraft, link: Link, a: GraphThing, b: GraphThing) -> None:
    """Say a new distance and who gave it. A player's comes with the Host's corrections."""
    said = f"{name(a)} to {name(b)} is {bold(draft.derived(Ranges).show(link.metres))}"
    if draft.context.host or link.secret:
        draft.tell(f"{said}, says the Host.", secret=link.secret, news=True)
        return
    answer = Answer(origin=a.id, target=b.id, start=link.a, end=link.b)
    answers = [*draft.state.answers.items(), (link.whole, answer)][-MOST_ANSWERS:]
    draft.state = replace(draft.state, answers=dict(answers))
    given = bands.band_of(draft.rules, link.metres)
    others = (CorrectBand(link=link.whole, band=band) for band in BANDS if band is not given)
    draft.ask(
        f"{said}, says {mention(draft.context.seat or 0)}. A Host can correct it.",
        (Shortcut(f"{bands.name_of(draft.rules, tap.band)} instead", tap) for tap in others),
    )


def correct(draft: GraphDraft, command: Correct, restate: Callable[[float], None]) -> None:
    """Give a player's answer another band. `restate` hears how many times as long it now is."""
    rules, answer = draft.rules, draft.state.answers.get(command.link)
    pieces = {key: link for key, link in draft.state.links.items() if link.whole == command.link}
    chain = answer and scene.direct_chain(pieces, answer.start, answer.end)
    if not answer or not chain or not chain.metres:
        raise Refusal(f"That answer is too old to correct with a tap. Use {code('/host link')}.")
    metres, ranges = bands.length_of(rules, command.band), draft.derived(Ranges)
    if bands.band_of(rules, chain.metres) is command.band:
        raise Refusal(f"It is {ranges.show(chain.metres)} already, so nothing changed.")
    amend(draft, scene.corrected(draft.state.links, chain, metres, None))
    ends = (draft.state.public().thing(key) for key in (answer.origin, answer.target))
    pair = " to ".join(name(thing) if thing else "that spot" for thing in ends)
    was = bands.name_of(rules, bands.band_of(rules, chain.metres))
    draft.tell(f"The Host corrects {pair}: {bold(ranges.show(metres))}, not {was}.", news=True)
    restate(metres / chain.metres)
    doubts.tell_undercut(draft, answer.start, secret=False)
