"""Questions: answered privately, in the asker's view, from the last committed state."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.encounter.commands import AskCost, AskDistance
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.encounter.scene import WHOLE, Scene
from bot.encounter.secrecy import Line
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import Character, ids
from bot.encounter.view import EncounterView
from bot.language.labels import width
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.play.asking import questions
from bot.play.asking.completion import among
from bot.play.cast.saved_keys import saved_key
from bot.play.names import selection
from bot.play.scenes import scene_of
from bot.present import board, log, markup, status
from bot.present.buttons import BoardPage, Distances, LogPage, Repost
from bot.present.controls import Controls
from bot.present.help import help_screen
from bot.present.post import Button, Post, Press, private
from bot.referee import play
from bot.referee.callers import Answer, Caller, require_encounter, view_for
from bot.referee.encounter_store import EncounterStore
from bot.referee.work import workers
from bot.store import notices, people, records
from bot.store.database import Database, Row
from bot.store.records import DamagedError, DamagedStepError, Record

T = TypeVar("T")

_LOG_STEPS = 12
_LOG_LETTERS = markup.EMBED_LIMIT - 96
_LOG_BATCH = 200
_MISSING = "• (part of the history is missing)"
SHOW = "Show the table"


async def view_here(store: EncounterStore, caller: Caller) -> EncounterView | None:
    """The running encounter as the caller sees it, for what works without one too."""
    try:
        record = await store.peek(caller.channel)
    except DamagedError:
        return None
    running = record and not record.ended and record.guild_id == caller.guild
    return view_for(record, caller) if record and running else None


async def of_view(
    store: EncounterStore, caller: Caller, job: Callable[[EncounterView | None], T]
) -> T:
    """Work something out from the running encounter, or from None where there is none."""
    view = await view_here(store, caller)
    record = store.last_seen(caller.channel) if view else None
    return await workers.compute(record, lambda: job(view))


async def joinable(store: EncounterStore, caller: Caller, typed: str) -> list[Suggestion]:
    """For /join: the characters here that have lost their player, then the caller's saved ones."""
    view = await view_here(store, caller)
    if view is None:
        return []
    cast = {c.name: c.owner for c in view.state.characters.values() if not c.hidden}
    waiting = [
        name
        for name, owner in cast.items()
        if owner is not None and owner not in view.context.seated
    ]
    saved = await people.sheets(store.database, caller.user, caller.guild, saved_key(view.rules))
    names = (sheet.character.name for sheet in saved)
    return among([*waiting, *(name for name in names if name not in cast)], typed)


async def distance(
    store: EncounterStore, caller: Caller, question: AskDistance, earlier: Sequence[Line] = ()
) -> Answer:
    """/distance."""
    record = require_encounter(await store.peek(caller.channel), caller)
    view = view_for(record, caller)
    try:
        lines = await _measured(record, view, question)
    except Choice as choice:
        return await play.offer(store, record, caller, choice, earlier=earlier)
    origin = questions.viewpoint(view, question.origin)
    if origin and question.to is None:
        return Answer([_distances(record, view, origin.id, lines, 0)])
    shareable = not any(view.line(text).secret for text in lines)
    show: tuple[Button, ...] = (Button(SHOW, Press(record.id, Repost()).id),) if shareable else ()
    if (
        origin
        and question.to
        and (options := game_of(view).space.distance_options(view, origin, question.to))
    ):
        (post,) = (await play.offer(store, record, caller, Choice("", options))).posts
        show = post.buttons + show
    return Answer([private(*lines, buttons=show)])


async def _measured(record: Record, view: EncounterView, question: AskDistance) -> list[str]:
    # A map may have thousands of walls for each line to cross.
    job = partial(questions.distance, view, question)
    return await workers.compute(record, job, long=record.state.has_map)


def _distances(
    record: Record, view: EncounterView, origin: int, lines: list[str], page: int
) -> Post:
    embed, buttons = board.paged(lines[1:], page, Press(record.id, Distances(origin=origin)))
    if not view.line(lines[0]).secret:
        buttons += (Button(SHOW, Press(record.id, Distances(origin=origin, public=True)).id),)
    return Post(lines=(lines[0],), embed=embed, buttons=buttons, private=True)


async def distances(store: EncounterStore, caller: Caller, press: Press[Distances]) -> Answer:
    """Another page of /distance's list, or the list shown to the table without its secrets."""
    record = require_encounter(await store.peek(caller.channel), caller, press)
    view, asked = view_for(record, caller), press.control
    view = view.for_everyone() if asked.public else view
    origin = next((thing for thing in view.visible.things if thing.id == asked.origin), None)
    if origin is None:
        raise Refusal(f"That button is stale. Ask again with {code('/distance')}.")
    lines = await _measured(record, view, AskDistance(origin=origin.name))
    post = _distances(record, view, origin.id, lines, asked.page)
    if asked.public:
        return Answer([replace(post, private=False, buttons=post.buttons[:-1])])
    return Answer([replace(post, replaces=True)])


async def cost(store: EncounterStore, caller: Caller, question: AskCost) -> Answer:
    """/cost."""
    lines = await of_view(store, caller, lambda view: questions.cost(view, question))
    return Answer([private(*lines)])


async def show_help(store: EncounterStore, caller: Caller) -> Answer:
    """/help."""
    return Answer([private(*help_screen(await view_here(store, caller)))])


