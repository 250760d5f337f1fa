"""The types of character, place, encounter and ruleset that a part is written for."""

from typing_extensions import TypeVar

from bot.encounter.state import Character, Encounter, Place
from bot.rules.common import Rules

C = TypeVar("C", bound=Character, default=Character)
P = TypeVar("P", bound=Place, default=Place)
E = TypeVar("E", bound=Encounter, default=Encounter)
R = TypeVar("R", bound=Rules, default=Rules)
