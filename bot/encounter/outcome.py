"""What a decision returns."""

from dataclasses import dataclass, field
from typing import Self

from bot.encounter.events import Event
from bot.encounter.prompts import Option
from bot.encounter.secrecy import Line
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import Encounter
from bot.encounter.view import EncounterView


@dataclass(slots=True, kw_only=True)
class TurnReport:
    """What the card has to tell."""

    ended: bool = False
    opened: bool = False  # the table is to hear who is up
    closing: list[Line] = field(default_factory=list)  # the account of the turn that ended
    expiries: list[Line] = field(default_factory=list)  # the part of it that the log needs too
    opening: list[Line] = field(default_factory=list)  # what happened on the way to the next turn
    new_round_at: int | None = None  # how many of the opening lines belong to the round before
    lead_in: list[Line] = field(default_factory=list)  # what came before the step's own lines
    implied: list[Line] = field(default_factory=list)  # own lines that the account makes needless
    workings: list[Line] = field(default_factory=list)  # own lines that only explain a figure
    abridged: dict[str, str] = field(default_factory=dict)  # own lines, as a card has them


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """The encounter after a step, and what happened in it, as events and in words."""

    view: EncounterView
    before: Encounter
    lines: tuple[Line, ...] = ()
    events: tuple[Event, ...] = ()
    report: TurnReport = field(default_factory=TurnReport)
    options: tuple[Option, ...] = ()  # buttons for what the asker may want next
    shortcuts: tuple[Shortcut, ...] = ()  # buttons that need no offer kept
    secret_shortcuts: tuple[Shortcut, ...] = ()
    movers: tuple[int, ...] = ()  # whose buttons the reply carries
    names_hidden: bool = False  # the command's own text names somebody who is hidden

    @property
    def state(self) -> Encounter:
        """The new state."""
        return self.view.state

    @classmethod
    def note(cls, view: EncounterView, *texts: str, says_who_is_up: bool = False) -> Self:
        """A step that no command decided, which only has something to say."""
        lines, report = tuple(map(view.line, texts)), TurnReport(opened=says_who_is_up)
        return cls(view=view, before=view.state, lines=lines, report=report)
