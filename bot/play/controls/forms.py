"""Forms, and the command that each one gives."""

from bot.encounter import commands as c
from bot.encounter.form_fields import (
    MOST_FIELDS,
    CastForm,
    CommandForm,
    FormField,
    MoverForm,
    OpensForm,
    Request,
)
from bot.encounter.protocols.game import game_of
from bot.encounter.state import ids
from bot.encounter.view import EncounterView

_SAY = FormField("say", "Say", "A line of narration")


def _stats(view: EncounterView, *, saved: bool) -> list[FormField]:
    lead = "As last time, or " if saved else ""
    return [
        FormField(
            stat.name, stat.title, f"{lead}{stat.default(view.rules)}", whole=not stat.aliases
        )
        for stat in game_of(view).stats
        if not stat.words
    ]


def _at(view: EncounterView, *, required: bool = False) -> FormField:
    return FormField("at", "At", game_of(view).phrasing.placing_example, required)


class JoinForm(OpensForm, kind="join"):
    """/join."""

    apart = True

    def form(self, request: Request) -> CommandForm:
        view = request.view
        name = FormField("name", "Name", "Your last character, or else your own name")
        return CommandForm(
            "Join",
            (name, *_stats(view, saved=True), _at(view))[:MOST_FIELDS],
            c.Join(name=None, display_name=request.display_name),
        )


class AddForm(OpensForm, kind="add"):
    """/host add."""

    host_only = apart = True
    bystanders: bool = False
    hidden: bool = False

    def form(self, request: Request) -> CommandForm:
        view, hidden, idle = request.view, self.hidden, self.bystanders
        name = FormField("name", "Name", "Its name, or the pack's", required=True)
        count = FormField("count", "Count", "1", whole=True)
        return CommandForm(
            "Add bystanders" if idle else "Add hidden foes" if hidden else "Add foes",
            (name, count, *([] if idle else _stats(view, saved=False)), _at(view))[:MOST_FIELDS],
            c.Add(name="", side="bystanders" if idle else None, hidden=hidden),
        )


class MoveForm(MoverForm):
    """/move."""

    def form(self, request: Request) -> CommandForm:
        game = game_of(request.view)
        to = FormField("to", "To", game.phrasing.route_example, required=True)
        move = c.Move(to="", character=ids(request.cast))
        return CommandForm(f"Move {request.who}", (to, *game.controls.move_fields, _SAY), move)


class ActForm(MoverForm):
    """/act."""

    def form(self, request: Request) -> CommandForm:
        own = game_of(request.view).controls.action_fields
        what = FormField("what", "What", "The action", required=True)
        return CommandForm(
            f"What {request.who} will do",
            (what, FormField("target", "Target", "Who or what it is aimed at"), *own, _SAY),
            c.Act(what="", character=ids(request.cast)),
        )


class EffectForm(CastForm):
    """/effect add."""

    def form(self, request: Request) -> CommandForm:
        return CommandForm(
            f"An effect on {request.who}",
            (
                FormField("name", "Name", ", ".join(request.view.rules.effect_names), True),
                FormField("amount", "Amount", "Its figure, if it has one"),
                request.others,
                FormField("turns", "Turns", "Until it is lifted", whole=True),
            ),
            c.AddEffect(name="", character=ids(request.cast)),
        )


class PushForm(CastForm):
    """/host push."""

    host_only = True

    def form(self, request: Request) -> CommandForm:
        view, own = request.view, game_of(request.view).controls.push_fields
        pusher = next((up.name for up in view.visible.up if up.id not in ids(request.cast)), "")
        distance = FormField(
            "distance", "Distance", f"How far: {game_of(view).phrasing.unit}", not own
        )
        origin = FormField(
            "from", "From", "What it is pushed away from", not own, pusher, fills="origin"
        )
        return CommandForm(
            f"Push {request.who}",
            (distance, origin, *own, request.others),
            c.Push(character=ids(request.cast)),
        )


class PutForm(CastForm):
    """/host put."""

    host_only = True
    for_newcomers: bool = False

    def form(self, request: Request) -> CommandForm:
        put = c.Put(character=ids(request.cast), at="")
        return CommandForm(f"Put {request.who}", (_at(request.view, required=True),), put)


class PlaceForm(OpensForm):
    """/host place."""

    host_only = on_panel = True

    def form(self, request: Request) -> CommandForm:
        fields = (FormField("name", "Name", required=True), _at(request.view))
        return CommandForm("Add a place", fields, c.SetPlace(name=""))


class RuleForm(OpensForm):
    """/host rule."""

    host_only = on_panel = True

    def form(self, request: Request) -> CommandForm:
        cost = FormField("cost", "Cost", "In place of the price shown", whole=True)
        return CommandForm("Rule on the last move", (cost, FormField("reason", "Reason")), c.Rule())
