"""Distances that a chain leaves in doubt, or undercuts: asking the Host, and settling them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from bot.encounter.commands import Command
from bot.encounter.control import Tap
from bot.encounter.prompts import Option
from bot.encounter.secrecy import is_hidden
from bot.encounter.shortcuts import Shortcut, fingerprint
from bot.encounter.state import opposed
from bot.encounter.view import EncounterView, unlikeliness
from bot.encounter.wording import name
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.parts.graph.commands import Settle
from bot.parts.graph.linking import links
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import GraphCharacter, GraphDraft, GraphThing, GraphView, spot_of
from bot.rules import bands, scene, spans
from bot.rules.band_ruleset import Band
from bot.rules.scene import Survey
from bot.rules.spans import Span

ASK_THE_HOST = "Ask the Host"
_UNDERCUTS_SHOWN = 3
_STOPS_SHOWN = 6


class SettleBand(Tap):
    """Settles a doubtful distance, while both ends are at the spots with this fingerprint."""

    apart = True
    origin: int
    target: int
    band: Band
    spots: str

    def command(self, view: EncounterView) -> Settle:
        return Settle(**vars(self), asks_on=True)


def pair(view: GraphView, origin: int, target: int) -> tuple[GraphThing, GraphThing]:
    """The two things that a button is about."""
    a, b = view.thing(origin), view.thing(target)
    if a is None or b is None:
        raise Refusal("One of those two is no longer here. Give the command again.")
    return a, b


def landmarks(view: GraphView, *, secrets: bool) -> dict[int, GraphThing]:
    """What each spot is called by: its place, or else the first who stands there."""
    cast = [c for c in view.state.characters.values() if secrets or not c.hidden]
    cast.sort(key=partial(unlikeliness, view.rules))
    things: list[GraphThing] = [*view.state.places.values(), *cast]
    return {spot_of(thing): thing for thing in reversed(things)}


def options(ranges: Ranges, a: GraphThing, b: GraphThing, then: Command | None) -> list[Option]:
    """The bands that a doubtful distance could be, for a Host; for a player, a way to ask one."""
    span, host = ranges.span(a, b), ranges.view.context.host
    if span is None or not ranges.is_doubtful(span):
        return []
    found = [
        Option(
            label=bands.name_of(ranges.rules, band),
            first=Settle(origin=a.id, target=b.id, band=band, spots=_spots(a, b)),
            command=then,
            shown=host,
        )
        for band in spans.possible_bands(ranges.rules, span)
    ]
    if not host:
        found.append(Option(label=ASK_THE_HOST, ask=_question(ranges, a, b, span)))
    return found


def _question(ranges: Ranges, a: GraphThing, b: GraphThing, span: Span) -> str:
    band = bands.name_of(ranges.rules, ranges.band(span))
    return f"Host, how far is {name(a)} from {name(b)}? Until you say, it counts as {bold(band)}."


def _spots(a: GraphThing, b: GraphThing) -> str:
    return fingerprint(spot_of(a), spot_of(b))


def _button(label: str, a: GraphThing, b: GraphThing, band: Band) -> Shortcut:
    return Shortcut(label, SettleBand(origin=a.id, target=b.id, band=band, spots=_spots(a, b)))


def ask(draft: GraphDraft, key: int) -> None:
    """Offer a Host the bands for what a placing has left most in doubt."""
    thing = draft.state.thing(key)
    if thing is None or not draft.context.host or draft.shortcuts or draft.secret_shortcuts:
        return
    ranges, secrets = draft.derived(Ranges), is_hidden(thing)
    found = ranges.spans(spot_of(thing), secrets=secrets)
    cast = [c for c in draft.state.characters.values() if secrets or not c.hidden]
    own = thing if isinstance(thing, GraphCharacter) else None
    hostile = {c.spot for c in cast if (opposed(c, own) if own else c.side != "bystanders")}

    def weight(other: GraphThing) -> tuple[int, bool, int]:
        spread = len(spans.possible_bands(draft.rules, found[spot_of(other)]))
        return spread, spot_of(other) in hostile, other.id

    named = landmarks(draft, secrets=secrets)
    unsure = (other for spot, other in named.items() if ranges.is_doubtful(found.get(spot)))
    if other := max(unsure, key=weight, default=None):
        offer(draft, thing, other, found[spot_of(other)])


def offer(draft: GraphDraft, a: GraphThing, b: GraphThing, span: Span) -> None:
    """Put a distance to the Host, with a button for each band that it could be."""
    possible = spans.possible_bands(draft.rules, span)
    draft.ask(
        _question(draft.derived(Ranges), a, b, span),
        (_button(bands.name_of(draft.rules, band), a, b, band) for band in possible),
    )


def settle(draft: GraphDraft, command: Settle) -> None:
    """Declare the band that a Host has tapped, at a length that the other links allow."""
    a, b = pair(draft, command.origin, command.target)
    if command.spots != _spots(a, b) or spot_of(a) == spot_of(b):
        raise Refusal(f"One of those two has moved since. {code('/host link')} gives any distance.")
    secret = is_hidden(a) or is_hidden(b)
    around = links.way_around(draft, spot_of(a), spot_of(b), secret=secret)
    span = spans.Spans(draft.rules, around).get(spot_of(b))
    metres = bands.length_of(draft.rules, command.band)
    if span:
        metres = spans.settled_length(draft.rules, span, command.band)
    links.declare(draft, a, b, metres, None, secret=secret, like=around.chain(spot_of(b)))
    a, b = pair(draft, a.id, b.id)
    draft.tell(f"{links.describe(draft, a, b, metres)}, says the Host.", news=True)
    tell_undercut(draft, spot_of(a), secret=secret)
    if command.asks_on and not draft.state.pressured:
        ask(draft, a.id)


def _undercut(
    draft: GraphDraft, by: int, *, secret: bool
) -> Iterator[tuple[GraphThing, GraphThing, float]]:
    """The declared links, between things with names, that this command has left undercut."""
    named = landmarks(draft, secrets=secret)
    now, before = (scene.usable(s.links, secrets=secret) for s in (draft.state, draft.before))
    found = spans.undercut(now, draft.state.places, by)
    known = set(spans.declared_pairs(before, draft.state.places)) if found else set()
    for a, b, length in found:
        if a in named and b in named:
            was, shortest = Survey(before, a).metres_to(b), Survey(now, a).metres_to(b)
            if (a, b, length) not in known or was != shortest:
                yield named[a], named[b], length


def tell_undercut(draft: GraphDraft, by: int, *, secret: bool) -> None:
    """Say which declared distances a chain through one spot has shortened, and offer to mend."""
    found = _undercut(draft, by, secret=secret)
    ranges, named = draft.derived(Ranges), landmarks(draft, secrets=secret)
    for a, b, length in islice(found, _UNDERCUTS_SHOWN):
        from_a = ranges.spans(spot_of(a), secrets=secret)
        span, chain = from_a[spot_of(b)], from_a.survey.chain(spot_of(b))
        stops = [named[link.b] for _, link in (chain.hops if chain else ())[:-1] if link.b in named]
        via = [*map(name, stops[:_STOPS_SHOWN]), *(["…"] if stops[_STOPS_SHOWN:] else [])]
        band = ranges.band(span)
        label = f"{bands.name_of(draft.rules, band)} · correct {a.name} to {b.name}"
        draft.ask(
            f"{name(a)} to {name(b)} was declared {ranges.show(length)}, but a shorter chain "
            f"undercuts it: {' → '.join([name(a), *via, name(b)])} is {ranges.show(span)}, and the "
            f"shortest counts. Correct it, or lengthen the chain with {code('/host link')}.",
            [_button(label, a, b, band)],
            secret=secret,
        )
    if next(found, None):
        draft.tell(f"More links are undercut. {code('/board')} shows what counts.", secret=secret)


def reveal(draft: GraphDraft, cast: Sequence[GraphCharacter]) -> None:
    """Make known the distances that only these characters had, and any that they undercut."""
    before = draft.state.links
    links.unveil(draft, map(spot_of, cast))
    if draft.state.links is not before:
        draft.afterwards.append(partial(tell_undercut, draft, cast[0].spot, secret=False))
