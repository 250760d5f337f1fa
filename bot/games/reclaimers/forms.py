"""The forms that only this game has, and the buttons that rest on no price."""

from typing import cast, get_args

from bot.encounter.commands import AddArea, Command, Tap
from bot.encounter.form_fields import Answers, CommandForm, FormField, FormMaker, Request
from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import WHOLE_PACK, Shortcut, price_stamp, priced_tap
from bot.encounter.state import Affects, ids
from bot.games.reclaimers import openings, weapons
from bot.games.reclaimers.commands import (
    CAUTIOUS_STEP,
    Correct,
    Cross,
    ReclaimersAct,
    ReclaimersMove,
    Roll,
    Shove,
)
from bot.games.reclaimers.state import (
    OpeningKind,
    ReclaimersCharacter,
    ReclaimersEncounter,
    ReclaimersView,
)
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.parts.graph.linking import doubts
from bot.play.controls import taps
from bot.play.controls.taps import StaleTap
from bot.rules import bands
from bot.rules.band_ruleset import BANDS

_VERBS: dict[OpeningKind, str] = {
    "roll": "roll",
    "avoid": "avoid",
    "opportunity": "opportunity",
    "shove": "shoveto",
}
_WAITS_NO_LONGER = "That move waits no longer, so nothing changed."
_SIDES = Names[Affects]((side, side) for side in get_args(Affects))


def _view(request: Request) -> ReclaimersView:
    return cast("ReclaimersView", request.view)


def _bonus(character: ReclaimersCharacter, action: str) -> tuple[tuple[FormField, ...], int | None]:
    """The field that asks for a bonus, unless it is remembered; and the bonus if it is."""
    known = weapons.skill_of(character, action).bonus
    field = FormField("bonus", "Bonus", "Such as +3. I remember it", required=True, whole=True)
    return (() if known is not None else (field,)), known


def _roll(request: Request) -> CommandForm:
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


def _roll_attack(request: Request) -> CommandForm:
    """It holds while the Attack button beside it does."""
    view, target = _view(request), request.view.thing(request.number)
    if not target or request.stamp != game_of(view).controls.tap_stamp(
        view, "attack", request.cast, target
    ):
        raise Refusal(taps.STALE)
    return _rolled(request, weapons.ATTACK, target.name)


def _roll_obstacle(request: Request) -> CommandForm:
    movers = _view(request).current(request.cast)
    waiting = next(filter(None, (character.waiting for character in movers)), None)
    if waiting is None or request.stamp != _wait_stamp(movers):
        raise Refusal(_WAITS_NO_LONGER)
    return _rolled(request, waiting.obstacle, None)


def _shove(request: Request) -> CommandForm:
    view = _view(request)
    shoved = view.state.still_here(openings.taker(view, "shove")[1].targets)[0]
    hint = (
        f"A spot that is {bands.name_of(view.rules, view.rules.attack.shove)}; empty is just away"
    )
    return CommandForm(
        f"Shove {shoved.name}",
        (FormField("to", "To", hint),),
        lambda given: Shove(to=given.text("to")),
    )


def _cautious(request: Request) -> CommandForm:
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
        lambda given: ReclaimersMove(
            to=given.text("to") or "", character=ids(request.cast), action=CAUTIOUS_STEP
        ),
    )


def _blast(request: Request) -> CommandForm:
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


def _area_form(title: str, size: str, at: str, *, hidden: bool, host_only: bool) -> CommandForm:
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
    return CommandForm(title, fields, command, host_only)


def _area(request: Request) -> CommandForm:
    """With the number 1, or by somebody hidden, it is hidden."""
    maker = next(iter(request.cast), None)
    hidden = request.number == 1 or bool(maker and maker.hidden)
    title = "A hidden area" if hidden else "An area"
    return _area_form(title, "", maker.name if maker else "", hidden=hidden, host_only=not maker)


def _linger(request: Request) -> CommandForm:
    """Its number holds the centre's id and the size."""
    view, (key, size) = _view(request), divmod(request.number, len(BANDS))
    centre, band = view.thing(key), bands.name_of(view.rules, BANDS[size])
    at = centre.name if centre else ""
    return _area_form("A lingering area", band, at, hidden=False, host_only=True)


FORMS = {
    "roll": FormMaker(_roll, "nobody"),
    "rollat": FormMaker(_roll_attack, "mover"),
    "rollpast": FormMaker(_roll_obstacle, "mover"),
    "shoveto": FormMaker(_shove, "nobody"),
    "cautious": FormMaker(_cautious, "mover"),
    "blast": FormMaker(_blast, "mover"),
    "area": FormMaker(_area, "mover"),
    "linger": FormMaker(_linger, "nobody"),
}


def host_entries(_view: ReclaimersView) -> list[Shortcut]:
    """Areas, open and hidden."""
    return [
        Shortcut("Add an area", Tap(verb="area"), note="Fire, smoke or slow ground"),
        Shortcut(
            "Add a hidden area", Tap(verb="area", target=1), note="You are told who enters it"
        ),
    ]


def out_of_turn(view: ReclaimersView, before: ReclaimersEncounter | None) -> list[Shortcut]:
    """One button for each kind of opening. It acts for whoever taps it."""
    return [
        Shortcut(openings.LABELS[kind], Tap(verb=_VERBS[kind]))
        for kind in openings.recent(view, before)
    ]


def _wait_stamp(cast: list[ReclaimersCharacter]) -> str:
    waiting = next(filter(None, (character.waiting for character in cast)), None)
    return price_stamp(waiting.obstacle, waiting.stamp, waiting.cleared) if waiting else ""


def at_obstacle(cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """How a waiting move goes on. A Cautious Step leaves no action to roll."""
    verbs = {"Cleared": "cleared", "Failed": "failed"}
    if not any(character.waiting and character.waiting.cautious for character in cast):
        verbs["Roll"] = "rollpast"
    stamp = _wait_stamp(cast)
    return [
        Shortcut(label, priced_tap(verb, cast, None, stamp), True)
        for label, verb in verbs.items()
        if stamp
    ]


def unpriced_command(view: ReclaimersView, tap: Tap) -> Command | None:
    """The command behind one of these buttons."""
    match verb := tap.verb.removesuffix(WHOLE_PACK):
        case "settle":
            return doubts.command_behind(tap)
        case "correct":
            return Correct(link=tap.character, band=BANDS[tap.target % len(BANDS)])
        case "cleared" | "failed":
            movers = view.current(taps.subjects(view, tap)[0])
            if tap.stamp != _wait_stamp(movers):
                raise StaleTap(_WAITS_NO_LONGER)
            return Cross(character=ids(movers), cleared=verb == "cleared")
        case "avoid" | "opportunity":
            kind: OpeningKind = "avoid" if verb == "avoid" else "opportunity"
            reacting = ids(openings.taker(view, kind)[0])
            return ReclaimersAct(what=openings.LABELS[kind], character=reacting, reaction=True)
    return None
