"""Reclaimers: declaring, correcting and tidying the scene's links."""

from dataclasses import replace

from bot.encounter import choosing
from bot.encounter.commands import Measure, SetLink
from bot.encounter.naming import label
from bot.encounter.reclaimers.trips import Scout, spot_of
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, group, is_hidden, name
from bot.language.amounts import OFF
from bot.language.refusal import Refusal
from bot.language.text import code, fold, listed
from bot.rules import limits, scene
from bot.rules.ruleset import Reclaimers
from bot.rules.scene import Chain, Links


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


def join(
    table: Table[Reclaimers], a: int, b: int, metres: float, *, secret: bool, obstacle: str = ""
) -> None:
    """Add a link between two spots."""
    key = table.new_id()
    link = replace(scene.declared(a, b, metres, key, obstacle), secret=secret)
    set_links(table, {**table.state.links, key: link})
    _check_room(table)


def declare(
    table: Table[Reclaimers],
    a: Thing,
    b: Thing,
    metres: float,
    obstacle: str | None,
    *,
    secret: bool,
) -> None:
    """Correct the link between two things, or add one."""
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
    join(table, spot_of(start), far_end, metres, secret=secret, obstacle=obstacle or "")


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
    declare(table, a, b, metres, command.obstacle, secret=is_hidden(a) or is_hidden(b))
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
        join(table, spot_of(a), spot_of(b), command.metres, secret=is_hidden(a) or is_hidden(b))
        table.tell(f"{name(a)} to {name(b)} is {scout.show(command.metres)}.")


def reveal(table: Table[Reclaimers], cast: list[Character]) -> None:
    """Make known the distances that only these characters had."""
    set_links(table, scene.unveiled(table.state.links, {character.spot for character in cast}))
