"""The messages of /storage. They give sizes, and no name or content of anything that is held."""

import re
from typing import Literal, NamedTuple, cast

from bot.language.labels import LABEL_BREAK
from bot.language.text import bold, counted, mention
from bot.present.post import Button, Entry, Menu, Post

Kind = Literal["ended", "running", "library", "sheets"]
KINDS: dict[Kind, str] = {
    "ended": "ended encounters",
    "running": "running encounters",
    "library": "library",
    "sheets": "saved characters",
}
_MOST_SHOWN = 6  # for each quota, so that the list fits a message and its menu
_ID = re.compile(
    rf"storage:(ask|erase|keep):(\d{{1,19}}):({'|'.join(KINDS)}):(\d{{1,12}}):(\w*)", re.ASCII
)
_LOSSES: dict[Kind, str] = {
    "ended": "Their Hosts can first keep copies with an export.",
    "running": "Play there stops at once.",
    "library": "Its foes and scenes go, and encounters that have used them stay.",
    "sheets": "Characters that are in an encounter stay there.",
}


class StoragePress(NamedTuple):
    """What a control of /storage stands for. It belongs to no encounter."""

    verb: str
    user: int
    kind: Kind
    asked: int = 0
    stamp: str = ""

    @property
    def id(self) -> str:
        """The control's id, which outlives a restart."""
        return ":".join(map(str, ("storage", *self)))

    @classmethod
    def read(cls, control_id: str) -> "StoragePress | None":
        """The press behind an id, if it is one of these."""
        if not (match := _ID.fullmatch(control_id)):
            return None
        return cls(match[1], int(match[2]), cast(Kind, match[3]), int(match[4]), match[5])


class Share(NamedTuple):
    """What one person holds of one kind, in bytes. User 0 is nobody."""

    user: int
    kind: Kind
    encounters: int
    records: int
    pictures: int


def _mib(size: int) -> int:
    """Finer figures would show a player with Manage Server that something hidden had changed."""
    return round(size / 2**20)


def _size(size: int) -> str:
    return f"{_mib(size):,} MiB" if _mib(size) else "under 1 MiB"


def _what(share: Share) -> str:
    if share.encounters:
        return counted(share.encounters, f"{share.kind} encounter")
    return KINDS[share.kind]


def _sizes(share: Share) -> str:
    parts = (("records", share.records), ("pictures", share.pictures))
    return ", ".join(f"{_size(n)} of {quota}" for quota, n in parts if _mib(n)) or _size(0)


def _largest(shares: list[Share]) -> list[Share]:
    """Those who hold the most of either quota."""
    shares = sorted(shares, key=lambda s: (-_mib(s.records) - _mib(s.pictures), s.user, s.kind))
    by_records = sorted(shares, key=lambda share: -_mib(share.records))[:_MOST_SHOWN]
    others = [share for share in shares if share not in by_records]
    by_pictures = sorted(others, key=lambda share: -_mib(share.pictures))[:_MOST_SHOWN]
    return [share for share in shares if share in by_records + by_pictures]


def overview(
    shares: list[Share], *, records: tuple[int, int], pictures: tuple[int, int]
) -> tuple[Post, dict[int, int]]:
    """The list, and the users whom it mentions. Each quota is the bytes used and allowed."""
    lines = [
        f"{bold(title)}: {_size(used)} of {_mib(quota):,} MiB{note}."
        for title, (used, quota), note in (
            ("Records", records, ", for histories, libraries and saved characters"),
            ("Pictures", pictures, ""),
        )
    ]
    shown, entries = dict(enumerate(_largest(shares), start=1)), []
    for number, share in shown.items():
        who = mention(number) if share.user else "No Host"
        lines.append(LABEL_BREAK.join([bold(str(number)), who, _what(share), _sizes(share)]))
        press = StoragePress("ask", share.user, share.kind)
        label = f"{KINDS[share.kind].capitalize()}, line {number}"  # a menu can't mention anybody
        entries.append(Entry(label, press.id, _sizes(share)))
    if more := len(shares) - len(shown):
        lines.append(f"And {more:,} more, none of them larger.")
    rows = (Menu("Free…", tuple(entries)),) if entries else ()
    users = {number: share.user for number, share in shown.items()}
    return Post(lines=tuple(lines), rows=rows, private=True), users


def question(share: Share, erase: StoragePress) -> Post:
    """Asks before erasing. Seat 0 is the holder."""
    whose = f"of {mention(0)}" if share.user else "with no Host"
    return Post(
        lines=(
            f"Erase the {_what(share)} {whose} ({_sizes(share)})? That can't be undone.",
            _LOSSES[share.kind],
        ),
        buttons=(
            Button("Erase", erase.id, "danger"),
            Button("Cancel", erase._replace(verb="keep").id),
        ),
        private=True,
        replaces=True,
    )
