"""Weapons and bonuses, by the name of the action."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.games.reclaimers.state import MOST_SKILLS, ReclaimersCharacter, Skill
from bot.language.text import fold
from bot.rules.band_ruleset import Band, Reclaimers

ATTACK = "Attack"  # with whichever range was given last
_ATTACKING = re.compile(r"(?:attack|shoot|fire|snipe|hit|strike)s?\b")


class Weapon(NamedTuple):
    """How far an action reaches, and how that is known. A striking weapon goes no further."""

    range: Band
    striking: bool = False
    source: Literal["own", "listed", "last"] = "own"


def skill_of(character: ReclaimersCharacter, action: str) -> Skill:
    """What is remembered of an action."""
    named = (skill for skill in character.skills if fold(skill.name) == fold(action))
    return next(named, Skill(name=action))


def _listed(rules: Reclaimers, action: str) -> Band | None:
    """The range of the longest-reaching listed word in a name: `Throw knife` is thrown."""
    words = re.sub(r"[\W_]+", " ", f" {fold(action)} ")
    found = (
        band
        for word, band in rules.weapons.items()
        if f" {fold(word)} " in words or f" {fold(word)}s " in words
    )
    return max(found, default=None)


def weapon_of(rules: Reclaimers, character: ReclaimersCharacter, action: str) -> Weapon:
    """Its own range if it was given one, else the ruleset's, else the last that was given."""
    own, listed = skill_of(character, action).range, _listed(rules, action)
    if own is not None:
        return Weapon(own, striking=own is listed is Band.REACH)
    if listed is not None:
        return Weapon(listed, striking=listed is Band.REACH, source="listed")
    return Weapon(character.weapon, source="last")


def remembering(
    character: ReclaimersCharacter, action: str, band: Band | None = None, bonus: int | None = None
) -> ReclaimersCharacter:
    """A character that knows an action's range or bonus. The least recently changed make room."""
    old = skill_of(character, action)
    skill = Skill(
        name=old.name,
        range=old.range if band is None or fold(action) == fold(ATTACK) else band,
        bonus=old.bonus if bonus is None else bonus,
    )
    if skill == old:
        return character
    kept = (each for each in character.skills if each is not old)
    return replace(character, skills=(*kept, skill)[-MOST_SKILLS:])


def is_attack(rules: Reclaimers, character: ReclaimersCharacter, action: str) -> bool:
    """Whether an action's name alone shows it to be an attack."""
    armed = weapon_of(rules, character, action).source != "last"
    return armed or _ATTACKING.match(fold(action)) is not None
