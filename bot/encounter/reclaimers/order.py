"""Reclaimers: the sides take turns, and a side's first mover takes its turn."""

from dataclasses import replace

from bot.encounter import choosing, turns
from bot.encounter.commands import Begin, EndTurn, Give
from bot.encounter.reclaimers.effects import is_out, rule_of
from bot.encounter.state import Character, Encounter, Travel, Turn
from bot.encounter.table import Table, by_secrecy, group, opposite, public, verb
from bot.encounter.turns import standing
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules.ruleset import Reclaimers, Side


def takes_turns(state: Encounter) -> bool:
    """Whether there is an order to keep: under pressure, and not in a chase."""
    return state.pressured and state.settings.order == "strict"


def may_act(table: Table[Reclaimers], character: Character) -> bool:
    """Anyone able on the side that is up, until one of them takes the turn."""
    if is_out(table.rules, character):
        return False
    turn = standing(table)
    if not takes_turns(table.state):
        return True
    return character.id in turn.up if turn.up else character.side == turn.side


def side_is_up(side: Side) -> str:
    """`the party is up`."""
    return "the party is up" if side == "party" else "the foes are up"


def whose_turn(table: Table[Reclaimers]) -> str:
    """Who is up, as the person asking may know it."""
    if up := table.view.up:
        return f"{group(up, stress=False)} {verb(up, 'has', 'have')} taken this turn"
    turn = table.view.turn or standing(table)
    unseen = turn.up or not _seen_able(table.rules, table.view, turn.side)
    return "the Host is up" if unseen else side_is_up(turn.side)


def _seen_able(rules: Reclaimers, state: Encounter, side: Side) -> bool:
    return any(
        c.side == side and not c.hidden and not is_out(rules, c) for c in state.characters.values()
    )


def able(table: Table[Reclaimers], cast: list[Character]) -> list[Character]:
    """Those of the cast who may act now. Refuses if none may."""
    if chosen := [character for character in cast if may_act(table, character)]:
        return chosen
    if all(is_out(table.rules, character) for character in cast):
        cause = next(e.name for e in cast[0].effects if rule_of(table.rules, e.name).out)
        raise Refusal(
            f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} {cause}: no moving and no "
            f"action. {code('/effect remove')} lifts it."
        )
    raise choosing.not_their_turn(table, cast, whose_turn(table))


def take_turn(table: Table[Reclaimers], cast: list[Character]) -> None:
    """The first to move or act for a side takes its turn."""
    turn = standing(table)
    if takes_turns(table.state) and not turn.up:
        table.state = replace(table.state, turn=replace(turn, up=choosing.ids(cast)))


def _can_play(table: Table[Reclaimers], side: Side) -> bool:
    return any(
        c.side == side and not is_out(table.rules, c) and not table.is_away(c)
        for c in table.state.characters.values()
    )


def _open(table: Table[Reclaimers], turn: Turn) -> None:
    """Open a side's turn; the other's, if that side has nobody able to act."""
    if not _can_play(table, turn.side):
        idle = [c for c in table.state.characters.values() if c.side == turn.side]
        turns.count_down(table, idle)
        if not _can_play(table, opposite(turn.side)) and not _can_play(table, turn.side):
            table.state = replace(table.state, turn=turn)
            turns.pause(table, "Nobody is able to act")
            return
        if _can_play(table, opposite(turn.side)):
            if any(not character.hidden for character in idle):
                text = f"None of the {turn.side} can act, so that turn passes."
                table.opening.append(table.line(text))
            turn = replace(turn, side=opposite(turn.side), second=False)
    turns.open_turn(table, turn)


def _account(cast: list[Character]) -> list[str]:
    alike: dict[tuple[str, ...], list[Character]] = {}
    for character in cast:
        alike.setdefault(character.deeds, []).append(character)
    return [f"{group(part)} {', '.join(deeds) or 'passed'}." for deeds, part in alike.items()]


def finish(table: Table[Reclaimers], cast: list[Character], targeted: tuple[int, ...] = ()) -> None:
    """End a turn, and with it the penalty. In strict order the other side is up."""
    turn, strict = standing(table), takes_turns(table.state)
    cast = table.state.up if strict else table.current(cast)
    accounts = [account for part in by_secrecy(cast) for account in _account(part)]
    table.put(*(replace(character, travel=Travel()) for character in cast))
    turns.close(table, cast, accounts)
    if not strict:
        moved = tuple(key for key in table.state.last_movers if key not in choosing.ids(cast))
        table.state = replace(table.state, last_movers=moved)
        return
    # One who can't act never takes a turn, so its side's turns count for it.
    cast_ids = choosing.ids(cast)
    everyone = table.state.characters.values()
    benched = [c for c in everyone if c.side == turn.side and is_out(table.rules, c)]
    turns.count_down(table, [c for c in benched if c.id not in cast_ids])
    # The whole side has had the catch-up that opened this turn.
    table.put(
        *(
            replace(c, heard=table.newest_news)
            for c in table.current(everyone)
            if c.side == turn.side and c.owner is not None
        )
    )
    again = table.state.settings.acts_twice == turn.side and not turn.second
    _open(
        table,
        Turn(
            side=turn.side if again else opposite(turn.side),
            second=again,
            targeted=(*turn.targeted, *targeted)[-10:] if turn.second else targeted,
            last=turn.last | {turn.side: cast_ids},
        ),
    )


