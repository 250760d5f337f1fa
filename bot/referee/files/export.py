"""/encounter export."""

import re
from collections.abc import Iterator, Sequence

from bot.formats.exports import export_format, packing
from bot.formats.exports.mending import Mender
from bot.language.refusal import Refusal
from bot.language.text import code, counted
from bot.present.post import Post, Press
from bot.referee import archive
from bot.referee.callers import Answer, Caller
from bot.referee.encounter_store import EncounterStore
from bot.rules import limits
from bot.store import pictures, records
from bot.store.database import Row
from bot.store.records import DamagedStepError, Record

_LEFT_OUT: dict[packing.Limit, str] = {
    "upload": f"didn't fit the upload limit of {limits.EXPORT_BYTES >> 20} MiB, even compressed",
    "unpacked": f"didn't fit the {packing.MOST_UNPACKED_BYTES >> 20} MiB that an import reads",
    "count": f"didn't fit the limit of {limits.HISTORY:,} steps",
    "step": "had to be left out: the last of them is too large for an import to read",
}


async def export(store: EncounterStore, caller: Caller, press: Press | None = None) -> Answer:
    """The whole encounter as a file, for a Host alone: it holds the secrets too."""
    newest = await archive.found(store.peek(caller.channel))
    record = archive.readable(await archive.hosted(store, caller, newest, press, own=True))
    async with store.long_work.place(caller.channel):
        data, kept, remarks = await _written(store, record)
    stem = re.sub(r"[^a-z0-9]+", "-", (record.state.name or "").lower()).strip("-") or "encounter"
    name = f"{stem}.json.gz" if data.startswith(packing.GZIP_MAGIC) else f"{stem}.json"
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
    room, fitting = export_format.MOST_PICTURE_BYTES, list[str]()
    for key in wanted[: export_format.MOST_PICTURES]:
        if sizes[key] <= room:
            room -= sizes[key]
            fitting.append(key)
    found: dict[str, bytes] = {}
    for key in fitting:  # one at a time, since each is checked on the event loop
        found |= await pictures.load(store.database, record.channel_id, [key])
    remarks = []
    if too_many := len(wanted) - len(fitting):
        remarks.append(
            f"The oldest {counted(too_many, 'picture')} didn't fit an export's limit for pictures: "
            f"{export_format.MOST_PICTURE_BYTES >> 20} MiB, and "
            f"{export_format.MOST_PICTURES:,} of them."
        )
    if damaged := len(fitting) - len(found):
        remarks.append(f"Left out as damaged: {counted(damaged, 'picture')}.")
    return dict(sorted(found.items())), remarks


def _copy(
    record: Record, rows: Sequence[Row], mender: Mender, writer: export_format.Writer
) -> Iterator[None]:
    for version, body in rows:
        try:
            step = records.read_step(record, body, version)
        except DamagedStepError:  # counted with the missing ones
            continue
        for each in mender.add(step):
            writer.add(each)
        yield


async def _written(store: EncounterStore, record: Record) -> tuple[bytes, int, list[str]]:
    """The file, how many steps it holds, and what must be said about it."""
    work, mender, writer = store.long_work, Mender(), export_format.Writer()
    async for rows in records.history(store.database, record):
        await work.run(_copy(record, rows, mender, writer))
    held, about_pictures = await _pictures(store, record)
    if not await records.exists(store.database, record.id):
        raise Refusal("That encounter was erased before its export was ready.")
    for step in mender.end(record.version):
        writer.add(step)
    head, redo = mender.pointers(record.head, record.redo)
    scene = export_format.Export(
        rules=record.rules,
        state=record.state,
        seats=record.seating.count,
        head=head,
        redo=redo,
        pictures=held,
    )
    data = await work.call(lambda: writer.file(scene))
    remarks = [*_about_history(writer.steps, mender, pictures=bool(held))]
    if fault := await work.call(lambda: export_format.scene_fault(scene)):
        remarks.append(f"It needs an edit first, since an import would now say: {fault}")
    return data, writer.steps.kept, remarks + about_pictures


def _about_history(steps: packing.NewestSteps, mender: Mender, *, pictures: bool) -> Iterator[str]:
    if steps.limit and steps.left_out:
        shared = " The pictures take part of that." if pictures and steps.limit == "upload" else ""
        yield f"The oldest {counted(steps.left_out, 'step')} {_LEFT_OUT[steps.limit]}.{shared}"
    if mender.absent:
        yield (
            f"Left out as damaged or missing: {counted(mender.absent, 'step')}. The scene is "
            f"whole, but {code('/undo')} can't take back what is left out, or anything before it."
        )
    if mender.relinked:
        yield (
            "My note of the place for undo and redo was damaged. The file has it worked out "
            "again from the history."
        )
