"""/area add, and who enters, leaves and lingers in an area."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bot.encounter.commands import AddArea, AddEffect
from bot.encounter.events import Acted
from bot.encounter.shapes import field_names
from bot.encounter.state import Area, Place, ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import name, roll, verb
from bot.games.reclaimers import blasts
from bot.games.reclaimers.state import (
    ActiveCondition,
    MovedInScene,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersView,
    SceneArea,
)
from bot.language.amounts import NUMBER, factor_in_range, number, read_whole
from bot.language.refusal import Refusal
from bot.language.text import bold, code, counted, echo, fold
from bot.parts.budgets.bands import add_effect, effects
from bot.parts.graph import distance
from bot.parts.graph.linking.links import set_links
from bot.parts.graph.moving import placement
from bot.parts.graph.ranges import Ranges
from bot.play import areas
from bot.play.crossings import Crossing, tell_host, tell_table
from bot.play.effects import requested_effect
from bot.play.names import selection
from bot.rules import bands, limits, scene
from bot.rules.band_ruleset import Band

_RATE = re.compile(rf"[x*] ?({NUMBER})|({NUMBER}) ?(%)|(half)")
_FIGURE = re.compile(rf"[+-] ?[0-9]+|{_RATE.pattern}")


def is_inside(view: ReclaimersView, area: Area, character: ReclaimersCharacter) -> bool:
    """Whether a character is in an area."""
    return Ranges(view).is_inside(view.state.areas[area.id], character)


def _effect(view: ReclaimersView, command: AddArea) -> ActiveCondition | None:
    """An amount alone makes an effect that is named for the area."""
    if command.effect is None and command.amount is None:
        return None
    named, amount = command.effect or areas.kind(command.name), command.amount
    if amount is None and _FIGURE.fullmatch(fold(named)):
        named, amount = areas.kind(command.name), named
    asked = AddEffect(name=named, as_typed=True)
    effect = ActiveCondition(name=requested_effect(view, asked, whole=named != command.effect))
    rule = effects.rule_of(view.rules, effect.name)
    if rule.out or effects.changes_movement(view.rules, effect):
        raise Refusal(
            f"An area can't carry {effect.name}. Add the area alone, then give "
            f"{code('/effect add')} for {code(f'everyone in {command.name}')}."
        )
    if rule.at_most is Band.NONE and not view.context.host:
        raise Refusal(
            "That area would keep others from moving, so only a Host may add it. Ask one."
        )
    if amount is None:
        return effect
    if rate := _RATE.fullmatch(fold(amount)):
        times = 0.5 if rate[4] else number(rate[1] or rate[2]) / (100 if rate[3] else 1)
        return replace(effect, rate=factor_in_range(times, "rate"))
    try:
        return replace(
            effect, modifier=read_whole(amount, "A modifier", -limits.SPEED, limits.SPEED)
        )
    except Refusal:
        raise Refusal(
            f"{echo(amount)} isn't an area's amount. Give a modifier to actions such as "
            f"{code('-2')}, or how far a move goes, such as {code('x0.5')}."
        ) from None


def _own_spot(draft: ReclaimersDraft) -> int:
    """With no `at`: where the asker's character stands; for a Host, whoever is up."""
    cast = draft.state.up if draft.context.host else selection.likeliest(draft)[0]
    if here := next((character for character in cast if not character.hidden), None):
        return here.spot
    raise Refusal(f"Say where it is with {code('at:')}, or whom it follows with {code('on:')}.")


def add_area(draft: ReclaimersDraft, command: AddArea) -> None:
    """Add an area, and say who is inside."""
    size, shared = blasts.read_size(Ranges(draft), command.size), areas.requested(draft, command)
    area = SceneArea(
        **{key: getattr(shared, key) for key in field_names(Area)},
        size=size,
        effect=_effect(draft, command),
    )
    if command.at is not None:
        centre = Place(id=area.id, name=area.name)
        spot, _ = placement.spot_at(draft, centre, command.at, secret=area.hidden)
        area = replace(area, spot=spot)
    elif not area.on:
        area = replace(area, spot=_own_spot(draft))
    areas.put(draft, area)
    _tell(draft, area)
    if not draft.context.host:
        draft.movers = ids(filter(draft.is_mine, draft.visible.up))


