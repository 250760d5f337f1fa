"""Declaring, correcting and tidying the scene's links."""

from dataclasses import replace

from bot.encounter import selection
from bot.encounter.name_rules import label
from bot.encounter.secrecy import is_hidden
from bot.encounter.wording import group, name
from bot.games.reclaimers.commands import Measure, SetLink
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersEncounter,
    ReclaimersThing,
    ReclaimersView,
    spot_of,
)
from bot.games.reclaimers.trips import RangeFinder
from bot.language.amounts import OFF
from bot.language.refusal import Refusal
from bot.language.text import code, fold, listed
from bot.rules import limits, scene
from bot.rules.scene import Chain, Links


def set_links(draft: ReclaimersDraft, links: Links) -> None:
    """Replace the scene's links."""
    if links is not draft.state.links:
        draft.state = replace(draft.state, links=dict(sorted(links.items())))


def tidy(draft: ReclaimersDraft) -> None:
    """After any change: unnamed spots that nobody needs go away."""
    state, before = draft.state, draft.before
    if (state.links, state.places, state.characters) != (
        before.links,
        before.places,
        before.characters,
    ):
        keep = {*state.places, *(character.spot for character in state.characters.values())}
        set_links(draft, scene.tidied(state.links, keep))


def _check_room(view: ReclaimersView) -> None:
    if len({link.whole for link in view.state.links.values()}) > limits.LINKS:
        raise Refusal(
            f"The limit is {limits.LINKS:,} links. {code('/host link distance:none')} makes room."
        )


def join(
    draft: ReclaimersDraft, a: int, b: int, metres: float, *, secret: bool, obstacle: str = ""
) -> None:
    """Add a link between two spots."""
    key = draft.new_id()
    link = replace(scene.declared(a, b, metres, key, obstacle), secret=secret)
    set_links(draft, {**draft.state.links, key: link})
    _check_room(draft)


def declare(
    draft: ReclaimersDraft,
    a: ReclaimersThing,
    b: ReclaimersThing,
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
    usable = {key: link for key, link in draft.state.links.items() if secret or not link.secret}
    direct = scene.direct_chain(usable, spot_of(a), spot_of(b))
    # Stretching a public link for a hidden character's sake would show.
    if direct and (not secret or all(link.secret for _, link in direct.hops)):
        set_links(draft, scene.corrected(draft.state.links, direct, metres, obstacle))
        return
    start, end = (b, a) if is_hidden(a) else (a, b)
    far_end = spot_of(end)
    if direct and isinstance(end, ReclaimersCharacter):  # so the hidden one steps off it instead
        far_end = draft.new_id()
        draft.put(replace(end, spot=far_end))
    join(draft, spot_of(start), far_end, metres, secret=secret, obstacle=obstacle or "")


def link(draft: ReclaimersDraft, command: SetLink) -> None:
    """Declare, correct or remove a distance."""
    a, b = (draft.likeliest(selection.things(draft, text)) for text in (command.origin, command.to))
    if fold(command.distance) in OFF - {"0"}:
        direct = scene.direct_chain(draft.state.links, spot_of(a), spot_of(b))
        if not direct or not direct.hops:
            raise Refusal(
                f"No link joins {name(a)} and {name(b)} directly. {code('/board')} lists them."
            )
        set_links(draft, scene.severed(draft.state.links, direct))
        draft.tell(f"The link between {name(a)} and {name(b)} is gone.")
        _tell_side_effects(draft, a, b, direct)
        return
    metres = RangeFinder(draft).language.read_length(command.distance)
    declare(draft, a, b, metres, command.obstacle, secret=is_hidden(a) or is_hidden(b))
    a, b = (draft.state.characters.get(thing.id, thing) for thing in (a, b))
    finder = RangeFinder(draft)
    direct = scene.direct_chain(draft.state.links, spot_of(a), spot_of(b))
    across = (
        f", past {listed(o.name for o in direct.obstacles)}" if direct and direct.obstacles else ""
    )
    draft.tell(f"{name(a)} to {name(b)} is {finder.show(metres)}{across}.", news=True)
    _tell_side_effects(draft, a, b, direct)
    shortest = finder.chain(a, b)
    if shortest and shortest.metres < round(metres, 6):
        stops = [link.b for _, link in shortest.hops[:-1]]
        by = [_landmark(draft, spot) for spot in stops]
        via = " → ".join([name(a), *filter(None, by), name(b)])
        way = finder.show(shortest.metres, estimate=shortest.estimate)
        draft.tell(f"A shorter chain undercuts it: {via} is {way}, and the shortest counts.")


def _tell_side_effects(
    draft: ReclaimersDraft, a: ReclaimersThing, b: ReclaimersThing, link: Chain | None
) -> None:
    """A link joins spots, so changing one between characters may reach further than those two."""
    secret, state = is_hidden(a) or is_hidden(b), draft.before
    spots = {thing.spot for thing in (a, b) if isinstance(thing, ReclaimersCharacter)}
    beside = [
        c
        for c in state.characters.values()
        if c.spot in spots and c.id not in {a.id, b.id} and not c.hidden
    ]
    if beside:
        draft.tell(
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
            draft.tell("It is part of a longer link, which has changed with it.", secret=secret)


def _landmark(view: ReclaimersView, spot: int) -> str | None:
    if spot in view.state.places:
        return view.state.places[spot].name
    there = (c for c in view.state.characters.values() if c.spot == spot and not c.hidden)
    return next(map(name, there), None)


def measure(draft: ReclaimersDraft, command: Measure) -> None:
    """Remember the answer to "How far?", unless somebody has answered meanwhile."""
    things: dict[int, ReclaimersThing] = {**draft.visible.places, **draft.visible.characters}
    if command.origin not in things or command.target not in things:
        raise Refusal("One of those two is no longer here. Give the command again.")
    a, b, finder = things[command.origin], things[command.target], RangeFinder(draft)
    if finder.chain(a, b) is None:
        join(draft, spot_of(a), spot_of(b), command.metres, secret=is_hidden(a) or is_hidden(b))
        draft.tell(f"{name(a)} to {name(b)} is {finder.show(command.metres)}.")


def reveal(draft: ReclaimersDraft, cast: list[ReclaimersCharacter]) -> None:
    """Make known the distances that only these characters had."""
    set_links(draft, scene.unveiled(draft.state.links, {character.spot for character in cast}))


def rehomed(old: ReclaimersEncounter, new: ReclaimersEncounter) -> ReclaimersEncounter:
    """What was secretly put at a spot that the step had made goes back with whoever made it."""
    ends = {end for link in new.links.values() if not link.secret for end in (link.a, link.b)}
    kept = {*ends, *new.places, *(c.spot for c in new.characters.values() if not c.hidden)}
    home = {
        was.spot: new.characters[key].spot
        for key, was in old.characters.items()
        if not was.hidden and key in new.characters and was.spot not in kept
    }
    if not home:
        return new
    cast = {key: replace(c, spot=home.get(c.spot, c.spot)) for key, c in new.characters.items()}
    links = {
        key: replace(link, a=home.get(link.a, link.a), b=home.get(link.b, link.b))
        for key, link in new.links.items()
    }
    return replace(new, characters=cast, links={k: v for k, v in links.items() if v.a != v.b})
