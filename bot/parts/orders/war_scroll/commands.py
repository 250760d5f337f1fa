"""The options that the War Scroll adds to commands."""

from bot.encounter.commands import Begin, EndTurn
from bot.rules.common import Side


class ScrollBegin(Begin):
    """/turn begin."""

    surprise: Side | None = None


class ScrollEndTurn(EndTurn):
    """/turn end."""

    carry: int | None = None
    ready: bool | None = None
