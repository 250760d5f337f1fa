"""The entries of a Host's library as they are stored, and a bestiary as entries."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field
from pydantic_core import to_json

from bot.encounter.commands import Add
from bot.encounter.protocols.game import Game, game_of
from bot.encounter.shapes import adapter
from bot.encounter.state import Encounter, Name
from bot.encounter.view import Context, EncounterView
from bot.formats.stored import documents
from bot.formats.stored.upgrades import FORMAT
from bot.games import GAMES
from bot.language.refusal import Refusal
from bot.language.text import fold, listed
from bot.play.cast.roster_import import AddRoster, Fault
from bot.play.cast.saved import Members, SavedFoe, describe_scene
from bot.play.cast.sheets import newcomer, show_stats, with_stats
from bot.play.decide import new_encounter
from bot.play.names import name_rules
from bot.play.options import foreign_option
from bot.rules import limits
from bot.rules.common import CastSide, Rules

ANY_GAME = ""
_PORTRAIT = "portrait"


@dataclass(frozen=True, slots=True)
class Listing:
    """What lists and suggestions show of an entry."""

    title: str
    game: str
    kind: str  # foe or scene
    summary: str

    @property
    def key(self) -> tuple[str, str]:
        """What tells it from the others of one library."""
        return fold(self.title), self.game

    def suits(self, game: str) -> bool:
        """Whether it can be used in a game."""
        return ANY_GAME in (self.game, game) or self.game == game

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
    faces = frozenset(m.sheet.portrait for m in foe.members if m.sheet and m.sheet.portrait)
    first = foe.members[0]
    model = game_of(view).character_type(id=0, name=foe.name, side=foe.side)
    model = with_stats(view, newcomer(view, model, first.sheet), first.stats)
    facts = [
        f"×{foe.count}" if foe.count > 1 else "",
        foe.side if foe.side != "foes" else "",
        "hidden" if foe.hidden else "",
        ("mixed" if len(foe.members) > 1 else show_stats(view, model)) if game else "",
        _PORTRAIT if faces else "",
    ]
    listing = Listing(foe.name, game, "foe", ", ".join(filter(None, facts)))
    return StoredEntry(listing, to_json(body).decode(), faces)


def scene_entry(title: str, scene: Encounter) -> StoredEntry:
    """A scene."""
    body = to_json(_Scene(format=FORMAT, state=documents.write_state(scene))).decode()
    listing = Listing(title, scene.game, "scene", f"a scene: {describe_scene(scene)}")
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


def read_bestiary(roster: AddRoster, rules: Rules | None) -> tuple[list[StoredEntry], list[str]]:
    """An entry for each name of a roster, and what to say of how it was read.

    Each is for the game whose figures it has, or with none for any. It is checked by that game's
    own rules, or by the `rules` of the encounter at hand.
    """
    books = [rules] if rules else []
    books += [game.preset for key, game in GAMES.items() if not rules or key != rules.game]
    views: list[EncounterView] = [
        EncounterView(book, new_encounter(book, None), Context()) for book in books
    ]
    packs: dict[str, list[tuple[int, Add]]] = {}
    for line, row in roster.rows:
        packs.setdefault(fold(row.name), []).append((line, row))
    entries, faults = [], []
    for rows in packs.values():
        found = {view: list(_faults(view, rows)) for view in views}
        if suited := [view for view in views if not found[view]]:
            game = ANY_GAME if suited == views else suited[0].rules.game
            entries.append(foe_entry(suited[0], _foe(rows), game))
        else:
            takers = (
                v for v in views if not any(foreign_option(game_of(v), row) for _, row in rows)
            )
            faults += found[taker] if (taker := next(takers, None)) else [_mixed(views, rows)]
    roster.require_ready(faults)
    return entries, list(_notes(roster))


def _foe(rows: list[tuple[int, Add]]) -> SavedFoe:
    first = rows[0][1]
    return SavedFoe(
        name=first.name,
        side=first.side or "foes",
        hidden=any(row.hidden for _, row in rows),
        members=tuple(Members(count=row.count or 1, stats=row.stats) for _, row in rows),
    )


def _mixed(views: list[EncounterView], rows: list[tuple[int, Add]]) -> Fault:
    """The first figure that each game lacks, and the line by which no game is left."""
    causes = [
        next((line, cause) for line, row in rows if (cause := foreign_option(game_of(view), row)))
        for view in views
    ]
    both = listed(cause for _, cause in causes)
    return Fault(
        max(causes)[0], rows[0][1].name, f"{both}, so keep each foe to one game's figures."
    )


def _faults(view: EncounterView, rows: list[tuple[int, Add]]) -> Iterator[Fault]:
    total = 0
    for line, row in rows:
        total += row.count or 1
        try:
            if cause := foreign_option(game_of(view), row):
                raise Refusal(f"{cause}.")
            if total > limits.PACK or row.side != rows[0][1].side:
                raise Refusal(
                    "Rows with one name make one pack, which has one side and at most "
                    f"{limits.PACK} members. Rename one."
                )
            name = name_rules.checked(view, row.name)
            with_stats(view, game_of(view).character_type(id=0, name=name, side="foes"), row.stats)
        except Refusal as refusal:
            yield Fault(line, row.name, str(refusal))


def _notes(roster: AddRoster) -> Iterator[str]:
    yield from roster.notes
    if any(row.at for _, row in roster.rows):
        yield "A library keeps no positions, so I passed over where they stand."
