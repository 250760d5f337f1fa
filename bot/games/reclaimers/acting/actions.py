"""/act: the turn's action, a Reaction, or the test at an obstacle."""

import re
from dataclasses import replace
from functools import partial
from random import Random

from bot.encounter.draft import with_deed
from bot.encounter.events import Acted
from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Deed, ids
from bot.encounter.wording import name
from bot.games.reclaimers import openings
from bot.games.reclaimers.acting import blasts, reactions, rolls, targets
from bot.games.reclaimers.aiming import cover, modifiers, weapons
from bot.games.reclaimers.aiming.modifiers import Aim, Modifier, ReclaimersFinder
from bot.games.reclaimers.commands import ReclaimersAct
from bot.games.reclaimers.moves import arrived
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersDraft
from bot.language.labels import unlabelled
from bot.language.refusal import Refusal
from bot.language.text import bold, code, fold
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.commands import CAUTIOUS_STEP
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.state import WaitingMove
from bot.parts.budgets.bands.waiting import go_on, once_past
from bot.parts.graph.linking import doubts
from bot.parts.graph.linking.answers import how_far
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.orders.sides.order import Sides
from bot.play import turns
from bot.play.names import selection
from bot.play.names.name_rules import label
from bot.rules import bands
from bot.rules.band_ruleset import Band

_TAKES_COVER = re.compile(r"(?:take|get (?:in|into)|dive for|duck into) cover")


def act(draft: ReclaimersDraft, command: ReclaimersAct) -> None:
    """Take an action, which ends the turn, or a Reaction, which doesn't."""
    command = targets.from_action(draft, command, label(unlabelled(command.what), "action"))
    action = label(unlabelled(command.what), "action")
    draft.words(command.say, "narration")
    rolls.checked(command.bonus, "The bonus")
    cause = "from the Host" if draft.context.host else "as the player gave it"
    extra = Modifier(rolls.checked(command.modifier, "The modifier") or 0, "given", cause)
    if fold(action) == fold(CAUTIOUS_STEP):
        raise Refusal(f"Say where to: {code(f'/move to:flee action:{CAUTIOUS_STEP}')}.")
    waits = any(c.waiting and draft.is_mine(c) for c in draft.visible.characters.values())
    named = targets.named(draft, command.target, waits=waits)
    reacting = reactions.reactors(draft, command, action, named)
    cast = reacting or _able(draft, command)
    command = replace(command, character=ids(cast))
    if command.range is not None:
        _arm(draft, cast, action, command.range)
    cast, finder = draft.current(cast), draft.derived(RangeFinder)
    size = blasts.read_size(finder, command.area) if command.area is not None else None
    try:
        if reacting:
            aims = reactions.aims(draft, cast, command, action, named)
        else:
            actors = [c for c in by_secrecy(cast)[0] if c.waiting] or by_secrecy(cast)[0]
            aims = [modifiers.best(finder, actors, action, named, blast=size is not None)]
    except Unmeasured as gap:
        raise how_far(finder, gap, command) from None
    aims = [aimed.with_own(extra) for aimed in aims]
    if aims[0].barred:
        raise _out_of_reach(finder, aims[0], command)
    if reacting:
        reactions.react(draft, aims, command, action)
        if size is not None:
            blasts.catch(draft, aims[0], size)
        draft.narrate(cast, command.say)
        return
    aimed, struck = aims[0], list[ReclaimersCharacter]()
    draft.put(*(replace(character, openings=()) for character in cast if character.openings))
    if aimed.actor.waiting and not aimed.attack:
        _at_obstacle(draft, cast, aimed.actor, aimed.actor.waiting, command, action, extra)
    else:
        struck = _resolve(draft, aimed, command, action, size)
    draft.narrate(cast, command.say)
    if draft.state.pressured:
        order = Sides()
        order.claim(draft, [*cast])
        seen = [] if aimed.actor.hidden else [c for c in struck if not c.hidden]
        order.finish(draft, [*cast], ids(seen))


def _able(draft: ReclaimersDraft, command: ReclaimersAct) -> list[ReclaimersCharacter]:
    cast = selection.own(draft, command)
    try:
        return turns.able(draft, cast)
    except Refusal as refusal:
        if cast[0].side == "bystanders" or all(
            openings.stops_reacting(draft.rules, c) for c in cast
        ):
            raise
        reaction = replace(command, character=ids(cast), reaction=True)
        raise Choice(str(refusal), [Option(label="It is a Reaction", command=reaction)]) from None


def _arm(draft: ReclaimersDraft, cast: list[ReclaimersCharacter], action: str, text: str) -> None:
    band = bands.band_of(draft.rules, draft.derived(RangeFinder).language.read_length(text))
    rolls.remember(draft, cast[0], action, band)
    armed = (weapons.remembering(c, action, band) for c in draft.current(cast))
    draft.put(*(replace(character, weapon=band) for character in armed))


