"""Everything that adds to a test, each with its cause. Menus, buttons and rolls all ask here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.encounter.state import opposed
from bot.encounter.wording import name
from bot.games.reclaimers.aiming import cover, weapons
from bot.games.reclaimers.aiming.weapons import Weapon
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersEncounter, ReclaimersThing
from bot.language.amounts import show_signed
from bot.language.labels import MORE
from bot.language.text import code
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.graph.ranges import Unmeasured
from bot.rules import bands
from bot.rules.band_ruleset import Band, Reclaimers
from bot.rules.spans import Span

ReclaimersFinder = RangeFinder[ReclaimersCharacter, ReclaimersEncounter, Reclaimers]
_CAUSES_SHOWN = 3


class Modifier(NamedTuple):
    """`−2`, `cover`, `for a target In Cover`."""

    points: int
    word: str  # the cause, for a label
    cause: str

    def __str__(self) -> str:
        return f"{show_signed(self.points)} {self.cause}"


def show_total(parts: Sequence[Modifier]) -> str:
    """`+1`, `no penalty`, or `±0` where they cancel."""
    total = sum(part.points for part in parts)
    return "±0" if parts and not total else effects.show_modifier(total)


def show_offsets(parts: Sequence[Modifier]) -> str:
    """` (−2 rushed, +2 numbers)`, where a bonus would otherwise hide a penalty."""
    return show_causes(parts) if len({part.points > 0 for part in parts}) > 1 else ""


def show_causes(parts: Sequence[Modifier]) -> str:
    """What follows a total: ` for moving Short`, or ` (−1 rushed, −2 cover)`."""
    if len(parts) < 2:
        return "".join(f" {part.cause}" for part in parts)
    shown = [f"{show_signed(part.points)} {part.word}" for part in parts[:_CAUSES_SHOWN]]
    return f" ({', '.join([*shown, MORE] if parts[_CAUSES_SHOWN:] else shown)})"


@dataclass(frozen=True, slots=True)
class Aim:
    """One character's action at one target, before the dice."""

    actor: ReclaimersCharacter
    target: ReclaimersThing | None
    weapon: Weapon
    own: tuple[Modifier, ...]  # those that say nothing of where the target is
    aimed: tuple[Modifier, ...] = ()
    span: Span | None = None
    attack: bool = False
    in_range: bool = True
    barred: str = ""  # why it can't be done

    @property
    def parts(self) -> tuple[Modifier, ...]:
        """Every modifier."""
        return (*self.own, *self.aimed)

    @property
    def total(self) -> int:
        """What is added to the roll."""
        return sum(each.points for each in self.parts)

    def with_own(self, first: Modifier) -> "Aim":
        """The same, with one more."""
        return replace(self, own=(*self.own, first)) if first.points else self


