"""What was typed in a refused form, kept in memory so that Try again can fill it in."""

from collections.abc import Mapping
from dataclasses import replace

from cachetools import TTLCache

from bot.announcer.clock import now
from bot.encounter.shortcuts import fingerprint
from bot.present.post import Button, Form, Press

_REMEMBERED, _KEPT_FOR = 4_096, 24 * 3_600.0


class Drafts:
    """Only whoever typed a draft gets it back. Without one, the form opens as new."""

    def __init__(self) -> None:
        self._typed: TTLCache[tuple[int, str], Mapping[str, str]] = TTLCache(
            _REMEMBERED, _KEPT_FOR, timer=now
        )

    def keep(self, user: int, press: Press, typed: Mapping[str, str]) -> Button:
        """Keep a form's answers, and return the button that brings them back."""
        draft = fingerprint(*typed.items())
        self._typed[user, draft] = typed
        return Button("Try again", press._replace(draft=draft).id, "primary")

    def filled(self, user: int, press: Press, form: Form) -> Form:
        """The form that a press opens, with any draft in it."""
        typed = self._typed.get((user, press.draft), {})
        fields = tuple(replace(each, value=typed.get(each.key, each.value)) for each in form.fields)
        # A phone may show the values that an id first had, so other values need another id.
        draft = fingerprint(*(each.value for each in fields))
        return Form(form.title, press._replace(draft=draft).id, fields)
