"""Reclaimers: the priced buttons under a move and a summary, and what each one does."""

from bot.encounter import choosing
from bot.encounter.commands import Act, Command, Move, Tap
from bot.encounter.hints import WHOLE_PACK, Shortcut, end_label, stamp, turn_stamp
from bot.encounter.reclaimers import effects, order
from bot.encounter.reclaimers.acting import aim
from bot.encounter.reclaimers.asking import cost_of, to_thing
from bot.encounter.reclaimers.detours import past
from bot.encounter.reclaimers.moving import parties
from bot.encounter.reclaimers.trips import Scout
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, group
from bot.language.text import plain
from bot.rules.ruleset import Band, Reclaimers

_ATTACK = "Attack"
_CHARACTERS_OFFERED = 4


def _nearest_foes(scout: Scout, mover: Character) -> list[Character]:
    metres = scout.survey(mover.spot, secrets=mover.hidden).metres
    foes = [
        other
        for other in scout.state.characters.values()
        if other.side != mover.side and not other.hidden and not effects.is_out(scout.rules, other)
    ]
    return sorted(foes, key=lambda foe: metres.get(foe.spot, float("inf")))


def _tap(scout: Scout, verb: str, cast: list[Character], target: Thing) -> Tap:
    chain = scout.chain(cast[0], target)
    # The distance is in the stamp, so that a corrected link makes the button stale.
    metres = f"m{round(chain.metres)}" if chain else ""
    return Tap(
        verb=verb + WHOLE_PACK * (len(cast) > 1),
        character=cast[0].id,
        target=target.id,
        stamp=stamp(scout.state, cast, target) + metres,
    )


def _attack(scout: Scout, cast: list[Character], foe: Character, by: str = "") -> Shortcut | None:
    """An attack on a foe that the weapon reaches."""
    if scout.chain(cast[0], foe) is None or (aimed := aim(scout, cast[0], foe)).ranged:
        return None
    label = f"{_ATTACK} {foe.name} · {effects.show_penalty(aimed.penalty)}{by}"
    return Shortcut(label, _tap(scout, "attack", cast, foe), primary=True)


def _go(scout: Scout, cast: list[Character], target: Thing, by: str) -> Shortcut | None:
    mover = cast[0]
    if effects.farthest(scout.rules, mover)[0] is Band.NONE:
        return None
    chain = scout.chain(mover, target)
    if chain is None:
        price = "how far?"
    elif not chain.metres:
        return None
    else:
        trip = scout.walk(mover, to_thing(target))
        arrives = scout.price(mover, trip)[1] is not None
        price = f"{scout.show_trip(trip)} · {cost_of(scout, mover, trip)}{past(trip)}"
        price = price if arrives else "part of the way"
    return Shortcut(f"Go to {target.name} · {price}{by}", _tap(scout, "go", cast, target))


def _as_one(table: Table[Reclaimers], cast: list[Character]) -> list[list[Character]]:
    """Each pack whose members would all pay alike, and one of each kind from any other."""
    movers = []
    for band in choosing.bands_of(cast):
        alike = parties(table.rules, band)
        whole = len(alike) == 1 and len({character.weapon for character in band}) == 1
        movers += [sorted(band, key=lambda c: c.id)] if whole else [party[:1] for party in alike]
    return movers


def _end(
    table: Table[Reclaimers], character: Character | None, label: str = "End turn"
) -> Shortcut:
    chase = None if order.takes_turns(table.state) else character
    tap = Tap(verb="end", character=chase.id if chase else 0, stamp=turn_stamp(table.state, chase))
    return Shortcut(label, tap)


def at_start(table: Table[Reclaimers]) -> list[Shortcut]:
    """The likely moves of the side that is up."""
    if not order.takes_turns(table.state):
        return []
    scout, offered = Scout(table), []
    able = order.suggested(table)[0]
    movers = _as_one(table, able)[:_CHARACTERS_OFFERED]
    for cast in movers:
        by = f" · {plain(group(cast))}" * (len(able) > len(cast))
        # Going to one foe is going to all who stand with it.
        foes = _nearest_foes(scout, cast[0])[: 1 if len(movers) > 1 else 2]
        foes = (
            foes[:1]
            if len({foe.spot for foe in foes}) == 1 and not _attack(scout, cast, foes[0])
            else foes
        )
        offered += [_attack(scout, cast, foe, by) or _go(scout, cast, foe, by) for foe in foes]
        if len(movers) == 1:
            places = sorted(table.state.places.values(), key=lambda p: scout.apart(cast[0], p))
            offered += [_go(scout, cast, p, by) for p in places[:3] if scout.chain(cast[0], p)]
    return [*list(filter(None, offered))[:4], _end(table, None, end_label(able))]


def after_move(table: Table[Reclaimers], cast: list[Character]) -> list[Shortcut]:
    """What usually follows a move."""
    if not table.state.pressured or not order.may_act(table, cast[0]):
        return []
    scout, offered = Scout(table), []
    if len(cast) == 1 or _as_one(table, cast) == [
        choosing.packmates(table, cast[0], order.may_act)
    ]:
        offered = [_attack(scout, cast, foe) for foe in _nearest_foes(scout, cast[0])[:2]]
    chasing_pack = len(cast) > 1 and not order.takes_turns(table.state)
    return [*filter(None, offered), *([] if chasing_pack else [_end(table, cast[0])])]


def stamp_now(table: Table[Reclaimers], cast: list[Character], target: Thing | None) -> str:
    """What a button's stamp would be if it were made now."""
    return _tap(Scout(table), "", cast, target).stamp if target else ""


def command_for(
    table: Table[Reclaimers], verb: str, cast: list[Character], target: Thing | None
) -> Command | None:
    """The command that a button stands for."""
    del table
    if target is None:
        return None
    if verb == "attack":
        return Act(what=_ATTACK, target=target.name, character=choosing.ids(cast))
    return Move(to=target.name, character=choosing.ids(cast)) if verb == "go" else None
