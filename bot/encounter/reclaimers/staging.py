"""Reclaimers: placing characters and places, and declaring distances."""

from dataclasses import replace

from bot.encounter import choosing
from bot.encounter.commands import Figures, Measure, Push, SetLink
from bot.encounter.naming import label
from bot.encounter.reclaimers.effects import movement_distance
from bot.encounter.reclaimers.trips import Scout, spot_of
from bot.encounter.state import Character, Place, Sheet, Thing
from bot.encounter.table import Table, group, is_hidden, name, verb
from bot.language.amounts import OFF
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.text import code, echo, fold, listed
from bot.rules import bands, limits, scene
from bot.rules.ruleset import Reclaimers
from bot.rules.scene import Chain, Links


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


def set_links(table: Table[Reclaimers], links: Links) -> None:
    """Replace the scene's links."""
    if links is not table.state.links:
        table.state = replace(table.state, links=dict(sorted(links.items())))


def tidy(table: Table[Reclaimers]) -> None:
    """After any change: unnamed spots that nobody needs go away."""
    state, before = table.state, table.before
    if (state.links, state.places, state.characters) != (
        before.links,
        before.places,
        before.characters,
    ):
        keep = {*state.places, *(character.spot for character in state.characters.values())}
        set_links(table, scene.tidied(state.links, keep))


def _check_room(table: Table[Reclaimers]) -> None:
    if len({link.whole for link in table.state.links.values()}) > limits.LINKS:
        raise Refusal(
            f"The limit is {limits.LINKS:,} links. {code('/host link distance:none')} makes room."
        )


def _join(
    table: Table[Reclaimers], a: int, b: int, metres: float, *, secret: bool, obstacle: str = ""
) -> None:
    key = table.new_id()
    link = replace(scene.declared(a, b, metres, key, obstacle), secret=secret)
    set_links(table, {**table.state.links, key: link})
    _check_room(table)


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
            _join(table, spot_of(origin), spot, metres, secret=first.hidden)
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
        _declare(table, origin, spot, metres, obstacle, secret=False)
    across = (
        f", past {label(obstacle, 'obstacle')}" if obstacle and fold(obstacle) not in OFF else ""
    )
    return _where(scout, spot, origin, metres) + across


def _declare(
    table: Table[Reclaimers],
    a: Thing,
    b: Thing,
    metres: float,
    obstacle: str | None,
    *,
    secret: bool,
) -> None:
    if spot_of(a) == spot_of(b):
        raise Refusal(
            f"{name(a)} and {name(b)} are at one spot. Part them with {code('/host put')}."
        )
    if obstacle is not None:
        obstacle = "" if fold(obstacle) in OFF else label(obstacle, "obstacle")
    usable = {key: link for key, link in table.state.links.items() if secret or not link.secret}
    direct = scene.direct_chain(usable, spot_of(a), spot_of(b))
    # Stretching a public link for a hidden character's sake would show.
    if direct and (not secret or all(link.secret for _, link in direct.hops)):
        set_links(table, scene.corrected(table.state.links, direct, metres, obstacle))
        return
    start, end = (b, a) if is_hidden(a) else (a, b)
    far_end = spot_of(end)
    if direct and isinstance(end, Character):  # so the hidden one steps off it instead
        far_end = table.new_id()
        table.put(replace(end, spot=far_end))
    _join(table, spot_of(start), far_end, metres, secret=secret, obstacle=obstacle or "")


