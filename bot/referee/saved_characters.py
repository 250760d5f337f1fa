"""Keeping players' saved characters as they now are in play."""

from dataclasses import replace

from bot.encounter.state import Area, Character, Encounter
from bot.encounter.view import EncounterView
from bot.play.cast import own_areas
from bot.play.cast.saved_keys import saved_key
from bot.play.cast.sheets import saved_fields, sheet_of
from bot.store import people
from bot.store.database import Database, Statement
from bot.store.records import Record


def _public_areas(state: Encounter, character: Character) -> tuple[Area, ...]:
    """Its player could read a hidden area by hosting the next encounter."""
    return tuple(area for area in own_areas.of(state, character) if not area.hidden)


def after_step(old: Record, new: Record, view: EncounterView) -> list[Statement]:
    """What a step has changed of them. What the Host does to a hidden one stays here."""
    statements, users = [], new.seating.users
    for key, after in new.state.characters.items():
        if after.owner is None or after.owner not in users or after.hidden:
            continue
        before = old.state.characters.get(key)
        if before is after and old.state.areas is new.state.areas:
            continue
        whose = (users[after.owner], new.guild_id, saved_key(new.rules))
        areas, known = _public_areas(new.state, after), False
        if before and before.owner == after.owner:
            if not (known := before.name == after.name):
                statements.append(people.drop_sheet(*whose, before.name))
            same = saved_fields(view, before) == saved_fields(view, after)
            if same and not before.hidden and _public_areas(old.state, before) == areas:
                continue
        sheet = replace(sheet_of(view, after), areas=areas)
        # Among characters saved in one instant, the later to join counts as the newer.
        now = view.context.now + new.version * 1e-6
        statements.append(people.save_sheet(*whose, sheet, now, as_newest=not known))
    return statements


async def at_end(database: Database, record: Record) -> list[Statement]:
    """The counters of those who end the fight hidden. The rest of them stays a secret."""
    statements, users = [], record.seating.users
    for character in record.state.characters.values():
        if character.hidden and character.owner is not None and character.owner in users:
            whose = (users[character.owner], record.guild_id, saved_key(record.rules))
            for sheet in await people.sheets(database, *whose):
                if sheet.character.name == character.name:
                    kept = replace(sheet.character, counters=character.counters)
                    saved = replace(sheet, character=kept)
                    statements.append(people.save_sheet(*whose, saved, 0, as_newest=False))
    return statements
