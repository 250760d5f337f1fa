"""/encounter export and /encounter import."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.encounter.history import Step
from bot.encounter.shapes import scene_only
from bot.encounter.view import EncounterView
from bot.formats import exports, files, mending, rosters
from bot.language.refusal import Refusal
from bot.language.text import bold, code, counted, mention
from bot.present.post import Post, Press
from bot.referee import archive, play
from bot.referee.callers import Answer, Caller, require_host, view_for
from bot.referee.encounter_store import EncounterStore
from bot.referee.lifecycle import first_step, new_record, open_record, vacancy
from bot.referee.pictures import stored
from bot.referee.uploads import Upload
from bot.store import pictures, records
from bot.store.database import Row, Statement
from bot.store.records import DamagedStepError, Record

_ALL_STEPS = 10**6


async def export(store: EncounterStore, caller: Caller, press: Press | None = None) -> Answer:
    """The whole encounter as a file, for a Host alone: it holds the secrets too."""
    newest = await archive.found(store.peek(caller.channel))
    record = archive.readable(await archive.hosted(store, caller, newest, press))
    rows = await records.steps_before(store.database, record.id, record.version + 1, _ALL_STEPS)
    held, left_out = await _pictures(store, record)
    data, kept, remarks = await asyncio.to_thread(_written, record, rows, held)
    remarks += left_out
    stem = re.sub(r"[^a-z0-9]+", "-", (record.state.name or "").lower()).strip("-") or "encounter"
    name = f"{stem}.json.gz" if data.startswith(exports.GZIP_MAGIC) else f"{stem}.json"
    what = "encounter" if record is newest else f"{archive.title(record)}, not the newest here,"
    text = (
        f"The {what} and {counted(kept, 'step')} of history. It shows hidden characters, so keep "
        f"it from the players. {code('/encounter import')} loads it."
    )
    buttons = await archive.earlier_button(store, caller, record)
    return Answer([Post(lines=(text, *remarks), buttons=buttons, private=True, file=(name, data))])


async def _pictures(store: EncounterStore, record: Record) -> tuple[dict[str, bytes], list[str]]:
    """The scene's pictures, then as many of the history's as fit, and what is left out."""
    sizes = await pictures.sizes(store.database, record.guild_id)
    held = [*sorted(record.state.pictures), *await pictures.held_by(store.database, record.id)]
    wanted = [key for key in dict.fromkeys(held) if key in sizes]
    room, fitting = exports.MOST_PICTURE_BYTES, list[str]()
    for key in wanted[: exports.MOST_PICTURES]:
        if sizes[key] <= room:
            room -= sizes[key]
            fitting.append(key)
    found = await pictures.load(store.database, record.channel_id, fitting)
    remarks = []
    if too_many := len(wanted) - len(fitting):
        remarks.append(f"The oldest {counted(too_many, 'picture')} didn't fit the upload limit.")
    if damaged := len(fitting) - len(found):
        remarks.append(f"Left out as damaged: {counted(damaged, 'picture')}.")
    return dict(sorted(found.items())), remarks


def _readable(record: Record, rows: Sequence[Row]) -> Iterator[Step]:
    for version, body in reversed(rows):
        with suppress(DamagedStepError):  # counted with the missing ones
            yield records.read_step(record, body, version)


def _written(
    record: Record, rows: Sequence[Row], held: Mapping[str, bytes]
) -> tuple[bytes, int, list[str]]:
    """The file, how many steps it holds, and what must be said about it."""
    history = mending.mended(_readable(record, rows), record.version, record.head, record.redo)
    whole = exports.Export(
        rules=record.rules,
        state=record.state,
        seats=record.seating.count,
        head=history.head,
        redo=history.redo,
        steps=history.steps,
        pictures=held,
    )
    data, cut = exports.write(whole)
    kept = sum(step.kind != "lost" for step in history.steps[cut:])
    remarks = []
    if too_old := sum(step.kind != "lost" for step in history.steps[:cut]):
        remarks.append(f"The oldest {counted(too_old, 'step')} didn't fit the upload limit.")
    if history.absent:
        remarks.append(
            f"Left out as damaged or missing: {counted(history.absent, 'step')}. The scene is "
            f"whole, but {code('/undo')} can't take back what is left out, or anything before it."
        )
    if history.relinked:
        remarks.append(
            "My note of the place for undo and redo was damaged. The file has it worked out "
            "again from the history."
        )
    if fault := exports.scene_fault(whole):
        remarks.append(f"It needs an edit first, since an import would now say: {fault}")
    return data, kept, remarks


async def load(store: EncounterStore, caller: Caller, upload: Upload, *, fresh: bool) -> Answer:
    """Import an export as a new encounter, or add a roster to this one. All or nothing."""
    kind = files.kind_of(upload.name)
    files.refuse_pictures(kind)
    if kind == "rules":
        raise Refusal(f"House rules go with a new encounter: {code('/encounter start rules:')}.")
    if kind == "roster":
        require_host(await store.peek(caller.channel), caller)
        roster = await asyncio.to_thread(rosters.read, await upload.read(kind))
        return await play.play(store, caller, roster)
    async with store.lock(caller.channel):
        await vacancy(store, caller, over_empty=True)
    data = await upload.read(kind)
    loaded = await asyncio.to_thread(exports.read, data)
    notes = await asyncio.to_thread(files.export_notes, data)
    last = loaded.steps[-1].version if loaded.steps else -1
    history = await asyncio.to_thread(mending.mended, loaded.steps, last, loaded.head, loaded.redo)

    async def work() -> Answer:
        serial, closing = await vacancy(store, caller, over_empty=True)
        state = scene_only(loaded.state) if fresh else loaded.state
        record = new_record(caller, serial, loaded.rules, state, loaded.seats)
        text = _imported(view_for(record, caller), fresh=fresh)
        steps: Sequence[Step] = first_step(caller, text)
        remarks: list[str] = []
        if loaded.steps and not fresh:
            steps = history.steps
            record = replace(
                record, version=steps[-1].version, head=history.head, redo=history.redo
            )
            remarks += _about_history(history)
        used = {k: v for k, v in loaded.pictures.items() if not fresh or k in state.pictures}
        await open_record(store, record, caller, steps, closing, await _kept(store, caller, used))
        if any(c.owner is not None for c in state.public().characters.values()):
            remarks.append(
                f"Players take their characters back with {code('/join name:')}. A bare "
                f"{code('/join')} does it for a character with the player's display name, or the "
                "name of one that they have saved. Until then the Host runs them."
            )
        return Answer([Post(lines=(text, *remarks, *notes))], record.seating.users)

    return await store.exclusively(caller.channel, caller.interaction, work)


async def _kept(store: EncounterStore, caller: Caller, used: dict[str, bytes]) -> list[Statement]:
    """Store an import's pictures. One that is here already stays its sender's to erase."""
    known = await pictures.sizes(store.database, caller.guild) if used else {}
    new = {key: data for key, data in used.items() if key not in known}
    return [*await stored(store, caller, new), *pictures.hold(caller.interaction, 0, used)]


def _about_history(history: mending.Mended) -> Iterator[str]:
    if any(step.kind == "lost" for step in history.steps):
        yield f"Part of its history isn't in the file, and {code('/undo')} stops at that part."
    if history.relinked:
        yield "Its order of undo and redo didn't match its steps, so I went by the steps."


def _imported(view: EncounterView, *, fresh: bool) -> str:
    shown = view.state.public()
    return (
        f"Imported {bold(shown.name or view.rules.title)}{' as a fresh scene' if fresh else ''}, "
        f"with {counted(len(shown.characters), 'character')}. "
        f"{mention(view.context.seat or 0)} is the Host."
    )
