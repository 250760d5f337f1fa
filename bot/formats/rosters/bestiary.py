"""A roster's rows as entries of a library."""

from collections.abc import Iterator

from bot.encounter.commands import Add
from bot.encounter.protocols.game import game_of
from bot.encounter.state import grouped
from bot.encounter.view import Context, EncounterView
from bot.formats.stored.entries import ANY_GAME, StoredEntry, foe_entry
from bot.games import GAMES
from bot.language.refusal import Refusal
from bot.language.text import fold, listed
from bot.play.cast.roster_import import AddRoster, Fault
from bot.play.cast.saved import Members, SavedFoe
from bot.play.cast.sheets import with_stats
from bot.play.decide import new_encounter
from bot.play.names import name_rules
from bot.play.options import foreign_option
from bot.rules import limits
from bot.rules.common import Rules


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
    packs = grouped(roster.rows, lambda numbered: fold(numbered[1].name))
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
