"""The priced buttons under a move and a card."""

from operator import attrgetter

from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Shortcut, end_label, price_stamp
from bot.games.majesty import strikes, taps
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.parts.budgets.points.state import PointsEffect
from bot.parts.field.menus import nearest_foes
from bot.parts.orders.war_scroll import advance
from bot.play.controls.moves import offers
from bot.play.controls.taps import end
from bot.play.names import selection
from bot.rules import inches

_MOVER = attrgetter(
    *("id", "at", "tally.moved", "tally.spent", "tally.turns", "tally.actions"),
    *("budget.ap", "budget.spent", "budget.steps", "budget.included", "budget.paid"),
    *("budget.last_cost", "budget.leeway_used", "budget.ready", "budget.put_off"),
)


def stamp(view: MajestyView, cast: list[MajestyCharacter], target: MajestyThing | None) -> str:
    """A fingerprint of all that a question's buttons rest on."""
    state = view.state
    movers = [(_MOVER(c), [_effect_facts(effect) for effect in c.effects]) for c in cast]
    return price_stamp(
        state.turn_number, state.pressured, state.settings.leeway, movers, target and target.at
    )


def _effect_facts(effect: PointsEffect) -> object:
    until = effect.until and (effect.until.cycle, effect.until.segment, effect.until.character)
    return effect.name, effect.amount, effect.plus, effect.times, effect.turns, effect.starts, until


def _attack(
    view: MajestyView, cast: list[MajestyCharacter], foe: MajestyCharacter
) -> Shortcut | None:
    """Close in and Strike if the AP cover it; else get as near as they go."""
    return taps.strike(view, cast, foe) or taps.CloseOn().offer(view, cast, foe)


def _reaches(view: MajestyView, striker: MajestyCharacter, foe: MajestyCharacter) -> bool:
    reach = strikes.reach(view.rules, striker, foe)
    return inches.within(inches.distance(striker.at, foe.at), reach)


def at_start(view: MajestyView) -> list[Shortcut]:
    """The likely moves of whoever is up."""
    if not view.state.up:
        return []
    cast = [c for c in view.state.up if not c.hidden and game_of(view).order.may_act(view, c)]
    if not cast:
        return [end(view, cast, end_label(cast))]
    offered, closing_on = [], set()
    for foe in nearest_foes(view, cast):
        attack, pack = _attack(view, cast, foe), foe.pack or foe.id
        # One way to close on a pack is enough.
        if attack and (attack.primary or pack not in closing_on):
            offered.append(attack)
        closing_on.add(pack)
    return [*offered, *offers(view, cast, taps.Stance()), end(view, cast, end_label(cast))]


def after_move(view: MajestyView, cast: list[MajestyCharacter]) -> list[Shortcut]:
    """What usually follows a move."""
    state, offered = view.state, []
    if not state.pressured:
        return []
    if len(cast) == 1 or cast == selection.packmates(view, cast[0]):
        for foe in nearest_foes(view, cast):
            near = any(_reaches(view, character, foe) for character in cast)
            if (near or not advance.has_begun(cast[0])) and (attack := _attack(view, cast, foe)):
                offered += [attack] if attack.primary or not near else []
    if not any(state.is_up(character) for character in cast):
        return offered
    offered.append(end(view))
    up = [character for character in state.up if character.hidden == cast[0].hidden]
    if len(up) == 1:
        offered += taps.endings(view, up)
    return offered
