"""The entries of a menu, on a message or in a form, and which of them a label means."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from discord import ComponentType

from bot.language.text import clean
from bot.local.protocol.payloads import Json

MEMBER_MENUS = (ComponentType.user_select.value, ComponentType.mentionable_select.value)
FOLDS: tuple[Callable[[str], str], ...] = (str, str.casefold)
"""Ways to compare labels: case is ignored only if nothing matches otherwise."""


@dataclass(frozen=True)
class MenuEntry:
    """One thing that can be chosen."""

    label: str
    value: str
    description: str = ""
    default: bool = False


def entries_of(menu: Json, names: Mapping[int, str]) -> list[MenuEntry]:
    """A menu's entries. A menu of members lists `names`, and a checkbox reads as yes or no."""
    if menu["type"] in MEMBER_MENUS:
        chosen = {int(each["id"]) for each in menu.get("default_values") or []}
        return [MenuEntry(name, str(user), default=user in chosen) for user, name in names.items()]
    if menu["type"] == ComponentType.checkbox.value:
        default = "yes" if menu.get("default") else "no"
        return [MenuEntry(word, word, default=word == default) for word in ("yes", "no")]
    return [
        MenuEntry(
            each["label"], each["value"], each.get("description") or "", bool(each.get("default"))
        )
        for each in menu.get("options") or []
    ]


def most_entries(menu: Json) -> int:
    """How many entries may be chosen at once."""
    several = menu["type"] == ComponentType.checkbox_group.value
    return menu.get("max_values") or (len(menu["options"]) if several else 1)


def best_label(labels: Iterable[str], wanted: str, fold: Callable[[str], str]) -> int | None:
    """The position of that very label, or else of the first that begins so."""
    folded, wanted = [fold(clean(label)) for label in labels], fold(clean(wanted))
    if wanted in folded:
        return folded.index(wanted)
    return next((at for at, label in enumerate(folded) if label.startswith(wanted)), None)


def match_entries(
    entries: Sequence[MenuEntry], wanted: str, most: int, fold: Callable[[str], str]
) -> list[MenuEntry]:
    """The entry that `wanted` means or, where several may be chosen, those of `A, B`."""
    labels = [entry.label for entry in entries]
    found = [best_label(labels, wanted, fold)]
    if found == [None] and most > 1:
        found = [
            best_label(labels, part.strip(), fold) for part in wanted.split(",") if part.strip()
        ]
    return [] if None in found else [entries[at] for at in dict.fromkeys(found) if at is not None]
