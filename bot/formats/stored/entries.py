"""The entries of a Host's library as they are stored."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field
from pydantic_core import to_json

from bot.encounter.protocols.game import Game, game_of
from bot.encounter.shapes import adapter
from bot.encounter.state import Encounter, Name
from bot.encounter.stats import HP
from bot.encounter.view import EncounterView
from bot.formats.stored import documents
from bot.formats.stored.upgrades import FORMAT
from bot.language.text import fold
from bot.play.cast import file_figures
from bot.play.cast.saved import Members, SavedFoe
from bot.play.cast.saved_scenes import describe_scene
from bot.play.cast.sheets import newcomer, show_stats, with_stats
from bot.rules import limits
from bot.rules.common import CastSide

ANY_GAME = ""
_PORTRAIT = "portrait"


@dataclass(frozen=True, slots=True)
class Listing:
    """What lists and suggestions show of an entry."""

    title: str
    game: str  # its `saved_key`, or those of several with spaces between
    kind: str  # foe or scene
    summary: str

    @property
    def key(self) -> tuple[str, str]:
        """What tells it from the others of one library."""
        return fold(self.title), self.game

    def suits(self, games: str) -> bool:
        """Whether it can be used in a game, or in any of several."""
        return ANY_GAME in (self.game, games) or not {*games.split()}.isdisjoint(self.game.split())

    def without_portrait(self) -> "Listing":
        """As it reads when it has no picture."""
        if not self.summary.endswith(_PORTRAIT):
            return self
        return replace(self, summary=self.summary.removesuffix(_PORTRAIT).removesuffix(", "))


@dataclass(frozen=True, slots=True)
class StoredEntry:
    """A foe or a scene, ready to be stored."""

    listing: Listing
    body: str
    pictures: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class _Members:
    count: Annotated[int, Field(ge=1, le=limits.CHARACTERS)]
    stats: dict[str, int | str]
    sheet: str | None  # a document of its own, with its format


@dataclass(frozen=True, kw_only=True)
class _Foe:
    format: Annotated[int, Field(le=FORMAT)]
    name: Name
    side: CastSide
    hidden: bool
    members: Annotated[list[_Members], Field(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class _Scene:
    format: int
    state: str


def foe_entry(view: EncounterView, foe: SavedFoe, game: str) -> StoredEntry:
    """A character or a pack. `view` gives the rules by which it is described."""
    members = [
        _Members(
            count=m.count, stats=m.stats, sheet=documents.write_sheet(m.sheet) if m.sheet else None
        )
        for m in foe.members
    ]
    body = _Foe(format=FORMAT, name=foe.name, side=foe.side, hidden=foe.hidden, members=members)
    sheets = [m.sheet.character if m.sheet else None for m in foe.members]
    faces = frozenset(sheet.portrait for sheet in sheets if sheet and sheet.portrait)
    first = foe.members[0]
    model = sheets[0] or game_of(view).character_type(id=0, name=foe.name, side=foe.side)
    stats = file_figures.stats(game_of(view), first.stats)
    model = with_stats(view, newcomer(view, model, sheets[0]), stats)
    areas = [area.name for area in first.sheet.areas] if first.sheet else []
    totals = [f"{each.name} {each.most}" for each in model.counters[:1] if each.most]
    if not game and HP in stats:  # each game has its own name for it
        totals = [f"HP {model.counters[0].most}"]
    facts = [
        f"×{foe.count}" if foe.count > 1 else "",
        foe.side if foe.side != "foes" else "",
        "hidden" if foe.hidden else "",
        ("mixed" if len(foe.members) > 1 else show_stats(view, model)) if game else "",
        *([*totals, *areas] if len(foe.members) == 1 else ()),
        _PORTRAIT if faces else "",
    ]
    listing = Listing(foe.name, game, "foe", ", ".join(filter(None, facts)))
    return StoredEntry(listing, to_json(body).decode(), faces)


def scene_entry(title: str, scene: Encounter, game: str) -> StoredEntry:
    """A scene."""
    body = to_json(_Scene(format=FORMAT, state=documents.write_state(scene))).decode()
    listing = Listing(title, game, "scene", f"a scene: {describe_scene(scene)}")
    return StoredEntry(listing, body, frozenset(scene.pictures))


def read_entry(game: Game, kind: str, body: str) -> SavedFoe | Encounter:
    """What an entry holds. Raises ValueError."""
    if kind == "scene":
        scene = adapter(_Scene).validate_json(body)
        return documents.read_state(game, scene.state, scene.format)
    foe = adapter(_Foe).validate_json(body)
    members = tuple(
        Members(
            count=m.count,
            stats=m.stats,
            sheet=documents.read_sheet(game, m.sheet) if m.sheet else None,
        )
        for m in foe.members
    )
    return SavedFoe(name=foe.name, side=foe.side, hidden=foe.hidden, members=members)
