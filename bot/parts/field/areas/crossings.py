"""What follows from going somewhere: areas entered and left, and the hidden who are passed."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from bot.encounter.state import is_out, opposed
from bot.encounter.wording import name, roll, verb
from bot.games.majesty.state import FieldArea, MajestyCharacter, MajestyDraft, MovedOnField
from bot.language.amounts import show_inches
from bot.parts.field.areas import terrain
from bot.parts.field.areas.area_index import index_of
from bot.play.crossings import Crossing, tell_host, tell_table
from bot.rules import inches, regions
from bot.rules.inches import Point
from bot.rules.regions import Region

_Paths = dict[int, tuple[Point, ...]]


def tell(draft: MajestyDraft) -> None:
    """After any change, say what its moves have come to. One who is put has ends, but no way."""
    before, after = draft.before, draft.state
    ways = {e.character: e.path for e in draft.events if isinstance(e, MovedOnField)}
    paths: _Paths = {
        key: ways.get(key, (old.at, now.at))
        for key, now in after.characters.items()
        if (old := before.characters.get(key))
        and old is not now
        and (old.at != now.at or key in ways)
    }
    if not paths:
        return
    shown: list[Crossing] = []
    for area, crossings in _through_areas(draft, paths, ways):
        if after.is_secret(area):
            tell_host(draft, crossings)
        else:
            shown += crossings
    singers = terrain.singers(after)
    barriers = [terrain.Barriers(before), terrain.Barriers(after)] if singers else []
    for singer in singers:
        crossings = list(_through_song(draft, singer, barriers, paths, ways))
        if singer.hidden:
            tell_host(draft, crossings)
        else:
            shown += crossings
    tell_table(draft, shown)
    _tell_senses(draft, ways)


def _concerned(draft: MajestyDraft, bearer: int | None, paths: _Paths) -> list[MajestyCharacter]:
    """Those who moved; or everybody, where what they may be in has moved."""
    keys = draft.before.characters if bearer in paths else paths
    return draft.state.still_here(key for key in keys if key != bearer)


def _through_areas(
    draft: MajestyDraft, paths: _Paths, ways: _Paths
) -> Iterator[tuple[FieldArea, list[Crossing]]]:
    before, after = draft.before, draft.state
    areas = [area for area in after.areas.values() if area.id in before.areas and not area.asleep]
    if not areas:
        return
    old, new = index_of(before).regions, index_of(after).regions
    circles = [new[area.id].around for area in areas]
    passing: list[_Paths] = [{} for _ in areas]
    for key, path in paths.items():
        corners = (before.characters[key].at, *path, after.characters[key].at)
        for start, end in pairwise(at for at, _ in groupby(corners)):
            for index in regions.near_line(circles, start, end):
                passing[index][key] = path
    for area, near in zip(areas, passing, strict=True):
        was, now = old[area.id], new[area.id]
        if area.on in paths or was != now:
            cast = _concerned(draft, area.on, paths)
        else:
            cast = after.still_here(near)
        if cast:
            passed = {} if area.on in paths else ways  # what has moved too was not on their way
            yield area, list(_through_area(draft, area.name, (was, now), cast, passed))


def _through_area(
    draft: MajestyDraft,
    what: str,
    where: tuple[Region, Region],
    cast: list[MajestyCharacter],
    ways: _Paths,
) -> Iterator[Crossing]:
    old, new = where
    for each in cast:
        was, now = old.holds(draft.before.characters[each.id].at), new.holds(each.at)
        if _is_on(new, each) and not _is_on(old, draft.before.characters[each.id]):
            yield each, "is on", f"the roof of {what}"
        elif was != now:
            yield each, "enters" if now else "leaves", what
        elif not now and any(new.meets(*leg) for leg in pairwise(ways.get(each.id, ()))):
            yield each, "enters and leaves", what


def _is_on(region: Region, character: MajestyCharacter) -> bool:
    return isinstance(region, regions.Building) and region.is_under(character.at)


def _through_song(
    draft: MajestyDraft,
    singer: MajestyCharacter,
    barriers: list[terrain.Barriers],
    paths: _Paths,
    ways: _Paths,
) -> Iterator[Crossing]:
    rules, before = draft.rules, draft.before
    if singer.song is None or singer.id not in before.characters:
        return
    old, new = barriers
    what = f"the Range of {name(singer)}'s {singer.song.name}"
    reach = regions.Sphere(singer.at, rules.songs.range)
    for each in _concerned(draft, singer.id, paths):
        was = old.carries_song(
            rules, before.characters[singer.id].at, before.characters[each.id].at
        )
        now = new.carries_song(rules, singer.at, each.at)
        if is_out(rules, each):
            continue
        if was != now:
            yield each, "enters" if now else "leaves", what
        elif (
            not now
            and not new
            and singer.id not in paths
            and any(
                reach.meets(*leg) and not any(map(regions.is_underground, (singer.at, *leg)))
                for leg in pairwise(ways.get(each.id, ()))
            )
        ):
            yield each, "enters and leaves", what


def _tell_senses(draft: MajestyDraft, ways: _Paths) -> None:
    rules, cast = draft.rules, draft.state.characters
    reach = rules.senses.within
    for lurker in (c for c in cast.values() if c.hidden and not is_out(rules, c)):
        near = [
            mover
            for mover in draft.state.still_here(ways)
            if not mover.hidden
            and opposed(mover, lurker)
            and not is_out(rules, mover)
            and any(
                inches.within(regions.nearest_approach(*leg, lurker.at), reach)
                for leg in pairwise(ways[mover.id])
            )
        ]
        if near:
            draft.tell(
                f"{roll(near)} {verb(near, 'comes')} within {show_inches(reach)} of the hidden "
                f"{name(lurker)}, near enough to sense it. Nothing is revealed."
            )
