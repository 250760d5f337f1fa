"""Coming and going: /join, /leave, /host add and /host remove."""

from dataclasses import replace

from bot.encounter import commands as c
from bot.encounter import name_rules, selection
from bot.encounter.draft import Draft
from bot.encounter.sheets import newcomer, show_stats, with_stats
from bot.encounter.state import Character, Place, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group, name, verb
from bot.language.amounts import in_range
from bot.language.refusal import Refusal
from bot.language.text import bold, clean, code, fold
from bot.rules import limits


def _check_room(view: EncounterView, more: int) -> None:
    if len(view.state.characters) + more > limits.CHARACTERS:
        raise Refusal(
            f"The limit is {limits.CHARACTERS} characters. {code('/host remove')} makes room."
        )


def _chosen_name(view: EncounterView, command: c.Join) -> tuple[str, Character | None]:
    saved = {fold(sheet.name): sheet for sheet in command.saved}
    if command.name is not None:
        text = name_rules.checked(view, selection.typed_name(command.name))
        sheet = saved.get(fold(text))
        return (sheet.name if sheet and text.islower() else text), sheet
    here = {fold(character.name) for character in view.state.public().characters.values()}
    absent = [sheet for key, sheet in saved.items() if key not in here]
    if fold(command.display_name) not in saved and absent:
        return absent[0].name, absent[0]
    try:
        text = name_rules.checked(view, clean(command.display_name))
    except Refusal as refusal:
        raise Refusal(
            f"Your display name won't do. {refusal} Give it with {code('name:')}."
        ) from None
    return text, saved.get(fold(text))


def join(draft: Draft, command: c.Join) -> None:
    """Add the asker's character, or give them back one that an import left without a player."""
    game, seat = draft.game, draft.context.seat
    text, sheet = _chosen_name(draft, command)
    shown = draft.state.public().characters.values()
    namesake = next((c for c in shown if fold(c.name) == fold(text)), None)
    if namesake and namesake.owner is not None and namesake.owner not in draft.context.seated:
        character = with_stats(draft, replace(namesake, owner=seat), command.stats)
        draft.put(character)
        draft.tell(
            f"{name(character, stress=True)} has a player again. {show_stats(draft, character)}."
        )
        return
    if namesake and namesake.owner == seat and namesake.name == text:
        raise Refusal(
            f"{name(namesake)} is already here. For a second character, give a new {code('name:')}."
        )
    name_rules.claim(draft, text)
    _check_room(draft, 1)
    character = game.character_type(
        id=draft.new_id(), name=text, side="party", owner=seat, heard=draft.newest_news
    )
    character = with_stats(draft, newcomer(draft, character, sheet), command.stats)
    where = game.place(
        draft, [replace(character, effects=sheet.effects if sheet else ())], command.at
    )
    (character,) = draft.current([character])
    arrives = "is back, and joins" if sheet else "joins"
    draft.tell(
        f"{name(character, stress=True)} {arrives} the party {where}".strip() + ".", news=True
    )
    kept = game.describe_effects(draft.rules, character)
    draft.tell(
        ", ".join([show_stats(draft, character, None if sheet else command.stats), *kept]) + "."
    )


def bring_in(draft: Draft, command: c.Add) -> tuple[list[Character], str]:
    """Add the characters, saying nothing yet. Returns them, and where they stand in words."""
    game, text = draft.game, name_rules.checked(draft, command.name)
    size = in_range(1 if command.count is None else command.count, "count", 1, limits.PACK)
    _check_room(draft, size)
    rivals = draft.state if command.hidden else draft.state.public()
    pack: str | None = None
    names = [text]
    if size > 1 or any(fold(c.pack or "") == fold(text) for c in rivals.characters.values()):
        pack, names = name_rules.claim_pack(draft, text, size, hidden=command.hidden)
    else:
        name_rules.claim(draft, text, hidden=command.hidden)
    model = game.character_type(
        id=0, name=text, side=command.side or "foes", pack=pack, hidden=command.hidden
    )
    model = with_stats(draft, newcomer(draft, model, None), command.stats)
    cast = [replace(model, id=draft.new_id(), name=each) for each in names]
    where = game.place(draft, cast, command.at)
    return draft.current(cast), where


def tell_added(draft: Draft, cast: list[Character], where: str, tail: str) -> None:
    """Say who has joined, and where."""
    first = cast[0]
    span = f" ({name(first)} to {name(cast[-1])})" if len(cast) > 2 else ""
    text = f"{group(cast)}{span} {verb(cast, 'joins')} the {first.side} {where}".strip()
    draft.tell(f"{text}{', hidden' if first.hidden else ''}{tail}.", news=True)


def add(draft: Draft, command: c.Add) -> None:
    """Add foes or allies that the Host runs."""
    cast, where = bring_in(draft, command)
    tell_added(draft, cast, where, "")
    draft.tell(f"{show_stats(draft, cast[0], command.stats)}.", secret=command.hidden)


def _drop(draft: Draft, cast: list[Character]) -> None:
    gone = ids(cast)
    kept = {key: character for key, character in draft.state.characters.items() if key not in gone}
    draft.state = replace(draft.state, characters=kept)


def leave(draft: Draft, command: c.Leave) -> None:
    """Take the asker's character out."""
    mine = [c for c in draft.visible.characters.values() if c.owner == draft.context.seat]
    if command.character is None and not mine:
        raise Refusal(
            f"You have no character here. A Host removes others with {code('/host remove')}."
        )
    only = mine if command.character is None and len(mine) == 1 else None
    cast = only or selection.own(draft, command, lambda character: character in mine)
    draft.tell_of(cast, lambda part: f"{group(part)} {verb(part, 'leaves')} the scene.", news=True)
    _drop(draft, cast)


def remove(draft: Draft, command: c.Remove) -> None:
    """Take out a character, a pack or a place."""
    found = selection.things(draft, command.name)
    if isinstance(found[0], Place):
        places = {key: place for key, place in draft.state.places.items() if key != found[0].id}
        draft.state = replace(draft.state, places=places)
        draft.tell(f"The place {bold(found[0].name)} is removed.")
        return
    cast = [thing for thing in found if isinstance(thing, Character)]
    draft.tell_of(cast, lambda part: f"{group(part)} {verb(part, 'is', 'are')} removed.", news=True)
    _drop(draft, cast)
