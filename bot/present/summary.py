"""What the bot posts by itself: the turn summary, reminders, and the recap at the end."""

from typing import Any

from bot.encounter import choosing, running
from bot.encounter.games import play_of
from bot.encounter.reclaimers import order
from bot.encounter.reclaimers.trips import Scout
from bot.encounter.state import Character
from bot.encounter.table import Table, gives_away, group
from bot.encounter.turns import standing
from bot.language.amounts import show_inches
from bot.language.text import bold, characters_in, code, counted, mention, moment
from bot.present import status
from bot.present.post import Post, shortcut_buttons
from bot.present.war_scroll import war_scroll
from bot.rules.ruleset import Majesty, Reclaimers

_NEWS_SHOWN = 3
_SCROLL_LETTERS = 900
_MOST_PINGS = 12


def seats_up(table: Table[Any]) -> list[int]:
    """Whose attention play is waiting for. The first Host answers for the Host's characters."""
    lead = min(table.context.hosts, default=None)
    players = [table.player_of(character) for character in running.waiting_on(table)]
    seats = [lead if player is None else player for player in players]
    return [seat for seat in dict.fromkeys(seats) if seat is not None][:_MOST_PINGS]


def _pings(table: Table[Any]) -> tuple[int, ...]:
    """Whoever is up, unless they ended that turn themselves."""
    context = table.context
    present = context.hosts if context.seat in context.hosts else {context.seat}
    own = {table.player_of(character) for character in running.waiting_on(table)} - {context.seat}
    return tuple(seat for seat in seats_up(table) if seat not in present or seat in own)


def _skip_warning(when: float) -> str:
    return f"With no move, this turn is skipped {moment(when)}."


def summary(encounter: int, table: Table[Any]) -> Post | None:
    """What was done, what ended, who stands ready, and then who is up."""
    shown = status.for_everyone(table)
    lines = [line.text for line in table.closing if not line.secret]
    if table.opened_cycle and isinstance(table.rules, Majesty) and table.state.pressured:
        lines += [line.text for line in table.opening[: table.last_cycle] if not line.secret]
        lines.append(bold(f"Cycle {standing(table).cycle}"))
        lines += war_scroll(table.rules, shown.view, _SCROLL_LETTERS)
        lines += [line.text for line in table.opening[table.last_cycle :] if not line.secret]
    else:
        lines += [line.text for line in table.opening if not line.secret]
    lines += status.standing_ready(shown)
    if not table.state.pressured or not table.opened_turn:
        return Post(lines=tuple(lines)) if lines and (table.closing or table.opening) else None
    lines += _since_last_turn(shown, set(lines))
    if isinstance(table.rules, Reclaimers) and order.takes_turns(table.state):
        lines += order.suggested(shown)[1]
    pings, skip = _pings(table), table.state.settings.skip
    if skip and running.may_be_skipped(table):
        lines.append(_skip_warning(table.context.now + skip))
    # A gap sets who is up apart from a long account above it.
    lines += [""] * (len(lines) > 2) + [" ".join([status.who_is_up(shown), *map(mention, pings)])]
    buttons = shortcut_buttons(encounter, play_of(table).at_start(shown))
    return Post(lines=tuple(lines), buttons=buttons, pings=pings)


def _since_last_turn(table: Table[Any], said: set[str]) -> list[str]:
    """For a player who is up, what has happened since they last played."""
    waiting = [c for c in running.waiting_on(table) if table.player_of(c) is not None]
    if not waiting:
        return []
    heard = max(character.heard for character in waiting)
    news = [
        text
        for key, text in table.state.news.items()
        if key > heard and text not in said and not gives_away(table.state, text)
    ]
    if not news:
        return []
    who = f"{group(waiting, stress=False)}'s" if len(waiting) == 1 else "your"
    since = (
        f"Since {who} last turn" if any(c.tally.turns for c in waiting) else "Earlier in the fight"
    )
    more = f" (more in {code('/log')})" * (len(news) > _NEWS_SHOWN)
    # What happened to the player's own character matters most, and then what is newest.
    own = set(choosing.ids(waiting))
    ranked = sorted(range(len(news)), key=lambda at: (bool(own & characters_in(news[at])), at))
    return [f"{since}{more}:", *(f"• {news[at]}" for at in sorted(ranked[-_NEWS_SHOWN:]))]


def reminder(encounter: int, table: Table[Any], skip_at: float | None) -> Post:
    """A nudge for whoever is up, with the time of any skip."""
    shown, pings = status.for_everyone(table), tuple(seats_up(table))
    lines = [" ".join(["Reminder:", status.who_is_up(shown), *map(mention, pings)])]
    if skip_at:
        lines.append(_skip_warning(skip_at))
    buttons = shortcut_buttons(encounter, play_of(table).at_start(shown))
    return Post(lines=tuple(lines), buttons=buttons, pings=pings)


def recap(table: Table[Any]) -> Post:
    """The encounter in figures."""
    shown = status.for_everyone(table)
    state, turn = shown.view, shown.view.turn
    cast = list(state.characters.values())
    span = counted(
        sum(max(c.tally.turns for c in band) for band in choosing.bands_of(cast)), "turn"
    )
    if isinstance(table.rules, Majesty) and turn:
        span += f", in Cycle {max(1, turn.cycle)}"
    lines = (
        f"{bold(state.name or 'The encounter')} has ended after {span}. Recap:",
        *(_totals(shown, band) for band in choosing.bands_of(cast)),
        f"{code('/encounter resume')} reopens it. {code('/join')} brings you back in the next.",
    )
    return Post(lines=lines)


def _totals(table: Table[Any], cast: list[Character]) -> str:
    moved = sum(character.tally.moved for character in cast)
    if isinstance(table.rules, Majesty):
        parts = [f"moved {show_inches(moved)}", f"spent {sum(c.tally.spent for c in cast)} AP"]
    else:
        parts = [f"moved about {Scout(table).show_metres(moved)}" if moved else "stood still"]
    parts.append(counted(sum(character.tally.actions for character in cast), "action"))
    if out := sum(play_of(table).is_out(table.rules, character) for character in cast):
        parts.append("out of the fight" if len(cast) == 1 else f"{out} out of the fight")
    return f"• {group(cast)}: {', '.join(parts)}"
