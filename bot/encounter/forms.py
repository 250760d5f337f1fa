"""Forms, and the command that each one gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.encounter import commands as c
from bot.encounter.form_fields import FormField
from bot.encounter.state import Character, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language.refusal import Refusal
from bot.language.text import plain

_MOST_FIELDS = 5
_SAY = FormField("say", "Say", "A line of narration")


class Answers:
    """What was typed in a form, by the option's name."""

    def __init__(self, fields: tuple[FormField, ...], typed: Mapping[str, str]) -> None:
        self._values = {field.key: field.read(typed) for field in fields}
        for field in fields:
            if field.required and self._values[field.key] is None:
                raise Refusal(f"{field.label} is empty, so nothing changed. Fill it in.")

    def text(self, key: str) -> str | None:
        """A text field, unless it was left empty."""
        return value if isinstance(value := self._values.get(key), str) else None

    def whole(self, key: str) -> int | None:
        """A number field, unless it was left empty."""
        return value if isinstance(value := self._values.get(key), int) else None

    def options(self, fields: tuple[FormField, ...]) -> c.Options:
        """Those of some fields that were filled in."""
        return {f.key: value for f in fields if (value := self._values[f.key]) is not None}

    def stats(self, view: EncounterView) -> dict[str, int | str]:
        """The stats that were filled in."""
        given = {stat.name: self.whole(stat.name) for stat in view.game.stats}
        return {key: value for key, value in given.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Request:
    """Who opened a form, and for whom. `number` means what its form says."""

    view: EncounterView
    cast: list[Character]
    number: int = 0
    display_name: str = ""

    @property
    def who(self) -> str:
        """Whom it is for, in words."""
        return plain(group(self.cast))


@dataclass(frozen=True, slots=True)
class CommandForm:
    """A form's title and fields, and how its answers become a command."""

    title: str
    fields: tuple[FormField, ...]
    command: Callable[[Answers], c.Command]
    host_only: bool = False


def _stats(view: EncounterView, *, saved: bool) -> list[FormField]:
    lead = "As last time, or " if saved else ""
    return [
        FormField(stat.name, stat.title, f"{lead}{stat.default(view.rules)}", whole=True)
        for stat in view.game.stats
        if not stat.words
    ]


def _at(view: EncounterView, *, required: bool = False) -> FormField:
    return FormField("at", "At", view.game.placing_example, required)


def _join(request: Request) -> CommandForm:
    view = request.view
    name = FormField("name", "Name", "Your last character, or else your own name")
    return CommandForm(
        "Join",
        (name, *_stats(view, saved=True), _at(view))[:_MOST_FIELDS],
        lambda given: c.Join(
            name=given.text("name"),
            display_name=request.display_name,
            at=given.text("at"),
            stats=given.stats(view),
        ),
    )


def _add(request: Request) -> CommandForm:
    view, hidden = request.view, bool(request.number)
    name = FormField("name", "Name", "Its name, or the pack's", required=True)
    count = FormField("count", "Count", "1", whole=True)
    return CommandForm(
        "Add hidden foes" if hidden else "Add foes",
        (name, count, *_stats(view, saved=False), _at(view))[:_MOST_FIELDS],
        lambda given: c.Add(
            name=given.text("name") or "",
            count=given.whole("count"),
            at=given.text("at"),
            hidden=hidden,
            stats=given.stats(view),
        ),
        host_only=True,
    )


def _move(request: Request) -> CommandForm:
    return CommandForm(
        f"Move {request.who}",
        (FormField("to", "To", request.view.game.route_example, required=True), _SAY),
        lambda given: c.Move(
            to=given.text("to") or "", character=ids(request.cast), say=given.text("say")
        ),
    )


def _act(request: Request) -> CommandForm:
    own = request.view.game.action_fields
    what = FormField("what", "What", "The action", required=True)
    return CommandForm(
        f"What {request.who} will do",
        (what, FormField("target", "Target", "Who or what it is aimed at"), *own, _SAY),
        lambda given: c.Act(
            what=given.text("what") or "",
            target=given.text("target"),
            character=ids(request.cast),
            say=given.text("say"),
            options=given.options(own),
        ),
    )


def _effect(request: Request) -> CommandForm:
    """With a `number`, it opens on that listed effect, for the whole side."""
    view, cast = request.view, request.cast
    listed = list(view.game.listed_effects(view.rules))
    preset = listed[request.number - 1] if 0 < request.number <= len(listed) else ""
    side = cast[0].side if preset else ""
    return CommandForm(
        preset or f"An effect on {request.who}",
        (
            FormField("name", "Name", ", ".join(listed), required=True, value=preset),
            FormField("amount", "Amount", "Its figure, if it has one", required=bool(preset)),
            FormField("character", "Character", request.who, value=side),
            FormField("turns", "Turns", "Until it is lifted", whole=True),
        ),
        lambda given: c.AddEffect(
            name=given.text("name") or "",
            amount=given.text("amount"),
            character=given.text("character") or ids(cast),
            turns=given.whole("turns"),
        ),
    )


def _push(request: Request) -> CommandForm:
    view = request.view
    pusher = next((up.name for up in view.visible.up if up.id not in ids(request.cast)), "")
    return CommandForm(
        f"Push {request.who}",
        (
            FormField("distance", "Distance", f"How far: {view.game.unit}", required=True),
            FormField("from", "From", "What it is pushed away from", required=True, value=pusher),
        ),
        lambda given: c.Push(
            character=ids(request.cast),
            distance=given.text("distance") or "",
            origin=given.text("from") or "",
        ),
        host_only=True,
    )


def _put(request: Request) -> CommandForm:
    return CommandForm(
        f"Put {request.who}",
        (_at(request.view, required=True),),
        lambda given: c.Put(character=ids(request.cast), at=given.text("at") or ""),
        host_only=True,
    )


def _place(request: Request) -> CommandForm:
    return CommandForm(
        "Add a place",
        (FormField("name", "Name", required=True), _at(request.view)),
        lambda given: c.SetPlace(name=given.text("name") or "", at=given.text("at")),
        host_only=True,
    )


def _rule(_request: Request) -> CommandForm:
    return CommandForm(
        "Rule on the last move",
        (
            FormField("cost", "Cost", "In place of the price shown", whole=True),
            FormField("reason", "Reason"),
        ),
        lambda given: c.Rule(cost=given.whole("cost"), reason=given.text("reason")),
        host_only=True,
    )


SCENE_FORMS = {"join": _join, "add": _add, "place": _place, "rule": _rule}
CHARACTER_FORMS = {"move": _move, "other": _act, "effect": _effect, "push": _push, "put": _put}
FORMS = SCENE_FORMS | CHARACTER_FORMS
