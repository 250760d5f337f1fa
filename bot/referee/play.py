"""Playing a command, and the buttons that finish one that stopped at a question."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.encounter import commands as c
from bot.encounter.control import Tap
from bot.encounter.outcome import Outcome
from bot.encounter.prompts import Choice, Offer, Option, for_the_host
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import Line
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import mention
from bot.play.cast.saved_keys import saved_key
from bot.play.controls.taps import STALE, StaleTap
from bot.play.decide import decide, not_a_host
from bot.present import replies
from bot.present.buttons import TakeOffer
from bot.present.controls import Controls
from bot.present.post import Button, Post, Press, private, shortcut_buttons
from bot.present.replies import Change
from bot.referee import commits
from bot.referee.callers import (
    Answer,
    Caller,
    context_for,
    pressed_here,
    require_encounter,
    view_for,
)
from bot.referee.encounter_store import EncounterStore
from bot.referee.work import workers
from bot.store import offers, outbox, people
from bot.store.database import Statement
from bot.store.records import Record

_dice = random.SystemRandom()


@dataclass(frozen=True, slots=True)
class Announcement:
    """What an option's first step said. The table reads it, however the command then fares."""

    lines: tuple[Line, ...]
    buttons: tuple[Button, ...]
    users: Mapping[int, int]
    asker: int | None  # the seat of a player who has waited for it

    def added_to(self, answer: Answer) -> Answer:
        """The answer, with a public post if it has none."""
        told = [line.text for line in self.lines if not line.secret]
        if not told or not all(post.private for post in answer.posts):
            return answer
        pings = () if self.asker is None else (self.asker,)
        lines = (*told, *(f"{mention(seat)}, there is your answer." for seat in pings))
        post = Post(lines=lines, buttons=self.buttons, pings=pings)
        return replace(answer, posts=[*answer.posts, post], users=self.users)

    def passed_on(self, refusal: Post) -> Answer:
        """A refusal or a question that is meant for the player, although the Host has tapped."""
        secret = [line.text for line in self.lines if line.secret]
        *told, last = (line for line in refusal.lines if line not in secret)
        seat = self.asker or 0
        post = Post(
            lines=(*told, f"{mention(seat)} {last}"), buttons=refusal.buttons, pings=(seat,)
        )
        return Answer([post, private(*secret)] if secret else [post], self.users)


def _decide(
    record: Record, caller: Caller, command: c.Command, other_user: int | None = None
) -> tuple[Record, Outcome]:
    """Seat the people involved and carry out the command, all on copies."""
    seating, seat = record.seating.seating(caller.user)
    other_seat = None
    if other_user is not None:
        seating, other_seat = seating.seating(other_user)
    context = context_for(seating, caller.now, seat, host=caller.hosts(seating))
    if other_seat is not None or command.rolls:
        context = replace(context, other_seat=other_seat, seed=_dice.getrandbits(64))
    outcome = decide(record.rules, record.state, context, command)
    return (record if seating is record.seating else replace(record, seating=seating)), outcome


async def play(
    store: EncounterStore,
    caller: Caller,
    command: c.Command | Tap,
    *,
    other_user: int | None = None,
    encounter: int | None = None,
    also: Sequence[Statement] = (),
) -> Answer:
    """Decide a command and commit it. `encounter` is the one that a button was made for."""

    async def work() -> Answer:
        loaded = await store.load_for_step(caller.channel)
        record = (
            require_encounter(loaded, caller)
            if encounter is None
            else pressed_here(loaded, caller, encounter)
        )
        chosen = command
        if isinstance(command, c.Join):
            saved = await people.sheets(
                store.database, caller.user, caller.guild, saved_key(record.rules)
            )
            chosen = replace(command, saved=saved)
        try:
            return await _step(store, record, caller, chosen, other_user=other_user, also=also)
        except StaleTap as stale:
            await store.confirm(caller.channel, caller.interaction)
            return await workers.compute(
                record, partial(_fresh_controls, record, caller, str(stale))
            )

    return await store.exclusively(caller.channel, caller.interaction, work)


