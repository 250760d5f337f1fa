"""Everything that a person can ask of an encounter, as they typed it."""

from dataclasses import dataclass
from typing import ClassVar

from bot.encounter.state import Sheet
from bot.rules.ruleset import Game, Side

# A typed name, the ids that a button was made for, or nothing for the default.
Who = str | tuple[int, ...] | None


@dataclass(frozen=True, kw_only=True)
class Command:
    """`only` names the options that belong to one game."""

    host_only: ClassVar[bool] = False
    only: ClassVar[dict[str, Game]] = {}


@dataclass(frozen=True, kw_only=True)
class HostCommand(Command):
    """A command that only a Host may give."""

    host_only = True


@dataclass(frozen=True, kw_only=True)
class Figures(Command):
    """A command that sets a character's numbers."""

    only: ClassVar[dict[str, Game]] = {
        "speed": "majesty",
        "swiftness": "majesty",
        "tier": "majesty",
        "agility": "reclaimers",
    }
    speed: int | None = None
    swiftness: int | None = None
    tier: int | None = None
    agility: int | None = None


@dataclass(frozen=True, kw_only=True)
class Join(Figures):
    """/join. `saved` holds the person's earlier characters, newest first."""

    name: str | None
    display_name: str
    at: str | None = None
    saved: tuple[Sheet, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Leave(Command):
    """/leave."""

    character: Who = None


@dataclass(frozen=True, kw_only=True)
class Move(Command):
    """/move. Only buttons set the fields after `say`."""

    only: ClassVar[dict[str, Game]] = dict.fromkeys(("action", "ap", "amount"), "majesty")
    to: str
    character: Who = None
    action: str | None = None
    ap: int | None = None
    amount: int | None = None
    say: str | None = None
    partway: bool = False  # as far as the AP go
    allowed: bool = False  # the Host allows more than the AP cover
    metres: float | None = None  # only this much of the way
    cleared: int = 0  # obstacles got past so far
    failed: bool = False  # the next obstacle stops the move
    new_place: bool = False  # a near miss is meant as a new name


@dataclass(frozen=True, kw_only=True)
class Act(Command):
    """/act."""

    only: ClassVar[dict[str, Game]] = {
        "ap": "majesty",
        "amount": "majesty",
        "range": "reclaimers",
        "bonus": "reclaimers",
    }
    what: str
    target: str | None = None
    character: Who = None
    ap: int | None = None
    amount: int | None = None
    range: str | None = None
    bonus: int | None = None
    say: str | None = None


@dataclass(frozen=True, kw_only=True)
class AddEffect(Command):
    """/effect add."""

    only: ClassVar[dict[str, Game]] = {"cycles": "majesty"}
    name: str
    amount: str | None = None
    character: Who = None
    turns: int | None = None
    cycles: int | None = None


@dataclass(frozen=True, kw_only=True)
class RemoveEffect(Command):
    """/effect remove."""

    name: str
    character: Who = None


@dataclass(frozen=True, kw_only=True)
class EndTurn(Command):
    """/turn end."""

    only: ClassVar[dict[str, Game]] = dict.fromkeys(("carry", "ready"), "majesty")
    carry: int | None = None
    ready: bool | None = None
    note: str | None = None
    character: Who = None


@dataclass(frozen=True, kw_only=True)
class SkipTurn(HostCommand):
    """The `skip` timer ran out."""


@dataclass(frozen=True, kw_only=True)
class Away(Command):
    """/away."""

    duration: str | None = None


@dataclass(frozen=True, kw_only=True)
class AskDistance(Command):
    """/distance: a question, so it changes nothing."""

    to: str | None = None
    origin: str | None = None


@dataclass(frozen=True, kw_only=True)
class Measure(Command):
    """The answer to "How far?", between two characters or places by id."""

    origin: int
    target: int
    metres: float


@dataclass(frozen=True, kw_only=True)
class Tap(Command):
    """A priced button. `stamp` says what the scene was like when it was priced."""

    verb: str
    character: int = 0
    target: int = 0
    stamp: str = ""


@dataclass(frozen=True, kw_only=True)
class Configure(HostCommand):
    """/encounter set."""

    only: ClassVar[dict[str, Game]] = {
        "leeway": "majesty",
        "scale": "reclaimers",
        "order": "reclaimers",
        "acts_twice": "reclaimers",
    }
    leeway: str | None = None
    scale: str | None = None
    order: str | None = None
    acts_twice: str | None = None
    remind: str | None = None
    skip: str | None = None


@dataclass(frozen=True, kw_only=True)
class Begin(HostCommand):
    """/turn begin."""

    only: ClassVar[dict[str, Game]] = {"first": "reclaimers", "surprise": "majesty"}
    first: str | None = None
    surprise: Side | None = None
    fresh: bool = False


@dataclass(frozen=True, kw_only=True)
class Pause(HostCommand):
    """/turn pause."""


@dataclass(frozen=True, kw_only=True)
class Give(HostCommand):
    """/turn give."""

    character: str


@dataclass(frozen=True, kw_only=True)
class Add(Figures):
    """/host add."""

    host_only = True
    name: str
    count: int | None = None
    side: Side | None = None
    at: str | None = None
    hidden: bool = False


@dataclass(frozen=True, kw_only=True)
class AddRoster(HostCommand):
    """A roster's rows, each with its line in the file."""

    rows: tuple[tuple[int, Add], ...]


@dataclass(frozen=True, kw_only=True)
class Edit(Figures):
    """/host edit. A new owner is the other person of the command's context."""

    host_only = True
    character: str
    name: str | None = None
    side: Side | None = None


@dataclass(frozen=True, kw_only=True)
class Remove(HostCommand):
    """/host remove."""

    name: str


@dataclass(frozen=True, kw_only=True)
class SetPlace(HostCommand):
    """/host place."""

    only: ClassVar[dict[str, Game]] = {"obstacle": "reclaimers"}
    name: str
    at: str | None = None
    obstacle: str | None = None


@dataclass(frozen=True, kw_only=True)
class SetLink(HostCommand):
    """/host link."""

    origin: str
    to: str
    distance: str
    obstacle: str | None = None


@dataclass(frozen=True, kw_only=True)
class Put(HostCommand):
    """/host put."""

    character: str
    at: str


@dataclass(frozen=True, kw_only=True)
class Push(HostCommand):
    """/host push."""

    character: str
    distance: str
    origin: str


@dataclass(frozen=True, kw_only=True)
class Rule(HostCommand):
    """/host rule."""

    cost: int | None = None
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class GrantAp(HostCommand):
    """/host ap."""

    character: str
    amount: int


@dataclass(frozen=True, kw_only=True)
class Hide(HostCommand):
    """/host hide and /host reveal."""

    character: str
    hidden: bool
