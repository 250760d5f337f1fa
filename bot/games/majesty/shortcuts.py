"""The priced buttons under a move and a summary, and what each one does."""

from operator import attrgetter

from bot.encounter import selection
from bot.encounter.commands import Command, Tap
from bot.encounter.shortcuts import Shortcut, end_label, end_tap, price_stamp, priced_tap
from bot.encounter.state import ids
from bot.games.majesty import order, paths, plans
from bot.games.majesty.commands import MajestyAddEffect, MajestyEndTurn, MajestyMove
from bot.games.majesty.effects import is_out, of_kind
from bot.games.majesty.paths import in_melee
from bot.games.majesty.prices import affords
from bot.games.majesty.state import MajestyActiveEffect, MajestyCharacter, MajestyThing, MajestyView
from bot.games.majesty.turn_commands import may_act
from bot.language.amounts import show_inches, show_range
from bot.language.refusal import Refusal
from bot.rules import inches
from bot.rules.ruleset import Majesty

_FOES_OFFERED = 3
_MOVER = attrgetter(
    *("id", "at", "tally.moved", "tally.spent", "tally.turns", "tally.actions"),
    *("budget.ap", "budget.spent", "budget.steps", "budget.included", "budget.paid"),
    *("budget.last_cost", "budget.leeway_used", "budget.ready", "budget.put_off"),
)


def _nearest_foes(view: MajestyView, cast: list[MajestyCharacter]) -> list[MajestyCharacter]:
    mover = cast[0]
    foes = [
        other
        for other in view.state.characters.values()
        if other.side != mover.side and not other.hidden and not is_out(view.rules, other)
    ]
    return sorted(foes, key=lambda foe: inches.distance(mover.at, foe.at))[:_FOES_OFFERED]


def _stance(rules: Majesty) -> str | None:
    return next((name for name, rule in rules.effects.items() if rule.kind == "stance"), None)


def stamp(view: MajestyView, cast: list[MajestyCharacter], target: MajestyThing | None) -> str:
    """A fingerprint of all that a button's price rests on."""
    state = view.state
    movers = [(_MOVER(c), [_effect_facts(effect) for effect in c.effects]) for c in cast]
    return price_stamp(
        state.turn_number, state.pressured, state.settings.leeway, movers, target and target.at
    )


def _effect_facts(effect: MajestyActiveEffect) -> object:
    until = effect.until and (effect.until.cycle, effect.until.segment, effect.until.character)
    return effect.name, effect.amount, effect.plus, effect.times, effect.turns, effect.starts, until


def _tap(
    view: MajestyView,
    verb: str,
    cast: list[MajestyCharacter],
    target: MajestyCharacter | None = None,
) -> Tap:
    return priced_tap(verb, cast, target, stamp(view, cast, target))


def _attack(
    view: MajestyView, cast: list[MajestyCharacter], foe: MajestyCharacter
) -> Shortcut | None:
    """Close in and Strike if the AP cover it; else get as near as they go."""
    strike, who = view.rules.usual_strike, ids(cast)
    for verb in ("strike", "close") if strike else ("close",):
        try:
            moves = plans.preview(view, cast, _move(view.rules, verb, who, foe))
        except Refusal:
            continue
        taking_part = [
            o for o in moves if (o.action if verb == "strike" else o.plan.length)
        ] or moves
        price = f"{show_range(planned.plan.price.cost for planned in taking_part)} AP"
        first = moves[0]
        if verb == "strike":
            strikers = sum(bool(o.action) and affords(o.profile, o.plan) for o in moves)
            share = f" · {strikers} of {len(cast)}" if len(cast) > 1 else ""
            if strikers:
                return Shortcut(
                    f"{strike} {foe.name} · {price}{share}", _tap(view, verb, cast, foe), True
                )
        elif any(planned.plan.price.steps for planned in moves):
            gap = inches.melee(view.rules, paths.contact(view.rules, cast[0], foe))
            left = show_inches(max(0, inches.distance(first.plan.path[-1], foe.at) - gap))
            note = f" · {left} short" if len(cast) == 1 and first.plan.short else ""
            return Shortcut(f"Close on {foe.name} · {price}{note}", _tap(view, verb, cast, foe))
    return None


def _end(view: MajestyView, label: str = "End turn") -> Shortcut:
    return Shortcut(label, end_tap(view))


def at_start(view: MajestyView) -> list[Shortcut]:
    """The likely moves of whoever is up."""
    if not view.state.up:
        return []
    cast = [c for c in view.state.up if not c.hidden and may_act(view, c)]
    if not cast:
        return [_end(view, end_label(cast))]
    offered, closing_on = [], set()
    for foe in _nearest_foes(view, cast):
        attack, pack = _attack(view, cast, foe), foe.pack or foe.id
        # One way to close on a pack is enough.
        if attack and (attack.primary or pack not in closing_on):
            offered.append(attack)
        closing_on.add(pack)
    stance = _stance(view.rules)
    if stance and not any(c.budget.spent or of_kind(view.rules, c, "stance") for c in cast):
        offered.append(Shortcut(stance, _tap(view, "stance", cast)))
    return [*offered, _end(view, end_label(cast))]


def after_move(view: MajestyView, cast: list[MajestyCharacter]) -> list[Shortcut]:
    """What usually follows a move."""
    state, offered = view.state, []
    if not state.pressured:
        return []
    if len(cast) == 1 or cast == selection.packmates(view, cast[0]):
        for foe in _nearest_foes(view, cast):
            near = any(in_melee(view.rules, character, foe) for character in cast)
            if (near or not order.has_begun(cast[0])) and (attack := _attack(view, cast, foe)):
                offered += [attack] if attack.tap.verb == "strike" or not near else []
    if not any(state.is_up(character) for character in cast):
        return offered
    offered.append(_end(view))
    up = [character for character in state.up if character.hidden == cast[0].hidden]
    if len(up) == 1 and (ap := up[0].budget.ap):
        if carry := order.most_carry(view.rules, up[0], view.state.current_turn):
            offered.append(Shortcut(f"Carry {carry} AP", _tap(view, "carry", up)))
        offered.append(Shortcut(f"Stand Ready · {ap} AP", _tap(view, "ready", up)))
    return offered


def _move(rules: Majesty, verb: str, who: tuple[int, ...], target: MajestyThing) -> MajestyMove:
    action = rules.usual_strike if verb == "strike" else None
    return MajestyMove(to=target.name, character=who, action=action, partway=verb == "close")


def command_for(
    view: MajestyView, verb: str, cast: list[MajestyCharacter], target: MajestyThing | None
) -> Command | None:
    """The command that a button stands for."""
    who = ids(cast)
    if verb in {"strike", "close"} and target:
        return _move(view.rules, verb, who, target)
    if verb == "stance" and (stance := _stance(view.rules)):
        return MajestyAddEffect(name=stance, character=who)
    if verb == "carry":
        return MajestyEndTurn(carry=order.most_carry(view.rules, cast[0], view.state.current_turn))
    return MajestyEndTurn(ready=True) if verb == "ready" else None
