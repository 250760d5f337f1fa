"""Allies of Majesty: the priced buttons under a move and a summary, and what each one does."""

from bot.encounter import choosing
from bot.encounter.commands import AddEffect, Command, EndTurn, Move, Tap
from bot.encounter.hints import WHOLE_PACK, Shortcut, end_label, stamp, turn_stamp
from bot.encounter.majesty import moving, order, pricing
from bot.encounter.majesty.effects import is_out, of_kind
from bot.encounter.majesty.telling import in_melee, show_range
from bot.encounter.majesty.turn_commands import may_act
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table
from bot.encounter.turns import standing
from bot.language.amounts import show_inches
from bot.language.refusal import Refusal
from bot.rules import inches
from bot.rules.ruleset import Majesty

_FOES_OFFERED = 3


def _nearest_foes(table: Table[Majesty], cast: list[Character]) -> list[Character]:
    mover = cast[0]
    foes = [
        other
        for other in table.state.characters.values()
        if other.side != mover.side and not other.hidden and not is_out(table.rules, other)
    ]
    return sorted(foes, key=lambda foe: inches.distance(mover.at, foe.at))[:_FOES_OFFERED]


def _stance(rules: Majesty) -> str | None:
    return next((name for name, rule in rules.effects.items() if rule.kind == "stance"), None)


def _tap(
    table: Table[Majesty], verb: str, cast: list[Character], target: Character | None = None
) -> Tap:
    return Tap(
        verb=verb + WHOLE_PACK * (len(cast) > 1),
        character=cast[0].id,
        target=target.id if target else 0,
        stamp=stamp(table.state, cast, target),
    )


def _attack(table: Table[Majesty], cast: list[Character], foe: Character) -> Shortcut | None:
    """Close in and Strike if the AP cover it; else get as near as they go."""
    strike, who = table.rules.usual_strike, choosing.ids(cast)
    for verb in ("strike", "close") if strike else ("close",):
        try:
            outings = moving.plans(table, cast, _move(table.rules, verb, who, foe))
        except Refusal:
            continue
        taking_part = [
            o for o in outings if (o.deed if verb == "strike" else o.plan.length)
        ] or outings
        price = f"{show_range(outing.plan.price.cost for outing in taking_part)} AP"
        first = outings[0]
        if verb == "strike":
            strikers = sum(bool(o.deed) and moving.affords(o.walker, o.plan) for o in outings)
            share = f" · {strikers} of {len(cast)}" * (len(cast) > 1)
            if strikers:
                return Shortcut(
                    f"{strike} {foe.name} · {price}{share}", _tap(table, verb, cast, foe), True
                )
        elif any(outing.plan.price.steps for outing in outings):
            gap = inches.melee(table.rules, pricing.contact(table.rules, cast[0], foe))
            left = show_inches(max(0, inches.distance(first.plan.path[-1], foe.at) - gap))
            note = f" · {left} short" * (len(cast) == 1 and first.plan.short)
            return Shortcut(f"Close on {foe.name} · {price}{note}", _tap(table, verb, cast, foe))
    return None


def _end(table: Table[Majesty], label: str = "End turn") -> Shortcut:
    return Shortcut(label, Tap(verb="end", stamp=turn_stamp(table.state)))


def at_start(table: Table[Majesty]) -> list[Shortcut]:
    """The likely moves of whoever is up."""
    if not table.state.up:
        return []
    cast = [c for c in table.state.up if not c.hidden and may_act(table, c)]
    if not cast:
        return [_end(table, end_label(cast))]
    offered, closing_on = [], set()
    for foe in _nearest_foes(table, cast):
        attack, band = _attack(table, cast, foe), foe.pack or foe.id
        # One way to close on a pack is enough.
        if attack and (attack.primary or band not in closing_on):
            offered.append(attack)
        closing_on.add(band)
    stance = _stance(table.rules)
    if stance and not any(c.budget.spent or of_kind(table.rules, c, "stance") for c in cast):
        offered.append(Shortcut(stance, _tap(table, "stance", cast)))
    return [*offered, _end(table, end_label(cast))]


def after_move(table: Table[Majesty], cast: list[Character]) -> list[Shortcut]:
    """What usually follows a move."""
    state, offered = table.state, []
    if not state.pressured:
        return []
    if len(cast) == 1 or cast == choosing.packmates(table, cast[0], may_act):
        for foe in _nearest_foes(table, cast):
            near = any(in_melee(table.rules, character, foe) for character in cast)
            if (near or not cast[0].deeds) and (attack := _attack(table, cast, foe)):
                offered += [attack] if attack.tap.verb == "strike" or not near else []
    if not any(state.is_up(character) for character in cast):
        return offered
    offered.append(_end(table))
    up = [character for character in state.up if character.hidden == cast[0].hidden]
    if len(up) == 1 and (ap := up[0].budget.ap):
        if carry := order.most_carry(table.rules, up[0], standing(table)):
            offered.append(Shortcut(f"Carry {carry} AP", _tap(table, "carry", up)))
        offered.append(Shortcut(f"Stand Ready · {ap} AP", _tap(table, "ready", up)))
    return offered


def _move(rules: Majesty, verb: str, who: tuple[int, ...], target: Thing) -> Move:
    action = rules.usual_strike if verb == "strike" else None
    return Move(to=target.name, character=who, action=action, partway=verb == "close")


def command_for(
    table: Table[Majesty], verb: str, cast: list[Character], target: Thing | None
) -> Command | None:
    """The command that a button stands for."""
    who = choosing.ids(cast)
    if verb in {"strike", "close"} and target:
        return _move(table.rules, verb, who, target)
    if verb == "stance" and (stance := _stance(table.rules)):
        return AddEffect(name=stance, character=who)
    if verb == "carry":
        return EndTurn(carry=order.most_carry(table.rules, cast[0], standing(table)))
    return EndTurn(ready=True) if verb == "ready" else None


def reach(table: Table[Majesty], character: Character) -> tuple[int, float] | None:
    """A character's AP and how far they go, or None when moving is free or impossible."""
    walker = pricing.gait(table, character)
    most = pricing.most_steps(walker, None)
    if walker.ap is None or not most or walker.held_by:
        return None
    return walker.ap, walker.pace.covers(most)
