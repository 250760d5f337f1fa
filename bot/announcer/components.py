"""Buttons, menus and forms as discord.py's objects.

Each is matched by its id alone when it is used, so discord.py needn't keep any of them.
"""

import discord

from bot.present import markup
from bot.present.post import Button, Form, Menu, Post, Row
from bot.rules import limits

_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
_MOST_ROWS = _BUTTONS_A_ROW = 5
_FORM_LABEL_LIMIT = 45


def _button(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    label = markup.clip(button.label, markup.LABEL_LIMIT)
    return discord.ui.Button(label=label, custom_id=button.id, style=_STYLES[button.style], row=row)


def _menu(menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=markup.clip(entry.label, markup.CHOICE_LIMIT),
            value=entry.id,
            description=markup.clip(entry.note, markup.CHOICE_LIMIT) or None,
        )
        for entry in menu.entries
    ]
    return discord.ui.Select(
        custom_id=f"menu:{row}", placeholder=menu.title, options=options, row=row
    )


def view(post: Post) -> discord.ui.View:
    """A post's controls. Its buttons take the rows that its menus leave."""
    starts = range(0, len(post.buttons), _BUTTONS_A_ROW)[: _MOST_ROWS - len(post.rows)]
    rows: list[Row] = [*(post.buttons[at : at + _BUTTONS_A_ROW] for at in starts), *post.rows]
    controls = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            controls.add_item(_menu(row, number))
        else:
            for button in row:
                controls.add_item(_button(button, number))
    controls.stop()
    return controls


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
        shown.add_item(discord.ui.Label(text=field.label, component=line))
    shown.stop()
    return shown