def describe_area(view: ReclaimersView, area: SceneArea) -> list[str]:
    """Its size, its centre and its effect, in words."""
    size, effect = bands.name_of(view.rules, area.size), area.effect
    if area.on:
        facts = [f"within {size} of {name(view.state.characters[area.on])}, whom it follows"]
    else:
        where = distance.spot_text(view, area.spot, secrets=view.state.is_secret(area))
        facts = [f"within {size} of {where}"]
    if effect:
        does = add_effect.meaning(view.rules, effect) or "a label only"
        whom = "" if area.affects == "everyone" else f" for the {area.affects}"
        facts.append(
            f"{does}{whom}"
            if effect.name == areas.kind(area.name)
            else f"{effect.name} ({does}){whom}"
        )
    facts += ["asleep"] if area.asleep else []
    return [*facts, *(["hidden"] if view.state.is_secret(area) else [])]


def _tell(draft: ReclaimersDraft, area: SceneArea) -> None:
    ranges, span = Ranges(draft), ""
    if area.keeper and area.turns:
        keeper = name(draft.state.characters[area.keeper])
        span = f" It lasts {counted(area.turns, 'turn')} of {keeper}'s."
    text = f"{bold(area.name)}: {', '.join(describe_area(draft, area))}.{span}"
    secret = draft.state.is_secret(area)
    draft.tell(text, secret=secret, news=True)
    inside, unsure = blasts.around(ranges, draft.state.centre_of(area), area.size, secret=secret)
    areas.tell_inside(draft, area, inside)
    blasts.tell_unsure(draft, unsure, secret=secret)


def settle(draft: ReclaimersDraft) -> None:
    """After any change: describe an area that is revealed, and say who crossed an edge."""
    if not draft.state.areas:
        return
    before, shown = draft.before, list[Crossing]()
    for area in [each for each in draft.state.areas.values() if each.id in before.areas]:
        secret = draft.state.is_secret(area)
        if before.is_secret(before.areas[area.id]) and not secret:
            set_links(draft, scene.unveiled(draft.state.links, [draft.state.centre_of(area)]))
            _tell(draft, area)
        elif secret:
            tell_host(draft, list(_crossings(draft, area)))
        else:
            shown += _crossings(draft, area)
    tell_table(draft, shown)
    _tell_lingering(draft)


def _crossings(draft: ReclaimersDraft, area: SceneArea) -> Iterator[Crossing]:
    before, after = draft.before, draft.state
    passed = {e.character: e.path[1:-1] for e in draft.events if isinstance(e, MovedInScene)}
    area_moved = area.on in passed or before.centre_of(area) != after.centre_of(area)
    fixed = replace(area, on=None, hidden=after.is_secret(area))
    old, new = Ranges(EncounterView(draft.rules, before, draft.context)), Ranges(draft)
    for key, each in after.characters.items():
        then = before.characters.get(key)
        if then is None or key == area.on:
            continue
        moved = key in passed or then.spot != each.spot
        if moved and area_moved:  # they went side by side, or else nobody knows who was where
            between = []
        elif moved:
            between = [new.is_inside(area, each, (s, after.links)) for s in passed.get(key, ())]
        elif area_moved:
            centres = passed.get(area.on or 0, ())
            between = [new.is_inside(replace(fixed, spot=spot), each) for spot in centres]
        else:
            continue
        inside = [old.is_inside(area, then), *between, new.is_inside(area, each)]
        yield from ((each, does, area.name) for does in _verbs(inside))


def _verbs(inside: list[bool]) -> list[str]:
    """What somebody did, from whether they were inside at each point of the way."""
    changes = ["enters" if now else "leaves" for was, now in pairwise(inside) if was != now][-2:]
    return ["enters and leaves"] if changes == ["enters", "leaves"] else changes


def _tell_lingering(draft: ReclaimersDraft) -> None:
    """The book's lingering attacks strike again at whoever is inside after an action."""
    acted = {event.character for event in draft.events if isinstance(event, Acted)}
    if not (acted and draft.report.ended):
        return
    ranges = Ranges(draft)
    for area in draft.state.areas.values():
        cast = [
            c
            for c in draft.state.still_here(acted)
            if c.id != area.on and area.affects in ("everyone", c.side)
        ]
        if inside := [c for c in cast if ranges.is_inside(area, c)]:
            text = f"{roll(inside)} {verb(inside, 'is', 'are')} still inside {area.name}."
            draft.tell(text, secret=draft.state.is_secret(area))