async def show_board(
    store: EncounterStore, caller: Caller, press: Press[BoardPage] | None = None
) -> Answer:
    """/board, or another page of it."""
    record = require_encounter(
        await store.peek(caller.channel), caller, press, ended_too=bool(press)
    )
    page = press.control.page if press else 0
    view = view_for(record, caller)
    card = (await notices.newest_cards(store.database, caller.channel)).get(record.id, 0)
    job = partial(board.board, ended=record.ended, page=page, private=True, card=card)
    post = await workers.compute(record, partial(job, record.id, view))
    return Answer([replace(post, replaces=press is not None)], record.seating.users)


async def show_map(
    store: EncounterStore,
    caller: Caller,
    character: str | None,
    press: Press | None = None,
    kind: str | None = None,
) -> Answer:
    """/map, around the character named, else the asker's own, else whoever is up."""
    record = require_encounter(await store.peek(caller.channel), caller, press)
    view = view_for(record, caller)
    up = view.visible.up if view.context.host else []
    cast = selection.characters(view, character) if character else up
    views = game_of(view).space.map_views
    if kind and kind not in views:
        others = "".join(f", or give {code(each)}" for each in views)
        raise Refusal(f"{view.rules.title} has no such map. Leave out {code('view')}{others}.")

    def scene() -> Scene | None:
        focus = questions.foremost(view, cast) if cast else questions.viewpoint(view, None)
        return scene_of(view, focus if isinstance(focus, Character) else None, kind or WHOLE)

    picture = await workers.compute(record, scene)
    if picture is None:
        raise Refusal(f"There is nobody to draw yet. {code('/join')} adds your character.")
    rows = ((Controls(record.id, view).open_map(),),)
    return Answer([Post(lines=(status.who_is_up(view),), rows=rows, scene=picture, private=True)])


async def show_log(
    store: EncounterStore,
    caller: Caller,
    character: str | None,
    press: Press[LogPage] | None = None,
) -> Answer:
    """/log: the newest page, or the one before a button's step."""
    record = require_encounter(await store.peek(caller.channel), caller, press, ended_too=True)
    view = view_for(record, caller)
    cast = selection.characters(view, character) if character else []
    asked = press.control if press else LogPage()
    if asked.character:
        cast = selection.characters(view, (asked.character,))
        if asked.pack:
            cast = [c for c in view.visible.characters.values() if c.pack == cast[0].pack]
    reader = _LogReader(record, view, set(ids(cast)), asked.before or record.version + 1)
    oldest, entries = await reader.read(store.database), reader.entries
    older = LogPage(before=oldest, character=cast[0].id if cast else 0, pack=len(cast) > 1)
    title = bold("The log") + (
        f" for {cast[0].pack if len(cast) > 1 else cast[0].name}" if cast else ""
    )
    post = Post(
        lines=(f"{title}, newest last:" if entries else f"{title} is empty.",),
        embed=tuple(text for entry in reversed(entries) for text in entry),
        buttons=(Button("Older", Press(record.id, older).id),) if oldest else (),
        private=True,
        replaces=bool(asked.before),
    )
    return Answer([post], record.seating.users)


async def last_entry(store: EncounterStore, record: Record, view: EncounterView) -> list[str]:
    """The lines of the newest entry that a reader's /log has."""
    reader = _LogReader(record, view, set(), record.version + 1, most=1)
    await reader.read(store.database)
    return [log.unindented(line) for entry in reader.entries[:1] for line in entry]


class _LogReader:
    """Goes back from a version until it has a page of entries, newest first."""

    def __init__(
        self,
        record: Record,
        view: EncounterView,
        cast: set[int],
        before: int,
        most: int = _LOG_STEPS,
    ) -> None:
        self._record, self._view, self._cast, self._before = record, view, cast, before
        self._room, self._oldest, self._most = _LOG_LETTERS, 0, most
        self.entries: list[list[str]] = []

    async def read(self, database: Database) -> int:
        """Returns the version of the oldest entry if there are more before it, and else 0."""
        record, batch = self._record, 2
        while rows := await records.steps_before(database, record.id, self._before, batch):
            batch = _LOG_BATCH  # where one entry is wanted, the first two rows usually settle it
            # One step of a pack's may be large, whatever the scene is now.
            if await workers.run(record.channel_id, partial(self._fills_page, rows)):
                return self._oldest
        if self._before > 0:
            self.entries.append([_MISSING])
        return 0

    def _fills_page(self, rows: list[Row]) -> bool:
        for version, body in rows:
            if entry := self._entry(version, body):
                self._room -= width(markup.fit(entry, self._record.seating.users, _LOG_LETTERS)) + 1
                if self.entries and (len(self.entries) == self._most or self._room < 0):
                    return True
                self.entries.append(entry)
                self._oldest = version
            self._before = version
        return False

    def _entry(self, version: int, body: str) -> list[str]:
        """One row of the log, and a remark if the step that should follow it is gone."""
        cast, gap = self._cast, [_MISSING] if version + 1 < self._before else []
        try:
            step = records.read_step(self._record, body, version)
        except DamagedStepError:
            return ["• (a step that can't be read)", *gap]
        if step.kind == "lost":
            cast, gap = set(), []
        host = self._view.context.host
        return [*log.log_entry(self._record.state, step, host=host, character=cast), *gap]
