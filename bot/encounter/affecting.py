"""/effect add and /effect remove, in either game."""

import difflib
from dataclasses import replace
from typing import Any

from bot.encounter import choosing, naming
from bot.encounter.commands import AddEffect, RemoveEffect
from bot.encounter.games import play_of
from bot.encounter.state import Character
from bot.encounter.table import Table, by_secrecy, group, name
from bot.language.amounts import in_range
from bot.language.names import Names, UnknownName
from bot.language.refusal import Refusal
from bot.language.text import bold, code, echo, fold, listed, unlabelled
from bot.rules import limits
from bot.rules.ruleset import SIDES

# A shorter word is more likely a label of its own than the start of a listed effect.
_SHORTEST_ABBREVIATION = 4


def _bearers(table: Table[Any], command: AddEffect | RemoveEffect) -> list[Character]:
    """Players change their own side; the Host anyone."""
    who, everyone = command.character, table.view.characters.values()
    if who is None:
        return choosing.default(table, command, play_of(table).may_act)
    if isinstance(who, str) and (side := fold(unlabelled(who))) in SIDES:
        cast = [character for character in everyone if character.side == side]
        if not cast:
            raise Refusal(f"Nobody is on the side of the {side} yet.")
    else:
        cast = choosing.characters(table, who)
    sides = {character.side for character in everyone if table.is_mine(character)}
    if not table.context.host and any(character.side not in sides for character in cast):
        way = "Ask the Host." if sides else f"{code('/join')} first."
        raise Refusal(f"Players change effects only on their own side. {way}")
    return cast


def _listed_names(table: Table[Any]) -> dict[str, str]:
    """Each listed effect by its name and by its other names."""
    effects = table.rules.effects.items()
    return {other: name for name, rule in effects for other in (*rule.also, name)}


def _effect_name(table: Table[Any], text: str) -> str:
    typed, known = naming.label(unlabelled(text), "effect's name"), _listed_names(table)
    if exact := Names(known.items()).whole(typed):
        return exact
    begun = {name for other, name in known.items() if fold(other).startswith(fold(typed))}
    if len(begun) == 1 and len(typed) >= _SHORTEST_ABBREVIATION:
        return begun.pop()
    in_play = (e.name for c in table.view.characters.values() if not c.hidden for e in c.effects)
    return next((name for name in in_play if fold(name) == fold(typed)), typed)


def add(table: Table[Any], command: AddEffect) -> None:
    """Put an effect on a character, a pack or a side."""
    play, cast = play_of(table), _bearers(table, command)
    if command.turns is not None and command.cycles is not None:
        raise Refusal(f"Give {code('turns')} or {code('cycles')}, not both.")
    for what, count in (("turns", command.turns), ("cycles", command.cycles)):
        if count is not None:
            in_range(count, what, 1, limits.FIGURE)
    effect = play.make_effect(table, _effect_name(table, command.name), command)
    alike: dict[str, list[Character]] = {}
    for character in cast:
        changed, meaning = play.apply_effect(table, character, effect, command)
        if len(changed.effects) > limits.EFFECTS:
            raise Refusal(
                f"{name(character)} has {limits.EFFECTS} effects, which is the limit. "
                f"{code('/effect remove')} makes room."
            )
        table.put(changed)
        alike.setdefault(meaning, []).append(changed)
    described = bold(play.describe_effect(table.rules, effect))
    for meaning, bearers in alike.items():
        for part in by_secrecy(bearers):
            headline = f"{described} on {group(part, stress=False)}"
            table.tell(f"{headline}: {meaning}")
            table.spread(table.line(f"{headline}."))
    if effect.name not in table.rules.effects:
        known = {fold(name): name for name in table.rules.effects}
        for near in difflib.get_close_matches(fold(effect.name), known, n=1, cutoff=0.8):
            text = f"If you meant {known[near]}, {code('/undo')} and pick it from the list."
            table.tell(text, secret=all(character.hidden for character in cast))
    if table.state.pressured and choosing.ids(cast) == choosing.ids(table.state.up):
        table.movers = choosing.ids(cast)


def remove(table: Table[Any], command: RemoveEffect) -> None:
    """Take an effect off."""
    cast, typed = _bearers(table, command), choosing.typed_name(command.name)
    borne = {effect.name: effect.name for character in cast for effect in character.effects}
    others = {other: name for other, name in _listed_names(table).items() if name in borne}
    try:
        effect_name = Names(others.items()).whole(typed) or Names(borne.items()).find(typed)
    except UnknownName:
        has = f"There is {listed(borne)}." if borne else "There are none at all."
        raise Refusal(
            f"No effect called {echo(typed)} is on {group(cast, stress=False)}. {has}"
        ) from None
    bearers = [c for c in cast if any(effect.name == effect_name for effect in c.effects)]
    table.put(
        *(replace(c, effects=tuple(e for e in c.effects if e.name != effect_name)) for c in bearers)
    )
    table.tell_of(
        bearers,
        lambda part: f"{bold(effect_name)} is lifted from {group(part, stress=False)}.",
        news=True,
    )
