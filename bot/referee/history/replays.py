"""/replay: reading the history and drawing it, away from the event loop and only once."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.encounter.history.clips import Clip
from bot.encounter.history.rewind import Rewind
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import bold, code, counted
from bot.present.buttons import Replay
from bot.present.maps.animation import Animation
from bot.present.maps.picture import Images
from bot.present.maps.replay import draw_replay
from bot.present.post import Button, Post, Press
from bot.referee.answers import SHOW
from bot.referee.callers import Answer, Caller, require_encounter, view_for
from bot.referee.encounter_store import EncounterStore
from bot.store import pictures, records
from bot.store.database import Row
from bot.store.records import DamagedStepError, Record

_BATCH = 200
_PICTURE_BYTES = 12 * 1024 * 1024


async def replay(
    store: EncounterStore, caller: Caller, press: Press[Replay] | None = None
) -> Answer:
    """Say that it is being drawn, and then draw it. A button may show it to the table."""
    record = await _record(store, caller, press)
    public = bool(press and press.control.public)
    view = view_for(record, caller).for_everyone() if public else view_for(record, caller)
    cast = (*view.visible.characters.values(), *view.state.departed.values())
    if not any(character.tally.moved or character.tally.actions for character in cast):
        raise _nothing_yet()
    waiting = store.replays.ahead(caller.guild, caller.user)
    ahead = f", after {counted(waiting, 'other')}" if waiting else ""
    working = Post(
        lines=(f"Drawing the replay{ahead}. It will appear here…",),
        buttons=() if public else (Button(SHOW, Press(record.id, Replay(public=True)).id),),
        private=not public,
    )

    async def draw() -> Post:
        async with store.replays.place(caller.guild, caller.user):
            return await _drawn(store, record, view, working)

    return Answer([working], then=draw)


async def _record(store: EncounterStore, caller: Caller, press: Press | None) -> Record:
    """A recap's button outlasts the start of the next encounter."""
    if press is None:
        return require_encounter(await store.peek(caller.channel), caller, ended_too=True)
    record = await records.by_id(store.database, press.encounter)
    if record is None or (record.guild_id, record.channel_id) != (caller.guild, caller.channel):
        raise Refusal("That encounter has been erased, so there is nothing to replay.")
    return record


def _nothing_yet() -> Refusal:
    return Refusal(f"Nobody has moved or acted yet. {code('/map')} shows the scene.")


async def _drawn(store: EncounterStore, record: Record, view: EncounterView, post: Post) -> Post:
    rewind = Rewind(view, record.head)
    while rewind.wanted is not None:
        rows = await records.steps_before(store.database, record.id, rewind.wanted + 1, _BATCH)
        await asyncio.to_thread(_go_back, rewind, record, rows)
    if not (clips := rewind.clips):
        if rewind.broken:
            raise Refusal("The history is damaged or missing, so I can replay only new steps.")
        raise _nothing_yet()
    images = await _images(store, record, clips)
    key = (record.id, rewind.key, frozenset(images))
    if (drawn := store.replays.drawn.get(key)) is None:
        drawn = await asyncio.to_thread(draw_replay, clips, images)
        store.replays.drawn[key] = drawn
    picture = drawn.picture
    lines = _lines(view, rewind, drawn)
    return replace(post, lines=lines, file=(picture.filename, picture.data), alt=picture.alt)


def _go_back(rewind: Rewind, record: Record, rows: Sequence[Row]) -> None:
    """Give it the steps that it wants among these, which begin with the first that it wants."""
    bodies = {row[0]: row[1] for row in rows}
    if rewind.wanted not in bodies:
        rewind.take(None)
    while (version := rewind.wanted) is not None and version in bodies:
        try:
            rewind.take(records.read_step(record, bodies[version], version))
        except DamagedStepError:
            rewind.take(None)


async def _images(store: EncounterStore, record: Record, clips: Sequence[Clip]) -> Images:
    """The backgrounds and portraits that the asker can see: the latest, if they are very many."""
    views = (view for clip in reversed(clips) for view in (clip.after, clip.before))
    wanted = dict.fromkeys(key for view in views for key in sorted(view.visible.pictures))
    sizes = await pictures.sizes(store.database, record.guild_id) if wanted else {}
    totals = accumulate(sizes.get(key, 0) for key in wanted)
    kept = [key for key, total in zip(wanted, totals, strict=True) if total <= _PICTURE_BYTES]
    return await pictures.load(store.database, record.channel_id, kept)


def _lines(view: EncounterView, rewind: Rewind, drawn: Animation) -> tuple[str, ...]:
    steps = counted(drawn.clips, "step")
    lines = [f"{bold(view.state.name or 'The encounter')}, replayed in {steps}."]
    if rewind.full or drawn.clips < len(rewind.clips):
        lines.append(
            f"It is a long fight, so these are its later turns, with fewer frames a move. "
            f"{code('/log')} has it all."
        )
    elif drawn.hurried:
        lines.append("It is a long fight, so each move has fewer frames.")
    if rewind.broken:
        lines.append("The history before these is damaged or missing.")
    if view.context.host:
        lines.append(f"Yours shows what is hidden. {bold(SHOW)} posts one that doesn't.")
    return tuple(lines)