def begin(table: Table[Reclaimers], command: Begin) -> None:
    """Start the pressure, or go on from a pause."""
    paused = table.state.turn
    if all(is_out(table.rules, character) for character in table.state.characters.values()):
        raise Refusal(f"Nobody is able to act. Add characters with {code('/join')} first.")
    first = able(table, choosing.characters(table, command.first)) if command.first else []
    table.state = replace(table.state, pressured=True)
    if paused and not first and not command.fresh:
        table.tell("The pressure is back on, from where it paused.")
        turns.open_turn(table, paused)
        return
    forget_travel(table)
    table.tell("The pressure is on: going past your Movement Distance now costs your action.")
    if not takes_turns(table.state):
        turns.open_turn(table, Turn())
    elif first:
        turns.open_turn(table, Turn(side=first[0].side, up=choosing.ids(first), given=True))
    else:
        _open(table, Turn())


def forget_travel(table: Table[Reclaimers]) -> None:
    """Nobody has moved this turn."""
    moved = [c for c in table.state.characters.values() if c.deeds or c.travel != Travel()]
    table.put(*(replace(character, travel=Travel(), deeds=()) for character in moved))


def end_turn(table: Table[Reclaimers], command: EndTurn) -> None:
    """End a turn with no action. A side that nobody has moved for passes."""
    state, turn = table.state, standing(table)
    if not takes_turns(state) or command.character is not None:
        cast = able(table, choosing.own(table, command, may_act))
        take_turn(table, cast)
    else:
        cast = state.up
        mine = any(table.is_mine(c) and may_act(table, c) for c in state.characters.values())
        if not mine and not table.context.host:
            if own := [c for c in table.view.characters.values() if table.is_mine(c)]:
                able(table, own)
            raise Refusal(f"It isn't your turn: {whose_turn(table)}. You'll be pinged when it is.")
    table.tell_of(cast, lambda part: f"{group(part)} {verb(part, 'ends')} the turn.")
    if cast:
        table.narrate(cast, command.note)
    else:
        note = table.words(command.note)
        passes = "The party passes" if turn.side == "party" else "The foes pass"
        unseen = not _seen_able(table.rules, state, turn.side)
        table.tell(f"{passes}: “{note}”" if note else f"{passes}.", secret=unseen)
        table.closing.append(table.line(f"The {turn.side} passed.", secret=unseen))
    finish(table, cast)


def skip(table: Table[Reclaimers]) -> None:
    """End the turn for a side that has let it lapse."""
    finish(table, table.state.up)


def give(table: Table[Reclaimers], command: Give) -> None:
    """Hand the turn to a character of either side."""
    if not takes_turns(table.state):
        raise Refusal(f"A chase has no turns. Go back with {code('/encounter set order:strict')}.")
    named = choosing.characters(table, command.character)
    cast = [c for c in named if not is_out(table.rules, c)] or able(table, named)
    up, turn = table.state.up, standing(table)
    if choosing.ids(cast) == turn.up:
        raise Refusal(f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} already up.")
    used = [character for character in up if character.deeds and character not in cast]
    table.put(*(replace(character, travel=Travel()) for character in used))
    turns.close(table, used, [account for part in by_secrecy(used) for account in _account(part)])
    table.tell_of(cast, lambda part: f"The Host hands the turn to {group(part)}.")
    second = turn.second and turn.side == cast[0].side
    turns.open_turn(
        table, replace(turn, side=cast[0].side, up=choosing.ids(cast), second=second, given=True)
    )


def settle(table: Table[Reclaimers]) -> None:
    """After any change: a turn that nobody is left to play is over."""
    if not takes_turns(table.state):
        return
    turn = standing(table)
    if turn.up:
        if all(is_out(table.rules, c) or table.is_away(c) for c in table.state.up):
            finish(table, table.state.up)
    elif not _can_play(table, turn.side):
        table.ended_turn = True
        _open(table, turn)
    elif _seen_able(table.rules, table.before, turn.side) and not _seen_able(
        table.rules, table.state, turn.side
    ):
        table.opened_turn = True  # only the hidden are left, so the table must hear who is up


def suggested(table: Table[Reclaimers]) -> tuple[list[Character], list[str]]:
    """The visible who may take this turn, likeliest first, and the book's two suggestions."""
    seen = Table(table.rules, public(table.state), table.context)
    turn = standing(seen)
    cast = [c for c in seen.state.characters.values() if may_act(seen, c) and not table.is_away(c)]
    just_acted = turn.last.get(turn.side, ())
    cast.sort(key=lambda c: (c.id not in turn.targeted, c.id in just_acted, c.tally.turns))
    advice = []
    if len(cast) > 1 and not turn.up:
        if aimed := [c for c in cast if c.id in turn.targeted and table.player_of(c) is not None]:
            was = verb(aimed, "was", "were")
            advice.append(f"{group(aimed, stress=False)} {was} just targeted: first refusal.")
        tired = [c for c in cast if c.id in just_acted and c not in aimed]
        if 0 < len(tired) < len(cast):
            advice.append(f"{group(tired, stress=False)} acted last, so someone else should go.")
    return cast, advice
