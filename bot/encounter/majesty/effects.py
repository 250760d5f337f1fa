"""Allies of Majesty: what a character's effects come to, and putting one on."""

from dataclasses import replace

from bot.encounter.commands import AddEffect
from bot.encounter.state import Character, Effect, Moment
from bot.encounter.table import Table, name
from bot.encounter.turns import standing
from bot.language.amounts import read_rate, read_whole, show_rate
from bot.language.refusal import Refusal
from bot.language.text import code, counted, fold
from bot.rules import limits, scroll, steps
from bot.rules.ruleset import Majesty, MajestyEffect
from bot.rules.steps import Rate

_CUSTOM = MajestyEffect()
_WHOLE_AMOUNTS = {
    "first steps": "the Song's potency, such as",
    "falter": "how many AP it wastes, such as",
    "faster": "how much Speed it adds, such as",
    "slower": "how much Speed it takes, such as",
}


def rule_of(rules: Majesty, effect_name: str) -> MajestyEffect:
    """What the ruleset says of an effect. One that it doesn't list is only its own figures."""
    return rules.effects.get(effect_name, _CUSTOM)


def of_kind(rules: Majesty, character: Character, *kinds: str) -> list[Effect]:
    """The character's effects of these kinds."""
    return [effect for effect in character.effects if rule_of(rules, effect.name).kind in kinds]


def is_out(rules: Majesty, character: Character) -> bool:
    """Defeated: skipped in the order."""
    return bool(character.effects and of_kind(rules, character, "out"))


def rate_of(rules: Majesty, effect: Effect) -> Rate:
    """What one effect does to a step."""
    rule = rule_of(rules, effect.name)
    first = effect.amount if rule.kind == "first steps" else None
    return Rate(rule.plus + effect.plus, rule.times * effect.times, first)


def speed_of(rules: Majesty, character: Character) -> int:
    """Speed with Godspeed and Impedance."""
    if not character.effects:
        return character.speed
    speed = character.speed + sum(e.amount for e in of_kind(rules, character, "faster"))
    for effect in of_kind(rules, character, "slower"):
        speed = scroll.impeded(speed, effect.amount, max(1, rule_of(rules, effect.name).limit))
    return speed


def describe(effect: Effect) -> str:
    """`Horse x1.5`, `Falter 3`."""
    figure = str(effect.amount) if effect.amount else show_rate(Rate(effect.plus, effect.times))
    return f"{effect.name} {figure}".strip()


def lasts(rules: Majesty, effect: Effect) -> bool:
    """Whether an effect comes along to the next encounter: a Horse does, a Song doesn't."""
    rated = (effect.plus, effect.times) != (0, 1) or effect.name in rules.effects
    return rated and rule_of(rules, effect.name).kind in {"rate", "label"}


def make(table: Table[Majesty], effect_name: str, command: AddEffect) -> Effect:
    """The effect that a command describes."""
    rule, amount = rule_of(table.rules, effect_name), command.amount
    if fold(effect_name).replace(" ", "") in {"knockback", "knockedback"}:
        raise Refusal(f"Knock Back is a forced move: the Host makes it with {code('/host push')}.")
    effect = Effect(name=effect_name)
    if rule.kind in _WHOLE_AMOUNTS:
        if amount is None:
            raise Refusal(
                f"{effect_name} needs an amount: {_WHOLE_AMOUNTS[rule.kind]} {code('amount:2')}."
            )
        whole = read_whole(amount, f"The amount of {effect_name}", 1, limits.SPEED)
        return replace(effect, amount=whole)
    if amount is None:
        if rule.kind == "rate" and (rule.plus, rule.times) == (0, 1):
            raise Refusal(
                f"{effect_name} needs an amount. Take it from the character's sheet, as in "
                f"{code('amount:x1.5')} or {code('amount:+0.5')}."
            )
        return effect
    if rule.kind not in {"rate", "label"} or (rule.plus, rule.times) != (0, 1):
        raise Refusal(f"{effect_name} takes no amount. Leave it out.")
    rate = read_rate(amount)
    return replace(effect, plus=rate.plus, times=rate.times)


