"""A roster's rows as entries of a library."""

from collections.abc import Iterator

from bot.encounter.protocols.game import game_of
from bot.encounter.state import grouped
from bot.encounter.stats import sets_counter
from bot.encounter.view import Context, EncounterView
from bot.formats.stored.entries import ANY_GAME, StoredEntry, foe_entry
from bot.games import GAMES
from bot.language.refusal import Refusal
from bot.language.text import code, fold, listed
from bot.play.cast import file_figures
from bot.play.cast.roster_import import AddRoster, Fault, Rows
from bot.play.cast.saved import Members, SavedFoe
from bot.play.cast.saved_keys import saved_key
from bot.play.cast.sheets import with_stats
from bot.play.decide import new_encounter
from bot.play.names import name_rules
from bot.play.options import foreign_option
from bot.rules import limits
from bot.rules.common import Rules


def read_bestiary(roster: AddRoster, rules: Rules | None) -> tuple[list[StoredEntry], list[str]]:
    """An entry for each name of a roster, and what to say of how it was read.

    Foes are checked by the `rules` of the encounter at hand, or else by their game's own.
    """
    books = [rules] if rules else []
    books += [game.preset for key, game in GAMES.items() if not rules or key != rules.game]
    views: list[EncounterView] = [
        EncounterView(book, new_encounter(book, None), Context()) for book in books
    ]
    packs = grouped(roster.rows, lambda numbered: fold(numbered[1].name)).values()
    entries, faults, notes = [], [], list(roster.notes)
    for (takers, figured), alike in grouped(packs, lambda rows: _takers(views, rows)).items():
        if not takers:
            faults += [_mixed(views, rows) for rows in alike]
            continue
        view, found, others = _chosen(takers, alike, rules)
        games = " ".join(saved_key(each.rules) for each in (view, *others)) if figured else ANY_GAME
        faults += found
        entries += [] if found else [foe_entry(view, _foe(rows), games) for rows in alike]
        notes += file_figures.notes(view, [row for rows in alike for _, row in rows])
    roster.require_ready(faults)
    return entries, list(dict.fromkeys([*_notes(roster), *notes]))


def _takers(views: list[EncounterView], rows: Rows) -> tuple[tuple[EncounterView, ...], bool]:
    """The games that have a foe's figures, and whether it has any but counters."""
    takers = tuple(view for view in views if not _lacks(view, rows))
    return takers, not all(sets_counter(key) for _, row in rows for key in row.stats)


def _lacks(view: EncounterView, rows: Rows) -> tuple[int, str] | None:
    """The first line with a figure that a game doesn't have, and that in words."""
    game = game_of(view)
    causes = ((line, foreign_option(game, file_figures.typed(game, row))) for line, row in rows)
    return next(((line, cause) for line, cause in causes if cause), None)


def _chosen(
    takers: tuple[EncounterView, ...], packs: list[Rows], at_hand: Rules | None
) -> tuple[EncounterView, list[Fault], list[EncounterView]]:
    """The game that foes are for, their faults in it, and any other games that they suit too.

    It is chosen for them all, or a mistake in one row would send that foe to another game.
    """
    given = {key for rows in packs for _, row in rows for key in row.stats}

    def unlikeliness(view: EncounterView) -> tuple[bool, int]:
        return view.rules is not at_hand, -sum(s.name in given for s in game_of(view).stats)

    tried: dict[EncounterView, list[Fault]] = {}
    ranked = sorted(takers, key=unlikeliness)
    for view in ranked:
        tried[view] = found = [fault for rows in packs for fault in _faults(view, rows)]
        if 2 * len(found) <= sum(map(len, packs)):
            rest = () if view.rules is at_hand or found else ranked[len(tried) :]
            return view, found, [v for v in rest if not any(any(_faults(v, r)) for r in packs)]
    view = min(tried, key=lambda each: len(tried[each]))
    return view, tried[view], []


def _foe(rows: Rows) -> SavedFoe:
    first = rows[0][1]
    return SavedFoe(
        name=first.name,
        side=first.side or "foes",
        hidden=any(row.hidden for _, row in rows),
        members=tuple(Members(count=row.count or 1, stats=row.stats) for _, row in rows),
    )


def _mixed(views: list[EncounterView], rows: Rows) -> Fault:
    """The first figure that each game lacks, and the line by which no game is left."""
    causes = [cause for view in views if (cause := _lacks(view, rows))]
    each = "; ".join(dict.fromkeys(cause for _, cause in causes))
    way = f"Keep each foe to one game's figures, or begin a column's title with {code('#')}."
    return Fault(max(causes)[0], rows[0][1].name, f"{each}. {way}")


def _faults(view: EncounterView, rows: Rows) -> Iterator[Fault]:
    game, total = game_of(view), 0
    for line, row in rows:
        total += row.count or 1
        try:
            if total > limits.PACK or row.side != rows[0][1].side:
                raise Refusal(
                    "Rows with one name make one pack, which has one side and at most "
                    f"{limits.PACK} members. Rename one."
                )
            foe = game.character_type(id=0, name=name_rules.checked(view, row.name), side="foes")
            with_stats(view, foe, file_figures.stats(game, row.stats))
        except Refusal as refusal:
            yield Fault(line, row.name, str(refusal))


def _notes(roster: AddRoster) -> Iterator[str]:
    names = grouped((row.name for _, row in roster.rows), fold).values()
    if repeated := [same[0] for same in names if same[1:]]:
        yield (
            f"Rows with one name make one pack: {listed(repeated)}. If they are different foes, "
            "rename one and import again."
        )
    if any(row.at for _, row in roster.rows):
        yield "A library keeps no positions, so I passed over where they stand."
