"""What a move passes on its way: the Range of a Song, and the hidden who can be sensed."""

from collections.abc import Iterator
from itertools import pairwise

from bot.encounter.state import is_out, opposed
from bot.encounter.wording import name, roll, verb
from bot.games.majesty import hearing
from bot.games.majesty.state import MajestyDraft
from bot.language.amounts import show_inches
from bot.parts.field.areas import terrain
from bot.parts.field.areas.crossings import Ways, concerned
from bot.play.crossings import Crossing, crossed
from bot.rules import inches, regions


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
