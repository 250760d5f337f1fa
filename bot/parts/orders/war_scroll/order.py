"""The War Scroll as an order: beginning War, and ending or handing on a Turn."""

from dataclasses import replace

from bot.encounter.commands import EndTurn
from bot.encounter.prompts import Choice, Option
from bot.encounter.protocols.order import Order
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import ids, is_out
from bot.encounter.wording import account, group, name, verb
from bot.language.amounts import in_range, show_range
from bot.language.refusal import Refusal
from bot.language.text import code, plain
from bot.parts.budgets.points.state import ActionPoints, Moment
from bot.parts.field.state import Landmark
from bot.parts.orders.war_scroll import advance
from bot.parts.orders.war_scroll.commands import ScrollBegin, ScrollEndTurn
from bot.parts.orders.war_scroll.state import (
    ScrollCharacter,
    ScrollDraft,
    ScrollEncounter,
    ScrollTurn,
    ScrollView,
)
from bot.parts.orders.war_scroll.status import ScrollWords
from bot.play import areas, turns
from bot.play.names import selection
from bot.play.turns import takes_turns
from bot.rules import limits
from bot.rules.ruleset import ScrollRules


class WarScroll(Order[ScrollCharacter, Landmark, ScrollEncounter, ScrollRules]):
    """Turns by Cycle, Segment and Swiftness, each of which deals its AP."""

    arriving = staticmethod(advance.arriving)
    next_allowance = staticmethod(advance.next_allowance)
    describe = staticmethod(ScrollWords)

    def may_act(self, view: ScrollView, character: ScrollCharacter) -> bool:
        """In War a character acts on its own Turn, or with AP that it holds ready."""
        state = view.state
        free = not state.pressured or state.is_up(character) or character.budget.ready is not None
        return free and takes_turns(view.rules, character)

    def finish(self, draft: ScrollDraft, cast: list[ScrollCharacter]) -> None:
        _close(draft, cast)
        advance.advance(draft)

    def slip(self, view: ScrollView, command: EndTurn, up: list[ScrollCharacter]) -> Choice | None:
        """A Host who has just spent readied AP likely means to end that, not a player's Turn."""
        readied = [c for c in view.state.still_here(view.state.last_movers) if c not in up]
        if any(map(view.is_mine, up)) or not (readied and view.is_mine(readied[0])):
            return None
        whose = f"{group(up, stress=False)}'s Turn"
        return Choice(
            f"{group(readied, stress=False)} moved out of turn, which needs no end. End {whose}?",
            [Option(label=f"End {plain(whose)}", command=replace(command, sure=True))],
            movers=ids(up),
        )

    def give(self, draft: ScrollDraft, cast: list[ScrollCharacter]) -> None:
        """Hand the Turn on. One that has not been used yet is only put off."""
        up = draft.state.up
        used = [c for c in up if advance.has_begun(c) and c not in cast]
        draft.put(
            *(replace(c, budget=replace(c.budget, put_off=True)) for c in up if c not in used)
        )
        if used:
            _close(draft, used)
        draft.report.ended = True
        extra = not any(
            c.budget.put_off or advance.has_yet_to_play(draft.rules, c, draft.state.current_turn)
            for c in draft.current(cast)
        )
        what = "an extra Turn" if extra else "the Turn"
        draft.tell_of(cast, lambda part: f"The Host hands {what} to {group(part)}.")
        waiting = [character for character in up if character not in used and character not in cast]
        draft.tell_of(waiting, lambda part: f"{group(part, stress=False)} will play afterwards.")
        advance.start(draft, draft.current(cast))

    def settle(self, draft: ScrollDraft) -> None:
        """A Turn whose characters have all gone, fallen or been hidden is over."""
        up = draft.state.up
        if not draft.state.pressured:
            return
        if turns.is_deserted(draft):
            self.finish(draft, up)
        elif all(map(draft.passes_unseen, up)) and _held_play_up(draft, up):
            advance.stand_ready_unseen(draft, up)
            draft.report.ended = True
            advance.advance(draft)


def begin(draft: ScrollDraft, command: ScrollBegin) -> None:
    """Start War, or go on from a pause."""
    paused = draft.state.turn
    if turns.resume(draft, command):
        return
    cast = (c for c in draft.state.characters.values() if takes_turns(draft.rules, c))
    if command.surprise and all(character.side != command.surprise for character in cast):
        raise Refusal(f"Nobody is on the side of the {command.surprise}, so it can't surprise.")
    _restart(draft, paused.cycle if paused else 1)
    opening = ScrollTurn(cycle=0, surprise=command.surprise) if command.surprise else ScrollTurn()
    draft.state = replace(draft.state, turn=opening)
    draft.report.new_round_at = None if command.surprise else 0
    surprise = f": surprise for the {command.surprise}" if command.surprise else ""
    draft.tell(f"War begins{surprise}.")
    advance.advance(draft)


def _restart(draft: ScrollDraft, old_cycle: int) -> None:
    """Forget the last War's Turns. An effect keeps the Cycles that it had left."""
    for character in draft.state.characters.values():
        effects = tuple(
            replace(e, until=Moment(cycle=max(0, e.until.cycle - old_cycle + 1))) if e.until else e
            for e in character.effects
        )
        draft.put(replace(character, budget=ActionPoints(), carry=0, played=None, effects=effects))
    for area in draft.state.areas.values():
        if area.until:
            areas.put(
                draft, replace(area, until=Moment(cycle=max(0, area.until.cycle - old_cycle + 1)))
            )


