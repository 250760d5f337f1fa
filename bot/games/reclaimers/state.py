"""This game's state: that of its parts, with weapons, skills and openings."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.encounter.draft import Draft
from bot.encounter.state import EffectList, Name, Place, Signed, Transient, Whole
from bot.encounter.view import EncounterView
from bot.parts.budgets.bands.state import ActiveCondition, BandsArea, BandsCharacter, BandsEncounter
from bot.parts.graph.state import GraphSettings
from bot.parts.orders.sides.state import SidesCharacter, SidesEncounter, SidesSettings
from bot.rules import limits
from bot.rules.band_ruleset import Band, Reclaimers

MOST_SKILLS = 10
MOST_OPENINGS = 6
OpeningKind = Literal["avoid", "opportunity", "roll", "shove"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Skill:
    """What a character has said of an action or a weapon, by its name."""

    name: Name
    range: Band | None = None
    bonus: Signed | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Opening:
    """What a character may still do out of turn, until it next moves or acts."""

    kind: OpeningKind
    turn: Whole  # the number of the turn in which it arose
    targets: Annotated[tuple[Whole, ...], Field(max_length=limits.CHARACTERS)] = ()
    action: Name | None = None  # for a roll, what is rolled, and at what
    modifier: Signed = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersCharacter(SidesCharacter, BandsCharacter):
    """Somebody with a weapon, who may react out of turn."""

    effects: EffectList[ActiveCondition] = ()
    threat: Whole = 1
    weapon: Band = Band.REACH
    skills: Annotated[tuple[Skill, ...], Field(max_length=MOST_SKILLS)] = ()
    openings: Transient[Annotated[tuple[Opening, ...], Field(max_length=MOST_OPENINGS)]] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersSettings(SidesSettings, GraphSettings):
    """The scale and the order of play."""


@dataclass(frozen=True, kw_only=True)
class ReclaimersEncounter(SidesEncounter[ReclaimersCharacter], BandsEncounter[ReclaimersCharacter]):
    """A graph on which the sides take turns."""

    settings: ReclaimersSettings = ReclaimersSettings()
    characters: dict[Whole, ReclaimersCharacter] = field(default_factory=dict)
    places: dict[Whole, Place] = field(default_factory=dict)
    areas: dict[Whole, BandsArea] = field(default_factory=dict)
    departed: Transient[dict[Whole, ReclaimersCharacter]] = field(default_factory=dict)


ReclaimersThing = ReclaimersCharacter | Place
ReclaimersView = EncounterView[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]
ReclaimersDraft = Draft[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]
