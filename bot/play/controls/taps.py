"""From a pressed button to the command behind it."""

from bot.encounter.commands import Away, Choose, Command, EndTurn, Move, RemoveArea, Tap
from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import WHOLE_PACK, fingerprint
from bot.encounter.state import Character, Thing, ids
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.play.cast import stat_words
from bot.play.controls import host_taps, pad
from bot.play.names import selection

TURN_IS_OVER = "That turn is over, so nothing changed."
STALE = "That price is stale: things have changed since it was offered, so nothing moved."


class StaleTap(Refusal):
    """A control whose price no longer holds. The reply brings fresh ones."""


def subjects(view: EncounterView, tap: Tap) -> tuple[list[Character], Thing | None]:
    """Whom a priced button moves, and its target, as far as they are still here."""
    one = view.visible.characters.get(tap.character)
    cast = [one] if one else []
    if one and tap.verb.endswith(WHOLE_PACK):
        cast = selection.packmates(view, one)
    return cast, view.thing(tap.target)


def stamp_now(view: EncounterView, tap: Tap) -> str | None:
    """The stamp that a button would have if it were offered now; None if it couldn't be."""
    cast, target = subjects(view, tap)
    if not cast or not all(game_of(view).order.may_act(view, character) for character in cast):
        return None
    return game_of(view).controls.tap_stamp(view, tap.verb.removesuffix(WHOLE_PACK), cast, target)


def command_behind(view: EncounterView, tap: Tap) -> Command:
    """The command behind a button, provided that its price still holds."""
    state, game = view.state, game_of(view)
    if tap.verb == "back":
        return Away(duration="back")
    if tap.verb.removesuffix(WHOLE_PACK) == "walk":
        return _walk(view, tap)
    if tap.verb.removesuffix(WHOLE_PACK) == "choose":
        return _choice(view, tap)
    if tap.verb == "dispel":
        return RemoveArea(name=host_taps.area_of(view, tap).name)
    if tap.verb.removesuffix(WHOLE_PACK) == "end":
        if tap.stamp != game.controls.turn_stamp(state, view.visible.characters.get(tap.character)):
            raise StaleTap(TURN_IS_OVER)
        named = subjects(view, tap)[0]
        return EndTurn(character=ids([c for c in named if c.deeds] or named) or None, sure=True)
    if unpriced := game.controls.unpriced_command(view, tap):
        return unpriced
    cast, target = subjects(view, tap)
    verb = tap.verb.removesuffix(WHOLE_PACK)
    holds = tap.stamp == stamp_now(view, tap)
    if holds and (command := game.controls.command_for(view, verb, cast, target)):
        return command
    if tap.target and target is None:
        raise StaleTap("That is no longer here, so nothing changed.")
    raise _stale(view, cast)


def _stale(view: EncounterView, cast: list[Character]) -> StaleTap:
    over = view.state.pressured and not any(
        game_of(view).order.may_act(view, each) for each in cast
    )
    return StaleTap(TURN_IS_OVER if over else STALE)


def _choice(view: EncounterView, tap: Tap) -> Choose:
    who = ids(host_taps.subjects(view, tap))
    for stat, words in stat_words.offered(view).items():
        for word in words:
            if tap.stamp == fingerprint(stat, word):
                return Choose(stat=stat, word=word, character=who)
    raise StaleTap(STALE)


def _walk(view: EncounterView, tap: Tap) -> Move:
    """The pad's Confirm, which carries the taps as its stamp and the price as its target."""
    cast, route = subjects(view, tap)[0], pad.route(pad.settled(tap.stamp))
    if not route:
        raise Refusal("That goes nowhere yet. Tap a direction, then Confirm.")
    able = cast and game_of(view).order.may_act(view, cast[0])
    if not able or game_of(view).controls.preview(view, cast, route).cost != tap.target:
        raise _stale(view, cast)
    return Move(to=route, character=ids(cast))