def _out_of_reach(finder: ReclaimersFinder, aimed: Aim, command: ReclaimersAct) -> Refusal:
    options, target = [], aimed.target
    if target and openings.held(finder.view, aimed.actor, "opportunity", [target.id]):
        options.append(Option(label=openings.OPPORTUNITY, command=replace(command, reaction=True)))
    if target and aimed.span and bands.band_of(finder.rules, aimed.span.least) is Band.REACH:
        options += doubts.options(finder, aimed.actor, target, command)
    return Choice(aimed.barred, options)


def _record(draft: ReclaimersDraft, aimed: Aim, action: str, deed: Deed) -> None:
    (actor,) = draft.current([aimed.actor])
    acted = replace(actor, tally=replace(actor.tally, actions=actor.tally.actions + 1))
    draft.put(replace(acted, deeds=with_deed(actor, deed)) if draft.state.pressured else acted)
    target = aimed.target.id if aimed.target else None
    draft.events.append(Acted(character=actor.id, action=action, target=target))


def _resolve(
    draft: ReclaimersDraft, aimed: Aim, command: ReclaimersAct, action: str, size: Band | None
) -> list[ReclaimersCharacter]:
    """Returns those whom it is aimed at."""
    actor, target, weapon = aimed.actor, aimed.target, aimed.weapon
    what, result = rolls.tell(draft, aimed, action, "acts")
    if target is None and size is None and weapons.is_attack(draft.rules, actor, action):
        text = f"No {code('target')} was named, so range, cover and melee aren't counted."
        draft.tell(text, secret=actor.hidden)
    if aimed.attack and weapon.source == "last" and weapon.range is not draft.rules.defaults.range:
        rolls.remember(draft, actor, action, weapon.range)
    struck = [target] if isinstance(target, ReclaimersCharacter) else []
    if size is not None:
        struck = blasts.catch(draft, aimed, size)
    dice = Random(draft.context.seed)
    success = command.bonus is None or rolls.test(draft, aimed, action, command.bonus, dice)
    if command.bonus is not None and not rolls.is_veiled(aimed):
        result += ", success" if success else ", failure"
    if aimed.attack and not rolls.is_veiled(aimed):
        if command.bonus is None:
            rolls.offer(draft, aimed, action, ids(c for c in struck if not c.hidden))
        if success:
            rolls.land(draft, actor, action, struck, sure=command.bonus is not None)
    if success and _TAKES_COVER.fullmatch(fold(action)):
        cover.take(draft, draft.current([actor]), deed=False)
    _lift(draft, actor, action)
    ranges, span = draft.derived(Ranges), aimed.span
    if target and span and ranges.is_doubtful(span) and ranges.band(span) is Band.IMPOSSIBLE:
        doubts.offer(draft, actor, target, span)
    _record(draft, aimed, action, Deed("acted", what, f" ({result})"))
    return struck


def _lift(draft: ReclaimersDraft, actor: ReclaimersCharacter, action: str) -> None:
    """An action may be spent on ending a condition, whatever the dice say."""
    (actor,) = draft.current([actor])
    for effect in actor.effects:
        if fold(action) in map(fold, effects.rule_of(draft.rules, effect.name).ended_by):
            actor = replace(actor, effects=tuple(e for e in actor.effects if e is not effect))
            draft.put(actor)
            draft.tell(f"{name(actor)} is no longer {effect.name}.", news=True)


def _at_obstacle(
    draft: ReclaimersDraft,
    cast: list[ReclaimersCharacter],
    actor: ReclaimersCharacter,
    waiting: WaitingMove,
    command: ReclaimersAct,
    action: str,
    extra: Modifier,
) -> None:
    """The action is the test: success crosses, and failure stops short."""
    if command.bonus is None and command.crossed is None:
        raise Choice(
            f"That action is the test at {bold(waiting.obstacle)}. Add {code('bonus:')} and I roll "
            "it, or tap how it went. Either ends the turn.",
            [
                Option(label="Cleared", command=replace(command, crossed=True)),
                Option(label="Failed", command=replace(command, crossed=False)),
            ],
        )
    aimed = modifiers.aim(
        draft.derived(RangeFinder), once_past(draft, actor), action, None
    ).with_own(extra)
    at = action if fold(waiting.obstacle) in fold(action) else f"{action} at {waiting.obstacle}"
    at = f"a test at {at}" if at == waiting.obstacle else at
    what, result = rolls.tell(draft, aimed, at, "acts")
    success = bool(command.crossed)
    if command.bonus is not None:
        success = rolls.test(draft, aimed, action, command.bonus, Random(draft.context.seed))
    way = go_on(draft, cast, partial(arrived, draft), cleared=success, acted=True).way
    outcome = "success" if success else "failure"
    _record(draft, aimed, action, Deed("acted", what, f" ({result}, {outcome}), and moved {way}"))
