"""What each button and menu entry does, and its price. A tap holds while that price does."""

from bot.encounter.commands import Command
from bot.encounter.shortcuts import Shortcut, price_stamp, priced_tap
from bot.encounter.state import ids
from bot.games.reclaimers import effects
from bot.games.reclaimers.actions import aim
from bot.games.reclaimers.commands import ReclaimersAct, ReclaimersMove
from bot.games.reclaimers.distance import cost_of
from bot.games.reclaimers.prompts import past
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.games.reclaimers.trips import RangeFinder, Unmeasured
from bot.language.refusal import Refusal
from bot.rules import bands
from bot.rules.ruleset import Band

# The book lists no actions. These are ours, and any other can be typed.
# The verb "hide" is taken by the Host's panel.
ACTIONS = {"attack": "Attack", "defend": "Defend", "help": "Help", "lurk": "Hide"}
RETREATS = {"fleeclose": Band.CLOSE, "fleeshort": Band.SHORT, "fleefar": Band.FAR}
_UNMEASURED = "how far?"


def command_for(
    view: ReclaimersView,
    verb: str,
    cast: list[ReclaimersCharacter],
    target: ReclaimersThing | None,
) -> Command | None:
    """The command that a verb stands for."""
    if verb in ACTIONS and (target or verb != "attack"):
        aimed_at = target.name if target else None
        return ReclaimersAct(what=ACTIONS[verb], target=aimed_at, character=ids(cast))
    if target and verb in RETREATS:
        band = bands.name_of(view.rules, RETREATS[verb])
        return ReclaimersMove(to=f"{band} away from {target.name}", character=ids(cast))
    return ReclaimersMove(to=target.name, character=ids(cast)) if target and verb == "go" else None


def quote(
    finder: RangeFinder,
    verb: str,
    cast: list[ReclaimersCharacter],
    target: ReclaimersThing | None = None,
) -> Shortcut | None:
    """A verb at its present price, or None if it can't be played."""
    command, state = command_for(finder.view, verb, cast, target), finder.state
    if isinstance(command, ReclaimersAct):
        what = " ".join(filter(None, [command.what, command.target]))
        price: str | None = _action_price(finder, cast, target)
        # An action ends a turn, so a second tap must not play the next one.
        turn = state.turn_number if state.takes_turns else cast[0].tally.turns
    elif isinstance(command, ReclaimersMove):
        what, price, turn = command.to, _move_price(finder, cast[0], command.to), 0
    else:
        return None
    if price is None:
        return None
    tap = priced_tap(verb, cast, target, price_stamp(state.pressured, turn, ids(cast), price))
    return Shortcut(f"{what} · {price}", tap, primary=verb == "attack")


def tap_stamp(
    view: ReclaimersView, verb: str, cast: list[ReclaimersCharacter], target: ReclaimersThing | None
) -> str | None:
    """The stamp of a verb's present price."""
    offered = quote(RangeFinder(view), verb, cast, target)
    return offered.tap.stamp if offered else None


def _action_price(
    finder: RangeFinder, cast: list[ReclaimersCharacter], target: ReclaimersThing | None
) -> str:
    try:
        penalties = sorted({aim(finder, actor, target).penalty for actor in cast})
    except Unmeasured:
        return _UNMEASURED
    return " to ".join(map(effects.show_penalty, dict.fromkeys([penalties[0], penalties[-1]])))


def _move_price(finder: RangeFinder, mover: ReclaimersCharacter, to: str) -> str | None:
    if effects.farthest(finder.rules, mover)[0] is Band.NONE:
        return None
    try:
        trip = finder.walk(mover, finder.read(to))
    except Unmeasured:
        return _UNMEASURED
    except Refusal:
        return None
    if not trip.metres:
        return None
    if finder.price(mover, trip)[1] is None:
        return "part of the way"
    return f"{finder.show_trip(trip)} · {cost_of(finder, mover, trip)}{past(trip)}"
