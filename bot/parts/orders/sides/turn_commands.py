"""The sides take turns, and a side's first mover takes its turn."""

from dataclasses import replace

from bot.encounter.commands import EndTurn, Give
from bot.encounter.events import Acted
from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import by_secrecy
from bot.encounter.shortcuts import end_label
from bot.encounter.state import Deed, ids, is_out, opposite
from bot.encounter.view import EncounterView
from bot.encounter.wording import group, told, verb
from bot.games.reclaimers.commands import ReclaimersBegin
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersEncounter,
    ReclaimersTurn,
    ReclaimersView,
    Travel,
)
from bot.language.refusal import Refusal
from bot.language.text import code, plain
from bot.parts.budgets.bands.effects import rule_of
from bot.parts.orders.sides import chase
from bot.play import turns
from bot.play.names import selection
from bot.play.turns import fighting_side
from bot.rules.band_ruleset import Reclaimers
from bot.rules.common import CastSide, Side


def may_act(view: ReclaimersView, character: ReclaimersCharacter) -> bool:
    """Anyone able on the side that is up, until one of them takes the turn."""
    if is_out(view.rules, character) or character.side == "bystanders":
        return False
    turn = view.state.current_turn
    if not view.state.takes_turns or _holds_a_turn(view, character):
        return True
    return character.id in turn.up if turn.up else character.side == turn.side


def _holds_a_turn(view: ReclaimersView, character: ReclaimersCharacter) -> bool:
    """A side that passes unseen gets no turn, so its hidden act beside the other side's."""
    side = character.side
    waits = view.state.takes_turns and side != view.state.current_turn.side
    return waits and view.passes_unseen(character) and not _can_play(view, side)


def side_is_up(side: Side) -> str:
    """`the party is up`."""
    return "the party is up" if side == "party" else "the foes are up"


def whose_turn(view: ReclaimersView) -> str:
    """Who is up, as the person asking may know it."""
    if up := view.visible.up:
        return f"{group(up, stress=False)} {verb(up, 'has', 'have')} taken this turn"
    turn = view.visible.turn or view.state.current_turn
    unseen = turn.up or not _seen_able(view.rules, view.visible, turn.side)
    return "the Host is up" if unseen else side_is_up(turn.side)


def _seen_able(rules: Reclaimers, state: ReclaimersEncounter, side: Side) -> bool:
    return any(
        c.side == side and not c.hidden and not is_out(rules, c) for c in state.characters.values()
    )


def able(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[ReclaimersCharacter]:
    """Those of the cast who may act now. Refuses if none may."""
    if chosen := [character for character in cast if may_act(view, character)]:
        return chosen
    if all(is_out(view.rules, character) for character in cast):
        cause = next(e.name for e in cast[0].effects if rule_of(view.rules, e.name).out)
        raise Refusal(
            f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} {cause}: no moving and no "
            f"action. {code('/effect remove')} lifts it."
        )
    raise selection.not_their_turn(view, cast, whose_turn(view))


def take_turn(draft: ReclaimersDraft, cast: list[ReclaimersCharacter]) -> None:
    """The first to move or act for a side takes its turn."""
    turn = draft.state.current_turn
    if _holds_a_turn(draft, cast[0]):
        return
    if draft.context.seat in turn.ended_by:
        turn = replace(turn, ended_by=tuple(s for s in turn.ended_by if s != draft.context.seat))
        draft.state = replace(draft.state, turn=turn)
    if draft.state.takes_turns and not turn.up:
        draft.state = replace(draft.state, turn=replace(turn, up=ids(cast)))
    elif draft.state.in_chase:
        chase.note_go(draft, cast)


def _is_playing(view: ReclaimersView, character: ReclaimersCharacter) -> bool:
    passing = view.is_away(character) or view.passes_unseen(character)
    return not is_out(view.rules, character) and not passing


def _can_play(view: ReclaimersView, side: CastSide) -> bool:
    return any(c.side == side and _is_playing(view, c) for c in view.state.characters.values())


