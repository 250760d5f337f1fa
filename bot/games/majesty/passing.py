"""What a move passes, or would: the Range of a Song, and the hidden who can be sensed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product

from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import ids, is_out, opposed
from bot.encounter.wording import name, roll, verb
from bot.games.majesty import hearing
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyView
from bot.language.amounts import show_inches
from bot.language.refusal import Refusal
from bot.language.text import code, fold, plain
from bot.parts.budgets.points.hooks import Changes
from bot.parts.field.areas import terrain
from bot.parts.field.areas.crossings import Ways, concerned
from bot.parts.field.state import FieldCharacter
from bot.parts.field.tethers import Tether
from bot.play.crossings import Crossing, crossed
from bot.play.names.referents import standing
from bot.rules import inches, regions
from bot.rules.common import CastSide
from bot.rules.inches import Point

IN_SONG = "in Song"
_A_SONG = re.compile(r"(?:with)?in(?:side)? (?:.+ )?songs?(?:'s)?(?: range)?")
_Heard = tuple[int, str, CastSide]  # a listener, a Song, and the side that sings it


def through_songs(draft: MajestyDraft, ways: Ways) -> Iterator[tuple[bool, list[Crossing]]]:
    """For each Song, whether its singer is hidden, and who came into its Range or left it."""
    rules, before = draft.rules, draft.before.characters
    if not (singers := hearing.singers(draft.state)):
        return
    old, new = terrain.Barriers(draft.before), terrain.Barriers(draft.state)
    for singer in singers:
        if singer.song is None or singer.id not in before:
            continue
        what = f"the Range of {name(singer)}'s {singer.song.name}"
        reach, crossings = regions.Sphere(singer.at, rules.songs.range), list[Crossing]()
        for each in draft.state.still_here(concerned(draft, singer.id, ways)):
            if is_out(rules, each):
                continue
            began = hearing.carries_song(rules, old, before[singer.id].at, before[each.id].at)
            ended = hearing.carries_song(rules, new, singer.at, each.at)
            # Among walls, or from a singer who moved too, only the ends of a way are known.
            legs = pairwise(() if new or singer.id in ways else ways[each.id])
            above = (leg for leg in legs if not any(map(regions.is_underground, (singer.at, *leg))))
            met = began or ended or any(reach.meets(*leg) for leg in above)
            crossings += crossed(each, what, [began, met, ended])
        yield singer.hidden, crossings


def _heard(
    view: MajestyView, listeners: Iterable[MajestyCharacter], moved: Mapping[int, Point]
) -> dict[_Heard, MajestyCharacter]:
    """Each Song that matters to a listener once some have `moved`, with one of its singers.

    One that was begun in this Turn counts, since it will be heard from where the Turn ends.
    """
    rules, barriers, found = view.rules, terrain.Barriers(view.state, moved), {}
    for listener, (singer, song) in product(listeners, view.derived(_open_songs)):
        if singer.side == listener.side or hearing.song_effect(rules, singer, listener):
            ends = moved.get(singer.id, singer.at), moved.get(listener.id, listener.at)
            if hearing.carries_song(rules, barriers, *ends):
                found[listener.id, song, singer.side] = singer
    return found


def _open_songs(view: MajestyView) -> list[tuple[MajestyCharacter, str]]:
    cast = view.state.characters.values()
    return [(singer, singer.song.name) for singer in cast if singer.song and not singer.hidden]


def song_changes(view: MajestyView, ends: Mapping[int, Point]) -> Changes:
    """Who would gain or lose a Song if some characters stood elsewhere."""
    if not ends or not view.derived(_open_songs):
        return Changes()
    cast = view.state.characters
    unseen = all(cast[key].hidden for key in ends)
    listeners = [
        each
        for each in cast.values()
        if not is_out(view.rules, each) and (not each.hidden or (unseen and each.id in ends))
    ]
    before, after = _heard(view, listeners, {}), _heard(view, listeners, ends)
    told: dict[tuple[str, str], list[MajestyCharacter]] = {}
    for gained, old, new in ((False, after, before), (True, before, after)):
        # Allies first, since a phone cuts a long label.
        for key, singer in sorted(new.items(), key=lambda it: it[1].side != cast[it[0][0]].side):
            if key not in old:
                listener = cast[key[0]]
                words = _change(singer, listener, gained=gained, moves=listener.id in ends)
                told.setdefault(words, []).append(listener)
    said = []
    for (does, what), who in told.items():
        alone = len(ends) == 1 and who[0].id in ends
        said.append(plain(f"{'' if alone else roll(who)} {verb(who, does)} {what}").strip())
    loses = any(key not in after and key[2] == cast[key[0]].side for key in before)
    return Changes(tuple(said), f"but stay {IN_SONG}" if loses else "")


def _change(
    singer: MajestyCharacter, listener: MajestyCharacter, *, gained: bool, moves: bool
) -> tuple[str, str]:
    """A verb and its object: `leaves` and `Selah's Song`."""
    if moves:
        return "enters" if gained else "leaves", f"{singer.name}'s Song"
    if singer.side == listener.side:
        return "gains" if gained else "loses", "the Song"
    return "hears" if gained else "escapes", "the Song"


def song_tether(view: MajestyView, going: Sequence[MajestyCharacter], words: str) -> Tether | None:
    """A mover goes on hearing its own side's Songs, and a singer keeps the allies who hear it."""
    titles = {f"in {fold(song)}" for _, song in view.derived(_open_songs)}
    if not _A_SONG.fullmatch(words) and words not in titles:
        return None
    singing, company = [each for each in going if each.song and not each.hidden], ids(going)
    hearers = [c for c in standing(view, going[0].side) if singing and c.id not in company]

    def helped(mover: FieldCharacter, at: Point) -> set[_Heard]:
        """A singer who comes along is taken to keep its place beside the mover."""
        by = (at[0] - mover.at[0], at[1] - mover.at[1], at[2] - mover.at[2])
        moved = {singer.id: inches.shifted(singer.at, by) for singer in singing} | {mover.id: at}
        heard = _heard(view, [view.state.characters[mover.id], *hearers], moved)
        return {key for key in heard if key[2] == mover.side}

    now = {mover.id: helped(mover, mover.at) for mover in going}
    seen = by_secrecy(going)[0]
    if not any(now[mover.id] for mover in seen):
        raise Refusal(
            f"{roll(seen)} {verb(seen, 'hears')} no ally's Song now. Go within its Range first, "
            f"or leave out {code('but stay')}."
        )
    return Tether(IN_SONG, lambda mover, at: now[mover.id] <= helped(mover, at), patchy=True)


def tell_senses(draft: MajestyDraft, ways: Ways) -> None:
    """Tell the Host who came near enough to sense somebody hidden."""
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
