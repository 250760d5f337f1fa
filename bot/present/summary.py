"""Summaries: each turn's card, reminders, and the recap at the end."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.outcome import Outcome
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import Line, gives_away
from bot.encounter.state import Character, ids, is_out
from bot.encounter.view import EncounterView
from bot.encounter.wording import account, group
from bot.language.text import bold, characters_in, code, counted, mention, moment
from bot.play import absences, turns
from bot.play.names import selection
from bot.present import status
from bot.present.controls import Controls
from bot.present.post import GAP, Post

_NEWS_SHOWN = 3
_MOST_PINGS = 12
_UNSEEN = "Play goes on."  # Discord would trim a gap that had nothing above it


def seats_up(view: EncounterView) -> list[int]:
    """Whose attention play is waiting for. The first Host answers for the Host's characters."""
    lead = min(view.context.hosts, default=None)
    players = [view.player_of(character) for character in turns.waiting_on(view)]
    seats = [lead if player is None else player for player in players]
    return [seat for seat in dict.fromkeys(seats) if seat is not None][:_MOST_PINGS]


def _pings(view: EncounterView) -> tuple[int, ...]:
    """Whoever is up, unless they ended that turn themselves."""
    context = view.context
    present = context.hosts if context.seat in context.hosts else {context.seat}
    shown = view.for_everyone()
    own = {*map(view.player_of, turns.waiting_on(shown))} - {context.seat}
    return tuple(seat for seat in seats_up(shown) if seat not in present or seat in own)


def _skip_warning(when: float) -> str:
    return f"Unless it is ended, this turn is skipped {moment(when)}."


def card(encounter: int, outcome: Outcome, earlier: Sequence[Line] = ()) -> Post | None:
    """What just happened, who is up, the map and the controls. None while a turn goes on."""
    view, report = outcome.view, outcome.report
    if not (report.ended or report.opened):
        return None
    game, shown, pressured = game_of(view), view.for_everyone(), view.state.pressured
    left_out = (*report.implied, *report.workings, *report.closing)
    own = [line for line in outcome.lines if line not in left_out]
    lines = _public([*earlier, *report.lead_in, *own, *report.closing])
    if report.new_round_at is not None and pressured:
        lines += _public(report.opening[: report.new_round_at])
        lines += game.order.describe(shown).round_heading()
        lines += _public(report.opening[report.new_round_at :])
    else:
        lines += _public(report.opening)
    pings: tuple[int, ...] = ()
    if pressured and report.opened:
        pings = _pings(view)
        # This step's own news is what the card has just said in full.
        fresh = [text for key, text in view.state.news.items() if key not in outcome.before.news]
        lines = [*(lines or [_UNSEEN]), GAP, *_before_who_is_up(view, {*lines, *fresh})]
        lines.append(" ".join([status.who_is_up(shown), *map(mention, pings)]))
    return _with_controls(encounter, shown, lines, pings) if lines else None


def _before_who_is_up(view: EncounterView, said: set[str]) -> list[str]:
    shown, skip = view.for_everyone(), view.state.settings.skip
    words = game_of(view).order.describe(shown)
    lines = [*words.standing_ready(), *_since_last_turn(shown, said), *words.advice()]
    if skip and absences.may_be_skipped(view):
        lines.append(_skip_warning(view.context.now + skip))
    return lines


def this_turn(outcome: Outcome, lines: Sequence[str], movers: Sequence[Character]) -> list[str]:
    """A card from its gap on, after a step that said these lines: who is up, and what so far."""
    shown, before = outcome.view.for_everyone(), outcome.before
    if not (state := shown.visible).pressured:
        return [*lines]
    # What this step did is in its own lines, and what it took back is in none.
    doers = [
        replace(now, deeds=now.deeds[: len(was.deeds)])
        for now in state.up or movers
        if (was := before.characters.get(now.id)) and was.deeds and now.deeds
    ]
    ended = max((character.heard for character in state.characters.values()), default=0)
    news = [text for key, text in _news(shown, ended).items() if key in before.news]
    done = [f"{account(doers)}."] if doers else []
    so_far = " ".join(t for t in [*done, *news[-_NEWS_SHOWN:]] if not gives_away(shown.state, t))
    return [
        GAP,
        status.who_is_up(shown),
        *game_of(shown).order.describe(shown).standing_ready(),
        *([f"So far: {so_far}"] if so_far else ()),
        *filter(None, (outcome.report.abridged.get(line, line) for line in lines)),
    ]


