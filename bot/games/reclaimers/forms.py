"""The forms that only this game has."""
# ruff: noqa: D102

from typing import cast, get_args

from bot.encounter.commands import AddArea
from bot.encounter.form_fields import Answers, CommandForm, FormField, MoverForm, OpensForm, Request
from bot.encounter.protocols.game import game_of
from bot.encounter.state import Affects, ids
from bot.games.reclaimers import openings, weapons
from bot.games.reclaimers.commands import (
    ReclaimersAct,
    Roll,
    Shove,
)
from bot.games.reclaimers.quotes import Attack
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersView,
)
from bot.language.names import Names
from bot.parts.budgets.bands.buttons import still_waiting
from bot.parts.budgets.bands.commands import CAUTIOUS_STEP, BandsMove
from bot.rules import bands
from bot.rules.band_ruleset import Band

_SIDES = Names[Affects]((side, side) for side in get_args(Affects))


def _view(request: Request) -> ReclaimersView:
    return cast("ReclaimersView", request.view)


def _bonus(character: ReclaimersCharacter, action: str) -> tuple[tuple[FormField, ...], int | None]:
    """The field that asks for a bonus, unless it is remembered; and the bonus if it is."""
    known = weapons.skill_of(character, action).bonus
    field = FormField("bonus", "Bonus", "Such as +3. I remember it", required=True, whole=True)
    return (() if known is not None else (field,)), known


class RollForm(OpensForm, kind="roll"):
    """Rolls the last action of whoever taps it."""

    def form(self, request: Request) -> CommandForm:
        (first, *_), opening = openings.taker(_view(request), "roll")
        action = opening.action or ""
        fields, _ = _bonus(first, action)
        return CommandForm(
            f"{first.name} rolls {action}", fields, lambda given: Roll(bonus=given.whole("bonus"))
        )


def _rolled(request: Request, action: str, target: str | None) -> CommandForm:
    movers = _view(request).current(request.cast)
    fields, known = _bonus(movers[0], action)
    return CommandForm(
        f"{request.who} rolls {action}",
        fields,
        lambda given: ReclaimersAct(
            what=action,
            target=target,
            character=ids(movers),
            bonus=given.whole("bonus") if known is None else known,
        ),
    )


class RollAttackForm(MoverForm):
    """Rolls an attack, while the Attack button beside it holds."""

    target: int
    stamp: str

    def form(self, request: Request) -> CommandForm:
        attack = Attack(target=self.target, stamp=self.stamp).of(request.cast)
        attack.command(request.view)
        target = request.view.thing(self.target)
        return _rolled(request, weapons.ATTACK, target.name if target else None)


class RollObstacleForm(MoverForm):
    """Rolls to get past the obstacle at which a move waits."""

    stamp: str

    def form(self, request: Request) -> CommandForm:
        movers = _view(request).current(request.cast)
        return _rolled(request, still_waiting(movers, self.stamp).obstacle, None)


class ShoveForm(OpensForm, kind="shoveto"):
    """Says where a Shove sends its target."""

    def form(self, request: Request) -> CommandForm:
        view = _view(request)
        shoved = view.state.still_here(openings.taker(view, "shove")[1].targets)[0]
        band = bands.name_of(view.rules, view.rules.attack.shove)
        hint = f"A spot that is {band}; empty is just away"
        return CommandForm(
            f"Shove {shoved.name}",
            (FormField("to", "To", hint),),
            lambda given: Shove(to=given.text("to")),
        )


class CautiousForm(MoverForm):
    """/move, as a Cautious Step."""

    def form(self, request: Request) -> CommandForm:
        return CommandForm(
            CAUTIOUS_STEP,
            (
                FormField(
                    "to",
                    "To",
                    game_of(request.view).phrasing.route_example,
                    required=True,
                    value="flee",
                ),
            ),
            lambda given: BandsMove(
                to=given.text("to") or "", character=ids(request.cast), action=CAUTIOUS_STEP
            ),
        )


class BlastForm(MoverForm):
    """/act, with an area."""

    def form(self, request: Request) -> CommandForm:
        close = _view(request).rules.bands.close.name
        return CommandForm(
            f"An area attack by {request.who}",
            (
                FormField("what", "What", "The weapon", required=True, value="Grenade"),
                FormField("target", "Target", "Who or what it lands on", required=True),
                FormField("area", "Area", "The band that it catches", required=True, value=close),
                *(own := game_of(request.view).controls.action_fields[:2]),
            ),
            lambda given: ReclaimersAct(
                what=given.text("what") or "",
                target=given.text("target"),
                character=ids(request.cast),
                area=given.text("area"),
                range=given.text(own[0].key),
                bonus=given.whole(own[1].key),
            ),
        )


def _area_form(title: str, size: str, at: str, *, hidden: bool) -> CommandForm:
    def command(given: Answers) -> AddArea:
        return AddArea(
            name=given.text("name") or "",
            size=given.text("size") or "",
            at=given.text("at"),
            amount=given.text("amount"),
            affects=_SIDES.find(given.text("affects") or "everyone", "a side"),
            hidden=hidden,
        )

    fields = (
        FormField("name", "Name", "Such as Fire or Smoke. It then works as a place", True),
        FormField("size", "Size", "A band, such as Close", required=True, value=size),
        FormField("at", "At", "A name, or short from Gate", required=True, value=at),
        FormField("amount", "Amount", "A modifier to actions inside, such as -2"),
        FormField("affects", "Affects", "everyone, party or foes"),
    )
    return CommandForm(title, fields, command)


class GraphAreaForm(MoverForm):
    """/area add. One that somebody hidden makes is hidden too."""

    hidden: bool = False
    on_panel: bool = False

    def form(self, request: Request) -> CommandForm:
        maker = next(iter(request.cast), None)
        hidden = self.hidden or bool(maker and maker.hidden)
        title = "A hidden area" if hidden else "An area"
        return _area_form(title, "", maker.name if maker else "", hidden=hidden)


class LingerForm(OpensForm):
    """Leaves an area where an area attack has landed."""

    host_only = True
    actor: int
    centre: int
    size: Band

    def form(self, request: Request) -> CommandForm:
        view = _view(request)
        centre, size = view.thing(self.centre), bands.name_of(view.rules, self.size)
        return _area_form("A lingering area", size, centre.name if centre else "", hidden=False)
