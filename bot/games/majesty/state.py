"""This game's own part of the state: weapons and Songs."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bot.encounter.draft import Draft
from bot.encounter.state import Name, Transient, Whole
from bot.encounter.view import EncounterView
from bot.parts.field.state import Landmark
from bot.parts.orders.war_scroll.state import ScrollCharacter, ScrollEncounter
from bot.rules import limits
from bot.rules.ruleset import MELEE, Majesty


@dataclass(frozen=True, slots=True, kw_only=True)
class Song:
    """What a character sings. Begun in War, it takes effect once that Turn is over."""

    name: Name
    amount: Annotated[int, Field(ge=0, le=limits.FIGURE)] = 0
    begun_in: Whole | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class MajestyCharacter(ScrollCharacter):
    """A character with a weapon, who may sing."""

    weapon: Name = MELEE  # the range that its Strikes reach
    song: Transient[Song | None] = None

    @property
    def weapon_range(self) -> str:
        return self.weapon

    @property
    def doing(self) -> str | None:
        """`sings Winds of Heaven`."""
        return f"sings {self.song.name}" if self.song else None


@dataclass(frozen=True, kw_only=True)
class MajestyEncounter(ScrollEncounter[MajestyCharacter]):
    """An encounter of Allies of Majesty."""

    characters: dict[Whole, MajestyCharacter] = field(default_factory=dict)
    departed: Transient[dict[Whole, MajestyCharacter]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """The most areas about double a mover's work, and so does one Song among walls."""
        cast = self.characters.values()
        each = 1 + len(self.areas) / limits.AREAS + sum([c.song is not None for c in cast])
        return round(len(cast) * each) + len(self.places)


MajestyThing = MajestyCharacter | Landmark
MajestyView = EncounterView[MajestyCharacter, Landmark, MajestyEncounter, Majesty]
MajestyDraft = Draft[MajestyCharacter, Landmark, MajestyEncounter, Majesty]
