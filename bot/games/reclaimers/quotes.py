"""What each button and menu entry does, and its price. A tap holds while that price does."""

from string import ascii_lowercase

from bot.encounter.commands import Command
from bot.encounter.shortcuts import Shortcut, price_stamp, priced_tap
from bot.encounter.state import ids
from bot.games.reclaimers import modifiers, weapons
from bot.games.reclaimers.commands import SHOVE, ReclaimersAct, ReclaimersMove
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.language.amounts import show_signed
from bot.language.refusal import Refusal
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.prompts import past
from bot.parts.graph.distance import cost_of
from bot.parts.graph.moving.trips import RangeFinder
from bot.parts.graph.ranges import Unmeasured
from bot.rules import bands
from bot.rules.band_ruleset import Band

# The book lists no actions. These are ours, and any other can be typed.
# The verb "hide" is taken by the Host's panel.
UNAIMED = {"help": "Help", "lurk": "Hide"}
_AIMED = {"attack": weapons.ATTACK, "shove": SHOVE}
_NAMED_WEAPON = "use"  # and then a letter, which counts along the actor's skills
RETREATS = {"fleeclose": Band.CLOSE, "fleeshort": Band.SHORT, "fleefar": Band.FAR}
TAKE_COVER = "Take cover"
_UNMEASURED = "how far?"


def named_weapons(character: ReclaimersCharacter) -> list[tuple[str, str]]:
    """The verb and the name of each weapon that has been given a range, newest first."""
    lettered = zip(ascii_lowercase, character.skills, strict=False)
    return [(_NAMED_WEAPON + letter, s.name) for letter, s in lettered if s.range is not None][::-1]


def command_for(
    view: ReclaimersView,
    verb: str,
    cast: list[ReclaimersCharacter],
    target: ReclaimersThing | None,
) -> Command | None:
    """The command that a verb stands for."""
    aimed = _AIMED | dict(named_weapons(cast[0]))
    if target and verb in aimed:
        return ReclaimersAct(what=aimed[verb], target=target.name, character=ids(cast))
    if verb in UNAIMED:
        return ReclaimersAct(what=UNAIMED[verb], character=ids(cast))
    if verb == "defend":  # posted by release 1, as the turn's action
        return ReclaimersAct(what="Defend", character=ids(cast), reaction=False)
    if verb == "cover":
        return ReclaimersMove(to=TAKE_COVER, character=ids(cast))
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
        price = _action_price(finder, cast, command.what, target)
        # An action ends a turn, so a second tap must not play the next one.
        turn = state.turn_number if state.takes_turns else cast[0].tally.turns
    elif isinstance(command, ReclaimersMove):
        what, price, turn = command.to, _move_price(finder, cast[0], command.to), 0
    else:
        return None
    if price is None:
        return None
    priced = f"{what} {price}" if verb.startswith(_NAMED_WEAPON) else price
    tap = priced_tap(verb, cast, target, price_stamp(state.pressured, turn, ids(cast), priced))
    return Shortcut(f"{what} · {price}", tap, primary=verb == "attack")


def tap_stamp(
    view: ReclaimersView, verb: str, cast: list[ReclaimersCharacter], target: ReclaimersThing | None
) -> str | None:
    """The stamp of a verb's present price."""
    offered = quote(RangeFinder(view), verb, cast, target)
    return offered.tap.stamp if offered else None


def _action_price(
    finder: RangeFinder,
    cast: list[ReclaimersCharacter],
    action: str,
    target: ReclaimersThing | None,
) -> str | None:
    try:
        aimed = modifiers.best(finder, cast, action, [target] if target else [])
    except Unmeasured:
        return _UNMEASURED
    return None if aimed.barred else effects.show_modifier(aimed.total)


def _move_price(finder: RangeFinder, mover: ReclaimersCharacter, to: str) -> str | None:
    if to == TAKE_COVER:
        free = not (effects.cover_of(finder.rules, mover) or finder.in_melee_with(mover))
        named = effects.cover_effect(finder.rules)
        return (
            f"{show_signed(effects.rule_of(finder.rules, named).cover)} to shots at you"
            if named and free
            else None
        )
    if finder.farthest(mover)[0] is Band.NONE:
        return None
    try:
        trip = finder.walk(mover, finder.read(mover, to))
    except Unmeasured:
        return _UNMEASURED
    except Refusal:
        return None
    if not trip.metres:
        return None
    if finder.price(mover, trip)[1] is None:
        return "part of the way"
    return f"{finder.show_trip(trip)} · {cost_of(finder, mover, trip)}{past(trip)}"