def _timed_by(view: ReclaimersView, side: Side) -> list[ReclaimersCharacter]:
    """A side. Bystanders have no turns, so the party's count for them."""
    sides = ("party", "bystanders") if side == "party" else (side,)
    return [c for c in view.state.characters.values() if c.side in sides]


def _open(draft: ReclaimersDraft, turn: ReclaimersTurn) -> None:
    """Open a side's turn; the other's, if that side has nobody able to act."""
    if not _can_play(draft, turn.side):
        idle = [c for c in draft.state.characters.values() if c.side == turn.side]
        turns.count_down(draft, _timed_by(draft, turn.side))
        if unseen := [c for c in idle if draft.passes_unseen(c) and not is_out(draft.rules, c)]:
            draft.tell(f"The turn of {group(unseen)} passes unseen. {turns.HOW_TO_PLAY_UNSEEN}")
        if draft.state.settings.acts_twice == turn.side and not turn.second:
            _open(draft, replace(turn, second=True))
            return
        if not _can_play(draft, opposite(turn.side)) and not _can_play(draft, turn.side):
            draft.state = replace(draft.state, turn=turn)
            turns.pause(draft, "Nobody is able to act")
            return
        if _can_play(draft, opposite(turn.side)):
            if any(not character.hidden for character in idle):
                text = f"None of the {turn.side} can act, so that turn passes."
                draft.report.opening.append(draft.line(text))
            turn = replace(turn, side=opposite(turn.side), second=False)
    turns.open_turn(draft, turn)


def _account(cast: list[ReclaimersCharacter]) -> list[str]:
    alike: dict[tuple[Deed, ...], list[ReclaimersCharacter]] = {}
    for character in cast:
        alike.setdefault(character.deeds, []).append(character)
    if len(alike) > 1:  # a pack has one action, so those who didn't take it haven't passed
        alike.pop((), None)
    return [
        f"{group(part)} {', '.join(map(told, deeds)) or 'passed'}." for deeds, part in alike.items()
    ]


def _say_action_once(
    draft: ReclaimersDraft, cast: list[ReclaimersCharacter], accounts: list[str]
) -> None:
    """An action that ends a turn is told in full, so the card's account stops short of it."""
    actors = {event.character for event in draft.events if isinstance(event, Acted)}
    if not actors:
        return
    report = draft.report
    before = [replace(c, deeds=c.deeds[:-1]) if c.id in actors else c for c in cast]
    parts = by_secrecy(character for character in before if character.deeds)
    report.lead_in += [draft.line(account) for part in parts for account in _account(part)]
    report.closing = [line for line in report.closing if line.text not in accounts]


def finish(
    draft: ReclaimersDraft, cast: list[ReclaimersCharacter], targeted: tuple[int, ...] = ()
) -> None:
    """End a turn, and with it the penalty. In strict order the other side is up."""
    if cast and _holds_a_turn(draft, cast[0]):
        rested = draft.current(cast)
        draft.put(*(replace(c, travel=Travel(), waiting=None, deeds=()) for c in rested))
        return
    turn, strict = draft.state.current_turn, draft.state.takes_turns
    cast = draft.state.up if strict else draft.current(cast)
    accounts = [account for part in by_secrecy(cast) for account in _account(part)]
    draft.put(*(replace(character, travel=Travel(), waiting=None) for character in cast))
    turns.close(draft, cast, accounts)
    _say_action_once(draft, cast, accounts)
    seat, acted = draft.context.seat, any(isinstance(event, Acted) for event in draft.events)
    ended_by = (seat,) if acted and seat is not None else ()
    if not strict:
        others = tuple(each for each in turn.ended_by if each != seat)
        draft.state = replace(draft.state, turn=replace(turn, ended_by=others + ended_by))
        moved = tuple(key for key in draft.state.last_movers if key not in ids(cast))
        draft.state = replace(draft.state, last_movers=moved)
        chase.count_go(draft, cast)
        draft.report.opened = not all(character.hidden for character in cast)
        return
    # A side's turn counts for those who can't take it, and for all of them if it passes.
    cast_ids, everyone = ids(cast), draft.state.characters.values()
    idle = [
        c
        for c in _timed_by(draft, turn.side)
        if not turn.up or c.side == "bystanders" or not _is_playing(draft, c)
    ]
    turns.count_down(draft, [c for c in idle if c.id not in cast_ids])
    # The whole side has had the catch-up that opened this turn.
    draft.put(
        *(
            replace(c, heard=draft.newest_news)
            for c in draft.current(everyone)
            if c.side == turn.side and c.owner is not None
        )
    )
    again = draft.state.settings.acts_twice == turn.side and not turn.second
    _open(
        draft,
        ReclaimersTurn(
            side=turn.side if again else opposite(turn.side),
            second=again,
            targeted=(*turn.targeted, *targeted)[-10:] if turn.second else targeted,
            last=turn.last | {turn.side: cast_ids},
            ended_by=ended_by,
        ),
    )


