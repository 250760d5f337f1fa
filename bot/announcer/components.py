"""Buttons, menus and forms as discord.py's objects.

Each is matched by its id alone when it is used, so discord.py needn't keep any of them.
"""

from typing import Any

import discord

from bot.present import markup
from bot.present.post import Button, Form, Menu, Post, Row
from bot.rules import limits

Payload = dict[str, Any]

_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
_MOST_ROWS = _BUTTONS_A_ROW = 5
_FORM_LABEL_LIMIT = 45


def _button(button: Button) -> Payload:
    return {
        "type": discord.ComponentType.button.value,
        "style": _STYLES[button.style].value,
        "label": markup.clip(button.label, markup.LABEL_LIMIT),
        "custom_id": button.id,
    }


def _menu(menu: Menu, row: int) -> Payload:
    options = [
        {"label": markup.clip(entry.label, markup.CHOICE_LIMIT), "value": entry.id}
        | ({"description": markup.clip(entry.note, markup.CHOICE_LIMIT)} if entry.note else {})
        for entry in menu.entries
    ]
    return {
        "type": discord.ComponentType.select.value,
        "custom_id": f"menu:{row}",
        "placeholder": markup.clip(menu.title, markup.CHOICE_LIMIT),
        "options": options,
    }


class _Controls(discord.ui.View):
    """Writes its rows directly: building discord.py's items is a large share of a reply's cost."""

    def __init__(self, rows: list[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Payload]:
        return [
            {
                "type": discord.ComponentType.action_row.value,
                "components": [_menu(row, at)] if isinstance(row, Menu) else [*map(_button, row)],
            }
            for at, row in enumerate(self._rows)
            if row
        ]


def view(post: Post) -> discord.ui.View:
    """A post's controls. Its buttons take the rows that its menus leave."""
    starts = range(0, len(post.buttons), _BUTTONS_A_ROW)[: _MOST_ROWS - len(post.rows)]
    return _Controls([*(post.buttons[at : at + _BUTTONS_A_ROW] for at in starts), *post.rows])


def view_of(message: discord.Message) -> discord.ui.View:
    """The controls that a message has."""
    shown = discord.ui.View.from_message(message, timeout=None)
    shown.stop()
    return shown


def modal(form: Form) -> discord.ui.Modal:
    """A form."""
    shown = discord.ui.Modal(title=markup.clip(form.title, _FORM_LABEL_LIMIT), custom_id=form.id)
    for field in form.fields:
        line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            placeholder=markup.clip(field.hint, markup.CHOICE_LIMIT) or None,
            default=field.value or None,
            required=field.required,
            max_length=limits.TEXT,
        )
        label = markup.clip(field.label, _FORM_LABEL_LIMIT)
        shown.add_item(discord.ui.Label(text=label, component=line))
    shown.stop()
    return shown
