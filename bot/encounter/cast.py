"""Who and what is in the scene: joining, adding, editing, hiding and removing, in either game."""

from dataclasses import replace
from typing import Any

from bot.encounter import choosing, naming
from bot.encounter import commands as c
from bot.encounter.games import play_of
from bot.encounter.state import Character, Place, Sheet
from bot.encounter.table import Table, group, name, public, verb
from bot.language.amounts import in_range
from bot.language.refusal import Refusal
from bot.language.text import bold, clean, code, fold, listed, mention
from bot.rules import limits


def _check_room(table: Table[Any], more: int) -> None:
    if len(table.state.characters) + more > limits.CHARACTERS:
        raise Refusal(
            f"The limit is {limits.CHARACTERS} characters. {code('/host remove')} makes room."
        )


def _figures(table: Table[Any], character: Character, given: c.Figures | None = None) -> str:
    """A character's figures; with the command that set them, which were only assumed."""
    words = play_of(table).figures_of(table.rules, character)
    assumed = [text for key, text in words.items() if given and getattr(given, key, 0) is None]
    known = [text for text in words.values() if text not in assumed]
    parts = [", ".join(known)] * bool(known) + [f"{listed(assumed)} assumed"] * bool(assumed)
    return "; ".join(parts)


def sheet_of(table: Table[Any], character: Character) -> Sheet:
    """What a character would bring to the next encounter."""
    lasting = [e for e in character.effects if (e.turns, e.starts, e.until) == (None, None, None)]
    return Sheet(
        name=character.name,
        speed=character.speed,
        swiftness=character.swiftness,
        tier=character.tier,
        agility=character.agility,
        weapon=character.weapon,
        effects=tuple(e for e in lasting if play_of(table).effect_lasts(table.rules, e)),
    )


def _chosen_name(table: Table[Any], command: c.Join) -> tuple[str, Sheet | None]:
    saved = {fold(sheet.name): sheet for sheet in command.saved}
    if command.name is not None:
        text = naming.checked(table, choosing.typed_name(command.name))
        sheet = saved.get(fold(text))
        return (sheet.name if sheet and text.islower() else text), sheet
    here = {fold(character.name) for character in public(table.state).characters.values()}
    absent = [sheet for key, sheet in saved.items() if key not in here]
    if fold(command.display_name) not in saved and absent:
        return absent[0].name, absent[0]
    try:
        text = naming.checked(table, clean(command.display_name))
    except Refusal as refusal:
        raise Refusal(
            f"Your display name won't do. {refusal} Give it with {code('name:')}."
        ) from None
    return text, saved.get(fold(text))


def join(table: Table[Any], command: c.Join) -> None:
    """Add the asker's character, or give them back one that an import left without a player."""
    play, seat = play_of(table), table.context.seat
    text, sheet = _chosen_name(table, command)
    shown = public(table.state).characters.values()
    namesake = next((c for c in shown if fold(c.name) == fold(text)), None)
    if namesake and namesake.owner is not None and namesake.owner not in table.context.seated:
        character = play.with_figures(table.rules, replace(namesake, owner=seat), command)
        table.put(character)
        table.tell(
            f"{name(character, stress=True)} has a player again. {_figures(table, character)}."
        )
        return
    if namesake and namesake.owner == seat and namesake.name == text:
        raise Refusal(
            f"{name(namesake)} is already here. For a second character, give a new {code('name:')}."
        )
    naming.claim(table, text)
    _check_room(table, 1)
    character = Character(
        id=table.new_id(), name=text, side="party", owner=seat, heard=table.newest_news
    )
    character = play.with_figures(
        table.rules, play.newcomer(table.rules, character, sheet), command
    )
    where = play.place(
        table, [replace(character, effects=sheet.effects if sheet else ())], command.at
    )
    (character,) = table.current([character])
    arrives = "is back, and joins" if sheet else "joins"
    table.tell(
        f"{name(character, stress=True)} {arrives} the party {where}".strip() + ".", news=True
    )
    kept = [play.describe_effect(table.rules, effect) for effect in character.effects]
    table.tell(", ".join([_figures(table, character, None if sheet else command), *kept]) + ".")


