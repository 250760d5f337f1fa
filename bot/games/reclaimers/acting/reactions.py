"""Reactions: out of turn, and changing nothing about who is up."""

import random
from typing import Literal

from bot.encounter.events import Acted
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.wording import group, verb
from bot.games.reclaimers import openings
from bot.games.reclaimers.acting import rolls
from bot.games.reclaimers.aiming import cover, modifiers
from bot.games.reclaimers.aiming.modifiers import Aim
from bot.games.reclaimers.commands import ReclaimersAct
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersThing,
    ReclaimersView,
)
from bot.language.refusal import Refusal
from bot.language.text import code, fold
from bot.parts.budgets.bands.finder import RangeFinder
from bot.play.names import selection
from bot.rules.band_ruleset import Reclaimers

Kind = Literal["avoid", "cover", "opportunity"]


def kind_of(rules: Reclaimers, action: str) -> Kind | None:
    """Which of the book's Reactions an action's name means."""
    listed = rules.reactions
    words: dict[Kind, tuple[str, ...]] = {
        "avoid": listed.avoid,
        "cover": listed.cover,
        "opportunity": listed.opportunity,
    }
    return next((kind for kind, names in words.items() if fold(action) in map(fold, names)), None)


def reactors(
    view: ReclaimersView, command: ReclaimersAct, action: str, named: list[ReclaimersThing]
) -> list[ReclaimersCharacter]:
    """Who reacts; nobody, if the command is the turn's action.

    An attack out of turn on somebody who has just left the attacker's melee is a Reaction too.
    """
    kind, on = kind_of(view.rules, action), [thing.id for thing in named]
    said = command.reaction if command.reaction is not None else kind is not None or None
    if said is False or not (said or on):
        return []
    if command.character is None:
        pool = [c for c in view.visible.characters.values() if view.is_mine(c)]
    else:
        pool = selection.own(view, command)
    if kind in {"avoid", "cover"}:
        offered = [c for c in pool if openings.held(view, c, "avoid")]
    else:
        offered = [c for c in pool if openings.held(view, c, "opportunity", on)]
    if not said:
        return [] if any(game_of(view).order.may_act(view, c) for c in pool) else offered
    if offered and command.character is None:
        return max(selection.group_by_pack(offered), key=lambda pack: pack[0].openings[-1].turn)
    return offered or selection.own(view, command, lambda c: c.side != "bystanders")


def aims(
    view: ReclaimersView,
    cast: list[ReclaimersCharacter],
    command: ReclaimersAct,
    action: str,
    named: list[ReclaimersThing],
) -> list[Aim]:
    """Each of a pack Avoids for itself; any other Reaction is one member's."""
    able = [c for c in by_secrecy(cast)[0] if not openings.stops_reacting(view.rules, c)]
    if not able:
        cause = openings.stops_reacting(view.rules, cast[0])
        raise Refusal(
            f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} {cause}: no Reactions. "
            f"{code('/effect remove')} lifts it."
        )
    ranges, kind = view.derived(RangeFinder), kind_of(view.rules, action)
    if kind in {"avoid", "cover"}:
        return [modifiers.aim(ranges, c, action, None, reaction=True) for c in able]
    for actor in able if named or kind else ():
        if opening := openings.held(view, actor, "opportunity", (thing.id for thing in named)):
            left = [c for c in view.state.still_here(opening.targets) if not named or c in named]
            leaver = view.likeliest(left)
            return [modifiers.aim(ranges, actor, action, leaver, reaction=True, leaving=True)]
    if kind == "opportunity":
        if not named:
            raise Refusal(f"Nobody has just left that melee. Name the {code('target')}.")
        leaver_named = view.likeliest(named)
        return [modifiers.aim(ranges, able[0], action, leaver_named, reaction=True, leaving=True)]
    blast = command.area is not None
    return [modifiers.best(ranges, able, action, named, blast=blast, reaction=True)]


def react(draft: ReclaimersDraft, found: list[Aim], command: ReclaimersAct, action: str) -> None:
    """Take a Reaction. Nobody reacts to one, so it opens nothing but its own roll."""
    kind, dice = kind_of(draft.rules, action), random.Random(draft.context.seed)
    for aimed in found:
        actor, target = aimed.actor, aimed.target
        on = [target.id] if target else []
        used = openings.held(draft, actor, "opportunity" if on else "avoid", on)
        if on:  # one member acts for a pack
            cast = draft.state.characters.values()
            pack = (c for c in cast if (c.pack or c.id) == (actor.pack or actor.id))
            openings.close(draft, (c for c in pack if c.hidden == actor.hidden), used)
        elif kind == "avoid":
            openings.close(draft, [actor], used)
        label = openings.AVOID if kind == "avoid" else action
        named = "" if kind or not (used and on) else f" with an {openings.OPPORTUNITY}"
        rolls.tell(draft, aimed, label, f"reacts{named}", news=True)
        if command.bonus is None:
            rolls.offer(draft, aimed, label, ())
        success = command.bonus is None or rolls.test(draft, aimed, label, command.bonus, dice)
        if kind == "cover" and success:
            cover.take(draft, draft.current([actor]), deed=False)
        is_up = draft.state.pressured and game_of(draft).order.may_act(draft, actor)
        if is_up and command.reaction is None and not used:
            text = f"A Reaction takes no turn. {code('reaction:no')} makes it the turn's action."
            draft.tell(text, secret=actor.hidden)
        draft.events.append(Acted(character=actor.id, action=label, target=next(iter(on), None)))
