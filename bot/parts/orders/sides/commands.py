"""The options that come with turns by sides."""

from bot.encounter.commands import Begin, Configure


class SidesBegin(Begin):
    """/turn begin."""

    first: str | None = None


class SidesConfigure(Configure):
    """/encounter set."""

    order: str | None = None
    acts_twice: str | None = None
    quarry: str | None = None
