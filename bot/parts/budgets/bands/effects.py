"""What a character's conditions and equipment come to."""

import math
from collections.abc import Iterable

from bot.encounter.state import is_out
from bot.language.amounts import show_number, show_signed
from bot.parts.budgets.bands.state import ActiveCondition, BandsCharacter, Travel
from bot.rules import bands
from bot.rules.band_ruleset import Band, BandRules, Condition

_CUSTOM = Condition()


def rule_of(rules: BandRules, effect_name: str) -> Condition:
    """What the ruleset says of an effect. One that it doesn't list is only its own figures."""
    return rules.effects.get(effect_name, _CUSTOM)


def movement_distance(rules: BandRules, character: BandsCharacter) -> Band:
    """From Agility, as equipment and conditions change it."""
    changes = [
        (rule.sets if effect.sets is None else effect.sets, rule.shift + effect.shift)
        for effect in character.effects
        if not (rule := rule_of(rules, effect.name)).injury
    ]
    return bands.movement_distance(rules, character.agility, changes)


def farthest(rules: BandRules, character: BandsCharacter) -> tuple[Band, str | None]:
    """The most that a character can travel in a turn, and the condition that holds it to that."""
    most, cause = Band.FAR, None
    for effect in character.effects:
        rule = rule_of(rules, effect.name)
        if (limit := Band.NONE if rule.out else rule.at_most) < most:
            most, cause = limit, effect.name
    return most, cause


def band_of(rules: BandRules, travel: Travel) -> Band:
    """The band that some moves add up to."""
    return bands.turn_band(rules, travel.metres, travel.longest, travel.moves)


def travelled(rules: BandRules, character: BandsCharacter) -> Band:
    """The band that this turn's moves add up to."""
    return band_of(rules, character.travel)


def penalty(rules: BandRules, character: BandsCharacter) -> int:
    """What this turn's moves take from the action, with any ruling."""
    comfortable = movement_distance(rules, character)
    band = travelled(rules, character)
    return bands.ruled_penalty(rules, band, comfortable, character.travel.ruled)


def show_penalty(points: int) -> str:
    """`−2`, or `no penalty`."""
    return show_modifier(-points)


def show_modifier(points: int) -> str:
    """`+2`, `−1`, or `no penalty`."""
    return show_signed(points) if points else "no penalty"


def own_modifier(rules: BandRules, effect: ActiveCondition) -> int:
    """What an effect's amount adds to every action. An injury of format 1 has it as a shift."""
    return effect.modifier or (-abs(effect.shift) if rule_of(rules, effect.name).injury else 0)


def strongest(held: Iterable[ActiveCondition]) -> tuple[ActiveCondition, ...]:
    """One name counts once, at its strongest."""
    ranked = sorted(held, key=lambda e: (abs(e.modifier), abs(math.log(e.rate)), abs(e.shift)))
    return tuple({effect.name: effect for effect in ranked}.values())


def flies(rules: BandRules, character: BandsCharacter) -> bool:
    """Whether a character passes over obstacles."""
    return any(rule_of(rules, effect.name).flies for effect in character.effects)


def movement_of(rules: BandRules, character: BandsCharacter) -> str:
    """Movement Distance in words, with any condition that holds it to less."""
    most, cause = farthest(rules, character)
    comfortable = movement_distance(rules, character)
    if most is Band.NONE:
        return f"none, being {cause}"
    held = f", being {cause}" if most < comfortable else ""
    return bands.name_of(rules, min(most, comfortable)) + held


def describe(rules: BandRules, effect: ActiveCondition) -> str:
    """`Jetpack +1`, `Bike Far`."""
    if effect.sets is not None:
        return f"{effect.name} {bands.name_of(rules, effect.sets)}"
    if effect.rate != 1:
        return f"{effect.name} x{show_number(effect.rate)}"
    figure = own_modifier(rules, effect) or effect.shift
    return f"{effect.name} {show_signed(figure)}" if figure else effect.name


def changes_movement(rules: BandRules, effect: ActiveCondition) -> bool:
    """Whether an effect shifts or sets Movement Distance."""
    rule = rule_of(rules, effect.name)
    changes = bool(effect.shift or rule.shift) or (effect.sets, rule.sets) != (None, None)
    return changes and not rule.injury


def lasts(rules: BandRules, effect: ActiveCondition) -> bool:
    """Whether an effect comes along to the next encounter, as equipment and injuries do."""
    return changes_movement(rules, effect) or bool(own_modifier(rules, effect))


def freedoms(rules: BandRules, character: BandsCharacter) -> tuple[float, ...]:
    """Being able to act, and to move at all."""
    return not is_out(rules, character), farthest(rules, character)[0] is not Band.NONE
