"""A move in words, with its sum."""

from bot.encounter.secrecy import by_secrecy, is_hidden
from bot.encounter.wording import group, name
from bot.games.majesty import paths, prices
from bot.games.majesty.effects import is_out
from bot.games.majesty.paths import in_melee
from bot.games.majesty.prices import PlannedMove
from bot.games.majesty.routes import At, InchLeg, Land, Relative, Straight
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyThing, MajestyView
from bot.language.amounts import show_inches, show_number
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


def _nameable(mover: MajestyCharacter, target: MajestyThing | None) -> MajestyThing | None:
    """A visible character's line must not name a hidden one."""
    return None if is_hidden(target) and not mover.hidden else target


def heading(planned: PlannedMove) -> str:
    """` to Echthra`, ` north`; empty when there is nothing that may be said."""
    legs, plan = [leg for leg, _ in planned.route], planned.plan
    leg, lines = legs[-1], [leg for leg in legs if isinstance(leg, Straight)]
    if len(legs) == 1:
        return _ending(planned, leg)
    if len(lines) == len(legs) <= 3 and not plan.short and not any(line.open for line in lines):
        return f" ({', then '.join(map(_spelled, lines))})"
    arrives = not isinstance(leg, Straight) and not (
        isinstance(leg, Relative) and leg.how == "away from"
    )
    return f" by waypoints{_ending(planned, leg) if arrives else ''}"


def _spelled(line: Straight) -> str:
    several = line.words.startswith("(")
    length = show_number(inches.distance(inches.ORIGIN, line.by))
    return line.words.strip("()") if several else f"{length} {line.words}"


def _ending(planned: PlannedMove, leg: InchLeg) -> str:
    plan = planned.plan
    to = "toward" if plan.short else "to"
    if isinstance(leg, Straight):
        return f" {leg.words}"
    if isinstance(leg, Land):
        return f" {to} the ground"
    if isinstance(leg, At):
        return f" {to} {show_point((leg.x, leg.y, plan.path[0][2] if leg.z is None else leg.z))}"
    target = _nameable(planned.profile.mover, plan.target)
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


def _used(planned: PlannedMove) -> str:
    target = _nameable(planned.profile.mover, planned.plan.target)
    aimed = f" on {name(target)}" if target and not planned.plan.price.steps else ""
    return f"{planned.action.name}{aimed}" if planned.action else ""


def deeds(planned: PlannedMove) -> list[str]:
    """The move as the turn summary will recall it."""
    moved = (
        planned.plan.price.steps and f"moved {show_inches(planned.plan.length)}{heading(planned)}"
    )
    return [deed for deed in (moved, planned.action and f"used {_used(planned)}") if deed]


def wanted(planned: PlannedMove) -> str:
    """`12" to Echthra costs 12 AP`."""
    plan = planned.plan
    parts = [f"{show_inches(plan.length)}{heading(planned)}"] if plan.price.steps else []
    parts += [planned.action.name] if planned.action else []
    return f"{' with '.join(parts)} costs {plan.price.cost:,} AP"


def working(planned: PlannedMove) -> list[str]:
    """The sum, whenever the price is not simply an AP an inch."""
    profile, price, action = planned.profile, planned.plan.price, planned.action
    parts = []
    if price.steps and profile.causes:
        total = show_inches(profile.pace.covers(price.steps))
        each = f"{prices.step_sum(profile, price.steps)} =" if price.steps > 1 else "1 step goes"
        spare = inches.rounded(profile.pace.covers(price.steps)) > inches.rounded(
            planned.plan.length
        )
        parts.append(
            f"{listed(profile.causes, most=4)}: {each} {total}{' at most' if spare else ''}"
        )
    if price.leeway_used:
        parts.append(f"{show_inches(price.leeway_used)} of leeway")
    if free := price.steps - price.move_ap:
        parts.append(f"{counted(free, 'step')} included in the last action")
    if action and (price.move_ap or price.refund or action.surcharge):
        terms = f"{action.name} {action.ap - action.surcharge}"
        if action.surcharge:
            terms += f" + {action.surcharge} for Stance"
        if price.move_ap:
            terms += f" + {counted(price.move_ap, 'step')}"
        if price.refund:
            terms += f" − {price.refund} included"
        parts.append(f"{terms} = {show_number(price.cost)} AP")
    return ["; ".join(parts)] if parts else []


def reach_note(rules: Majesty, one: MajestyThing, other: MajestyThing) -> str:
    """`in Melee, Spear and Ranged range`."""
    apart = inches.distance(one.at, other.at)
    ranges = inches.ranges_reaching(rules, apart, paths.contact(rules, one, other))
    return f"in {listed(ranges)} Range" if ranges else "out of every range"


