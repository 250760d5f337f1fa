"""A Host's library as the menus behind From library."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.encounter.form_fields import FormField
from bot.encounter.protocols.game import game_of
from bot.encounter.view import EncounterView
from bot.language.text import bold, code
from bot.present.buttons import LibraryEntry, LibraryForm, LibraryMenus
from bot.present.controls import Controls
from bot.present.post import MOST_ENTRIES, Menu, Post, Row

HOW_TO_FILL = (
    f"{code('/library save')} keeps a foe, a pack or the scene, and {code('/library import')} "
    "takes a bestiary."
)
_BY_NAME = "Name, count and place…"


class Item(NamedTuple):
    """An entry as a menu needs it."""

    title: str
    summary: str
    key: str
    is_scene: bool


def menus(controls: Controls, items: Sequence[Item], page: int) -> Post:
    """One page of what suits this encounter. A choice adds it as it was saved."""
    if not items:
        text = f"Your library has nothing for {controls.view.rules.title} yet. {HOW_TO_FILL}"
        return Post(lines=(text,), private=True)
    pages = -(-len(items) // MOST_ENTRIES)
    page %= pages
    shown = items[page * MOST_ENTRIES :][:MOST_ENTRIES]
    plain = (controls.entry(i.title, LibraryEntry(key=i.key), i.summary) for i in shown)
    rows: list[Row] = [Menu("Add…", tuple(plain))]
    if hidden := [
        controls.entry(f"Hidden: {i.title}", LibraryEntry(key=i.key, hidden=True), i.summary)
        for i in shown
        if not i.is_scene
    ]:
        rows.append(Menu("Add hidden…", tuple(hidden)))
    buttons = [controls.button(_BY_NAME, LibraryForm())]
    if pages > 1:
        label = f"Next · page {(page + 1) % pages + 1} of {pages}"
        buttons.append(controls.button(label, LibraryMenus(replaces=True, page=page + 1)))
    text = f"Pick one to add it as you saved it. {bold(_BY_NAME)} says how many, and where."
    return Post(lines=(text,), rows=(*rows, tuple(buttons)), private=True)


def form_fields(view: EncounterView) -> tuple[FormField, ...]:
    """The options of /library use."""
    return (
        FormField("name", "Name", "As your library has it, or its beginning", required=True),
        FormField("count", "Count", "As you saved it", whole=True),
        FormField("at", "At", game_of(view).phrasing.placing_example),
        FormField("hidden", "Hidden", "yes or no"),
    )