def _enders(view: ScrollView, command: EndTurn) -> list[ScrollCharacter]:
    """Whose Turn the person asking may end."""
    up = view.state.up
    if command.character is not None:
        named = selection.own(view, command)
        if not any(map(view.state.is_up, named)):
            raise selection.not_their_turn(view, named)
    if view.context.host:
        turns.check_meant(view, command, up)
        return up
    if not any(map(view.is_mine, up)):
        raise turns.not_your_turn(view)
    # The Host may have handed one Turn to a pack that several people play.
    return [character for character in up if character.hidden or view.is_mine(character)]


def _too_much_carry(
    view: ScrollView, command: ScrollEndTurn, cast: list[ScrollCharacter], room: int
) -> Choice:
    first = max(cast, key=lambda character: character.budget.ap)
    coming = advance.next_turn_ap(view.rules, first, view.state.current_turn)
    most, label = (f"At most {room}", f"Carry {room} AP") if room else ("No", "End turn")
    return Choice(
        f"{most} AP can carry over: {name(first)} has {first.budget.ap} left, and the next Turn "
        f"has {coming} of the {view.rules.turn.max_ap} that one Turn may hold.",
        [Option(label=label, command=replace(command, carry=room))],
    )


def end_turn(draft: ScrollDraft, command: ScrollEndTurn) -> None:
    """End the Turn, carrying AP over or holding them ready."""
    cast, turn = _enders(draft, command), draft.state.current_turn
    carry = in_range(command.carry or 0, "Carry Over", 0, limits.SPEED)
    room = max(advance.most_carry(draft.rules, character, turn) for character in cast)
    if carry > room:
        raise _too_much_carry(draft, command, cast, room)
    carries = {c.id: min(carry, advance.most_carry(draft.rules, c, turn)) for c in cast}
    if command.ready and all(c.budget.ap == carries[c.id] for c in cast):
        raise Refusal(f"No AP are left to stand ready with. End the Turn without {code('ready')}.")
    note = draft.words(command.note)
    ready = note if command.ready else None
    draft.tell_ending(cast, lambda part: _ending(part, carries, ready))
    if not command.ready:
        draft.narrate(cast, command.note)
    others = [character for character in draft.state.up if character not in cast]
    _close(draft, cast, carries, ready)
    if others:
        turns.open_turn(draft, replace(turn, up=ids(others)))
    else:
        advance.advance(draft)


def _ending(cast: list[ScrollCharacter], carries: dict[int, int], ready: str | None) -> str:
    carried = [carries[character.id] for character in cast]
    text = f"{group(cast)} {verb(cast, 'ends')} the Turn"
    if any(carried):
        text += f", carrying {show_range(carried)} AP over"
    if ready is not None:
        held = show_range(character.budget.ap - carries[character.id] for character in cast)
        text += f", standing ready with {held} AP" + (f" (“{ready}”)" if ready else "")
    return f"{text}."


def _close(
    draft: ScrollDraft,
    cast: list[ScrollCharacter],
    carries: dict[int, int] | None = None,
    ready: str | None = None,
) -> None:
    """Close these characters' Turn. With `ready`, they hold what they don't carry."""
    carries = carries or {}
    fallen = [c for c in cast if is_out(draft.rules, c) and not c.deeds]
    played = by_secrecy(character for character in cast if character not in fallen)
    accounts = [_account(part, carries, ready is not None) for part in played]
    accounts += [f"{group(part)} {verb(part, 'is', 'are')} out." for part in by_secrecy(fallen)]
    for character in cast:
        carry = carries.get(character.id, 0)
        held = character.budget.ap - carry if ready is not None else 0
        # Readied AP go on counting this Turn's steps; an action's included steps don't outlast it.
        budget = replace(character.budget, ap=held, ready=ready, included=0, paid=0)
        draft.put(replace(character, carry=carry, budget=budget if held else ActionPoints()))
    turns.close(draft, cast, accounts)


def _account(cast: list[ScrollCharacter], carries: dict[int, int], ready: bool) -> str:
    carried = [carries.get(character.id, 0) for character in cast]
    left = [character.budget.ap - carries.get(character.id, 0) for character in cast]
    spent = f"{show_range(character.budget.spent for character in cast)} AP"
    tail = f"; {show_range(carried)} AP carried over" if any(carried) else ""
    if any(left):
        tail += f"; {show_range(left)} AP {'held ready' if ready else 'unused'}"
    if not any(character.deeds for character in cast):
        return f"{group(cast)} passed{tail}."
    return f"{account(cast)}. {'Spent' if len(cast) == 1 else 'Each spent'} {spent}{tail}."


def _held_play_up(draft: ScrollDraft, up: list[ScrollCharacter]) -> bool:
    """Whether a Turn was an open one until this step. One that the Host hands over is played."""
    before = draft.before
    unseen = before.settings.secret_turns == "pass" and all(c.hidden for c in before.up)
    return bool(before.up) and ids(before.up) == ids(up) and not unseen
