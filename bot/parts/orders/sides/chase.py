"""A chase: anybody goes at any time, a round ends when all have, and gaps are to the quarry."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.protocols.game import game_of
from bot.encounter.state import Character, Thing, grouped, ids, is_out, opposed
from bot.encounter.wording import group, name, roll, verb
from bot.language.labels import LABEL_BREAK
from bot.parts.orders.sides.accounts import close
from bot.parts.orders.sides.state import SidesCharacter, SidesDraft, SidesView
from bot.play import turns

_GAPS_SHOWN = 6


def runners(view: SidesView) -> list[SidesCharacter]:
    """Those whom a round waits for. The hidden hold none up."""
    seen = (c for c in view.state.characters.values() if not c.hidden)
    return [c for c in seen if turns.takes_turns(view.rules, c) and not view.is_away(c)]


def yet_to_go(view: SidesView) -> list[SidesCharacter]:
    """The runners who have had no go in this round."""
    return [c for c in runners(view) if c.went < view.state.current_turn.round]


def start(draft: SidesDraft) -> None:
    """Nobody has had a go."""
    draft.put(*(replace(c, went=0) for c in draft.state.characters.values() if c.went))


def tell_second_go(draft: SidesDraft, cast: list[SidesCharacter]) -> None:
    """Remark on a second go in one round, as it begins."""
    now, is_midway = draft.state.current_turn.round, game_of(draft).budget.is_midway
    gone = [c for c in draft.before.still_here(ids(cast)) if c.went >= now]
    draft.tell_of(
        [c for c in gone if not c.deeds and not is_midway(c)],
        lambda part: (
            f"{group(part, stress=False)} {verb(part, 'has', 'have')} already gone in round "
            f"{now}: this is a second go."
        ),
    )


def finish(draft: SidesDraft, cast: list[SidesCharacter]) -> None:
    """End these runners' go."""
    turn = draft.state.current_turn
    others = tuple(seat for seat in turn.ended_by if seat != draft.context.seat)
    turn = replace(turn, ended_by=others + close(draft, draft.current(cast)))
    moved = tuple(key for key in draft.state.last_movers if key not in ids(cast))
    draft.state = replace(draft.state, turn=turn, last_movers=moved)
    draft.put(*(replace(character, went=turn.round) for character in draft.current(cast)))
    draft.report.opened = not all(character.hidden for character in cast)


def settle(draft: SidesDraft) -> None:
    """A round is over when everybody has gone, and somebody is left to go again."""
    if runners(draft) and not yet_to_go(draft):
        turn, cast = draft.state.current_turn, draft.state.characters.values()
        # One who is out or away takes no go, so the round counts for it.
        turns.count_down(draft, [c for c in cast if c.went < turn.round])
        draft.state = replace(draft.state, turn=replace(turn, round=turn.round + 1))
        draft.report.opened = True


def quarry(view: SidesView) -> SidesCharacter | None:
    """Whom the Host named, or who first fled or was chased; else one of the smaller side."""
    chosen = view.state.characters.get(view.state.settings.quarry or 0)
    if chosen and not chosen.hidden and not is_out(view.rules, chosen):
        return chosen
    sides = Counter(character.side for character in runners(view))
    fewest = min(sides, key=lambda side: (sides[side], side != "foes"), default=None)
    return next((c for c in runners(view) if c.side == fewest and len(sides) > 1), None)


def note_run(
    draft: SidesDraft, party: Sequence[Character], target: Thing | None, *, fled: bool, quiet: bool
) -> None:
    """The first to flee or be chased is the quarry. Say a runner's gap, unless it has been said."""
    mover, settings = party[0], draft.state.settings
    if not draft.state.in_chase or mover.hidden:
        return
    foe = target if isinstance(target, Character) and opposed(mover, target) else None
    if foe and not foe.hidden and settings.quarry is None:
        chosen = mover if fled else foe
        draft.state = replace(draft.state, settings=replace(settings, quarry=chosen.id))
    chased = quarry(draft)
    if chased and not quiet and not (target and target.id == chased.id):
        for text in gaps(draft, None if chased.id in ids(party) else draft.current(party)):
            draft.tell(text)


def gaps(view: SidesView, cast: list[SidesCharacter] | None = None) -> list[str]:
    """How far each runner is from the quarry, nearest first; or only some of them."""
    chased = quarry(view) if view.state.in_chase else None
    if chased is None:
        return []
    space = game_of(view).space
    together = (chased.pack or chased.id, space.position(chased))
    others = [c for c in cast or runners(view) if (c.pack or c.id, space.position(c)) != together]
    others.sort(key=lambda c: space.apart(view, chased, c))
    alike = grouped(others, lambda c: space.way(view, chased, c))
    rows = [f"{gap} for {roll(part)}" for gap, part in list(alike.items())[:_GAPS_SHOWN]]
    return [f"Gap to {name(chased)}: {LABEL_BREAK.join(rows)}."] if rows else []
