"""Suggestions for the options that name something, in the asker's view."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.encounter.hints import LONGEST_SUGGESTION, MOST_SUGGESTIONS, Suggestion, completions
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, is_hidden
from bot.language.names import Names
from bot.language.text import LABEL_BREAK, clean, counted, shortened, unlabelled
from bot.rules.ruleset import SIDES, Majesty


def among(values: Iterable[str], typed: str) -> list[Suggestion]:
    """The values that half-typed text could become."""
    found = Names((value, value) for value in values).matching(
        unlabelled(typed[:LONGEST_SUGGESTION])
    )
    return [Suggestion(value, value) for value, _ in found]


def names(
    table: Table[Any],
    typed: str,
    *,
    places: bool = False,
    own: bool = False,
    hidden: bool | None = None,
) -> list[Suggestion]:
    """Names that half-typed text could become, with whoever is up first."""
    found = table.names.matching(shortened(typed.split(LABEL_BREAK)[0], LONGEST_SUGGESTION))

    def wanted(things: list[Thing]) -> bool:
        if not isinstance(things[0], Character):
            return places
        mine = not own or table.context.host or table.is_mine(things[0])
        return mine and (hidden is None or any(is_hidden(thing) is hidden for thing in things))

    def is_up(entry: tuple[str, list[Thing]]) -> bool:
        return not typed and isinstance(entry[1][0], Character) and table.state.is_up(entry[1][0])

    chosen = sorted((entry for entry in found if wanted(entry[1])), key=is_up, reverse=True)
    return [
        Suggestion(LABEL_BREAK.join(_tags(*entry)), entry[0]) for entry in chosen[:MOST_SUGGESTIONS]
    ]


def _tags(text: str, things: list[Thing]) -> Iterator[str]:
    yield text
    if text != things[0].name:
        yield f"pack of {len(things)}"
    if all(map(is_hidden, things)):
        yield "hidden"


def bearers(table: Table[Any], typed: str) -> list[Suggestion]:
    """Who an effect can go on: a side, a pack or a character."""
    return [*among(SIDES, typed), *names(table, typed)]


def spots(table: Table[Any], typed: str) -> list[Suggestion]:
    """Where to put something: a name, or a distance from one."""
    found = names(table, typed, places=True)
    phrases = ("of", "above", "below", "next to") if isinstance(table.rules, Majesty) else ("from",)
    for lead, rest in (
        completions(clean(typed[:LONGEST_SUGGESTION]), phrases) if typed and not found else ()
    ):
        if lead.strip() not in phrases or lead.startswith("next"):
            found += [
                Suggestion(lead + name, lead + name) for _, name in names(table, rest, places=True)
            ]
    return found or among(
        (f"{length} from" for length, _ in lengths(table, typed) if length.isalpha()), typed
    )


def actions(table: Table[Any], typed: str) -> list[Suggestion]:
    """The listed actions with their prices. Reclaimers lists none, so any words will do."""
    if not isinstance(table.rules, Majesty):
        return [] if typed else among(("Attack", "Shoot", "Defend", "Help", "Hide"), typed)
    listed = table.rules.actions
    return [
        Suggestion(
            f"{name} · {listed[name].ap} AP"
            + f" · includes {counted(listed[name].steps, 'step')}" * bool(listed[name].steps),
            name,
        )
        for name, _ in among(listed, typed)
    ]


def effects(table: Table[Any], typed: str) -> list[Suggestion]:
    """The listed effects, then the table's own."""
    return among([*table.rules.effects, *_borne(table)], typed)


def borne_effects(table: Table[Any], typed: str) -> list[Suggestion]:
    """The effects that somebody has."""
    return among(_borne(table), typed)


def _borne(table: Table[Any]) -> Iterator[str]:
    return (
        effect.name for character in table.view.characters.values() for effect in character.effects
    )


def lengths(table: Table[Any], typed: str) -> list[Suggestion]:
    """The game's usual distances."""
    if isinstance(table.rules, Majesty):
        return [] if typed else among(("1", "2", "3", "5", "7"), typed)
    return among((row.name for row in table.rules.bands.rows), typed)
