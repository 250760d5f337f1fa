"""What a move or an action leaves open to others: Reactions, a roll, and where a Shove goes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import ids, is_out, threatens
from bot.encounter.wording import roll, verb
from bot.games.reclaimers.commands import SHOVE
from bot.games.reclaimers.state import (
    MOST_OPENINGS,
    Opening,
    OpeningKind,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersEncounter,
    ReclaimersView,
)
from bot.language.refusal import Refusal
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.quote import BandQuote
from bot.parts.budgets.bands.state import BandsCharacter
from bot.parts.orders.sides import order as sides
from bot.parts.orders.sides.commands import SidesBegin
from bot.play import turns
from bot.rules.band_ruleset import Band, Reclaimers

AVOID, OPPORTUNITY = "Avoid", "Attack of Opportunity"
LABELS: dict[OpeningKind, str] = {
    "roll": "Roll",
    "avoid": AVOID,
    "opportunity": OPPORTUNITY,
    "shove": "Shove to…",
}


def stops_reacting(rules: Reclaimers, character: ReclaimersCharacter) -> str | None:
    """The condition that leaves a character no Reactions."""
    listings = ((effect.name, effects.rule_of(rules, effect.name)) for effect in character.effects)
    return next((effect for effect, rule in listings if rule.out or not rule.reacts), None)


def give(draft: ReclaimersDraft, cast: Iterable[ReclaimersCharacter], opening: Opening) -> None:
    """Give each an opening. Only Attacks of Opportunity, on different leavers, add up."""

    def stays(old: Opening) -> bool:
        apart = old.kind == "opportunity" and old.targets != opening.targets
        return old.kind != opening.kind or apart

    draft.put(
        *(
            replace(c, openings=(*filter(stays, c.openings), opening)[-MOST_OPENINGS:])
            for c in draft.current(cast)
        )
    )


def close(
    draft: ReclaimersDraft, cast: Iterable[ReclaimersCharacter], used: Opening | None
) -> None:
    """Take away an opening that has been used or has lapsed."""
    holders = (c for c in draft.current(cast) if used in c.openings)
    draft.put(*(replace(c, openings=tuple(o for o in c.openings if o != used)) for c in holders))


def begin(draft: ReclaimersDraft, command: SidesBegin) -> None:
    """/turn begin. No opening outlasts its fight."""
    if turns.starts_afresh(draft, command):
        draft.put(*(replace(c, openings=()) for c in draft.state.characters.values()))
    sides.begin(draft, command)


def held(
    view: ReclaimersView, character: ReclaimersCharacter, kind: OpeningKind, on: Iterable[int] = ()
) -> Opening | None:
    """A character's newest opening of a kind that can still be used; with `on`, against those."""
    if kind in {"avoid", "opportunity"} and stops_reacting(view.rules, character):
        return None
    wanted = set(on)
    for opening in (each for each in reversed(character.openings) if each.kind == kind):
        targets = [
            c for c in view.state.still_here(opening.targets) if character.hidden or not c.hidden
        ]
        if kind == "opportunity":
            targets = [c for c in targets if not is_out(view.rules, c)]
        if kind in {"opportunity", "shove"} and not targets:
            continue
        if not wanted or wanted.intersection(opening.targets):
            return opening
    return None


def taker(view: ReclaimersView, kind: OpeningKind) -> tuple[list[ReclaimersCharacter], Opening]:
    """Whose opening a tap takes: the asker's own first, and the newest. Packmates share one."""
    found = [(c, o) for c in view.visible.characters.values() if (o := held(view, c, kind))]
    allowed = [(c, o) for c, o in found if view.is_mine(c) or view.context.host]
    label = SHOVE if kind == "shove" else LABELS[kind]
    if not found:
        raise Refusal(f"That {label} has been taken, or its moment has passed. Nothing changed.")
    if not allowed:
        raise Refusal(f"That {label} is for {roll([c for c, _ in found])}, not for you.")
    first, opening = max(allowed, key=lambda each: (view.is_mine(each[0]), each[1].turn))
    alike = (first.pack or first.id, first.hidden, opening)
    return [c for c, o in allowed if (c.pack or c.id, c.hidden, o) == alike], opening


def recent(view: ReclaimersView, before: ReclaimersEncounter | None) -> list[OpeningKind]:
    """The kinds that arose in this turn or the last. With `before`, only those that are new.

    An Attack of Opportunity is new until the leaver's turn is over, since its card ends that turn.
    """
    cast = [c for c in view.visible.characters.values() if c.openings]

    def is_recent(character: ReclaimersCharacter, kind: OpeningKind) -> bool:
        opening = held(view, character, kind)
        if opening is None or opening.turn < view.state.turn_number - 1:
            return False
        was = before.characters.get(character.id) if before else None
        if before is None or was is None or not any(old is opening for old in was.openings):
            return True
        leavers = before.still_here(opening.targets)
        return kind == "opportunity" and any(leaver.deeds for leaver in leavers)

    return [kind for kind in LABELS if any(is_recent(character, kind) for character in cast)]


def overtaken(view: ReclaimersView, kind: OpeningKind) -> bool:
    """Whether somebody has begun another turn since the last opening of a kind arose."""
    state = view.visible
    found = filter(None, (held(view, c, kind) for c in state.characters.values()))
    return any(c.deeds for c in state.up) and all(o.turn < state.turn_number for o in found)


def left_behind(quote: BandQuote) -> list[BandsCharacter]:
    """The opponents, hidden or not, whose melee a trip leaves, at its start or at a waypoint."""
    finder, mover, trip = quote.finder, quote.mover, quote.trip
    cast = finder.state.characters.values()

    def in_melee_at(spot: int) -> set[int]:
        links = None if spot == mover.spot else trip.links
        every = finder.within(spot, Band.REACH, secrets=True, links=links)
        seen = finder.within(spot, Band.REACH, secrets=mover.hidden, links=links)
        there = (c for c in cast if c.spot in (every if c.hidden else seen))
        return {c.id for c in there if threatens(finder.rules, c, mover)}

    left = set[int]()
    for start, end in pairwise([mover.spot, *trip.stops]):
        if near := in_melee_at(start):
            left |= near - in_melee_at(end)
    return [*finder.state.still_here(sorted(left))]


def provoke(
    draft: ReclaimersDraft, party: list[ReclaimersCharacter], left: list[ReclaimersCharacter]
) -> None:
    """Offer the Attack of Opportunity. Nobody is offered one on the hidden, nor by them."""
    able = [c for c in left if not stops_reacting(draft.rules, c)]
    for part in by_secrecy(able):
        text = f"Leaving melee with {roll(part)} may provoke an attack."
        if party[0].hidden or part[0].hidden:  # a Host may read it alone, so it names both
            leaves = f"{roll(party)} {verb(party, 'leaves')}"
            text = f"{leaves} melee with {roll(part)}, which may provoke an attack."
        draft.tell(text)
    if not party[0].hidden:
        opening = Opening(kind="opportunity", turn=draft.state.turn_number, targets=ids(party))
        give(draft, (c for c in able if not c.hidden), opening)