def begin(draft: ReclaimersDraft, command: ReclaimersBegin) -> None:
    """Start the pressure, or go on from a pause."""
    paused = draft.state.turn
    if all(is_out(draft.rules, character) for character in draft.state.characters.values()):
        raise Refusal(f"Nobody is able to act. Add characters with {code('/join')} first.")
    first = able(draft, selection.characters(draft, command.first)) if command.first else []
    draft.state = replace(draft.state, pressured=True)
    if paused and not first and not command.fresh:
        draft.tell("The pressure is back on, from where it paused.")
        turns.open_turn(draft, replace(paused, ended_by=()))
        # The penalty has stood through the pause, so the Host may still rule on it.
        midway = (c for c in draft.state.characters.values() if c.travel.moves or c.waiting)
        if len(packs := selection.group_by_pack(midway)) == 1:
            draft.state = replace(draft.state, last_movers=ids(packs[0]))
        return
    forget_travel(draft)
    costs = ": going past your Movement Distance now costs your action"
    draft.tell(f"The pressure is on{costs if draft.rules.movement.penalty_per_band else ''}.")
    if not draft.state.takes_turns:
        chase.start(draft)
        turns.open_turn(draft, ReclaimersTurn())
    elif first:
        turns.open_turn(
            draft, ReclaimersTurn(side=fighting_side(first[0]), up=ids(first), given=True)
        )
    else:
        _open(draft, ReclaimersTurn())


def forget_travel(draft: ReclaimersDraft) -> None:
    """Nobody has moved this turn."""
    cast = draft.state.characters.values()
    moved = [c for c in cast if c.deeds or c.waiting or c.openings or c.travel != Travel()]
    draft.put(*(replace(c, travel=Travel(), deeds=(), waiting=None, openings=()) for c in moved))


def end_turn(draft: ReclaimersDraft, command: EndTurn) -> None:
    """End a turn with no action. A side that nobody has moved for passes."""
    state, turn = draft.state, draft.state.current_turn
    if not state.takes_turns or command.character is not None:
        cast = able(draft, selection.own(draft, command))
        _check_meant(draft, command, cast)
        take_turn(draft, cast)
    else:
        cast = state.up
        mine = any(draft.is_mine(c) and may_act(draft, c) for c in state.characters.values())
        if not mine and not draft.context.host:
            if own := [c for c in draft.visible.characters.values() if draft.is_mine(c)]:
                able(draft, own)
            raise Refusal(f"It isn't your turn: {whose_turn(draft)}. You'll be pinged when it is.")
        _check_meant(draft, command, cast)
    draft.tell_ending(cast, lambda part: f"{group(part)} {verb(part, 'ends')} the turn.")
    if cast:
        draft.narrate(cast, command.note)
    else:
        note = draft.words(command.note)
        passes = "The party passes" if turn.side == "party" else "The foes pass"
        unseen = not _seen_able(draft.rules, state, turn.side)
        draft.tell(f"{passes}: “{note}”" if note else f"{passes}.", secret=unseen)
    finish(draft, cast)


