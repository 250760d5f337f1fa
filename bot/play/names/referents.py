"""Whom the words in a route mean, where they are more than the start of a name."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.encounter.protocols.game import game_of
from bot.encounter.state import C, Character, P, is_out, opposite
from bot.encounter.view import EncounterView
from bot.language.phrases import OPPONENT
from bot.language.refusal import Refusal
from bot.language.routes import CLOSING, as_typed
from bot.language.text import fold
from bot.play.names import groups
from bot.rules.common import CastSide

_NEAREST = re.compile(r"(?:the |my |an? )?((?:nearest|closest) )?(.+)")
_FOES = {"foe", "foes", "enemy", "enemies", "opponent", "opponents", "them", OPPONENT}
_ALLIES = {"ally", "allies", "friend", "friends"}
_ROLES = {*_FOES, *_ALLIES, "party"}
_SIDES = {"party", "players", "foes", "enemies", "allies", "bystanders"}
PRONOUNS = {"her", "him", "it"}
_SELF = {"me", "myself", "here"}


def standing(view: EncounterView[C], side: CastSide) -> list[C]:
    """Those of a side whom the whole table can see, and who are not out."""
    cast = view.state.characters.values()
    return [c for c in cast if c.side == side and not c.hidden and not is_out(view.rules, c)]


def is_role(typed: str) -> bool:
    """Whether a word stands for somebody without naming them, as `foe` does."""
    return fold(typed) in _FOES | _ALLIES


def exactly(
    view: EncounterView[C, P], movers: Sequence[C | P], typed: str, *, fixed: bool, placing: bool
) -> list[C | P] | None:
    """A whole name, `me`, a side, `nearest foe` or a pack in the plural, to the first mover.

    Where sides are `fixed`, `foes` is the Host's side whoever says it, not their opponents.
    """
    names, bare = view.names, fold(typed).rstrip(CLOSING)
    for spelling in (typed, bare, bare.removeprefix("the "), f"the {bare}"):
        if whole := names.whole(spelling):
            return whole
    if not (match := _NEAREST.fullmatch(bare)):
        return None
    nearest, word = match.groups()
    if bare in PRONOUNS and not names.matching(bare):
        word = OPPONENT
    if word in _SELF and movers and not (nearest or placing):
        return [movers[0]]
    if word in _SIDES and not nearest and (fixed or word not in _ROLES):
        return [*_crowd_first(view, groups.several(view, word.replace("players", "party")))]
    if word in _ROLES and movers:
        if found := _in_role(view, movers, word):
            return [*found]
        role = "opponent" if word in _FOES else "ally"
        raise Refusal(f"No {role} is standing in sight. Give a name, or a distance.")
    if pack := names.pack_in_plural(word):
        return pack
    name = as_typed(typed.rstrip(CLOSING), word)
    if nearest and not names.matching(typed) and names.matching(name):
        return names.find(name)
    return None


def _crowd_first(view: EncounterView[C], side: list[C]) -> list[C]:
    """A side is measured from where most of it stand."""
    where = game_of(view).space.position
    together = Counter(where(c) for c in side if not c.hidden)
    return sorted(side, key=lambda c: (c.hidden, -together[where(c)]))


def _in_role(view: EncounterView[C, P], movers: Sequence[C | P], word: str) -> list[C]:
    # Places and bystanders have no opponents of their own, so they take the party's.
    foes = opposite(movers[0].side if isinstance(movers[0], Character) else "party")
    side = "party" if word == "party" else foes if word in _FOES else opposite(foes)
    going = {each.id for each in movers}
    return [c for c in standing(view, side) if c.id not in going]


def pair(view: EncounterView, typed: str, joint: str = "and|&") -> tuple[str, str] | None:
    """The two names of `Door and Altar`, either of which may hold an `and` itself."""
    breaks = re.finditer(rf" (?:{joint}) ", typed, re.IGNORECASE)
    cuts = [(typed[: each.start()], typed[each.end() :]) for each in breaks]
    if not cuts or view.names.whole(typed):
        return None
    return max(cuts, key=lambda cut: sum(view.names.whole(name) is not None for name in cut))
