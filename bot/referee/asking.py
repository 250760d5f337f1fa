"""Questions: answered privately, in the asker's view, from the last committed state."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.encounter import choosing, completing, questions
from bot.encounter.commands import AskDistance
from bot.encounter.hints import Suggestion
from bot.encounter.offers import Choice
from bot.encounter.state import Character
from bot.encounter.table import Line, Table
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.present import board, markup, replies, sketches, status
from bot.present.help import help_lines
from bot.present.post import Button, Post, Press, private
from bot.referee import playing
from bot.referee.ledger import Answer, Caller, Ledger, laid_for, present
from bot.rules.ruleset import Game
from bot.store import people, records
from bot.store.records import DamagedError, DamagedStepError, Record

_LOG_STEPS = 12
_LOG_LETTERS = markup.CARD_LIMIT - 96
_LOG_BATCH = 200
SHOW = "Show the table"


async def _record(
    ledger: Ledger, caller: Caller, press: Press | None, *, ended_too: bool = True
) -> Record:
    record = await ledger.peek(caller.channel)
    if press:
        return playing.pressed_here(record, caller, press.encounter, ended_too=ended_too)
    return present(record, caller, ended_too=ended_too)


async def table_here(ledger: Ledger, caller: Caller) -> Table[Any] | None:
    """The running encounter as the caller sees it, for what works without one too."""
    try:
        record = await ledger.peek(caller.channel)
    except DamagedError:
        return None
    running = record and not record.ended and record.guild_id == caller.guild
    return laid_for(record, caller) if record and running else None


async def joinable(ledger: Ledger, caller: Caller, typed: str) -> list[Suggestion]:
    """For /join: the characters here that have lost their player, then the caller's saved ones."""
    table = await table_here(ledger, caller)
    if table is None:
        return []
    cast = {c.name: c.owner for c in table.state.characters.values() if not c.hidden}
    waiting = [
        name
        for name, owner in cast.items()
        if owner is not None and owner not in table.context.seated
    ]
    saved = await people.sheets(ledger.database, caller.user, caller.guild, table.state.game)
    return completing.among([*waiting, *(s.name for s in saved if s.name not in cast)], typed)


async def distance(
    ledger: Ledger, caller: Caller, question: AskDistance, earlier: Sequence[Line] = ()
) -> Answer:
    """/distance."""
    record = await _record(ledger, caller, None, ended_too=False)
    table = laid_for(record, caller)
    try:
        lines = questions.distance(table, question)
    except Choice as choice:
        return await playing.offer(ledger, record, caller, choice, earlier=earlier)
    if question.to is None and (origin := questions.viewpoint(table, question.origin)):
        return Answer([_distances(record, table, origin.id, lines, 0)])
    shareable = not any(table.line(text).secret for text in lines)
    show = (Button(SHOW, Press(record.id, "repost").id),) * shareable
    return Answer([private(*lines, buttons=show)])


def _distances(record: Record, table: Table[Any], origin: int, lines: list[str], page: int) -> Post:
    card, buttons = board.paged(lines[1:], page, Press(record.id, "distances", origin))
    show = (Button(SHOW, Press(record.id, "show", origin).id),) * (not table.line(lines[0]).secret)
    return Post(lines=(lines[0],), card=card, buttons=buttons + show, private=True)


async def distances(ledger: Ledger, caller: Caller, press: Press) -> Answer:
    """Another page of /distance's list, or the list shown to the table without its secrets."""
    record = await _record(ledger, caller, press, ended_too=False)
    table = laid_for(record, caller)
    table = status.for_everyone(table) if press.verb == "show" else table
    origin = next((thing for thing in table.view.things if thing.id == press.first), None)
    if origin is None:
        raise Refusal(f"That button is stale. Ask again with {code('/distance')}.")
    lines = questions.distance(table, AskDistance(origin=origin.name))
    post = _distances(record, table, origin.id, lines, press.second)
    if press.verb == "show":
        return Answer([replace(post, private=False, buttons=post.buttons[:-1])])
    return Answer([replace(post, replaces=True)])