def link(table: Table[Reclaimers], command: SetLink) -> None:
    """Declare, correct or remove a distance."""
    a, b = (
        min(choosing.things(table, text), key=is_hidden) for text in (command.origin, command.to)
    )
    if fold(command.distance) in OFF - {"0"}:
        direct = scene.direct_chain(table.state.links, spot_of(a), spot_of(b))
        if not direct or not direct.hops:
            raise Refusal(
                f"No link joins {name(a)} and {name(b)} directly. {code('/board')} lists them."
            )
        set_links(table, scene.severed(table.state.links, direct))
        table.tell(f"The link between {name(a)} and {name(b)} is gone.")
        _tell_side_effects(table, a, b, direct)
        return
    metres = Scout(table).language.read_length(command.distance)
    _declare(table, a, b, metres, command.obstacle, secret=is_hidden(a) or is_hidden(b))
    a, b = (table.state.characters.get(thing.id, thing) for thing in (a, b))
    scout = Scout(table)
    direct = scene.direct_chain(table.state.links, spot_of(a), spot_of(b))
    across = (
        f", past {listed(o.name for o in direct.obstacles)}" if direct and direct.obstacles else ""
    )
    table.tell(f"{name(a)} to {name(b)} is {scout.show(metres)}{across}.", news=True)
    _tell_side_effects(table, a, b, direct)
    shortest = scout.chain(a, b)
    if shortest and shortest.metres < round(metres, 6):
        stops = [link.b for _, link in shortest.hops[:-1]]
        by = [_landmark(table, spot) for spot in stops]
        via = " → ".join([name(a), *filter(None, by), name(b)])
        way = scout.show(shortest.metres, estimate=shortest.estimate)
        table.tell(f"A shorter chain undercuts it: {via} is {way}, and the shortest counts.")


def _tell_side_effects(table: Table[Reclaimers], a: Thing, b: Thing, link: Chain | None) -> None:
    """A link joins spots, so changing one between characters may reach further than those two."""
    secret, state = is_hidden(a) or is_hidden(b), table.before
    spots = {thing.spot for thing in (a, b) if isinstance(thing, Character)}
    beside = [
        c
        for c in state.characters.values()
        if c.spot in spots and c.id not in {a.id, b.id} and not c.hidden
    ]
    if beside:
        table.tell(
            f"That goes for {group(beside, stress=False)} too, standing with them. "
            f"{code('/host put')} moves one alone.",
            secret=secret,
        )
    if link and link.hops and spots:
        whole = sum(
            each.metres for each in state.links.values() if each.whole == link.hops[0][1].whole
        )
        pieces = sum(state.links[key].metres for key, _ in link.hops if key in state.links)
        if pieces < whole:
            table.tell("It is part of a longer link, which has changed with it.", secret=secret)


def _landmark(table: Table[Reclaimers], spot: int) -> str | None:
    if spot in table.state.places:
        return table.state.places[spot].name
    there = (c for c in table.state.characters.values() if c.spot == spot and not c.hidden)
    return next(map(name, there), None)


def measure(table: Table[Reclaimers], command: Measure) -> None:
    """Remember the answer to "How far?", unless somebody has answered meanwhile."""
    things: dict[int, Thing] = {**table.view.places, **table.view.characters}
    if command.origin not in things or command.target not in things:
        raise Refusal("One of those two is no longer here. Give the command again.")
    a, b, scout = things[command.origin], things[command.target], Scout(table)
    if scout.chain(a, b) is None:
        _join(table, spot_of(a), spot_of(b), command.metres, secret=is_hidden(a) or is_hidden(b))
        table.tell(f"{name(a)} to {name(b)} is {scout.show(command.metres)}.")


def push(table: Table[Reclaimers], command: Push) -> None:
    """Forced movement away from a source. It counts toward no penalty."""
    cast, scout = choosing.characters(table, command.character), Scout(table)
    metres = scout.language.read_length(command.distance)
    source = min(choosing.things(table, command.origin), key=is_hidden)
    ends: dict[tuple[int, bool], int] = {}
    for character in cast:
        if (key := (character.spot, character.hidden)) not in ends:
            ends[key] = table.new_id()
            _join(table, character.spot, ends[key], metres, secret=character.hidden)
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


def reveal(table: Table[Reclaimers], cast: list[Character]) -> None:
    """Make known the distances that only these characters had."""
    set_links(table, scene.unveiled(table.state.links, {character.spot for character in cast}))
