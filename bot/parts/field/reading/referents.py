"""Whom the name in a route means: a whole name, or `nearest foe`, or the start of a name."""

import re
from collections.abc import Sequence

from bot.encounter.state import is_out, opposite
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.names import Names, UnknownName
from bot.language.refusal import Refusal
from bot.language.routes import CLOSING, as_typed
from bot.language.stray_words import explained
from bot.language.text import code, echo, fold
from bot.parts.field.reading import legs
from bot.parts.field.reading.phrases import MOVER, OPPONENT
from bot.rules.common import CastSide

_NEAREST = re.compile(r"(?:the |my |an? )?((?:nearest|closest) )?(.+)")
_FOES = {"foe", "foes", "enemy", "enemies", "opponent", "opponents", OPPONENT}
_ALLIES = {"ally", "allies", "friend", "friends"}
_SELF = {"me", "myself", "here", MOVER}
_WAYS = f"{code('3 north')} or {code('2 up')}"


def standing(view: MajestyView, side: CastSide) -> list[MajestyCharacter]:
    """Those of a side whom the whole table can see, and who are not out."""
    cast = view.state.characters.values()
    return [c for c in cast if c.side == side and not c.hidden and not is_out(view.rules, c)]


def is_role(typed: str) -> bool:
    """Whether a word stands for somebody without naming them, as `foe` does."""
    return fold(typed) in _FOES | _ALLIES


def exactly(
    view: MajestyView, movers: Sequence[MajestyThing], typed: str, *, placing: bool
) -> list[MajestyThing] | None:
    """What some words mean to the first of the movers, without taking them for part of a name."""
    names, mover, bare = view.names, movers[0], fold(typed).rstrip(CLOSING)
    for spelling in (typed, bare, bare.removeprefix("the "), f"the {bare}"):
        if whole := names.whole(spelling):
            return whole
    if not (match := _NEAREST.fullmatch(bare)):
        return None
    nearest, word = match.groups()
    if word in _SELF and not nearest and (not placing or word == MOVER):
        return [mover]
    if word in _FOES | _ALLIES or word == "party":
        # Landmarks and bystanders have no opponents of their own, so they take the party's.
        foes = opposite(mover.side if isinstance(mover, MajestyCharacter) else "party")
        side = "party" if word == "party" else foes if word in _FOES else opposite(foes)
        going = {each.id for each in movers}
        if found := [c for c in standing(view, side) if c.id not in going]:
            return [*found]
        whom = "opponent" if word in _FOES else "ally"
        raise Refusal(f"No {whom} is standing in sight. Give a name, or a way such as {_WAYS}.")
    pack = names.whole(word.removesuffix("s"))
    if pack and len(pack) > 1:
        return pack
    name = as_typed(typed.rstrip(CLOSING), word)
    if nearest and not names.matching(typed) and names.matching(name):
        return named(names, name)
    return None


def named(names: Names[list[MajestyThing]], typed: str) -> list[MajestyThing]:
    """What has this name. The refusal says which words were not understood."""
    try:
        return names.find(typed)
    except UnknownName as unknown:
        hint = "" if unknown.near else f" Give a name, or a way such as {_WAYS}."
        raise (
            explained(unknown, typed, names.meant_by, lambda n: (f"next to {n}", f"2 north of {n}"))
            or explained(unknown, typed, _direction, lambda way: (f"3 {way}", f"3 {way} then 2 up"))
            or UnknownName(f"{unknown}{hint}", unknown.near)
        ) from None


def pair(names: Names[list[MajestyThing]], typed: str) -> tuple[str, str]:
    """The two names of `Door and Altar`, either of which may hold an `and` itself."""
    breaks = re.finditer(r" (?:and|&) ", typed, re.IGNORECASE)
    cuts = [(typed[: each.start()], typed[each.end() :]) for each in breaks]
    if not cuts or names.whole(typed):
        raise Refusal(
            f"{echo('between')} needs two names, joined by {echo('and')}. Or give a way such as "
            f"{_WAYS}."
        )
    return max(cuts, key=lambda cut: sum(names.whole(name) is not None for name in cut))


def _direction(word: str) -> str | None:
    return fold(word) if fold(word) in legs.DIRECTIONS else None