async def cost(
    ledger: Ledger,
    caller: Caller,
    text: str,
    game: Game | None,
    rate: str | None,
    agility: int | None,
) -> Answer:
    """/cost."""
    return Answer(
        [private(*questions.calculate(await table_here(ledger, caller), text, game, rate, agility))]
    )


async def help_screen(ledger: Ledger, caller: Caller) -> Answer:
    """/help."""
    table = await table_here(ledger, caller)
    return Answer(
        [
            private(
                *help_lines(table.rules if table else None, host=bool(table and table.context.host))
            )
        ]
    )


async def show_board(ledger: Ledger, caller: Caller, press: Press | None = None) -> Answer:
    """/board, or another page of it."""
    record = await _record(ledger, caller, press, ended_too=press is not None)
    page = press.second if press else 0
    post = board.board(
        record.id, laid_for(record, caller), ended=record.ended, page=page, private=True
    )
    return Answer([replace(post, replaces=press is not None)], record.seating.users)


async def show_map(
    ledger: Ledger, caller: Caller, character: str | None, press: Press | None = None
) -> Answer:
    """/map, around the character named, else the asker's own, else whoever is up."""
    table = laid_for(await _record(ledger, caller, press, ended_too=False), caller)
    focus = (
        choosing.characters(table, character)[0] if character else questions.viewpoint(table, None)
    )
    if character is None and table.context.host and table.view.up:
        focus = table.view.up[0]
    picture = sketches.sketch(table, focus if isinstance(focus, Character) else None)
    if picture is None:
        raise Refusal(f"There is nobody to draw yet. {code('/join')} adds your character.")
    return Answer([Post(lines=(status.who_is_up(table),), sketch=picture, private=True)])


async def show_log(
    ledger: Ledger, caller: Caller, character: str | None, press: Press | None = None
) -> Answer:
    """/log: the newest page, or the one before a button's step."""
    record = await _record(ledger, caller, press)
    table = laid_for(record, caller)
    cast = choosing.characters(table, character) if character else []
    if press and press.second:
        cast = choosing.characters(table, (press.second,))
        if press.stamp:
            cast = [c for c in table.view.characters.values() if c.pack == cast[0].pack]
    before = press.first if press and press.first else record.version + 1
    entries, oldest = await _log_page(ledger, record, table, set(choosing.ids(cast)), before)
    older = Press(
        record.id, "log", oldest or 0, cast[0].id if cast else 0, "pack" * (len(cast) > 1)
    )
    title = bold("The log") + (
        f" for {cast[0].pack if len(cast) > 1 else cast[0].name}" if cast else ""
    )
    post = Post(
        lines=(f"{title}, newest last:" if entries else f"{title} is empty.",),
        card=tuple(text for entry in reversed(entries) for text in entry),
        buttons=(Button("Older", older.id),) * bool(oldest),
        private=True,
        replaces=bool(press and press.first),
    )
    return Answer([post], record.seating.users)


async def _log_page(
    ledger: Ledger, record: Record, table: Table[Any], cast: set[int], before: int
) -> tuple[list[list[str]], int | None]:
    """Entries newest first, and the version of the oldest shown if there are more before it."""
    entries: list[list[str]] = []
    room, oldest = _LOG_LETTERS, None
    while rows := await records.steps_before(ledger.database, record.id, before, _LOG_BATCH):
        for before, body in rows:
            try:
                entry = replies.log_entry(
                    record.state, records.read_step(body), host=table.context.host, character=cast
                )
            except DamagedStepError:
                entry = ["• (a step that can't be read)"]
            if not entry:
                continue
            room -= markup.width(markup.fit(entry, record.seating.users, _LOG_LETTERS)) + 1
            if entries and (len(entries) == _LOG_STEPS or room < 0):
                return entries, oldest
            entries.append(entry)
            oldest = before
    return entries, None
