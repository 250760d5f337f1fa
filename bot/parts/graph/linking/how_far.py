"""Asking for a distance that nobody has given."""

from bot.encounter.commands import Command
from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import is_hidden
from bot.encounter.wording import name, roll, verb
from bot.language.text import bold
from bot.parts.graph.commands import Measure
from bot.parts.graph.linking import doubts
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.state import GraphCharacter, GraphThing, spot_of
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Band


def how_far(ranges: Ranges, gap: Unmeasured, command: Command) -> Choice:
    """Ask once for a distance that nobody has given, then finish the command."""
    options = [
        Option(
            label=f"{bands.name_of(ranges.rules, band)} · {_about(ranges, band)}",
            first=Measure(
                origin=gap.origin.id,
                target=gap.target.id,
                metres=bands.length_of(ranges.rules, band),
            ),
            command=command,
        )
        for band in BANDS
    ]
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
