"""This game's part of the state."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.encounter.draft import Draft
from bot.encounter.events import Moved
from bot.encounter.state import (
    Amount,
    Area,
    Character,
    Effect,
    EffectList,
    Encounter,
    EncounterSettings,
    Name,
    Place,
    Signed,
    Transient,
    Turn,
    Whole,
)
from bot.encounter.view import EncounterView
from bot.rules import limits
from bot.rules.band_ruleset import Band, Reclaimers
from bot.rules.common import Factor, Side
from bot.rules.scene import Link

MOST_SKILLS = 10
MOST_OPENINGS = 6
MOST_ANSWERS = 3
_FEW_PLACES = 10
OpeningKind = Literal["avoid", "opportunity", "roll", "shove"]
Heading = Literal["to", "toward", "away from", "past", "cover"]


@dataclass(frozen=True, slots=True, kw_only=True)
class ActiveCondition(Effect):
    """An effect with the figures that its `amount` gave."""

    shift: Annotated[int, Field(ge=-4, le=4)] = 0
    sets: Band | None = None
    modifier: Annotated[int, Field(ge=-limits.SPEED, le=limits.SPEED)] = 0  # to every action
    rate: Factor = 1.0  # in an area, how far a metre of a move goes


@dataclass(frozen=True, slots=True, kw_only=True)
class Travel:
    """How far a character has come this turn, before scale."""

    metres: Amount = 0.0
    longest: Amount = 0.0
    moves: Whole = 0
    ruled: Signed = 0  # what the Host's ruling adds to the penalty
    answered: Whole = 0  # the link that its player has just declared, which a Host may correct
    along: Amount = 0.0  # how much of the travel was on that link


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
class Answer:
    """A distance that a player gave: between what, and the spots that its link joins."""

    origin: Whole
    target: Whole
    start: Whole
    end: Whole


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingLeg:
    """A leg of a route, with the ids of what it names."""

    how: Heading
    name: Annotated[str, Field(max_length=limits.TEXT)] | None = None
    metres: Amount | None = None
    things: Annotated[tuple[Whole, ...], Field(max_length=limits.CHARACTERS)] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingMove:
    """A move that waits to hear how an obstacle went."""

    obstacle: Name
    start: Whole
    stamp: Name  # of the way, as it was when the move was given
    legs: Annotated[tuple[WaitingLeg, ...], Field(min_length=1, max_length=2 * limits.WAYPOINTS)]
    metres: Amount | None = None  # only this much of the way
    cleared: Whole = 0
    carried: Annotated[tuple[Whole, ...], Field(max_length=limits.CHARACTERS)] = ()
    cautious: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersCharacter(Character):
    """Somebody at a spot of the scene. A place's id is its spot."""

    effects: EffectList[ActiveCondition] = ()
    agility: Whole = 0
    threat: Whole = 1
    weapon: Band = Band.REACH
    spot: Whole = 0
    skills: Annotated[tuple[Skill, ...], Field(max_length=MOST_SKILLS)] = ()
    travel: Transient[Travel] = Travel()
    waiting: Transient[WaitingMove | None] = None
    openings: Transient[Annotated[tuple[Opening, ...], Field(max_length=MOST_OPENINGS)]] = ()
    went: Transient[Whole] = 0  # the last round of a chase in which it had a go


@dataclass(frozen=True, slots=True, kw_only=True)
class SceneArea(Area):
    """Everything within a band of a spot, or of the character that it follows."""

    size: Band
    spot: Whole = 0
    effect: ActiveCondition | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class AreaCentre(Place):
    """An area's name, used as a place."""

    spot: int


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersTurn(Turn):
    """A side's turn. Nobody is `up` until somebody takes it."""

    side: Side = "party"
    second: bool = False  # of a side that acts twice
    given: bool = False  # the Host chose who is up, so the table knows that somebody is
    targeted: tuple[Whole, ...] = ()
    last: dict[Side, tuple[Whole, ...]] = field(default_factory=dict)
    round: Whole = 1  # of a chase
    ended_by: tuple[Whole, ...] = ()  # the seats whose action has just ended a turn


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersSettings(EncounterSettings):
    """The scale and the order of play, too."""

    scale: Factor = 1.0
    order: Literal["strict", "free"] = "strict"
    acts_twice: Side | None = None
    quarry: Whole | None = None


