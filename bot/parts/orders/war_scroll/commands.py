"""The options that the War Scroll adds to commands."""

from bot.encounter.commands import Begin, EndTurn
from bot.rules.common import Side


@dataclass(frozen=True, kw_only=True)
class ScrollBegin(Begin):
    """/turn begin."""

    surprise: Side | None = None


@dataclass(frozen=True, kw_only=True)
class ScrollEndTurn(EndTurn):
    """/turn end."""

    carry: int | None = None
    ready: bool | None = None
