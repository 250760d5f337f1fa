"""Putting characters in a zone, and pushing them to another."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.secrecy import is_hidden
from bot.encounter.state import grouped
from bot.encounter.wording import group, name, verb
from bot.language.refusal import Refusal
from bot.language.text import code, listed
from bot.parts.figures.lengths import length
from bot.parts.graph.commands import GraphPush
from bot.parts.graph.state import MovedInScene, spot_of
from bot.parts.zones import reading
from bot.parts.zones.state import NOWHERE, ZoneCharacter, ZoneDraft, ZoneView
from bot.parts.zones.walks import walker_for
from bot.play import pushes
from bot.play.names import groups, selection


def whereabouts(view: ZoneView, character: ZoneCharacter) -> str:
    """`in Hall`."""
    return f"in {zone.name}" if (zone := view.state.places.get(character.spot)) else ""


def place(draft: ZoneDraft, cast: Sequence[ZoneCharacter], at: str | None) -> str:
    """With no `at`, beside an ally; else the party in the first zone, and others in the last."""
    first, zones = min(cast, key=is_hidden), list(draft.state.places) or [NOWHERE]
    if at is None:
        allies = (c for c in draft.state.public().characters.values() if c.side == first.side)
        usual = zones[0] if first.side == "party" else zones[-1]
        spot = next((ally.spot for ally in allies), usual)
    else:
        spot = spot_of(reading.meant(draft, at, first))
    draft.put(*(replace(character, spot=spot) for character in cast))
    return whereabouts(draft, replace(first, spot=spot))


def push(draft: ZoneDraft, command: GraphPush) -> None:
    """Send characters to a zone; or away from something, by one link and up to any obstacle."""
    cast = groups.several(draft, command.character)
    if not (text := command.to or command.origin):
        raise Refusal(f"Say what it is pushed {code('from')}, or where it goes {code('to')}.")
    fixed = reading.meant(draft, selection.typed_name(text))
    most = reading.read_links(draft.rules, command.distance) if command.distance else None
    if most == 0:
        raise Refusal(f"A push of 0 goes nowhere. Give {code(length(draft.rules, 1))} or more.")
    pushed = sorted(pushes.sparing(cast, [fixed]), key=is_hidden)
    for party in grouped(pushed, lambda c: (c.hidden, c.spot)).values():
        start, walker = party[0].spot, walker_for(draft, party[0], forced=True)
        if command.to:
            hops = walker.to(start, fixed, 0)[:most]
        else:
            hops = walker.away(start, spot_of(fixed), most or 1, clear=True)
        if not hops:
            why = "already there" if command.to else "pushed, but can go no farther"
            draft.tell(f"{group(party)} {verb(party, 'is', 'are')} {why}.")
            continue
        path = (start, *(hop.b for hop in hops))
        draft.put(*(replace(character, spot=path[-1]) for character in party))
        draft.events += [
            MovedInScene(character=c.id, path=path, metres=len(hops), forced=True) for c in party
        ]
        source = "" if command.to or is_hidden(fixed) else f" away from {name(fixed)}"
        past = listed(each.name for hop in hops for each in hop.obstacles)
        end = draft.state.places[path[-1]].name + (f", past {past}" if past else "")
        pushes.tell(draft, party, f"pushed{source} to {end}")