def tell_move(draft: MajestyDraft, moves: list[PlannedMove]) -> None:
    """Say what was done, after it has been."""
    by_id = {planned.profile.mover.id: planned for planned in moves}
    for part in by_secrecy(draft.current(planned.profile.mover for planned in moves)):
        if len(part) == 1:
            _tell_one(draft, part[0], by_id[part[0].id])
        else:
            _tell_pack(draft, part, [by_id[character.id] for character in part])


def _cost(planned: PlannedMove) -> str:
    if planned.profile.ap is None:
        return " (free: no pressure)"
    cost = min(planned.plan.price.cost, planned.profile.ap)
    return f" for {cost} AP" if cost >= 0 else f" and gets {-cost} AP back"


def _tell_one(draft: MajestyDraft, mover: MajestyCharacter, planned: PlannedMove) -> None:
    plan, state = planned.plan, draft.state
    done = [f"moves {show_inches(plan.length)}{heading(planned)}"] if plan.price.steps else []
    done += [f"uses {_used(planned)}"] if planned.action else []
    readied = state.pressured and not state.is_up(mover)
    who = name(mover, stress=True) + (", standing ready," if readied else "")
    draft.tell(f"{who} {' and '.join(done) or 'stays'}{_cost(planned)}.", news=readied)
    notes = [bold(f"{mover.budget.ap} AP left")] if state.pressured else []
    if state.pressured and mover.budget.included:
        notes.append(f"{counted(mover.budget.included, 'step')} free next")
    if plan.price.steps and (height := show_height(mover.at[2])):
        notes.append(f"now {height}")
    notes += _surroundings(draft, mover, planned)
    for text in filter(None, [" · ".join(notes), *(working(planned) if state.pressured else [])]):
        draft.tell(text, secret=mover.hidden)
    if plan.target and _nameable(mover, plan.target) is None:
        apart = show_inches(inches.distance(mover.at, plan.target.at))
        draft.tell(f"The hidden {name(plan.target)} is {apart} from {name(mover)}.")


def _surroundings(view: MajestyView, mover: MajestyCharacter, planned: PlannedMove) -> list[str]:
    rules, notes = view.rules, []
    target = _nameable(mover, planned.plan.target)
    if target and target.id != mover.id and (apart := inches.distance(mover.at, target.at)):
        away = f"{name(target)} is {show_inches(apart)} away"
        if not planned.route:
            notes.append(f"{away}, {reach_note(rules, mover, target)}")
        elif isinstance(target, MajestyCharacter) and in_melee(rules, mover, target):
            notes.append(f"{name(target)} is in {MELEE} Range")
        else:
            notes.append(away)
    if planned.plan.price.steps and (crowd := overlapping(view, mover)):
        notes.append(f"base overlaps {group(crowd, stress=False)}")
    return notes


def overlapping(view: MajestyView, mover: MajestyCharacter) -> list[MajestyCharacter]:
    """Whose bases this one overlaps, of those that its own line may name."""
    rules, widest = view.rules, max(view.rules.bases.values())
    return [
        other
        for other in view.state.characters.values()
        if (apart := inches.distance(mover.at, other.at)) < widest
        and other.id != mover.id
        and _nameable(mover, other)
        and not is_out(rules, other)
        and inches.hundredths(apart) < inches.hundredths(paths.contact(rules, mover, other))
    ]


def _tell_pack(draft: MajestyDraft, cast: list[MajestyCharacter], moves: list[PlannedMove]) -> None:
    lead = min(moves, key=lambda planned: (not planned.plan.price.steps, planned.plan.short))
    acted = [planned for planned in moves if planned.action]
    done = [f"move{heading(lead)}"] if lead.plan.price.steps else []
    if acted:
        some = f" ({len(acted)} of {len(moves)})" if len(acted) < len(moves) else ""
        done.append(f"use {_used(acted[0])}{some}")
    draft.tell(f"{group(cast)} {' and '.join(done) or 'stay'}.")
    alike: dict[str, list[MajestyCharacter]] = {}
    for mover, planned in zip(cast, moves, strict=True):
        alike.setdefault(_member_account(draft, mover, planned), []).append(mover)
    for account, members in alike.items():
        draft.tell(f"{listed(map(name, members), most=4)}: {account}")


def _member_account(view: MajestyView, mover: MajestyCharacter, planned: PlannedMove) -> str:
    plan, target = planned.plan, _nameable(mover, planned.plan.target)
    done = [show_inches(plan.length)] if plan.price.steps else []
    done += [planned.action.name] if planned.action else []
    text = f"{' and '.join(done)}{_cost(planned)}" if done else planned.profile.held_by or "stays"
    if view.state.pressured:
        text += f", {mover.budget.ap} AP left"
    if target and (plan.short or not planned.route):
        text += f", {show_inches(inches.distance(mover.at, target.at))} from {name(target)}"
    return text