def _fresh_controls(record: Record, caller: Caller, why: str) -> Answer:
    """The refusal of a stale tap, with what the person can do now."""
    if caller.source.kind == "map":  # it fetches its own
        raise StaleTap(why)
    post = Controls(record.id, view_for(record, caller), caller.source.card).fresh(why)
    return Answer([replace(post, replaces=caller.source.kind == "private")], refused=True)


async def _step(
    store: EncounterStore,
    record: Record,
    caller: Caller,
    command: c.Command | Tap,
    *,
    other_user: int | None = None,
    also: Sequence[Statement] = (),
    news: Announcement | None = None,
) -> Answer:
    job = partial(_decided, record, caller, command, other_user, also, news)
    long = isinstance(command, c.Command) and command.adds_many
    try:
        step, answer = await workers.compute(record, job, long=long)
    except Choice as choice:
        await store.confirm(caller.channel, caller.interaction)
        earlier = news.lines if news else ()
        return await offer(store, record, caller, choice, also=also, earlier=earlier)
    await commits.write(store, step)
    return answer


def _decided(
    record: Record,
    caller: Caller,
    command: c.Command | Tap,
    other_user: int | None = None,
    also: Sequence[Statement] = (),
    news: Announcement | None = None,
) -> tuple[commits.Prepared, Answer]:
    earlier, buttons = (news.lines, news.buttons) if news else ((), ())
    if isinstance(command, Tap):
        if command.host_only and not caller.hosts(record.seating):
            raise not_a_host()
        command = command.command(view_for(record, caller))
    seated, outcome = _decide(record, caller, command, other_user)
    if outcome.options:
        choice = Choice("", list(outcome.options))
        kept = _kept(replace(seated, state=outcome.state), caller, choice)
        also = [*also, offers.save(record.id, kept)]
    extra = replies.offer_buttons(record.id, caller.interaction, outcome.options) + buttons
    change = Change(record.id, outcome, caller.source, record.version + 1, earlier, extra)
    return _told(record, seated, caller, change, also)


def _told(
    old: Record, seated: Record, caller: Caller, change: Change, also: Sequence[Statement]
) -> tuple[commits.Prepared, Answer]:
    telling = replies.to_step(change)
    step = commits.prepare_play(old, seated, change.outcome, caller.interaction, also, telling)
    return step, Answer(telling.posts, seated.seating.users)


def _stamp(view: EncounterView, movers: Sequence[int], target: int | None) -> str:
    cast = view.state.still_here(movers)
    return game_of(view).controls.stamp(
        view, cast, view.state.thing(target) if cast and target else None
    )


def _kept(record: Record, caller: Caller, choice: Choice) -> Offer:
    named = getattr(choice.options[0].command, "character", None) if choice.options else None
    movers = choice.movers or (named if isinstance(named, tuple) else ())
    target = choice.target.id if choice.target else None
    return Offer(
        token=caller.interaction,
        user=caller.user,
        public=choice.public,
        answered_by=choice.answered_by,
        movers=movers,
        stamp=_stamp(view_for(record, caller), movers, target),
        target=target,
        options=tuple(choice.options),
    )


async def offer(
    store: EncounterStore,
    record: Record,
    caller: Caller,
    choice: Choice,
    *,
    also: Sequence[Statement] = (),
    earlier: Sequence[Line] = (),
) -> Answer:
    """Show a question's buttons, and keep what each stands for. The encounter doesn't change."""
    kept = _kept(record, caller, choice)
    card = 0 if choice.public else caller.source.card
    told = [line.text for line in earlier if not (choice.public and line.secret)]
    post = Post(
        lines=(*told, str(choice)),
        buttons=replies.offer_buttons(record.id, kept.token, choice.options, card),
        private=not choice.public,
        pings=choice.pings,
    )
    saved = [*also, offers.save(record.id, kept)]
    if choice.public and caller.source.kind == "map":  # no reply will take it to the channel
        asked = outbox.add_aside(record, post, caller.now, caller.interaction)
        await store.commit(caller.channel, [*saved, asked], record, queued=True)
    elif choice.options:
        await store.database.write(saved)
    return Answer([post], record.seating.users, refused=not choice.public)


