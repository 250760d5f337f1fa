"""Allies of Majesty: a move in words, with its sum."""

from collections.abc import Iterable

from bot.encounter.majesty import pricing
from bot.encounter.majesty.effects import is_out
from bot.encounter.majesty.packs import Outing
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, by_secrecy, group, is_hidden, name
from bot.language.amounts import show_inches, show_number
from bot.language.inch_routes import At, Land, Leg, Line, Relative
from bot.language.text import bold, counted, listed
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.ruleset import MELEE, Majesty


def show_point(at: Point) -> str:
    """`(12, 5)`, or `(12, 5, 3)` off the table."""
    return f"({', '.join(show_number(figure) for figure in (at if at[2] else at[:2]))})"


def show_height(z: float) -> str:
    """`4" up`, `2" down`, or nothing at the table's level."""
    return f"{show_inches(abs(z))} {'up' if z > 0 else 'down'}" if inches.hundredths(abs(z)) else ""


def _nameable(mover: Character, target: Thing | None) -> Thing | None:
    """A visible character's line must not name a hidden one."""
    return None if is_hidden(target) and not mover.hidden else target


def show_range(figures: Iterable[int]) -> str:
    """`7`, or `3–7`."""
    least, *_, most = sorted(2 * [*figures])
    return f"{least}–{most}" if least < most else f"{least}"


def heading(outing: Outing) -> str:
    """` to Echthra`, ` north`; empty when there is nothing that may be said."""
    legs, plan = [leg for leg, _ in outing.route], outing.plan
    leg, lines = legs[-1], [leg for leg in legs if isinstance(leg, Line)]
    if len(legs) == 1:
        return _ending(outing, leg)
    if len(lines) == len(legs) <= 3 and not plan.short and not any(line.open for line in lines):
        return f" ({', then '.join(map(_spelled, lines))})"
    arrives = not isinstance(leg, Line) and not (
        isinstance(leg, Relative) and leg.how == "away from"
    )
    return " by waypoints" + _ending(outing, leg) * arrives


def _spelled(line: Line) -> str:
    several = line.words.startswith("(")
    length = show_number(inches.distance(inches.ORIGIN, line.by))
    return line.words.strip("()") if several else f"{length} {line.words}"


def _ending(outing: Outing, leg: Leg) -> str:
    plan = outing.plan
    to = "toward" if plan.short else "to"
    if isinstance(leg, Line):
        return f" {leg.words}"
    if isinstance(leg, Land):
        return f" {to} the ground"
    if isinstance(leg, At):
        return f" {to} {show_point((leg.x, leg.y, plan.path[0][2] if leg.z is None else leg.z))}"
    target = _nameable(outing.walker.mover, plan.target)
    if target is None:
        return ""
    if leg.how == "away from":
        return f" away from {name(target)}"
    if plan.short or leg.how == "toward":
        return f" toward {name(target)}"
    if leg.by is not None:
        words = {"up": "above", "down": "below"}.get(leg.by.words, f"{leg.by.words} of")
        return (
            f" to {show_inches(inches.distance(inches.ORIGIN, leg.by.by))} {words} {name(target)}"
        )
    within = f"to within {show_inches(leg.inches or 0)} of"
    return f" {within if leg.how == 'within' else leg.how} {name(target)}"


def _used(outing: Outing) -> str:
    target = _nameable(outing.walker.mover, outing.plan.target)
    aimed = f" on {name(target)}" if target and not outing.plan.price.steps else ""
    return f"{outing.deed.name}{aimed}" if outing.deed else ""


def deeds(outing: Outing) -> list[str]:
    """The move as the turn summary will recall it."""
    moved = outing.plan.price.steps and f"moved {show_inches(outing.plan.length)}{heading(outing)}"
    return [deed for deed in (moved, outing.deed and f"used {_used(outing)}") if deed]


def wanted(outing: Outing) -> str:
    """`12" to Echthra costs 12 AP`."""
    plan = outing.plan
    parts = [f"{show_inches(plan.length)}{heading(outing)}"] if plan.price.steps else []
    parts += [outing.deed.name] if outing.deed else []
    return f"{' with '.join(parts)} costs {plan.price.cost:,} AP"


def working(outing: Outing) -> list[str]:
    """The sum, whenever the price is not simply an AP an inch."""
    walker, price, deed = outing.walker, outing.plan.price, outing.deed
    parts = []
    if price.steps and walker.causes:
        total = show_inches(walker.pace.covers(price.steps))
        each = f"{pricing.step_sum(walker, price.steps)} =" if price.steps > 1 else "1 step goes"
        spare = inches.rounded(walker.pace.covers(price.steps)) > inches.rounded(outing.plan.length)
        parts.append(f"{listed(walker.causes, most=4)}: {each} {total}{' at most' * spare}")
    if price.leeway_used:
        parts.append(f"{show_inches(price.leeway_used)} of leeway")
    if free := price.steps - price.move_ap:
        parts.append(f"{counted(free, 'step')} included in the last action")
    if deed and (price.move_ap or price.refund or deed.surcharge):
        terms = f"{deed.name} {deed.ap - deed.surcharge}"
        terms += f" + {deed.surcharge} for Stance" * bool(deed.surcharge)
        terms += f" + {counted(price.move_ap, 'step')}" * bool(price.move_ap)
        terms += f" − {price.refund} included" * bool(price.refund)
        parts.append(f"{terms} = {show_number(price.cost)} AP")
    return ["; ".join(parts)] if parts else []