def _check_meant(view: ReclaimersView, command: EndTurn, cast: list[ReclaimersCharacter]) -> None:
    """/turn end after one's own action is likely meant for the turn that the action ended."""
    turn = view.state.current_turn
    if command.sure or command.character or view.context.seat not in turn.ended_by:
        return
    whom = group(cast, stress=False) if cast else f"the {turn.side}"
    passing = replace(command, sure=True, character=ids(cast) or None)
    raise Choice(
        f"Your action has already ended that turn. End the next one too, for {whom}?",
        [Option(label=f"{end_label(cast)} for {plain(whom)}", command=passing)],
        movers=ids(cast or (c for c in view.visible.characters.values() if may_act(view, c))),
    )


def give(draft: ReclaimersDraft, command: Give) -> None:
    """Hand the turn to a character of either side."""
    if not draft.state.takes_turns:
        raise Refusal(f"A chase has no turns. Go back with {code('/encounter set order:strict')}.")
    named = selection.characters(draft, command.character)
    cast = [c for c in named if not is_out(draft.rules, c)] or able(draft, named)
    side = fighting_side(cast[0])
    up, turn = draft.state.up, draft.state.current_turn
    if ids(cast) == turn.up:
        raise Refusal(f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} already up.")
    used = [character for character in up if character.deeds and character not in cast]
    draft.put(*(replace(character, travel=Travel()) for character in used))
    turns.close(draft, used, [account for part in by_secrecy(used) for account in _account(part)])
    draft.tell_of(cast, lambda part: f"The Host hands the turn to {group(part)}.")
    second = turn.second and turn.side == side
    turns.open_turn(
        draft, replace(turn, side=side, up=ids(cast), second=second, given=True, ended_by=())
    )


def settle(draft: ReclaimersDraft) -> None:
    """After any change: a turn that nobody is left to play is over."""
    turn = draft.state.current_turn
    if chase.round_is_over(draft):
        # One who is out or away takes no go, so the round counts for it.
        cast = draft.state.characters.values()
        turns.count_down(draft, [c for c in cast if c.went < turn.round])
        draft.state = replace(draft.state, turn=replace(turn, round=turn.round + 1))
        draft.report.opened = True
    if not draft.state.takes_turns:
        return
    if turn.up:
        if all(
            is_out(draft.rules, c) or draft.is_away(c) or c.side == "bystanders"
            for c in draft.state.up
        ):
            finish(draft, draft.state.up)
    elif not _can_play(draft, turn.side):
        draft.report.ended = True
        _open(draft, turn)
    elif _seen_able(draft.rules, draft.before, turn.side) and not _seen_able(
        draft.rules, draft.state, turn.side
    ):
        draft.report.opened = True  # only the hidden are left, so the table must hear who is up


def suggested(view: ReclaimersView) -> tuple[list[ReclaimersCharacter], list[str]]:
    """The visible who may take this turn, likeliest first, and the book's two suggestions."""
    seen: ReclaimersView = EncounterView(view.rules, view.state.public(), view.context)
    turn = seen.state.current_turn
    cast = [c for c in seen.state.characters.values() if may_act(seen, c) and not view.is_away(c)]
    just_acted = turn.last.get(turn.side, ())
    first = {c.id for c in cast if c.id in turn.targeted and view.player_of(c) is not None}
    cast.sort(
        key=lambda c: (
            c.id not in first,
            c.id in just_acted,
            c.id not in turn.targeted,
            c.tally.turns,
        )
    )
    advice = []
    if len(cast) > 1 and not turn.up:
        if aimed := [c for c in cast if c.id in first]:
            was = verb(aimed, "was", "were")
            advice.append(f"{group(aimed, stress=False)} {was} just targeted: first refusal.")
        tired = [c for c in cast if c.id in just_acted and c not in aimed]
        if 0 < len(tired) < len(cast):
            advice.append(f"{group(tired, stress=False)} acted last, so someone else should go.")
    return cast, advice


def arriving(
    view: ReclaimersView, new: ReclaimersCharacter, like: ReclaimersCharacter, *, same: bool
) -> ReclaimersCharacter:
    """One who left in mid-turn comes back with its penalty, unless that turn ended meanwhile."""
    state = view.state
    new = replace(new, went=like.went)
    unfinished = state.settings.order == "free" or like.id in state.current_turn.up
    return replace(new, travel=like.travel, deeds=like.deeds) if same and unfinished else new
