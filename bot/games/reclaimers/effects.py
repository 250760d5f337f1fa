"""What conditions and equipment do when they are put on."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.commands import AddEffect
from bot.encounter.protocols.effects import Effects
from bot.encounter.state import Place
from bot.games.reclaimers.aiming import cover
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersEncounter, ReclaimersView
from bot.language.amounts import read_whole, show_number, show_signed
from bot.language.refusal import Refusal
from bot.language.text import code, counted, echo
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.state import ActiveCondition
from bot.parts.graph.legs import BandLanguage
from bot.parts.graph.ranges import Ranges
from bot.play.effects import bearing
from bot.rules import bands, limits
from bot.rules.band_ruleset import Band, Reclaimers


def _make(view: ReclaimersView, effect_name: str, command: AddEffect) -> ActiveCondition:
    effect = ActiveCondition(name=effect_name, turns=command.turns)
    if command.amount is None:
        return effect
    if effects.rule_of(view.rules, effect_name).injury:
        points = read_whole(command.amount, "An injury's amount", -limits.SPEED, limits.SPEED)
        return replace(effect, modifier=-abs(points))
    if effect_name in view.rules.effects and not view.rules.takes_an_amount(effect_name):
        raise Refusal(f"{effect_name} takes no amount. Leave it out.")
    band = BandLanguage(view.rules, 1.0).band(command.amount)
    if band is not None and band is not Band.IMPOSSIBLE:
        return replace(effect, sets=band)
    try:
        return replace(effect, shift=read_whole(command.amount, "A shift", -4, 4))
    except Refusal:
        far = bands.name_of(view.rules, Band.FAR)
        raise Refusal(
            f"{echo(command.amount)} isn't a change to Movement Distance. Shift it with "
            f"{code('+1')} or {code('-1')} (4 at most), or set it to a band up to {code(far)}."
        ) from None


def _clauses(rules: Reclaimers, effect: ActiveCondition) -> Iterator[str]:
    rule = effects.rule_of(rules, effect.name)
    if rule.at_most is Band.NONE:
        yield "no moving"
    elif rule.at_most is not Band.IMPOSSIBLE:
        yield f"moves at most {bands.name_of(rules, rule.at_most)}"
    if effect.rate != 1:
        yield f"a move from inside goes x{show_number(effect.rate)} as far"
    figures = {
        "every action": rule.actions + effects.own_modifier(rules, effect),
        "attacks": rule.attacks,
        "melee attacks": rule.melee,
    }
    yield from (f"{show_signed(points)} to {what}" for what, points in figures.items() if points)
    if rule.sees is not Band.IMPOSSIBLE:
        yield f"no attacks beyond {bands.name_of(rules, rule.sees)}"
    if rule.cover:
        yield cover.meaning(rules, effect.name)
    if not rule.reacts:
        yield "no Reactions"
    if rule.flies:
        yield "passes over obstacles"


def _meaning(rules: Reclaimers, effect: ActiveCondition) -> str:
    """What an effect does, apart from Movement Distance; nothing, for a label."""
    if effects.rule_of(rules, effect.name).out:
        return "no moving and no action"
    return ", and ".join(_clauses(rules, effect))


def _apply(
    view: ReclaimersView, character: ReclaimersCharacter, effect: ActiveCondition, _: AddEffect
) -> tuple[ReclaimersCharacter, str]:
    rules, rule = view.rules, effects.rule_of(view.rules, effect.name)
    if rule.cover:
        cover.check_free(view.derived(Ranges), [character])
    lasts = f" Lasts {counted(effect.turns, 'turn')}." if effect.turns else ""
    if effect.turns is None and rule.turns:
        # A turn that is under way isn't the next one. One who is put out in it misses its action.
        under_way = bool(character.deeds) and not rule.out
        effect = replace(effect, turns=rule.turns + under_way)
        each = "missed action" if rule.out else "turn"
        more = " after this one" if under_way else ""
        lasts = f" Lasts {counted(rule.turns, each)}{more}; {code('turns:')} changes that."
    changed, does = bearing(character, effect), [_meaning(rules, effect)]
    if effects.changes_movement(rules, effect) and not rule.out:
        far = bands.name_of(rules, effects.movement_distance(rules, changed))
        does.append(f"Movement Distance is now {far}")
    label = "a label only"
    if rule.injury:
        label += f". Give {code('amount:-1')} for an injury that costs every action"
    return changed, f"{'; '.join(filter(None, does)) or label}.{lasts}"


class ReclaimersEffects(
    Effects[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers, ActiveCondition]
):
    """The conditions and equipment of Reclaimers."""

    make = staticmethod(_make)
    apply = staticmethod(_apply)
    freedoms = staticmethod(effects.freedoms)
    describe = staticmethod(effects.describe)
    lasts = staticmethod(effects.lasts)

    def in_area(self, rules: Reclaimers, effect: ActiveCondition, *, namesake: bool) -> str:
        does = _meaning(rules, effect) or "a label only"
        return does if namesake else f"{effect.name} ({does})"