def _counted(found: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(each for each in found if each.points)


def _moving(ranges: ReclaimersFinder, actor: ReclaimersCharacter) -> Modifier:
    rules = ranges.rules
    points = effects.penalty(rules, actor) if ranges.state.pressured else 0
    moved = bands.name_of(rules, effects.travelled(rules, actor))
    if actor.travel.ruled:
        return Modifier(-points, "ruling", "by ruling")
    return Modifier(-points, "rushed", f"for moving {moved}")


def _conditions(
    ranges: ReclaimersFinder, actor: ReclaimersCharacter, *, attack: bool, melee: bool
) -> Iterator[Modifier]:
    for effect in ranges.affected(actor).effects:
        rule = effects.rule_of(ranges.rules, effect.name)
        points = rule.actions + effects.own_modifier(ranges.rules, effect)
        points += (rule.attacks if attack else 0) + (rule.melee if melee else 0)
        listed = effect.name in ranges.rules.effects
        yield Modifier(points, effect.name, f"for {'being ' if listed else ''}{effect.name}")


def _in_melee(
    ranges: ReclaimersFinder, actor: ReclaimersCharacter, target: ReclaimersCharacter, spot: int
) -> Modifier:
    near = ranges.in_reach(spot, secrets=actor.hidden)
    ours = {actor.id, *(c.id for c in near if c.side == actor.side)}
    theirs = {target.id, *(c.id for c in near if c.side == target.side)}
    points = bands.outnumbering(ranges.rules, len(ours), len(theirs))
    return Modifier(points, "numbers", f"for outnumbering, {len(ours)} to {len(theirs)}")


def _from_afar(
    ranges: ReclaimersFinder, actor: ReclaimersCharacter, target: ReclaimersThing
) -> Iterator[Modifier]:
    if isinstance(target, ReclaimersCharacter):
        covers = cover.held(ranges.rules, ranges.affected(target))
        if covers and not ranges.in_melee_with(target):
            points, best = min(
                (effects.rule_of(ranges.rules, e.name).cover, e.name) for e in covers
            )
            yield Modifier(
                points, "cover", f"for a target {best}" if " " in best else f"for {best}"
            )
    if foes := ranges.in_melee_with(actor):
        worst = max(foes, key=lambda foe: foe.threat)
        points = bands.threat_modifier(ranges.rules, worst.threat)
        cause = f"for being in melee with {name(worst)} (Threat {worst.threat})"
        yield Modifier(points, "in melee", cause)


def _barred(ranges: ReclaimersFinder, aimed: Aim, action: str, span: Span) -> str:
    rules, target = ranges.rules, aimed.target
    if target is None or ranges.band(span) is Band.REACH:
        return ""
    where = f"{name(target)} is {ranges.show(span)}"
    if aimed.weapon.striking and aimed.attack:
        return (
            f"{where}, so out of reach: {action} works only within {rules.bands.reach.name}. "
            f"Move there first, or give {code('range:')} if it is thrown."
        )
    for effect in ranges.affected(aimed.actor).effects if aimed.attack else ():
        if ranges.band(span) > (sees := effects.rule_of(rules, effect.name).sees):
            return (
                f"{where}, and {name(aimed.actor)} is {effect.name}: no attacks beyond "
                f"{bands.name_of(rules, sees)}. Move there first, or do something else."
            )
    return ""


def aim(
    ranges: ReclaimersFinder,
    actor: ReclaimersCharacter,
    action: str,
    target: ReclaimersThing | None,
    *,
    blast: bool = False,
    reaction: bool = False,
    leaving: bool = False,
) -> Aim:
    """What an action would take. `leaving` has the target as it left the actor's melee."""
    weapon = weapons.weapon_of(ranges.rules, actor, action)
    travel = [] if reaction else [_moving(ranges, actor)]
    if target is None or target.id == actor.id:
        own = [*travel, *_conditions(ranges, actor, attack=False, melee=False)]
        return Aim(actor, target, weapon, _counted(own))
    span = Span(0.0, 0.0) if leaving else ranges.span(actor, target)
    if span is None:
        raise Unmeasured(actor, target)
    foe = target if isinstance(target, ReclaimersCharacter) and opposed(actor, target) else None
    band, attack = ranges.band(span), blast or foe is not None
    melee = foe is not None and band is Band.REACH
    weapon_name = bands.name_of(ranges.rules, weapon.range)
    beyond = f"for range: the target is {ranges.show(span)}, the weapon {weapon_name}"
    aimed = [Modifier(-bands.range_penalty(ranges.rules, band, weapon.range), "range", beyond)]
    if foe and melee:
        aimed.append(_in_melee(ranges, actor, foe, actor.spot if leaving else foe.spot))
    elif attack and band > Band.REACH:
        aimed += _from_afar(ranges, actor, target)
    if foe and actor.hidden:
        aimed.append(Modifier(ranges.rules.attack.unaware, "unaware", "for an unaware target"))
    conditions = list(_conditions(ranges, actor, attack=attack, melee=melee))
    # The table must not learn from a modifier that there is a target, or how near.
    unseen = isinstance(target, ReclaimersCharacter) and target.hidden
    own, aimed = (travel, [*conditions, *aimed]) if unseen else ([*travel, *conditions], aimed)
    in_range = band <= weapon.range
    found = Aim(actor, target, weapon, _counted(own), _counted(aimed), span, attack, in_range)
    return replace(found, barred=_barred(ranges, found, action, span))


def best(
    ranges: ReclaimersFinder,
    cast: list[ReclaimersCharacter],
    action: str,
    named: list[ReclaimersThing],
    *,
    blast: bool = False,
    reaction: bool = False,
) -> Aim:
    """One member of a pack acts: the best placed, at the nearest of those named."""
    alike = {(c.spot, c.travel, c.effects, c.weapon, c.skills): c for c in reversed(cast)}
    aims, gap = [], None
    for actor in sorted(alike.values(), key=lambda c: c.id):
        target = ranges.nearest(actor, named) if len(named) > 1 else next(iter(named), None)
        try:
            aims.append(aim(ranges, actor, action, target, blast=blast, reaction=reaction))
        except Unmeasured as unknown:
            gap = gap or unknown
    if gap and not aims:
        raise gap
    return max(aims, key=lambda each: (not each.barred, each.total))