def apply(
    table: Table[Majesty], character: Character, effect: Effect, command: AddEffect
) -> tuple[Character, str]:
    """The character with the effect on, and what that means for it."""
    rules, rule = table.rules, rule_of(table.rules, effect.name)
    if rule.kind == "falter":
        return _falter(table, character, effect)
    if rule.kind == "out" and command.turns:
        raise Refusal(f"{effect.name} takes no Turns to count. Use {code('cycles:')} instead.")
    replaced = {effect.name}
    if rule.kind == "stance":
        _check_stance(table, character, effect)
        replaced |= {old.name for old in of_kind(rules, character, "stance")}
    effect, span = _timed(table, character, effect, command)
    kept = tuple(old for old in character.effects if old.name not in replaced)
    changed = replace(character, effects=(*kept, effect))
    return changed, _meaning(rules, changed, effect) + span


def _check_stance(table: Table[Majesty], character: Character, effect: Effect) -> None:
    if not table.state.pressured:
        return
    if not table.state.is_up(character):
        if not table.context.host:
            raise Refusal(f"{effect.name} is entered at the start of {name(character)}'s own Turn.")
    elif character.budget.spent or character.budget.steps:
        raise Refusal(
            f"{effect.name} is entered before any AP is spent, and {name(character)} has spent "
            f"{character.budget.spent}. {code('/undo')} first, or wait for the next Turn."
        )


def _timed(
    table: Table[Majesty], character: Character, effect: Effect, command: AddEffect
) -> tuple[Effect, str]:
    own_rule = rule_of(table.rules, effect.name).lasts
    if command.turns:
        return replace(effect, turns=command.turns), f" Lasts {counted(command.turns, 'Turn')}."
    if cycles := command.cycles or (own_rule == "cycle"):
        turn = standing(table)
        who = next((c.id for c in table.state.up if not c.hidden), None)
        until = Moment(cycle=turn.cycle + cycles, segment=turn.segment, character=who)
        return replace(effect, until=until), f" Lasts {counted(int(cycles), 'Cycle')}."
    if own_rule == "next turn":
        if table.state.pressured or character.id in standing(table).up:
            return replace(effect, starts=1), " Lasts until the next Turn starts."
        return replace(effect, starts=2), " Lasts through the first Turn of War."
    return effect, ""


def _meaning(rules: Majesty, character: Character, effect: Effect) -> str:
    rule, rate = rule_of(rules, effect.name), show_rate(rate_of(rules, effect))
    match rule.kind:
        case "first steps":
            return f"the first {counted(effect.amount, 'step')} of each Turn go {rate}."
        case "faster" | "slower":
            return f"Speed is now {speed_of(rules, character)}, for Turns not yet begun."
        case "immobile":
            return "no moving."
        case "out":
            return "skipped in the order."
    rates = [rate_of(rules, each) for each in character.effects]
    if rate and steps.pace(rules.movement.step, rates).immobile:
        return "no step is left, which is Immobile."
    dearer = f"Strikes cost {rule.strike_ap} AP more" if rule.strike_ap else ""
    parts = [part for part in (rate and f"each step goes {rate}", dearer) if part]
    return f"{' and '.join(parts)}." if parts else "a label only."


def _falter(table: Table[Majesty], character: Character, effect: Effect) -> tuple[Character, str]:
    most = rule_of(table.rules, effect.name).limit or limits.FIGURE
    before = sum(old.amount for old in character.effects if old.name == effect.name)
    total, excess = scroll.add_falter(before, effect.amount, most)
    kept = tuple(old for old in character.effects if old.name != effect.name)
    changed, wasted = pay_falter(
        table.rules, replace(character, effects=(*kept, replace(effect, amount=total)))
    )
    parts = [f"{wasted} AP wasted at once, {changed.budget.ap} AP left"] if wasted else []
    if total > wasted:
        parts.append(f"the next Turn starts with {effect.name} {total - wasted} to pay")
    over = f" {excess} in excess, for the Host to turn into damage." if excess else ""
    return changed, f"{'; '.join(parts)}.{over}"


def pay_falter(rules: Majesty, character: Character) -> tuple[Character, int]:
    """Waste the AP that the character has now. Returns how many went."""
    ap, effects = character.budget.ap, []
    for effect in character.effects:
        if rule_of(rules, effect.name).kind != "falter":
            effects.append(effect)
            continue
        ap, owed = scroll.pay_falter(ap, effect.amount)
        if owed:
            effects.append(replace(effect, amount=owed))
    wasted = character.budget.ap - ap
    if not wasted:
        return character, 0
    ready = character.budget.ready if ap else None
    budget = replace(character.budget, ap=ap, ready=ready)
    return replace(character, effects=tuple(effects), budget=budget), wasted
