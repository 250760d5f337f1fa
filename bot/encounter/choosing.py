"""Which characters a command is about, and whether the person asking may use them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.encounter.commands import Act, AddEffect, EndTurn, Leave, Move, RemoveEffect, Who
from bot.encounter.offers import Choice, Option
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, directory, group, name, verb
from bot.language.refusal import Refusal
from bot.language.text import bounded, code, listed, unlabelled

OwnCommand = Move | Act | AddEffect | RemoveEffect | EndTurn | Leave
_MOST_BUTTONS = 10


def typed_name(text: str) -> str:
    """A name as typed, or as a suggestion's label sent it back."""
    typed = unlabelled(bounded(text, "name"))
    if not typed:
        raise Refusal("That name is empty. Pick one from the list.")
    return typed


def things(table: Table[Any], text: str) -> list[Thing]:
    """The character, pack or place with that name, in the asker's view."""
    return table.names.find(typed_name(text))


def characters(table: Table[Any], who: str | tuple[int, ...]) -> list[Character]:
    """The character or pack with that name, or those ids, in the asker's view."""
    cast = table.view.characters
    if isinstance(who, str):
        found = directory(cast.values()).find(typed_name(who), "a character")
        return [cast[thing.id] for thing in found]
    if chosen := [cast[key] for key in who if key in cast]:
        return chosen
    raise Refusal(f"That character is no longer here. {code('/board')} shows who is.")


def bands_of(cast: list[Character]) -> list[list[Character]]:
    """The characters one by one, but each pack together."""
    bands: dict[str | int, list[Character]] = {}
    for character in cast:
        bands.setdefault(character.pack or character.id, []).append(character)
    return list(bands.values())


def packmates(
    table: Table[Any], member: Character, may_act: Callable[[Table[Any], Character], bool]
) -> list[Character]:
    """Those of a member's pack that may act beside it; hidden only if it is."""
    state, key = table.state, (member.pack or member.id, member.hidden)
    alike = [c for c in state.characters.values() if (c.pack or c.id, c.hidden) == key]
    return [c for c in alike if may_act(table, c) and state.is_up(c) == state.is_up(member)]


def likeliest(
    table: Table[Any], may_act: Callable[[Table[Any], Character], bool]
) -> list[list[Character]]:
    """Who the asker probably means: theirs that is up, else that may act, else all of theirs."""
    view = table.view
    if up := [character for character in view.up if table.is_mine(character)]:
        return [up]
    mine = [character for character in view.characters.values() if table.is_mine(character)]
    able = [character for character in mine if may_act(table, character)]
    if not mine and table.context.host:
        return [view.up] if view.up else bands_of(list(view.characters.values()))
    chasing = view.pressured and view.settings.order == "free"
    midway = [character for character in able if chasing and character.deeds]
    return bands_of(midway or able or mine)


def default(
    table: Table[Any], command: OwnCommand, may_act: Callable[[Table[Any], Character], bool]
) -> list[Character]:
    """The asker's one likeliest character or pack. With several, it asks which."""
    choices = likeliest(table, may_act)
    if not choices:
        seat = table.context.seat
        if seat is not None and any(c.owner == seat for c in table.state.characters.values()):
            raise Refusal("The Host is running your character for now. Tell them what it does.")
        way = code("/host add") + " or " if table.context.host else ""
        raise Refusal(f"You have no character here yet. Add one with {way}{code('/join')}.")
    if len(choices) == 1:
        return choices[0]
    labels = [band[0].pack if len(band) > 1 and band[0].pack else band[0].name for band in choices]
    raise Choice(
        f"Which character: {listed(labels, 'or')}? Tap one, or name it with {code('character:')}.",
        [
            Option(label=label, command=replace(command, character=ids(band)))
            for label, band in list(zip(labels, choices, strict=True))[:_MOST_BUTTONS]
        ],
    )


def own(
    table: Table[Any], command: OwnCommand, may_act: Callable[[Table[Any], Character], bool]
) -> list[Character]:
    """The characters that a command is for. A player's must be their own; a Host's, anyone."""
    who: Who = command.character
    if who is None:
        return default(table, command, may_act)
    chosen = characters(table, who)
    allowed = chosen if table.context.host else [c for c in chosen if table.is_mine(c)]
    if not allowed:
        raise Refusal(
            f"{group(chosen, stress=False)} {verb(chosen, 'is', 'are')} not yours to play. "
            f"Use your own character, or ask the Host."
        )
    return allowed


def ids(cast: list[Character]) -> tuple[int, ...]:
    """The ids of characters, as commands and turns hold them."""
    return tuple(character.id for character in cast)


def not_their_turn(table: Table[Any], cast: list[Character], whose: str) -> Refusal:
    """The refusal for acting out of turn."""
    way = (
        f"Hand the turn over with {code('/turn give')}, or move for free with {code('/host put')}."
        if table.context.host
        else f"You'll be pinged when it is; {code('/distance')} works meanwhile."
    )
    label = name(cast[0]) if len(cast) == 1 else cast[0].pack or name(cast[0])
    return Refusal(f"It isn't {label}'s turn: {whose}. {way}")