def _add(table: Table[Any], command: c.Add) -> tuple[list[Character], str]:
    play, text = play_of(table), naming.checked(table, command.name)
    size = in_range(1 if command.count is None else command.count, "count", 1, limits.PACK)
    _check_room(table, size)
    rivals = table.state if command.hidden else public(table.state)
    pack: str | None = None
    names = [text]
    if size > 1 or any(fold(c.pack or "") == fold(text) for c in rivals.characters.values()):
        pack, names = naming.claim_pack(table, text, size, hidden=command.hidden)
    else:
        naming.claim(table, text, hidden=command.hidden)
    model = Character(
        id=0, name=text, side=command.side or "foes", pack=pack, hidden=command.hidden
    )
    model = play.with_figures(table.rules, play.newcomer(table.rules, model, None), command)
    cast = [replace(model, id=table.new_id(), name=each) for each in names]
    where = play.place(table, cast, command.at)
    return table.current(cast), where


def _tell_added(table: Table[Any], cast: list[Character], where: str, tail: str) -> None:
    first = cast[0]
    span = f" ({name(first)} to {name(cast[-1])})" * (len(cast) > 2)
    text = f"{group(cast)}{span} {verb(cast, 'joins')} the {first.side} {where}".strip()
    table.tell(f"{text}{', hidden' * first.hidden}{tail}.", news=True)


def add(table: Table[Any], command: c.Add) -> None:
    """Add foes or allies that the Host runs."""
    cast, where = _add(table, command)
    _tell_added(table, cast, where, "")
    table.tell(f"{_figures(table, cast[0], command)}.", secret=command.hidden)


def add_roster(table: Table[Any], command: c.AddRoster) -> None:
    """Add every row of a roster, or none."""
    for line, row in command.rows:
        try:
            check_game(table, row)
            cast, where = _add(table, row)
        except Refusal as refusal:
            raise Refusal(f"Line {line}: {refusal} Nothing was imported.") from None
        _tell_added(table, cast, where, f": {_figures(table, cast[0])}")


def check_game(table: Table[Any], command: c.Command) -> None:
    """Refuse an option that belongs to the other game."""
    for option, game in command.only.items():
        if game != table.state.game and getattr(command, option) is not None:
            other = "Allies of Majesty" if game == "majesty" else "Reclaimers"
            raise Refusal(
                f"{code(option)} is for {other} only, and this is {table.rules.title}. "
                "Leave it out."
            )


def _drop(table: Table[Any], cast: list[Character]) -> None:
    gone = choosing.ids(cast)
    kept = {key: character for key, character in table.state.characters.items() if key not in gone}
    table.state = replace(table.state, characters=kept)


def leave(table: Table[Any], command: c.Leave) -> None:
    """Take the asker's character out."""
    mine = [c for c in table.view.characters.values() if c.owner == table.context.seat]
    if command.character is None and not mine:
        raise Refusal(
            f"You have no character here. A Host removes others with {code('/host remove')}."
        )
    only = mine if command.character is None and len(mine) == 1 else None
    cast = only or choosing.own(table, command, lambda _, character: character in mine)
    table.tell_of(cast, lambda part: f"{group(part)} {verb(part, 'leaves')} the scene.", news=True)
    _drop(table, cast)


def remove(table: Table[Any], command: c.Remove) -> None:
    """Take out a character, a pack or a place."""
    found = choosing.things(table, command.name)
    if isinstance(found[0], Place):
        places = {key: place for key, place in table.state.places.items() if key != found[0].id}
        table.state = replace(table.state, places=places)
        table.tell(f"The place {bold(found[0].name)} is removed.")
        return
    cast = [thing for thing in found if isinstance(thing, Character)]
    table.tell_of(cast, lambda part: f"{group(part)} {verb(part, 'is', 'are')} removed.", news=True)
    _drop(table, cast)


