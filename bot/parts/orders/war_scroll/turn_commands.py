"""Beginning War, and ending or handing on a Turn."""

from collections import Counter
from dataclasses import replace

from bot.encounter.commands import Give
from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import ids, is_out
from bot.encounter.wording import group, told, verb
from bot.games.majesty.commands import MajestyBegin, MajestyEndTurn
from bot.games.majesty.state import (
    Budget,
    MajestyCharacter,
    MajestyDraft,
    MajestyTurn,
    MajestyView,
    Moment,
)
from bot.language.amounts import in_range, show_range
from bot.language.refusal import Refusal
from bot.language.text import code, listed, plain
from bot.parts.budgets.points import prompts
from bot.parts.budgets.points.effects import takes_turns
from bot.parts.orders.war_scroll import advance
from bot.play import areas, turns
from bot.play.names import selection
from bot.rules import limits


def may_act(view: MajestyView, character: MajestyCharacter) -> bool:
    """In War a character acts on its own Turn, or with AP that it holds ready."""
    state = view.state
    free = not state.pressured or state.is_up(character) or character.budget.ready is not None
    return free and takes_turns(view.rules, character)


def whose_turn(view: MajestyView) -> str:
    """Who is up, as the person asking may know it."""
    up = view.visible.up
    return f"{group(up, stress=False)} {verb(up, 'is', 'are')} up" if up else "the Host is up"


def able(view: MajestyView, cast: list[MajestyCharacter]) -> list[MajestyCharacter]:
    """Those of the cast who may act now. Refuses if none may."""
    if chosen := [character for character in cast if may_act(view, character)]:
        return chosen
    if all(is_out(view.rules, character) for character in cast):
        raise Refusal(
            f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} out of the fight. "
            f"{code('/effect remove')} brings a character back."
        )
    raise selection.not_their_turn(view, cast, whose_turn(view))


def begin(draft: MajestyDraft, command: MajestyBegin) -> None:
    """Start War, or go on from a pause."""
    paused = draft.state.turn
    cast = [c for c in draft.state.characters.values() if takes_turns(draft.rules, c)]
    if not cast:
        raise Refusal(f"Nobody is able to fight. Add characters with {code('/join')} first.")
    if command.surprise and all(character.side != command.surprise for character in cast):
        raise Refusal(f"Nobody is on the side of the {command.surprise}, so it can't surprise.")
    draft.state = replace(draft.state, pressured=True)
    if paused and not command.surprise and not command.fresh:
        draft.tell("War goes on from where it paused.")
        turns.open_turn(draft, paused)
        return
    _restart(draft, paused.cycle if paused else 1)
    opening = MajestyTurn(cycle=0, surprise=command.surprise) if command.surprise else MajestyTurn()
    draft.state = replace(draft.state, turn=opening)
    draft.report.new_round_at = None if command.surprise else 0
    surprise = f": surprise for the {command.surprise}" if command.surprise else ""
    draft.tell(f"War begins{surprise}.")
    advance.advance(draft)


def _restart(draft: MajestyDraft, old_cycle: int) -> None:
    """Forget the last War's Turns. An effect keeps the Cycles that it had left."""
    for character in draft.state.characters.values():
        effects = tuple(
            replace(e, until=Moment(cycle=max(0, e.until.cycle - old_cycle + 1))) if e.until else e
            for e in character.effects
        )
        draft.put(replace(character, budget=Budget(), carry=0, played=None, effects=effects))
    for area in draft.state.areas.values():
        if area.until:
            areas.put(
                draft, replace(area, until=Moment(cycle=max(0, area.until.cycle - old_cycle + 1)))
            )


def enders(view: MajestyView, command: MajestyEndTurn) -> list[MajestyCharacter]:
    """Whose Turn the person asking may end."""
    if command.character is not None:
        named = selection.own(view, command)
        if not any(view.state.is_up(character) for character in named):
            raise selection.not_their_turn(view, named, whose_turn(view))
    if view.context.host:
        _check_meant(view, command)
        return view.state.up
    if any(view.is_mine(character) for character in view.state.up):
        # The Host may have handed one Turn to a pack that several people play.
        return [
            character for character in view.state.up if character.hidden or view.is_mine(character)
        ]
    raise Refusal(f"It isn't your turn: {whose_turn(view)}. You'll be pinged when it is.")


def _check_meant(view: MajestyView, command: MajestyEndTurn) -> None:
    """A Host who has just spent readied AP likely means to end that, and not a player's Turn."""
    state, up = view.state, view.state.up
    readied = [c for c in state.still_here(state.last_movers) if not state.is_up(c)]
    if command.sure or command.character or any(map(view.is_mine, up)):
        return
    if readied and view.is_mine(readied[0]):
        whose = f"{group(up, stress=False)}'s Turn"
        raise Choice(
            f"{group(readied, stress=False)} moved out of turn, which needs no end. End {whose}?",
            [Option(label=f"End {plain(whose)}", command=replace(command, sure=True))],
            movers=ids(up),
        )


