"""/encounter export and /encounter import."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.history import Step
from bot.encounter.shapes import scene_only
from bot.encounter.view import EncounterView
from bot.formats import exports, files, rosters
from bot.language.refusal import Refusal
from bot.language.text import bold, code, counted, mention
from bot.present.post import Post
from bot.referee import play
from bot.referee.callers import Answer, Caller, require_host, view_for
from bot.referee.encounter_store import EncounterStore
from bot.referee.lifecycle import first_step, new_record, open_record, vacancy
from bot.referee.uploads import Upload
from bot.store import records

_ALL_STEPS = 10**6


async def export(store: EncounterStore, caller: Caller) -> Answer:
    """The whole encounter as a file, for a Host alone: it holds the secrets too."""
    record = require_host(await store.peek(caller.channel), caller, ended_too=True)
    rows = await records.steps_before(store.database, record.id, record.version + 1, _ALL_STEPS)

    def write() -> tuple[bytes, int]:
        whole = exports.Export(
            rules=record.rules,
            state=record.state,
            seats=record.seating.count,
            head=record.head,
            redo=record.redo,
            steps=tuple(records.read_step(record, body) for _, body in reversed(rows)),
        )
        return exports.write(whole)

    data, left_out = await asyncio.to_thread(write)
    stem = re.sub(r"[^a-z0-9]+", "-", (record.state.name or "").lower()).strip("-") or "encounter"
    name = f"{stem}.json.gz" if data.startswith(exports.GZIP_MAGIC) else f"{stem}.json"
    lines = [
        f"The encounter and {counted(len(rows) - left_out, 'step')} of history. It shows hidden "
        f"characters, so keep it from the players. {code('/encounter import')} loads it."
    ]
    if left_out:
        lines.append(f"The oldest {counted(left_out, 'step')} didn't fit the upload limit.")
    return Answer([Post(lines=tuple(lines), private=True, file=(name, data))])


async def load(store: EncounterStore, caller: Caller, upload: Upload, *, fresh: bool) -> Answer:
    """Import an export as a new encounter, or add a roster to this one. All or nothing."""
    kind = files.kind_of(upload.name)
    if kind == "rules":
        raise Refusal(f"House rules go with a new encounter: {code('/encounter start rules:')}.")
    if kind == "roster":
        require_host(await store.peek(caller.channel), caller)
        roster = await asyncio.to_thread(rosters.read, await upload.read(kind))
        return await play.play(store, caller, roster)
    async with store.lock(caller.channel):
        await vacancy(store, caller, over_empty=True)
    loaded = await asyncio.to_thread(exports.read, await upload.read(kind))

    async def work() -> Answer:
        serial, closing = await vacancy(store, caller, over_empty=True)
        state = scene_only(loaded.state) if fresh else loaded.state
        record = new_record(caller, serial, loaded.rules, state, loaded.seats)
        text = _imported(view_for(record, caller), fresh=fresh)
        steps: Sequence[Step] = first_step(caller, text)
        if loaded.steps and not fresh:
            steps = loaded.steps
            record = replace(record, version=steps[-1].version, head=loaded.head, redo=loaded.redo)
        await open_record(store, record, caller, steps, closing)
        waiting = any(c.owner is not None for c in state.public().characters.values())
        hint = (
            f"Players take their characters back with {code('/join name:')}. Until then the Host "
            "runs them."
        )
        return Answer([Post(lines=(text, hint) if waiting else (text,))], record.seating.users)

    return await store.exclusively(caller.channel, caller.interaction, work)


def _imported(view: EncounterView, *, fresh: bool) -> str:
    shown = view.state.public()
    return (
        f"Imported {bold(shown.name or view.rules.title)}{' as a fresh scene' if fresh else ''}, "
        f"with {counted(len(shown.characters), 'character')}. "
        f"{mention(view.context.seat or 0)} is the Host."
    )