def _with_controls(
    encounter: int, shown: EncounterView, lines: list[str], pings: tuple[int, ...]
) -> Post:
    controls = Controls(encounter, shown)
    return Post(
        lines=tuple(lines),
        buttons=controls.at_start(),
        rows=controls.for_table(),
        pings=pings,
        map_of=shown,
    )


def _public(lines: list[Line]) -> list[str]:
    return [line.text for line in lines if not line.secret]


def _news(view: EncounterView, heard: int) -> dict[int, str]:
    news = view.state.news.items()
    return {key: text for key, text in news if key > heard and not gives_away(view.state, text)}


def _since_last_turn(view: EncounterView, said: set[str]) -> list[str]:
    """For a player who is up, what has happened since, if it concerns them or play is by post."""
    waiting = [c for c in turns.waiting_on(view) if view.player_of(c) is not None]
    if not waiting:
        return []
    own, settings = set(ids(waiting)), view.state.settings
    heard = max(character.heard for character in waiting)
    readers, makers = set(map(view.player_of, waiting)), view.state.news_by
    unread = (text for key, text in _news(view, heard).items() if makers.get(key) not in readers)
    news = [text for text in unread if text not in said]
    if not any(own & characters_in(text) or settings.remind or settings.skip for text in news):
        return []
    who = f"{group(waiting, stress=False)}'s" if len(waiting) == 1 else "your"
    since = (
        f"Since {who} last turn" if any(c.tally.turns for c in waiting) else "Earlier in the fight"
    )
    more = f" (more in {code('/log')})" if len(news) > _NEWS_SHOWN else ""
    # What happened to the player's own character matters most, and then what is newest.
    ranked = sorted(range(len(news)), key=lambda at: (bool(own & characters_in(news[at])), at))
    kept = sorted(ranked[-_NEWS_SHOWN:], key=lambda at: (not own & characters_in(news[at]), at))
    return [f"{since}{more}:", *(f"• {news[at]}" for at in kept)]


def reminder(encounter: int, view: EncounterView, skip_at: float | None) -> Post:
    """A nudge for whoever is up, with the time of any skip."""
    shown, pings = view.for_everyone(), tuple(seats_up(view))
    lines = [" ".join(["Reminder:", status.who_is_up(shown), *map(mention, pings)])]
    if skip_at:
        lines.append(_skip_warning(skip_at))
    return _with_controls(encounter, shown, lines, pings).words_alone()


def recap(view: EncounterView) -> Post:
    """The encounter in figures."""
    shown = view.for_everyone()
    state = shown.visible
    cast = [character for character in state.characters.values() if character.side != "bystanders"]
    span = counted(turns.played(cast), "turn") + game_of(view).order.describe(shown).progress()
    lines = (
        f"{bold(state.name or 'The encounter')} has ended after {span}. Recap:",
        *(_totals(shown, pack) for pack in selection.group_by_pack(cast)),
        f"{code('/encounter resume')} reopens it. {code('/join')} brings you back in the next.",
    )
    return Post(lines=lines)


def _totals(view: EncounterView, cast: list[Character]) -> str:
    parts = game_of(view).budget.totals(view, cast)
    parts.append(counted(sum(character.tally.actions for character in cast), "action"))
    if out := sum(is_out(view.rules, character) for character in cast):
        parts.append("out of the fight" if len(cast) == 1 else f"{out} out of the fight")
    return f"• {group(cast)}: {', '.join(parts)}"
