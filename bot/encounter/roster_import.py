"""Adding a roster's rows to the scene, and the buttons that correct how it was read."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from bot.encounter.cast import bring_in, remove, tell_added
from bot.encounter.commands import Add, HostCommand, Remove
from bot.encounter.draft import Draft
from bot.encounter.options import check_options
from bot.encounter.prompts import Option
from bot.encounter.sheets import show_stats
from bot.encounter.shortcuts import fingerprint
from bot.encounter.state import ids
from bot.encounter.wording import group, verb
from bot.language.refusal import Refusal
from bot.language.text import code, echo, fold, listed
from bot.rules import limits

Added = dict[int, tuple[int, ...]]  # for each line of the file, the characters that it made


@dataclass(frozen=True, kw_only=True)
class AddRoster(HostCommand):
    """A roster's rows, each with its line in the file."""

    adds_many = True
    rows: tuple[tuple[int, Add], ...]
    notes: tuple[str, ...] = ()  # how the file was read, and what was passed over
    doubtful: tuple[int, ...] = ()  # lines that may be headings
    count_title: str = ""  # a column that was passed over, but may be the count
    counts: dict[int, int] = field(default_factory=dict)  # what it holds, by line


@dataclass(frozen=True, kw_only=True)
class ReviseRoster(HostCommand):
    """Drop an imported roster's doubtful rows, or read it again with its counts."""

    adds_many = True
    kind: Literal["revise roster"] = "revise roster"
    change: Literal["drop", "count"]
    roster: AddRoster
    added: Added
    stamp: str


def doubts(roster: AddRoster) -> list[str]:
    """What the Host should look at, in a roster that was read without a mistake."""
    found = []
    if rows := [f"{echo(row.name)} (line {n})" for n, row in roster.rows if n in roster.doubtful]:
        found.append(f"Doubtful, with nothing but a name, as a heading has: {listed(rows)}.")
    if roster.counts:
        found.append(
            f"The column {echo(roster.count_title)} may be the count. I took each row for one "
            f"character, since only a column titled {code('count')} says how many."
        )
    return found


def add_roster(draft: Draft, command: AddRoster) -> None:
    """Add every row of a roster, or none."""
    _follow_up(draft, command, _add_rows(draft, command))


def _add_rows(draft: Draft, roster: AddRoster) -> Added:
    total = len(draft.state.characters) + sum(row.count or 1 for _, row in roster.rows)
    if total > limits.CHARACTERS:
        raise Refusal(
            f"That roster would make a cast of {total:,}, and a scene has room for "
            f"{limits.CHARACTERS} characters. Import fewer, or make room with "
            f"{code('/host remove')}. Nothing was imported."
        )
    # Counted apart, or a number after a visible name would give away its hidden namesake.
    repeats = Counter((fold(row.name), row.hidden) for _, row in roster.rows)
    added = {}
    for line, row in roster.rows:
        try:
            check_options(draft, row)
            own = _apart_from_namesake(draft, row) if repeats[fold(row.name), False] else row
            as_pack = own is row and repeats[fold(row.name), row.hidden] > 1
            cast, where = bring_in(draft, own, as_pack=as_pack)
        except Refusal as refusal:
            raise Refusal(f"Line {line}: {refusal} Nothing was imported.") from None
        tell_added(draft, cast, where, f": {show_stats(draft, cast[0])}")
        added[line] = ids(cast)
    return added


def _apart_from_namesake(draft: Draft, row: Add) -> Add:
    """A hidden repeat of a lone visible character takes a number, since the two can't be a pack."""
    taken = {fold(thing.name) for thing in draft.state.things} if row.hidden else set()
    if (row.count or 1) > 1 or fold(row.name) not in taken:
        return row
    numbered = (f"{row.name} {n}" for n in count(2))
    return replace(row, name=next(name for name in numbered if fold(name) not in taken))


def _follow_up(draft: Draft, roster: AddRoster, added: Added) -> None:
    # For the Host alone, since a file's titles and rows may be spoilers. As one line, since a
    # reply that is too long keeps its last.
    if notes := [*roster.notes, *doubts(roster)]:
        draft.tell("\n".join(notes), secret=True)
    roster = replace(roster, notes=())

    def offer(label: str, change: Literal["drop", "count"]) -> None:
        command = ReviseRoster(change=change, roster=roster, added=added, stamp="")
        command = replace(command, stamp=_stamp(draft, command))
        draft.options.append(Option(label=label, command=command))

    if roster.doubtful:
        offer(f"Drop the doubtful {'rows' if len(roster.doubtful) > 1 else 'row'}", "drop")
    if roster.counts:
        offer(f"Read {roster.count_title} as the count", "count")


def _affected(command: ReviseRoster) -> list[int]:
    lines = command.roster.doubtful if command.change == "drop" else command.added
    return [key for line in lines for key in command.added[line]]


def _stamp(draft: Draft, command: ReviseRoster) -> str:
    """Changes once the characters have been played or edited, or their ids are somebody else's."""
    cast = draft.state.still_here(_affected(command))
    # A row may stand relative to anything, so reading it again needs the scene as it was.
    scene = draft.state.characters.values() if command.change == "count" else cast
    return fingerprint(
        [(c.id, c.name, c.side, c.owner, c.hidden, c.tally.actions, c.deeds) for c in cast],
        [(show_stats(draft, c), draft.game.describe_effects(draft.rules, c)) for c in cast],
        [draft.game.position(c) for c in scene],
    )


def revise_roster(draft: Draft, command: ReviseRoster) -> None:
    """Carry out a button under an import, unless play has touched what it would change."""
    roster, cast = command.roster, draft.state.still_here(_affected(command))
    if command.stamp != _stamp(draft, command) or any(map(draft.state.is_up, cast)):
        raise Refusal(
            f"Play has gone on since that import, so nothing was changed. {code('/host remove')} "
            f"takes a character out, and {code('/host add')} brings in a pack."
        )
    for character in cast:
        remove(draft, Remove(name=character.name))
    if command.change == "drop":
        rows = tuple(entry for entry in roster.rows if entry[0] not in roster.doubtful)
        added = {line: command.added[line] for line, _ in rows}
        _follow_up(draft, replace(roster, rows=rows, doubtful=()), added)
        return
    draft.lines.clear()
    draft.tell_of(
        cast, lambda part: f"{group(part)} {verb(part, 'is', 'are')} taken out and added again."
    )
    rows = tuple((line, replace(row, count=roster.counts.get(line))) for line, row in roster.rows)
    add_roster(draft, replace(roster, rows=rows, counts={}))
