"""Reclaimers: placing characters and places, and their figures."""

from dataclasses import replace

from bot.encounter import choosing
from bot.encounter.commands import Figures, Push
from bot.encounter.naming import label
from bot.encounter.reclaimers.effects import movement_distance
from bot.encounter.reclaimers.linking import declare, join, reveal, set_links
from bot.encounter.reclaimers.trips import Scout, spot_of
from bot.encounter.state import Character, Place, Sheet, Thing
from bot.encounter.table import Table, group, is_hidden, name, verb
from bot.language.amounts import OFF
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.text import code, echo, fold, listed
from bot.rules import bands, scene
from bot.rules.ruleset import Reclaimers


def newcomer(rules: Reclaimers, character: Character, sheet: Sheet | None) -> Character:
    """A character with its saved figures, or else the ruleset's."""
    known = sheet and sheet.agility in rules.agility
    agility = sheet.agility if sheet and known else rules.defaults.agility
    return replace(
        character, agility=agility, weapon=sheet.weapon if sheet else rules.defaults.range
    )


def with_figures(rules: Reclaimers, character: Character, figures: Figures) -> Character:
    """A character with whichever figures were given."""
    if figures.agility is None:
        return character
    if figures.agility not in rules.agility:
        known = listed(map(str, sorted(rules.agility)), "or", most=12)
        raise Refusal(f"Agility must be {known}, not {figures.agility}.")
    return replace(character, agility=figures.agility)


def figures_of(rules: Reclaimers, character: Character) -> dict[str, str]:
    """Each figure in words, by its option's name."""
    comfortable = bands.name_of(rules, movement_distance(rules, character))
    words = {"agility": f"Agility {character.agility} (Movement Distance {comfortable})"}
    if character.weapon is not rules.defaults.range:
        words["range"] = f"weapon range {bands.name_of(rules, character.weapon)}"
    return words


def _read_at(scout: Scout, text: str) -> tuple[Thing | None, float | None]:
    """`Gate`, `short from Gate` or `far`, as what it is measured from and how far."""
    table = scout.table
    parts = waypoints(text)
    whole = table.names.whole(parts[0])
    leg = scout.language.read_leg(parts[0]) if whole is None else None
    if len(parts) > 1 or (leg and leg.how != "to" and (leg.how == "toward" or not leg.metres)):
        raise Refusal(
            f"{echo(text)} is a way, not a spot. Try a name, or {code('short from Gate')}."
        )
    found = whole or (table.names.find(leg.name) if leg and leg.name else [])
    return min(found, key=is_hidden) if found else None, leg.metres if leg else None


def _default_origin(table: Table[Reclaimers], thing: Thing) -> Thing:
    """What a bare band is measured from: the character itself, else the other side."""
    if thing.id in table.state.characters:
        return thing
    side = thing.side if isinstance(thing, Character) else "foes"
    shown = [c for c in table.state.characters.values() if not c.hidden]
    origins: list[Thing] = [
        *(c for c in shown if c.side != side),
        *shown,
        *table.state.places.values(),
    ]
    if origin := next((other for other in origins if other.id != thing.id), None):
        return origin
    raise Refusal(
        f"There is nothing yet to measure from. Leave out {code('at')} for the first one."
    )


def _where(scout: Scout, thing: Thing, origin: Thing, metres: float | None) -> str:
    if is_hidden(origin) and not is_hidden(thing):
        return ""
    if metres is None:
        return f"{'with' if isinstance(origin, Character) else 'at'} {name(origin)}"
    start = "where it was" if origin.id == thing.id else name(origin)
    return f"{scout.show(metres)} from {start}"


def place(table: Table[Reclaimers], cast: list[Character], at: str | None) -> str:
    """Put characters down together. Returns where, in words."""
    first, scout = min(cast, key=is_hidden), Scout(table)
    if at is None:
        shown = (
            c for c in table.state.characters.values() if not c.hidden and c.side == first.side
        )
        ally = next(shown, None)
        spot, words = (ally.spot, f"with {name(ally)}") if ally else (table.new_id(), "")
    else:
        named, metres = _read_at(scout, at)
        origin = named or _default_origin(table, first)
        spot, words = spot_of(origin), _where(scout, first, origin, metres)
        if metres is not None:
            spot = table.new_id()
            join(table, spot_of(origin), spot, metres, secret=first.hidden)
        if is_hidden(origin) and not first.hidden:
            set_links(table, scene.unveiled(table.state.links, [spot_of(origin)]))
    table.put(*(replace(character, spot=spot) for character in cast))
    return words


def set_place(table: Table[Reclaimers], spot: Place, at: str | None, obstacle: str | None) -> str:
    """Name a spot. Returns where it is, in words."""
    scout, known = Scout(table), spot.id in table.state.places
    named, metres = _read_at(scout, at) if at else (None, None)
    if obstacle and metres is None:
        raise Refusal(f"An obstacle sits on a link. Add one, as in {code('at:short from Gate')}.")
    if at is None:
        table.put_place(spot)
        return ""
    origin = named or _default_origin(table, spot)
    if isinstance(origin, Character) and origin.hidden:
        # A place is public, so its distances must be. They name nobody.
        reveal(table, [origin])
    if metres is None:
        if known or spot_of(origin) in table.state.places:
            raise Refusal(
                "One spot can't hold two places. Give a distance, as in "
                f"{code(f'reach from {origin.name}')}."
            )
        table.put_place(replace(spot, id=spot_of(origin)))
    else:
        table.put_place(spot)
        declare(table, origin, spot, metres, obstacle, secret=False)
    across = (
        f", past {label(obstacle, 'obstacle')}" if obstacle and fold(obstacle) not in OFF else ""
    )
    return _where(scout, spot, origin, metres) + across


def push(table: Table[Reclaimers], command: Push) -> None:
    """Forced movement away from a source. It counts toward no penalty."""
    cast, scout = choosing.characters(table, command.character), Scout(table)
    metres = scout.language.read_length(command.distance)
    source = min(choosing.things(table, command.origin), key=is_hidden)
    ends: dict[tuple[int, bool], int] = {}
    for character in cast:
        if (key := (character.spot, character.hidden)) not in ends:
            ends[key] = table.new_id()
            join(table, character.spot, ends[key], metres, secret=character.hidden)
        table.put(replace(character, spot=ends[key]))
    away = "" if is_hidden(source) else f" from {name(source)}"
    table.tell_of(
        cast,
        lambda part: (
            f"{group(part)} {verb(part, 'is', 'are')} knocked back {scout.show(metres)}"
            f"{away}, with no penalty."
        ),
        news=True,
    )