def edit(table: Table[Any], command: c.Edit) -> None:
    """Change a character or a whole pack, or rename a place."""
    found, owner = choosing.things(table, command.character), table.context.other_seat
    if replace(command, name=None) == c.Edit(character=command.character) and owner is None:
        if command.name is None:
            raise Refusal(
                f"Say what to change: {code('name')}, {code('owner')}, {code('side')} or a figure."
            )
        if isinstance(found[0], Place):
            text = naming.checked(table, command.name)
            naming.claim(table, text, but=[found[0].id])
            table.put_place(replace(found[0], name=text))
            table.tell(f"{found[0].name} is now called {bold(text)}.")
            return
    cast = [thing for thing in found if isinstance(thing, Character)]
    if not cast:
        raise Refusal(
            f"{found[0].name} is a place, so only its name changes here. "
            f"{code('/host place')} moves it."
        )
    if command.name is not None:
        _rename(table, cast, naming.checked(table, command.name))
    for character in table.current(cast):
        changed = replace(character, side=command.side or character.side)
        changed = changed if owner is None else replace(changed, owner=owner)
        table.put(play_of(table).with_figures(table.rules, changed, command))
    was = f" (was {group(cast, stress=False)})" * (command.name is not None and len(cast) == 1)
    player = f", played by {mention(owner)}" if owner is not None else ""
    table.tell_of(
        table.current(cast),
        lambda part: f"{group(part)}{was}: {_shared_facts(table, part)}{player}.",
    )


def _shared_facts(table: Table[Any], cast: list[Character]) -> str:
    """The side and the figures that all of these characters have alike."""
    facts = [[c.side, *play_of(table).figures_of(table.rules, c).values()] for c in cast]
    return ", ".join(fact for fact in facts[0] if all(fact in each for each in facts)) or "changed"


def _rename(table: Table[Any], cast: list[Character], text: str) -> None:
    hidden, own = all(character.hidden for character in cast), choosing.ids(cast)
    if len(cast) == 1:
        naming.claim(table, text, hidden=hidden, but=own)
        table.put(replace(cast[0], name=text, pack=None))
        return
    pack, names = naming.claim_pack(table, text, len(cast), hidden=hidden, but=own)
    in_order = sorted(cast, key=lambda character: character.hidden)
    table.put(*(replace(c, name=each, pack=pack) for c, each in zip(in_order, names, strict=True)))


def hide(table: Table[Any], command: c.Hide) -> None:
    """Hide or reveal a character or a pack."""
    named = choosing.characters(table, command.character)
    cast = [replace(c, hidden=command.hidden) for c in named if c.hidden != command.hidden]
    if not cast:
        already = "already hidden" if command.hidden else "not hidden"
        raise Refusal(f"{group(named, stress=False)} {verb(named, 'is', 'are')} {already}.")
    table.put(*cast)
    is_are = verb(cast, "is", "are")
    if command.hidden:
        played = " You run it until then." * any(c.owner in table.context.seated for c in cast)
        table.tell(f"{group(cast)} {is_are} hidden until {code('/host reveal')}.{played}")
        return
    play_of(table).reveal(table, cast)
    table.put(*(replace(character, deeds=()) for character in table.current(cast)))
    table.tell(f"{group(cast)} {is_are} revealed!", news=True)
    table.opened_turn = any(table.state.is_up(character) for character in cast)


def put(table: Table[Any], command: c.Put) -> None:
    """Relocate a character or a pack for free."""
    cast = choosing.characters(table, command.character)
    where = play_of(table).place(table, sorted(cast, key=lambda c: c.hidden), command.at)
    table.tell_of(
        cast,
        lambda part: (
            f"The Host {'puts' if where else 'moves'} {group(part)} {where}".strip() + ", for free."
        ),
        news=True,
    )


def set_place(table: Table[Any], command: c.SetPlace) -> None:
    """Add a landmark or a place, or move one."""
    text = naming.checked(table, choosing.typed_name(command.name))
    known = next((p for p in table.state.places.values() if fold(p.name) == fold(text)), None)
    if known and command.at is None:
        raise Refusal(f"{known.name} is already a place. Give {code('at:')} to move it.")
    if not known:
        naming.claim(table, text)
    place = known or Place(id=table.new_id(), name=text)
    where = play_of(table).set_place(table, place, command.at, command.obstacle)
    table.tell(
        f"{bold(place.name)} is {'now' if known else 'a place'} {where}".strip() + ".", news=True
    )
