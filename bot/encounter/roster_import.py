"""Adding a roster's rows to the scene."""

from dataclasses import dataclass

from bot.encounter.cast import bring_in, tell_added
from bot.encounter.commands import Add, HostCommand
from bot.encounter.draft import Draft
from bot.encounter.options import check_options
from bot.encounter.sheets import show_stats
from bot.language.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class AddRoster(HostCommand):
    """A roster's rows, each with its line in the file."""

    rows: tuple[tuple[int, Add], ...]


def add_roster(draft: Draft, command: AddRoster) -> None:
    """Add every row of a roster, or none."""
    for line, row in command.rows:
        try:
            check_options(draft, row)
            cast, where = bring_in(draft, row)
        except Refusal as refusal:
            raise Refusal(f"Line {line}: {refusal} Nothing was imported.") from None
        tell_added(draft, cast, where, f": {show_stats(draft, cast[0])}")
