"""A chase: who has yet to go, the quarry, and each runner's gap to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.protocols.game import game_of
from bot.encounter.state import Character, Thing, ids, is_out, opposed
from bot.encounter.wording import name, roll
from bot.language.labels import LABEL_BREAK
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
    space, alike = game_of(view).space, dict[str, list[SidesCharacter]]()
    together = (chased.pack or chased.id, space.position(chased))
    others = [c for c in cast or runners(view) if (c.pack or c.id, space.position(c)) != together]
    for character in sorted(others, key=lambda c: space.apart(view, chased, c)):
        alike.setdefault(space.way(view, chased, character), []).append(character)
    rows = [f"{gap} for {roll(part)}" for gap, part in list(alike.items())[:_GAPS_SHOWN]]
    return [f"Gap to {name(chased)}: {LABEL_BREAK.join(rows)}."] if rows else []
