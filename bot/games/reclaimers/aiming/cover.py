"""Taking cover, and losing it."""

from dataclasses import replace

from bot.encounter.draft import with_deed
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Deed
from bot.encounter.wording import group, name, roll, verb
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersDraft
from bot.language.amounts import show_signed
from bot.language.refusal import Refusal
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.state import ActiveCondition
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import MovedInScene
from bot.play.effects import bearing, put_on
from bot.rules.band_ruleset import Reclaimers


def held(rules: Reclaimers, character: ReclaimersCharacter) -> list[ActiveCondition]:
    """A character's effects that are cover."""
    return [effect for effect in character.effects if effects.rule_of(rules, effect.name).cover]


def meaning(rules: Reclaimers, effect: str) -> str:
    """What a cover does."""
    points, reach = show_signed(effects.rule_of(rules, effect).cover), rules.bands.reach.name
    return f"{points} to attacks from beyond {reach}, until a move or a melee"


def check_free(ranges: Ranges, cast: list[ReclaimersCharacter]) -> None:
    """Nobody is in cover and in melee."""
    for character in cast:
        if foes := ranges.in_melee_with(character):
            raise Refusal(
                f"{name(character)} is in melee with {roll(foes)}, where there is no cover. "
                "Move away first."
            )


def take(draft: ReclaimersDraft, cast: list[ReclaimersCharacter], *, deed: bool = True) -> None:
    """Put characters In Cover where they stand."""
    if (named := draft.rules.cover_effect) is None:
        raise Refusal("This table's rules have no cover. Name a place to go to.")
    check_free(draft.derived(Ranges), cast)
    effect = ActiveCondition(name=named)

    def covered(c: ReclaimersCharacter) -> tuple[ReclaimersCharacter, str]:
        deeds = with_deed(c, Deed("took", "cover")) if deed and draft.state.pressured else c.deeds
        return replace(bearing(c, effect), deeds=deeds), f"{meaning(draft.rules, named)}."

    put_on(draft, cast, effect, covered)


def settle(draft: ReclaimersDraft) -> None:
    """After any change: cover ends on moving away, or in melee."""
    rules, ranges = draft.rules, draft.derived(Ranges)
    walkers = {e.character for e in draft.events if isinstance(e, MovedInScene) and e.metres}
    lost: dict[str, list[ReclaimersCharacter]] = {}
    for character in draft.state.characters.values():
        if not character.effects or not (covers := held(rules, character)):
            continue
        old = draft.before.characters.get(character.id)
        moved = old is not None and (old.spot != character.spot or old.id in walkers)
        # Cover that was taken at the end of the move is a new effect, though an equal one.
        ended = [e for e in covers if moved and old and any(e is was for was in old.effects)]
        why = "by moving"
        if not ended and ranges.in_melee_with(character):
            ended, why = covers, "in melee"
        if ended:
            draft.put(
                replace(character, effects=tuple(e for e in character.effects if e not in ended))
            )
            lost.setdefault(why, []).append(character)
    for why, cast in lost.items():
        for part in by_secrecy(cast):
            draft.tell(f"{group(part, stress=False)} {verb(part, 'loses')} cover {why}.")