def end_turn(draft: MajestyDraft, command: MajestyEndTurn) -> None:
    """End the Turn, carrying AP over or holding them ready."""
    cast, turn = enders(draft, command), draft.state.current_turn
    carry = in_range(command.carry or 0, "Carry Over", 0, limits.SPEED)
    room = max(advance.most_carry(draft.rules, character, turn) for character in cast)
    if carry > room:
        raise prompts.too_much_carry(draft, command, cast, room)
    carries = {c.id: min(carry, advance.most_carry(draft.rules, c, turn)) for c in cast}
    if command.ready and all(c.budget.ap == carries[c.id] for c in cast):
        raise Refusal(f"No AP are left to stand ready with. End the Turn without {code('ready')}.")
    note = draft.words(command.note)
    ready = note if command.ready else None
    draft.tell_ending(cast, lambda part: _ending(part, carries, ready))
    if not command.ready:
        draft.narrate(cast, command.note)
    others = [character for character in draft.state.up if character not in cast]
    finish(draft, cast, carries, ready)
    if others:
        turns.open_turn(draft, replace(turn, up=ids(others)))
    else:
        advance.advance(draft)


def _ending(cast: list[MajestyCharacter], carries: dict[int, int], ready: str | None) -> str:
    carried = [carries[character.id] for character in cast]
    text = f"{group(cast)} {verb(cast, 'ends')} the Turn"
    if any(carried):
        text += f", carrying {show_range(carried)} AP over"
    if ready is not None:
        held = show_range(character.budget.ap - carries[character.id] for character in cast)
        text += f", standing ready with {held} AP" + (f" (“{ready}”)" if ready else "")
    return f"{text}."


def finish(
    draft: MajestyDraft,
    cast: list[MajestyCharacter],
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
        draft.put(replace(character, carry=carry, budget=budget if held else Budget()))
    turns.close(draft, cast, accounts)


def _account(cast: list[MajestyCharacter], carries: dict[int, int], ready: bool) -> str:
    carried = [carries.get(character.id, 0) for character in cast]
    left = [character.budget.ap - carries.get(character.id, 0) for character in cast]
    spent = f"{show_range(character.budget.spent for character in cast)} AP"
    tail = f"; {show_range(carried)} AP carried over" if any(carried) else ""
    if any(left):
        tail += f"; {show_range(left)} AP {'held ready' if ready else 'unused'}"
    if not any(character.deeds for character in cast):
        return f"{group(cast)} passed{tail}."
    if len(cast) == 1:
        return f"{group(cast)} {', '.join(map(told, cast[0].deeds))}. Spent {spent}{tail}."
    tally: Counter[str] = Counter()  # how many characters did each thing
    for character in cast:
        own = Counter(d.verb if d.verb == "moved" else told(d) for d in character.deeds)
        tally.update(
            deed if times == 1 or deed == "moved" else f"{deed} ×{times}"
            for deed, times in own.items()
            if deed != "…"
        )
    if set(tally.values()) == {len(cast)}:
        return f"{group(cast)} {listed(tally, most=5)}. Each spent {spent}{tail}."
    deeds = (f"{'all' if count == len(cast) else count} {deed}" for deed, count in tally.items())
    return f"{group(cast)}: {listed(deeds, most=5)}. Each spent {spent}{tail}."


def skip(draft: MajestyDraft, cast: list[MajestyCharacter]) -> None:
    """End the Turn with nothing kept."""
    finish(draft, cast)
    advance.advance(draft)


def give(draft: MajestyDraft, command: Give) -> None:
    """Hand the Turn on. One that has not been used yet is only put off."""
    named = selection.characters(draft, command.character)
    cast = [character for character in named if not is_out(draft.rules, character)]
    up = draft.state.up
    if not cast:
        able(draft, named)
    turns.fighting_side(cast[0])
    if ids(cast) == ids(up):
        raise Refusal(f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} already up.")
    used = [c for c in up if advance.has_begun(c) and c not in cast]
    draft.put(*(replace(c, budget=replace(c.budget, put_off=True)) for c in up if c not in used))
    if used:
        finish(draft, used)
    draft.report.ended = True
    extra = not any(
        c.budget.put_off or advance.has_yet_to_play(draft.rules, c, draft.state.current_turn)
        for c in cast
    )
    what = "an extra Turn" if extra else "the Turn"
    draft.tell_of(cast, lambda part: f"The Host hands {what} to {group(part)}.")
    waiting = [character for character in up if character not in used and character not in cast]
    draft.tell_of(waiting, lambda part: f"{group(part, stress=False)} will play afterwards.")
    advance.start(draft, draft.current(cast))


def settle(draft: MajestyDraft) -> None:
    """After any change: a Turn whose characters have all gone, fallen or been hidden is over."""
    up, rules = draft.state.up, draft.rules
    if not draft.state.pressured:
        return
    if all(not takes_turns(rules, c) or draft.is_away(c) for c in up):
        finish(draft, up)
        advance.advance(draft)
    elif all(map(draft.passes_unseen, up)) and _held_play_up(draft, up):
        advance.stand_ready_unseen(draft, up)
        draft.report.ended = True
        advance.advance(draft)


def _held_play_up(draft: MajestyDraft, up: list[MajestyCharacter]) -> bool:
    """Whether a Turn was an open one until this step. One that the Host hands over is played."""
    before = draft.before
    unseen = before.settings.secret_turns == "pass" and all(c.hidden for c in before.up)
    return bool(before.up) and ids(before.up) == ids(up) and not unseen


def reveal(draft: MajestyDraft, cast: list[MajestyCharacter]) -> None:
    """Where a character went while it was hidden stays unknown, and so does its ready note."""
    for character in draft.current(cast):
        budget = replace(character.budget, ready=character.budget.ready and "")
        draft.put(replace(character, trail=(), trail_turn=0, budget=budget))
