"""Committing one step: the new state, its log entry and all that it makes due, as one write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.encounter.history.patches import changes
from bot.encounter.history.steps import Step
from bot.encounter.outcome import Outcome
from bot.encounter.secrecy import Line
from bot.language.refusal import Refusal
from bot.play import turns
from bot.present import status, summary
from bot.present.post import Post
from bot.present.replies import Telling
from bot.referee import saved_characters
from bot.referee.encounter_store import EncounterStore
from bot.referee.work import workers
from bot.rules import limits
from bot.store import notices, outbox, records
from bot.store.database import Statement
from bot.store.records import Record

_SPARE_NOTES = 500


class HistoryFull(Refusal):
    """No more steps fit. The reply offers to carry the scene into a fresh encounter."""

    def __init__(self, encounter: int) -> None:
        super().__init__(
            f"This encounter has reached the limit of {limits.HISTORY:,} steps. The Host can carry "
            "the scene into a fresh encounter, and play goes on from where it stands."
        )
        self.encounter = encounter


def check_room(record: Record) -> None:
    """Refuse a step that the history has no room for."""
    if record.version >= limits.HISTORY:
        raise HistoryFull(record.id)


def _waiting_for(record: Record | None) -> object:
    """What the timers are counting. They start again when it changes."""
    if record is None or record.ended or not record.state.pressured:
        return None
    settings = record.state.settings
    timed = record.state.takes_turns and (settings.remind or settings.skip)
    return (record.state.turn_number, settings.remind, settings.skip) if timed else None


def consequences(
    old: Record | None, new: Record, now: float, post: Post | None, tag: str = outbox.POST_TAG
) -> list[Statement]:
    """The post and the timers that a change makes due."""
    due = [outbox.add_post(new, post, now, tag)] if post else []
    if (waiting := _waiting_for(new)) != _waiting_for(old):
        due += outbox.clear_timers(new.id)
        settings = new.state.settings
        if waiting and settings.remind:
            due.append(outbox.set_timer(new, "remind", now + settings.remind))
        if waiting and settings.skip:
            due.append(outbox.set_timer(new, "skip", now + settings.skip))
    return due


def _board_follows(old: Record, new: Record, outcome: Outcome, step: Step) -> bool:
    """Within a turn the board waits, unless the cast changes or a Host changes the scene."""
    before, after = old.state, new.state
    if outcome.report.ended or outcome.report.opened or not after.pressured or new.ended:
        return True
    if all(line.secret for line in step.lines):
        return False  # catching up now would show that a hidden character acted
    played = bool(outcome.movers) or (step.target is not None and not outcome.view.context.host)
    return before.characters.keys() != after.characters.keys() or (
        outcome.view.context.host and not played
    )


@dataclass(frozen=True, slots=True)
class Prepared:
    """A step that is ready to be written."""

    record: Record
    statements: list[Statement]
    interaction: int | None
    replying: str | None  # the outbox's row that the interaction's reply will carry
    queued: bool
    board: bool
    untold: bool


def prepare(
    old: Record,
    new: Record,
    outcome: Outcome,
    step: Step,
    interaction: int | None,
    also: Sequence[Statement] = (),
    telling: Telling | None = None,
) -> Prepared:
    """A step and the record that it leads to. With no `telling`, any card is only queued."""
    new, context = replace(new, version=step.version, state=outcome.state), outcome.view.context
    post = telling.queued if telling else summary.card(new.id, outcome)
    tag = outbox.ASIDE_TAG if telling and telling.aside else outbox.POST_TAG
    due = consequences(old, new, context.now, post, tag)
    # A Host reads secrets in the reply to their own step. A timer has a Host's rights, no reply.
    read = context.host and context.seat is not None
    untold = [line.text for line in outcome.lines if line.secret and not read]
    statements = [
        records.add_step(new.id, step, interaction),
        *records.update(old, new),
        *also,
        *due,
        *notices.add_secrets(new.id, new.version, untold),
        *saved_characters.after_step(old, new, outcome.view),
    ]
    row = None
    if post and telling and interaction and post in telling.posts:
        row = outbox.nonce(new.id, new.version, tag)
        telling.posts[telling.posts.index(post)] = replace(post, queued=row)
    if telling:
        telling.posts[:] = [
            replace(each, version=new.version) if each.extends else each for each in telling.posts
        ]
    board = _board_follows(old, new, outcome, step)
    return Prepared(new, statements, interaction, row, bool(due), board, bool(untold))


async def write(store: EncounterStore, step: Prepared) -> Record:
    """Store a step."""
    channel = step.record.channel_id
    if step.interaction and step.replying:
        store.replying[step.interaction] = step.replying
    await store.commit(channel, step.statements, step.record, queued=step.queued, board=step.board)
    if step.untold:
        store.untold.add(channel)
    return step.record


def prepare_play(
    old: Record,
    new: Record,
    outcome: Outcome,
    interaction: int | None,
    also: Sequence[Statement] = (),
    telling: Telling | None = None,
) -> Prepared:
    """A step that /undo can take back. It clears what could be redone."""
    check_room(old)
    view, report = outcome.view, outcome.report
    aftermath = [*report.opening]
    if report.opened and turns.waiting_on(view.for_everyone()):
        aftermath.append(Line(status.who_is_up(view.for_everyone())))
    step = Step(
        version=old.version + 1,
        at=view.context.now,
        seat=view.context.seat,
        lines=outcome.lines,
        events=outcome.events,
        aftermath=(*report.expiries, *aftermath),
        patch=changes(old.state, view.state),
        sealed=report.ended or report.opened,
        previous=old.head,
    )
    new = replace(new, head=step.version, redo=None)
    return prepare(old, new, outcome, step, interaction, also, telling)


async def commit_note(
    store: EncounterStore,
    old: Record,
    new: Record,
    outcome: Outcome,
    interaction: int | None,
    also: Sequence[Statement] = (),
    telling: Telling | None = None,
) -> Record:
    """Store a step that is only logged: it changes no state, so /undo passes over it."""
    # Notes may pass the history's limit, so that a full encounter can still change hands.
    if old.version >= limits.HISTORY + _SPARE_NOTES and not new.ended:
        raise HistoryFull(old.id)
    context = outcome.view.context
    step = Step(
        version=old.version + 1,
        kind="note",
        at=context.now,
        seat=context.seat,
        lines=outcome.lines,
    )
    job = partial(prepare, old, new, outcome, step, interaction, also, telling)
    return await write(store, await workers.compute(new, job))
