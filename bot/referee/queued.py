"""A post as a row of the outbox, and back. Its map is drawn when it is sent."""

from bot.present.post import Button, Entry, Menu, Post, Row
from bot.store import outbox
from bot.store.database import Statement
from bot.store.outbox import Queued, QueuedButton, QueuedMenu
from bot.store.records import Record


def _stored(buttons: tuple[Button, ...]) -> tuple[QueuedButton, ...]:
    return tuple(QueuedButton(button.label, button.id, button.style) for button in buttons)


def _buttons(stored: tuple[QueuedButton, ...]) -> tuple[Button, ...]:
    return tuple(Button(button.label, button.id, button.style) for button in stored)


def queue(record: Record, post: Post, now: float, tag: str | None = None) -> Statement:
    """Put a post in the outbox."""
    rows = tuple(
        QueuedMenu(row.title, tuple((entry.label, entry.id, entry.note) for entry in row.entries))
        if isinstance(row, Menu)
        else _stored(row)
        for row in post.rows
    )
    with_map, turn = post.scene is not None, record.state.turn_number
    stored = Queued(post.lines, _stored(post.buttons), post.pings, with_map, rows, turn)
    return outbox.add(record, "post", now, outbox.QUEUED.dump_json(stored).decode(), tag)


def encounter_of(row: str) -> int:
    """The encounter that a row's id begins with."""
    return int(row.partition(".")[0], 36)


def tag_of(row: str) -> str:
    """What a row's id ends with."""
    return row.rpartition(".")[2]


def post_of(stored: Queued) -> Post:
    """The post, without its map."""
    rows: list[Row] = [
        Menu(row.title, tuple(Entry(*entry) for entry in row.entries))
        if isinstance(row, QueuedMenu)
        else _buttons(row)
        for row in stored.rows
    ]
    buttons = _buttons(stored.buttons)
    return Post(lines=stored.lines, buttons=buttons, rows=tuple(rows), pings=stored.pings)