def reach_note(rules: Majesty, one: Thing, other: Thing) -> str:
    """`in Melee, Spear and Ranged range`."""
    apart = inches.distance(one.at, other.at)
    ranges = inches.ranges_reaching(rules, apart, pricing.contact(rules, one, other))
    return f"in {listed(ranges)} Range" if ranges else "out of every range"


def in_melee(rules: Majesty, one: Character, other: Character) -> bool:
    """Whether two characters are within Melee Range of each other."""
    reach = inches.melee(rules, pricing.contact(rules, one, other))
    return inches.hundredths(inches.distance(one.at, other.at)) <= inches.hundredths(reach)


def tell_move(table: Table[Majesty], outings: list[Outing]) -> None:
    """Say what was done, after it has been."""
    by_id = {outing.walker.mover.id: outing for outing in outings}
    for part in by_secrecy(table.current(outing.walker.mover for outing in outings)):
        if len(part) == 1:
            _tell_one(table, part[0], by_id[part[0].id])
        else:
            _tell_pack(table, part, [by_id[character.id] for character in part])


def _cost(outing: Outing) -> str:
    if outing.walker.ap is None:
        return " (free: no pressure)"
    cost = min(outing.plan.price.cost, outing.walker.ap)
    return f" for {cost} AP" if cost >= 0 else f" and gets {-cost} AP back"


def _tell_one(table: Table[Majesty], mover: Character, outing: Outing) -> None:
    plan, state = outing.plan, table.state
    done = [f"moves {show_inches(plan.length)}{heading(outing)}"] if plan.price.steps else []
    done += [f"uses {_used(outing)}"] if outing.deed else []
    readied = state.pressured and not state.is_up(mover)
    who = name(mover, stress=True) + ", standing ready," * readied
    table.tell(f"{who} {' and '.join(done) or 'stays'}{_cost(outing)}.", news=readied)
    notes = [bold(f"{mover.budget.ap} AP left")] if state.pressured else []
    if state.pressured and mover.budget.included:
        notes.append(f"{counted(mover.budget.included, 'step')} free next")
    if plan.price.steps and (height := show_height(mover.at[2])):
        notes.append(f"now {height}")
    notes += _surroundings(table, mover, outing)
    for text in [" · ".join(notes)] * bool(notes) + (working(outing) if state.pressured else []):
        table.tell(text, secret=mover.hidden)
    if plan.target and _nameable(mover, plan.target) is None:
        apart = show_inches(inches.distance(mover.at, plan.target.at))
        table.tell(f"The hidden {name(plan.target)} is {apart} from {name(mover)}.")


def _surroundings(table: Table[Majesty], mover: Character, outing: Outing) -> list[str]:
    rules, notes = table.rules, []
    target = _nameable(mover, outing.plan.target)
    if target and target.id != mover.id and (apart := inches.distance(mover.at, target.at)):
        away = f"{name(target)} is {show_inches(apart)} away"
        if not outing.route:
            notes.append(f"{away}, {reach_note(rules, mover, target)}")
        elif isinstance(target, Character) and in_melee(rules, mover, target):
            notes.append(f"{name(target)} is in {MELEE} Range")
        else:
            notes.append(away)
    if outing.plan.price.steps and (crowd := overlapping(table, mover)):
        notes.append(f"base overlaps {group(crowd, stress=False)}")
    return notes


def overlapping(table: Table[Majesty], mover: Character) -> list[Character]:
    """Whose bases this one overlaps, of those that its own line may name."""
    rules, widest = table.rules, max(table.rules.bases.values())
    return [
        other
        for other in table.state.characters.values()
        if (apart := inches.distance(mover.at, other.at)) < widest
        and other.id != mover.id
        and _nameable(mover, other)
        and not is_out(rules, other)
        and inches.hundredths(apart) < inches.hundredths(pricing.contact(rules, mover, other))
    ]


def _tell_pack(table: Table[Majesty], cast: list[Character], outings: list[Outing]) -> None:
    lead = min(outings, key=lambda outing: (not outing.plan.price.steps, outing.plan.short))
    acted = [outing for outing in outings if outing.deed]
    done = [f"move{heading(lead)}"] if lead.plan.price.steps else []
    if acted:
        some = f" ({len(acted)} of {len(outings)})" * (len(acted) < len(outings))
        done.append(f"use {_used(acted[0])}{some}")
    table.tell(f"{group(cast)} {' and '.join(done) or 'stay'}.")
    alike: dict[str, list[Character]] = {}
    for mover, outing in zip(cast, outings, strict=True):
        alike.setdefault(_member_account(table, mover, outing), []).append(mover)
    for account, members in alike.items():
        table.tell(f"{listed(map(name, members), most=4)}: {account}")


def _member_account(table: Table[Majesty], mover: Character, outing: Outing) -> str:
    plan, target = outing.plan, _nameable(mover, outing.plan.target)
    done = [show_inches(plan.length)] if plan.price.steps else []
    done += [outing.deed.name] if outing.deed else []
    text = f"{' and '.join(done)}{_cost(outing)}" if done else outing.walker.held_by or "stays"
    if table.state.pressured:
        text += f", {mover.budget.ap} AP left"
    if target and (plan.short or not outing.route):
        text += f", {show_inches(inches.distance(mover.at, target.at))} from {name(target)}"
    return text
