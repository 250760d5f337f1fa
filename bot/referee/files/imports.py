"""/encounter import."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.encounter.history.steps import Step
from bot.encounter.protocols.game import game_of
from bot.encounter.shapes import scene_only
from bot.encounter.view import EncounterView
from bot.formats import files, vtt
from bot.formats.exports import export_format, packing
from bot.formats.exports.mending import Mender
from bot.formats.stored import documents
from bot.language.refusal import Refusal
from bot.language.text import bold, code, counted, mention
from bot.present.post import Post
from bot.referee import quotas
from bot.referee.answers import view_here
from bot.referee.callers import Answer, Caller, view_for
from bot.referee.encounter_store import EncounterStore, RepeatError
from bot.referee.files import roster_uploads
from bot.referee.lifecycle import first_step, new_record, open_record, vacancy
from bot.referee.uploads import Upload
from bot.store import pictures, records, staging, usage
from bot.store.database import ConflictError, Statement, StoreError
from bot.store.records import Record

_WRITE_BYTES = 128 * 1024  # what another table's commit may have to wait behind
# An edited step can stand for far more than its own length.
_MOST_STORED_BYTES = packing.MOST_UNPACKED_BYTES + 1024 * 1024
_FRESH = f"{code('fresh:yes')} imports the scene without its history."


async def load(store: EncounterStore, caller: Caller, upload: Upload, *, fresh: bool) -> Answer:
    """Import an export as a new encounter, or add a roster to this one. All or nothing."""
    kind, view = files.kind_of(upload.name), await view_here(store, caller)
    game = game_of(view) if view else None
    files.refuse_pictures(kind, game)
    if kind == "rules":
        raise Refusal(f"House rules go with a new encounter: {code('/encounter start rules:')}.")
    if kind == "roster":
        return await roster_uploads.load_roster(store, caller, upload)
    async with store.long_work.place(caller.channel):
        data = await upload.read(kind)
        if vtt.is_misnamed(data):  # ending the encounter would be no help with that
            files.refuse_pictures("vtt", game)
        check = partial(vacancy, store, caller, over_empty=True)
        await store.exclusively(caller.channel, caller.interaction, check)
        await quotas.require_room(store, caller.guild, 1)  # before any long reading
        return await _import(store, caller, export_format.Reader(data), fresh=fresh)


class _Log:
    """A checked history, kept compressed until it is stored. Each batch is one write."""

    def __init__(self) -> None:
        self.batches: list[bytes] = []
        self.size = 0  # of the steps as they are stored

    def fill(self, steps: Iterable[Step]) -> Iterator[None]:
        lines = bytearray()
        for step in steps:
            body = documents.write_step(step).encode()
            lines += b"%d %b\n" % (step.version, body)
            self.size += len(body)
            if self.size > _MOST_STORED_BYTES:
                raise Refusal(
                    f"That history would take more than the limit of {_MOST_STORED_BYTES >> 20} "
                    f"MiB to store. {_FRESH}"
                )
            if len(lines) >= _WRITE_BYTES:
                self.batches.append(zlib.compress(lines))
                lines.clear()
            yield
        self.batches.append(zlib.compress(lines))

    def writes(self, encounter: int) -> Iterator[list[Statement]]:
        for batch in self.batches:
            rows = (line.partition(b" ") for line in zlib.decompress(batch).splitlines())
            yield [records.add_body(encounter, int(n), body.decode(), None) for n, _, body in rows]


def _mended(steps: Iterable[Step], mender: Mender) -> Iterator[Step]:
    for step in steps:
        yield from mender.add(step)


async def _import(
    store: EncounterStore, caller: Caller, reader: export_format.Reader, *, fresh: bool
) -> Answer:
    """Nothing is stored until the whole file is known to be sound."""
    work, log, remarks = store.long_work, _Log(), list[str]()
    await work.run(reader.survey())
    export = await work.call(reader.scene)
    state = await work.call(lambda: scene_only(export.state)) if fresh else export.state
    record = new_record(caller, 0, export.rules, state, export.seats)
    text = _imported(view_for(record, caller), fresh=fresh)
    if reader.count and not fresh:
        mender = Mender()
        await work.run(log.fill(_mended(reader.steps(export), mender)))
        head, redo = mender.pointers(export.head, export.redo)
        record = replace(record, version=mender.last, head=head, redo=redo)
        remarks += _about_history(mender)
    else:
        await work.run(log.fill([first_step(caller, text)]))
    if any(c.owner is not None for c in state.public().characters.values()):
        remarks.append(
            f"Players take their characters back with {code('/join name:')}. A bare "
            f"{code('/join')} does it for a character with the player's display name, or the "
            "name of one that they have saved. Until then the Host runs them."
        )
    shown = state.pictures
    used = {key: data for key, data in export.pictures.items() if not fresh or key in shown}
    await _store(store, caller, record, log, used)
    return Answer([Post(lines=(text, *remarks))], record.seating.users)


async def _store(
    store: EncounterStore, caller: Caller, record: Record, log: _Log, used: Mapping[str, bytes]
) -> None:
    database = store.database

    async def finish() -> None:
        serial, closing = await vacancy(store, caller, over_empty=True)
        placed = replace(record, serial=serial)
        await open_record(store, placed, caller, [*closing, *staging.finish(placed)])

    store.importing.add(record.id)
    try:
        await _begin(store, record, log, used)
        await _store_pictures(store, caller, used)
        for statements in log.writes(record.id):
            await database.write(statements)
        await store.exclusively(caller.channel, caller.interaction, finish)
    except RepeatError:
        raise
    except Exception:
        with suppress(StoreError):  # then it is cleared later
            await store.discard([record.id], record.guild_id)
        raise
    finally:
        store.importing.discard(record.id)


async def _begin(store: EncounterStore, record: Record, log: _Log, used: Iterable[str]) -> None:
    """Take room in the quota for the whole import, so that several at once can't pass it."""
    row = await store.long_work.call(lambda: staging.begin(record))
    scene = sum(len(value.encode()) for value in row[1] if isinstance(value, str))
    size = usage.reserve(record.id, record.version, log.size, scene)
    async with store.quota_lock(record.guild_id):
        advice = _FRESH if record.version else ""
        await quotas.require_room(store, record.guild_id, log.size + scene, advice)
        try:
            await store.database.write([row, size, *pictures.hold(record.id, 0, used)])
        except ConflictError:
            raise RepeatError from None


async def _store_pictures(store: EncounterStore, caller: Caller, used: Mapping[str, bytes]) -> None:
    """One that is here already stays its sender's to erase."""
    known = await pictures.sizes(store.database, caller.guild) if used else {}
    new = [key for key in used if key not in known]
    batch, size = dict[str, bytes](), 0
    for key in new:
        batch[key], size = used[key], size + len(used[key])
        if size >= _WRITE_BYTES or key == new[-1]:
            await store.database.write(await quotas.add_pictures(store, caller, batch))
            batch, size = {}, 0


def _about_history(mender: Mender) -> Iterator[str]:
    if mender.has_gaps:
        yield f"Part of its history isn't in the file, and {code('/undo')} stops at that part."
    if mender.relinked:
        yield "Its order of undo and redo didn't match its steps, so I went by the steps."


def _imported(view: EncounterView, *, fresh: bool) -> str:
    shown = view.state.public()
    return (
        f"Imported {bold(shown.name or view.rules.title)}{' as a fresh scene' if fresh else ''}, "
        f"with {counted(len(shown.characters), 'character')}. "
        f"{mention(view.context.seat or 0)} is the Host."
    )
