"""The options that come with turns by sides."""

from bot.encounter.commands import Begin, Configure


@dataclass(frozen=True, kw_only=True)
class SidesBegin(Begin):
    """/turn begin."""

    first: str | None = None


@dataclass(frozen=True, kw_only=True)
class SidesConfigure(Configure):
    """/encounter set."""

    order: str | None = None
    acts_twice: str | None = None
    quarry: str | None = None
