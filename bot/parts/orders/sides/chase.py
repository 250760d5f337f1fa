"""A chase: its rounds, who has yet to go, and each runner's gap to the quarry."""

from collections import Counter
from dataclasses import replace

from bot.encounter.state import ids, is_out, opposed
from bot.encounter.wording import group, name, roll, verb
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersThing,
    ReclaimersView,
)
from bot.language.labels import LABEL_BREAK
from bot.language.text import bold
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.reading.legs import BandLeg

_GAPS_SHOWN = 6


def runners(view: ReclaimersView) -> list[ReclaimersCharacter]:
    """Those whom a round waits for. The hidden hold none up."""
    return [
        c
        for c in view.state.characters.values()
        if not (c.hidden or c.side == "bystanders" or is_out(view.rules, c) or view.is_away(c))
    ]


def yet_to_go(view: ReclaimersView) -> list[ReclaimersCharacter]:
    """The runners who have had no go in this round."""
    return [c for c in runners(view) if c.went < view.state.current_turn.round]


def status(view: ReclaimersView) -> str:
    """The round, and who has yet to go in it."""
    waiting = yet_to_go(view)
    who = f" Yet to go: {roll(waiting)}." if waiting else ""
    return f"{bold(f'Round {view.state.current_turn.round}')}, in free order.{who}"


def start(draft: ReclaimersDraft) -> None:
    """Nobody has had a go."""
    draft.put(*(replace(c, went=0) for c in draft.state.characters.values() if c.went))


def note_go(draft: ReclaimersDraft, cast: list[ReclaimersCharacter]) -> None:
    """Remark on a second go in one round, as it begins."""
    now = draft.state.current_turn.round
    before = draft.before.still_here(character.id for character in cast)
    again = [c for c in before if c.went >= now and not c.deeds and not c.waiting]
    draft.tell_of(
        again,
        lambda part: (
            f"{group(part, stress=False)} {verb(part, 'has', 'have')} already gone in round {now}: "
            "this is a second go."
        ),
    )


def count_go(draft: ReclaimersDraft, cast: list[ReclaimersCharacter]) -> None:
    """These have had their go."""
    now = draft.state.current_turn.round
    draft.put(*(replace(character, went=now) for character in draft.current(cast)))


def round_is_over(view: ReclaimersView) -> bool:
    """Whether everybody has gone, and somebody is left to go again."""
    return view.state.in_chase and bool(runners(view)) and not yet_to_go(view)


def quarry(view: ReclaimersView) -> ReclaimersCharacter | None:
    """Whom the Host named, or who first fled or was chased; else one of the smaller side."""
    chosen = view.state.characters.get(view.state.settings.quarry or 0)
    if chosen and not chosen.hidden and not is_out(view.rules, chosen):
        return chosen
    sides = Counter(character.side for character in runners(view))
    fewest = min(sides, key=lambda side: (sides[side], side != "foes"), default=None)
    return next((c for c in runners(view) if c.side == fewest and len(sides) > 1), None)


def note_move(
    draft: ReclaimersDraft,
    party: list[ReclaimersCharacter],
    leg: BandLeg,
    target: ReclaimersThing | None,
    *,
    quiet: bool,
) -> None:
    """The first to flee or be chased is the quarry. Say a runner's gap, unless it has been said."""
    mover = party[0]
    if not draft.state.in_chase or mover.hidden:
        return
    settings = draft.state.settings
    foe = target if isinstance(target, ReclaimersCharacter) and opposed(mover, target) else None
    if foe and not foe.hidden and settings.quarry is None:
        chosen = mover if leg.how == "away from" else foe
        draft.state = replace(draft.state, settings=replace(settings, quarry=chosen.id))
    chased = quarry(draft)
    if chased and not quiet and not (target and target.id == chased.id):
        for text in gaps(draft, None if chased.id in ids(party) else draft.current(party)):
            draft.tell(text)


def gaps(view: ReclaimersView, cast: list[ReclaimersCharacter] | None = None) -> list[str]:
    """How far each runner is from the quarry, nearest first; or only some of them."""
    chased = quarry(view) if view.state.in_chase else None
    if chased is None:
        return []
    ranges, alike = Ranges(view), dict[str, list[ReclaimersCharacter]]()
    others = [c for c in cast or runners(view) if not _runs_with(c, chased)]
    for character in sorted(others, key=lambda c: ranges.apart(chased, c)):
        span = ranges.span(chased, character)
        alike.setdefault(ranges.show(span) if span else "not measured", []).append(character)
    rows = [f"{gap} for {roll(part)}" for gap, part in list(alike.items())[:_GAPS_SHOWN]]
    return [f"Gap to {name(chased)}: {LABEL_BREAK.join(rows)}."] if rows else []


def _runs_with(character: ReclaimersCharacter, chased: ReclaimersCharacter) -> bool:
    same_pack = (character.pack or character.id) == (chased.pack or chased.id)
    return same_pack and character.spot == chased.spot
