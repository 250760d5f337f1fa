"""Playing a command, and the buttons that finish one that stopped at a question."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.encounter import commands as c
from bot.encounter import hints
from bot.encounter.decide import STALE, decide
from bot.encounter.offers import Choice, Option
from bot.encounter.table import Line, Table
from bot.language.refusal import Refusal
from bot.language.text import mention
from bot.present import replies
from bot.present.post import Post, Press, private
from bot.referee import stepping
from bot.referee.ledger import Answer, Caller, Ledger, context_for, laid_for, present
from bot.store import offers, people
from bot.store.database import Statement
from bot.store.offers import Offer
from bot.store.records import Record

OTHER_ENCOUNTER = "That button is stale: its encounter is over. Use the newest buttons."
_dice = random.SystemRandom()


def _decide(
    record: Record, caller: Caller, command: c.Command, other_user: int | None = None
) -> tuple[Record, Table[Any]]:
    """Seat the people involved and carry out the command, all on copies."""
    seating, seat = record.seating.seating(caller.user)
    other_seat = None
    if other_user is not None:
        seating, other_seat = seating.seating(other_user)
    context = context_for(seating, caller.now, seat, host=caller.hosts(seating))
    if other_seat is not None or isinstance(command, c.Act):
        context = replace(context, other_seat=other_seat, seed=_dice.getrandbits(64))
    table = decide(record.rules, record.state, context, command)
    return (record if seating is record.seating else replace(record, seating=seating)), table


def pressed_here(
    record: Record | None, caller: Caller, encounter: int, *, ended_too: bool = False
) -> Record:
    """The encounter that a button was made for, if it is still this channel's."""
    if record is None or record.id != encounter or (record.ended and not ended_too):
        raise Refusal(OTHER_ENCOUNTER)
    return present(record, caller, ended_too=ended_too)


async def play(
    ledger: Ledger,
    caller: Caller,
    command: c.Command,
    *,
    other_user: int | None = None,
    encounter: int | None = None,
) -> Answer:
    """Decide a command and commit it. `encounter` is the one that a button was made for."""

    async def work() -> Answer:
        loaded = await ledger.load(caller.channel)
        record = (
            present(loaded, caller)
            if encounter is None
            else pressed_here(loaded, caller, encounter)
        )
        chosen = command
        if isinstance(command, c.Join):
            saved = await people.sheets(
                ledger.database, caller.user, caller.guild, record.state.game
            )
            chosen = replace(command, saved=saved)
        return await _step(ledger, record, caller, chosen, other_user=other_user)

    return await ledger.exclusively(caller.channel, caller.interaction, work)


async def _step(
    ledger: Ledger,
    record: Record,
    caller: Caller,
    command: c.Command,
    *,
    other_user: int | None = None,
    also: Sequence[Statement] = (),
    earlier: Sequence[Line] = (),
) -> Answer:
    try:
        seated, table = _decide(record, caller, command, other_user)
    except Choice as choice:
        await ledger.check_new(caller.interaction)
        return await offer(ledger, record, caller, choice, also=also, earlier=earlier)
    new = await stepping.commit_play(ledger, record, seated, table, caller.interaction, also)
    return Answer(replies.to_step(new.id, new.version, table, earlier), new.seating.users)


def _stamp(record: Record, movers: Sequence[int]) -> str:
    return hints.stamp(record.state, record.state.still_here(movers))


async def offer(
    ledger: Ledger,
    record: Record,
    caller: Caller,
    choice: Choice,
    *,
    also: Sequence[Statement] = (),
    earlier: Sequence[Line] = (),
) -> Answer:
    """Show a question's buttons, and keep what each stands for. The encounter doesn't change."""
    named = getattr(choice.options[0].command, "character", None) if choice.options else None
    movers = choice.movers or (named if isinstance(named, tuple) else ())
    kept = Offer(
        token=caller.interaction,
        user=caller.user,
        public=choice.public,
        as_host=caller.manager,
        answered_by=choice.answered_by,
        movers=movers,
        stamp=_stamp(record, movers),
        options=tuple(choice.options),
    )
    if choice.options:
        await ledger.database.write([*also, offers.save(record.id, kept)])
    told = [line.text for line in earlier if not (choice.public and line.secret)]
    post = Post(
        lines=(*told, str(choice)),
        buttons=replies.offer_buttons(record.id, kept.token, choice.options),
        private=not choice.public,
        pings=choice.pings,
    )
    return Answer([post], record.seating.users, refused=not choice.public)


def _check_presser(record: Record, caller: Caller, kept: Offer) -> None:
    table = laid_for(record, caller)
    movers = table.state.still_here(kept.movers)
    if table.context.host or (kept.answered_by == "asker" and caller.user == kept.user):
        return
    if kept.answered_by == "owner" and any(map(table.is_mine, movers)):
        return
    who = {"host": "a Host", "owner": "that character's player or a Host"}.get(
        kept.answered_by, "the person who asked"
    )
    raise Refusal(f"Only {who} can answer that.")


async def take_offer(
    ledger: Ledger, caller: Caller, press: Press
) -> tuple[Answer | c.AskDistance, Sequence[Line]]:
    """Finish a command the way a button says. A question is handed back, to be answered."""

    async def work() -> tuple[Answer | c.AskDistance, Sequence[Line]]:
        record = pressed_here(await ledger.load(caller.channel), caller, press.encounter)
        kept = await offers.find(ledger.database, record.id, press.first)
        if kept is None or press.second >= len(kept.options):
            raise Refusal(
                "That button is stale: it has been answered, or a newer question replaced it."
            )
        _check_presser(record, caller, kept)
        if kept.stamp != _stamp(record, kept.movers):
            raise Refusal(STALE)
        # The command runs as whoever gave it, so that its names mean what they meant to them.
        asker = replace(caller, user=kept.user, manager=kept.as_host)
        return await _finish(ledger, record, caller, asker, kept, kept.options[press.second])

    return await ledger.exclusively(caller.channel, caller.interaction, work)


async def _finish(
    ledger: Ledger, record: Record, presser: Caller, asker: Caller, kept: Offer, option: Option
) -> tuple[Answer | c.AskDistance, Sequence[Line]]:
    used = [offers.use_up(record.id, kept.token)]
    if option.ask:
        return await offer(ledger, record, asker, _for_the_host(record, option), also=used), ()
    if option.command is None:
        table = laid_for(record, presser)
        table.tell(option.verdict or "")
        await stepping.commit_note(ledger, record, record, table, presser.interaction, used)
        return Answer(replies.split(table.lines, (), host=True), record.seating.users), ()
    earlier: Sequence[Line] = ()
    if option.measure:
        seated, table = _decide(record, asker, option.measure)
        if earlier := table.lines:
            record = await stepping.commit_play(ledger, record, seated, table, None, used)
    if isinstance(option.command, c.AskDistance):
        return option.command, earlier
    try:
        return await _step(ledger, record, asker, option.command, also=used, earlier=earlier), ()
    except Refusal as refusal:
        if not earlier:
            raise
        return Answer([private(*(line.text for line in earlier), str(refusal))], refused=True), ()


def _for_the_host(record: Record, option: Option) -> Choice:
    lead = tuple(sorted(record.seating.hosts)[:1])
    return Choice(
        " ".join([f"{option.ask} Host, allow it?", *map(mention, lead)]),
        [
            Option(label="Allow", command=option.command),
            Option(label="Deny", verdict=f"The Host denies it, so nothing moves. {option.verdict}"),
        ],
        public=True,
        answered_by="host",
        pings=lead,
    )