@dataclass(frozen=True, kw_only=True)
class ReclaimersEncounter(Encounter[ReclaimersCharacter, Place]):
    """Spots joined by links."""

    settings: ReclaimersSettings = ReclaimersSettings()
    characters: dict[Whole, ReclaimersCharacter] = field(default_factory=dict)
    places: dict[Whole, Place] = field(default_factory=dict)
    areas: dict[Whole, SceneArea] = field(default_factory=dict)
    departed: Transient[dict[Whole, ReclaimersCharacter]] = field(default_factory=dict)
    turn: Transient[ReclaimersTurn | None] = None
    links: dict[Whole, Link] = field(default_factory=dict)
    answers: Transient[Annotated[dict[Whole, Answer], Field(max_length=MOST_ANSWERS)]] = field(
        default_factory=dict
    )  # the newest, by link
    cells: dict[Whole, tuple[Signed, Signed]] = field(default_factory=dict)  # of places, on the map

    @property
    def current_turn(self) -> ReclaimersTurn:
        """Where play stands; the very start, if it has not begun."""
        return self.turn or ReclaimersTurn()

    @property
    def takes_turns(self) -> bool:
        """Under pressure, and not in a chase."""
        return self.pressured and self.settings.order == "strict"

    @property
    def in_chase(self) -> bool:
        """Under pressure, with no order."""
        return self.pressured and self.settings.order == "free"

    @property
    def size(self) -> int:
        """Links count too, and so does arranging many places on the map."""
        return super().size + len(self.links) // 4 + 2 * max(0, len(self.places) - _FEW_PLACES)

    def centre_of(self, area: SceneArea) -> int:
        """The spot that an area is around."""
        return self.characters[area.on].spot if area.on else area.spot

    def area_places(self) -> list[Place]:
        """The centre of each area that the table can see."""
        seen = (area for area in self.areas.values() if not self.is_secret(area))
        return [AreaCentre(id=a.id, name=a.name, spot=self.centre_of(a)) for a in seen]

    def renumbered(self, by: int) -> Self:
        """Spots and links have ids too."""
        scene, quarry = super().renumbered(by), self.settings.quarry
        return replace(
            scene,
            settings=replace(self.settings, quarry=quarry and quarry + by),
            characters={key: replace(c, spot=c.spot + by) for key, c in scene.characters.items()},
            areas={key: replace(a, spot=a.spot and a.spot + by) for key, a in scene.areas.items()},
            links={
                key + by: replace(link, a=link.a + by, b=link.b + by, whole=link.whole + by)
                for key, link in self.links.items()
            },
            cells={key + by: cell for key, cell in self.cells.items()},
        )

    def public(self) -> Self:
        """Without the hidden, and the links that only they have walked."""
        shown, turn = super().public(), self.turn
        links = {key: link for key, link in self.links.items() if not link.secret}
        if shown is self and len(links) == len(self.links):
            return self
        # A hidden foe who takes its side's turn leaves the table thinking that nobody has yet.
        if turn and turn.side == "foes" and not turn.given and not shown.still_here(turn.up):
            turn = replace(turn, up=())
        return replace(shown, links=links, turn=turn)


@dataclass(frozen=True, slots=True, kw_only=True)
class MovedInScene(Moved):
    """A move by the spots that it passed, its start and end included."""

    path: tuple[Whole, ...]
    metres: Amount


ReclaimersThing = ReclaimersCharacter | Place
ReclaimersView = EncounterView[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]
ReclaimersDraft = Draft[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]


def spot_of(thing: ReclaimersThing) -> int:
    """Where a character or a place is in the scene."""
    return thing.spot if isinstance(thing, ReclaimersCharacter | AreaCentre) else thing.id
