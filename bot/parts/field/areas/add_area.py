"""/area add."""

import re
from dataclasses import replace

from bot.encounter.secrecy import by_secrecy
from bot.encounter.shapes import field_names
from bot.encounter.state import Area, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import name, roll
from bot.games.majesty.commands import MajestyAddArea, MajestyAddEffect
from bot.games.majesty.state import (
    FieldArea,
    Landmark,
    MajestyActiveEffect,
    MajestyDraft,
    MajestyView,
)
from bot.language.amounts import INCH, NUMBER, in_range, number, show_inches, show_number
from bot.language.refusal import Refusal
from bot.language.text import bold, bounded, code, counted, echo, fold
from bot.parts.budgets.points import add_effect, prices
from bot.parts.budgets.points.effects import describe, rate_of, rule_of
from bot.parts.field import bearings
from bot.parts.field.areas import terrain
from bot.parts.field.areas.area_index import region_at
from bot.parts.field.placing import placement
from bot.parts.orders.war_scroll import advance
from bot.play import areas
from bot.play.effects import requested_effect
from bot.play.names import selection
from bot.rules import limits, steps
from bot.rules.inches import ORIGIN, Point
from bot.rules.regions import Building
from bot.rules.rounding import rounded

_SIDE = re.compile(rf"({NUMBER}){INCH}?")
_RADIUS = re.compile(r"^(?:a )?(?:radius(?: of)?|r) ?[:=]? ?(?=[0-9.])| radius$")
_EDGES = {"open": "", "wall": ", with walls", "dominion": ", a Dominion"}


def read_size(text: str) -> tuple[float, ...]:
    """`4` is a radius; `10 x 20` and `10 x 20 x 8` are boxes."""
    typed = _RADIUS.sub("", fold(bounded(text, "size")))
    sides = [_SIDE.fullmatch(part) for part in re.split(r" ?(?:(?<!si)x|\*|\bby\b) ?", typed)]
    if len(sides) > 3 or not all(sides):
        raise Refusal(
            f"{echo(text)} isn't a size. Give a radius such as {code('4')}, or a box such as "
            f"{code('10 x 20')} or {code('10 x 20 x 8')}."
        )
    size = tuple(rounded(number(side[1])) for side in sides if side)
    if not all(size):
        raise Refusal(f'An area of 0" holds nobody. Give a size such as {code("4")}.')
    return size


def describe_area(area: FieldArea) -> str:
    """`a sphere of 4", a Dominion`; `a box of 10 × 20", Mud x0.5 for the foes`."""
    if len(area.size) == 1:
        text = f"a sphere of {show_inches(area.size[0])}"
    else:
        text = f'a box of {" × ".join(map(show_number, area.size))}"'
    whom = "" if area.affects == "everyone" else f" for the {area.affects}"
    text = f"{'asleep, ' * area.asleep}{text}"
    text += _EDGES[area.edge]
    text += " and a roof" if isinstance(region_at(area, ORIGIN), Building) else ""
    if area.effect is None:
        return text
    effect = describe(area.effect)
    if area.effect.name == area.name and (area.effect.plus, area.effect.times) != (0, 1):
        effect = f"steps{effect.removeprefix(area.name)}"  # its name has just been said
    return f"{text}, {effect}{whom}"


def _effect(view: MajestyView, command: MajestyAddArea) -> MajestyActiveEffect | None:
    """An amount alone makes an effect that is named for the area."""
    if command.effect is None and command.amount is None:
        return None
    named, amount = command.effect or areas.kind(command.name), command.amount
    if amount is None and re.fullmatch(r"[x*+-] ?[0-9.,]+|[0-9.,]+ ?[x%]|half|double", fold(named)):
        named, amount = areas.kind(command.name), named
    if amount is not None and fold(named) in map(fold, view.rules.counters):
        raise Refusal(
            f"{echo(named)} is a counter, and an area's amount changes how far a step goes. Use "
            f"{code('/track')} with {code('character:everyone in')} and the area's name."
        )
    asked = MajestyAddEffect(name=named, amount=amount, as_typed=True)
    title = requested_effect(view, asked, whole=named != command.effect)
    effect = add_effect.make(view, title, asked)
    if rule_of(view.rules, effect.name).kind not in {"rate", "label", "first steps"}:
        raise Refusal(
            f"An area carries a rate or a label, and {effect.name} is neither. Add the area "
            f"alone, then give {code('/effect add')} for {code(f'everyone in {command.name}')}."
        )
    return effect