def _check_presser(record: Record, caller: Caller, kept: Offer) -> None:
    view = view_for(record, caller)
    movers = view.state.still_here(kept.movers)
    if view.context.host or (kept.answered_by == "asker" and caller.user == kept.user):
        return
    if kept.answered_by == "owner" and any(map(view.is_mine, movers)):
        return
    who = {"host": "a Host", "owner": "that character's player or a Host"}.get(
        kept.answered_by, "the person who asked"
    )
    raise Refusal(f"Only {who} can answer that.")


async def take_offer(
    store: EncounterStore, caller: Caller, press: Press[TakeOffer]
) -> tuple[Answer | c.AskDistance, Announcement | None]:
    """Finish a command the way a button says. A question is handed back, to be answered."""

    async def work() -> tuple[Answer | c.AskDistance, Announcement | None]:
        record = pressed_here(await store.load(caller.channel), caller, press.encounter)
        kept = await offers.find(store.database, record, press.control.token)
        if kept and not kept.options:  # an upgrade has dropped them
            controls = Controls(record.id, view_for(record, caller), caller.source.card)
            return Answer([await workers.compute(record, controls.outdated)], refused=True), None
        denied = kept and kept.denied_in is not None and not kept.reopened
        if kept is None or denied or press.control.option >= len(kept.options):
            raise Refusal(
                "That button is stale: it has been answered, or a newer question replaced it."
            )
        _check_presser(record, caller, kept)
        option = kept.options[press.control.option]
        stale = kept.stamp != _stamp(view_for(record, caller), kept.movers, kept.target)
        # The Host may answer long after the turn in which it was asked, and that still counts.
        if stale and not (option.first and kept.public):
            fresh = partial(_fresh_controls, record, caller, STALE)
            return await workers.compute(record, fresh), None
        if stale:
            option = replace(option, command=None)
        # The command runs as whoever gave it, so that its names mean what they meant to them.
        asker = replace(caller, user=kept.user)
        return await _finish(store, record, caller, asker, kept, option)

    return await store.exclusively(caller.channel, caller.interaction, work)


async def _finish(
    store: EncounterStore,
    record: Record,
    presser: Caller,
    asker: Caller,
    kept: Offer,
    option: Option,
) -> tuple[Answer | c.AskDistance, Announcement | None]:
    used = [offers.use_up(record.id, kept.token)]
    if option.ask:
        asked = for_the_host(view_for(record, asker), option, kept.options)
        return await offer(store, record, asker, asked, also=used), None
    news = None
    if option.first:
        first = partial(_decide, record, presser, option.first)
        seated, outcome = await workers.compute(record, first)
        if outcome.lines and presser.source.kind == "map":
            change = Change(record.id, outcome, presser.source, record.version + 1)
            telling = await workers.compute(record, partial(replies.to_step, change))
            job = partial(commits.prepare_play, record, seated, outcome, None, used, telling)
            record = await commits.write(store, await workers.compute(record, job))
        elif outcome.lines:
            job = partial(commits.prepare_play, record, seated, outcome, None, used)
            record = await commits.write(store, await workers.compute(record, job))
            waited = record.seating.seat_of(asker.user) if asker.user != presser.user else None
            buttons = shortcut_buttons(record.id, outcome.shortcuts)
            news = Announcement(outcome.lines, buttons, record.seating.users, waited)
        if option.command is None:
            said = "Play has gone on since it was asked, so nothing else happened."
            return Answer([private(said)]), news
    if option.command is None:
        seated = replace(record, seating=record.seating.seating(presser.user)[0])
        note = Outcome.note(view_for(seated, presser), option.verdict or "")
        # The request is kept, so that undoing the denial opens it again.
        denied = [
            offers.save(record.id, replace(kept, denied_in=record.version + 1, reopened=False))
        ]
        change = Change(record.id, note, presser.source, record.version + 1)
        told = partial(_told, record, seated, presser, change, denied)
        step, answer = await workers.compute(record, told)
        await commits.write(store, step)
        return answer, None
    if isinstance(option.command, c.AskDistance):
        return option.command, news
    try:
        answer = await _step(store, record, asker, option.command, also=used, news=news)
    except Refusal as refusal:
        if not news:
            raise
        lines = (line.text for line in news.lines)
        answer = Answer([private(*lines, str(refusal))], refused=True)
    if news and news.asker is not None and answer.refused and not asker.hosts(record.seating):
        return news.passed_on(answer.posts[0]), None
    return answer, news