def _centre(view: MajestyView, command: MajestyAddArea) -> Point:
    """With no `at`: where the asker's character stands; for a Host, whoever is up."""
    if command.at is not None:
        return placement.point_at(view, command.at)
    cast = view.state.up if view.context.host else selection.likeliest(view)[0]
    return next((character.at for character in cast if not character.hidden), ORIGIN)


def add_area(draft: MajestyDraft, command: MajestyAddArea) -> None:
    """Add an area, and say who is inside."""
    if command.cycles is not None:
        if command.turns is not None:
            raise Refusal(f"Give {code('turns')} or {code('cycles')}, not both.")
        in_range(command.cycles, "cycles", 1, limits.FIGURE)
    size, shared = read_size(command.size), areas.requested(draft, command)
    area = FieldArea(
        **{key: getattr(shared, key) for key in field_names(Area)},
        size=size,
        edge=command.edge,
        effect=_effect(draft, command),
        until=advance.cycles_on(draft, command.cycles) if command.cycles else None,
    )
    area = area if area.on else replace(area, at=_centre(draft, command))
    areas.put(draft, area)
    if area.effect and not draft.context.host:
        _check_fair(draft, area.effect)
    _tell(draft, area, command.cycles)
    if not draft.context.host:
        draft.movers = ids(filter(draft.is_mine, draft.visible.up))


def _check_fair(draft: MajestyDraft, effect: MajestyActiveEffect) -> None:
    """As with an effect, only a Host keeps somebody else from moving."""
    rules = draft.rules
    before: MajestyView = EncounterView(rules, draft.before, draft.context)
    stops = steps.pace(rules.movement.step, [rate_of(rules, effect)], 0).immobile or any(
        prices.profile_of(draft, other).held_by and not prices.profile_of(before, other).held_by
        for other in draft.visible.characters.values()
        if not draft.is_mine(other)
    )
    if stops:
        raise Refusal(
            "That area would keep others from moving, so only a Host may add it. Ask one, or give "
            f"an amount such as {code('x0.5')}."
        )


def tell_revealed(draft: MajestyDraft) -> None:
    """Describe each area that the table has just come to see."""
    before, after = draft.before, draft.state
    for area in after.areas.values():
        if (
            (old := before.areas.get(area.id))
            and before.is_secret(old)
            and not after.is_secret(area)
        ):
            _tell(draft, area, None)


def whereabouts(view: MajestyView, area: FieldArea) -> str:
    """Whom an area follows, or where its centre is from what is near."""
    if area.on:
        return f"following {name(view.state.characters[area.on])}"
    near = bearings.whereabouts(view, Landmark(id=area.id, name=area.name, at=area.at))
    if (whom := near.removeprefix("on the same spot as ")) != near:
        return f"fixed where {whom} is"  # `centred on` would read as following
    return near and f"centred {near}"


def _tell(draft: MajestyDraft, area: FieldArea, cycles: int | None) -> None:
    secret, span = draft.state.is_secret(area), ""
    if area.keeper and area.turns:
        keeper = name(draft.state.characters[area.keeper])
        span = f" It lasts {counted(area.turns, 'Turn')} of {keeper}'s."
    elif cycles:
        span = f" It lasts {counted(cycles, 'Cycle')}."
    facts = filter(
        None, [describe_area(area), whereabouts(draft, area), "hidden" if secret else ""]
    )
    draft.tell(f"{bold(area.name)}: {', '.join(facts)}.{span}", secret=secret, news=True)
    inside = [c for c in draft.state.characters.values() if terrain.is_inside(draft, area, c)]
    areas.tell_inside(draft, area, inside)
    if isinstance(region := terrain.region_of(draft.state, area), Building):
        on_it = (c for c in draft.state.characters.values() if region.is_under(c.at))
        for part in by_secrecy(on_it):
            draft.tell(
                f"On the roof of {area.name}: {roll(part)}.", secret=secret or part[0].hidden
            )
