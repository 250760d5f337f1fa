"""The letters on tokens."""

import pytest

from bot.encounter import commands as c
from bot.encounter.scene import REPLAY, SIDE, WHOLE
from bot.play.scenes import scene_of
from bot.present.maps.drawing import draw
from bot.present.maps.lettering import drawable
from tests.fight import HOST, PLAYER, Fight


def marks(fight, purpose=None):
    return {token.name: token.mark for token in scene_of(fight.view, None, purpose).characters}


def fight_of(*names):
    fight = Fight("majesty")
    for name in names:
        fight.add(name)
    return fight


@pytest.mark.parametrize(
    "expected",
    [
        {"Kandor": "Ka", "Karl": "Kr", "Ka": "Kb", "Q": "Q"},
        {"Imp 1": "i1", "Imp 12": "i12", "Idol 1": "d1", "Lurker 1": "L1"},
        {"Old Tom": "OT", "Éowyn": "Eo", "Жанна": "Жа", "Ωμέγα": "Ωμ"},
        {"Børin": "Bo", "Łucja": "Lu", "Đana": "Da"},
        {"ليلى": "La", "さくら": "Sa", "張飛": "X", "關羽": "Xa"},
    ],
)
def test_a_mark_is_made_of_its_name(expected):
    assert marks(fight_of(*expected)) == expected


def test_the_largest_cast_has_a_different_short_mark_for_each():
    names = [f"A{'a' * (n % 25)}{'🔥' * (n // 25)}x" for n in range(100)]
    names += [f"Im{'p' * (n % 20 + 1)}{'é' * (n // 20)} 7" for n in range(100)]
    given = list(marks(fight_of(*names)).values())
    assert len(set(given)) == 200
    assert all(drawable(mark) and len(mark) <= 3 and not mark.isdigit() for mark in given)


def test_marks_are_the_same_in_every_picture_whoever_comes_or_goes():
    fight = fight_of("Sera", "Selah", "Shade 1", "Skeleton 1").begin()
    first = marks(fight)
    assert all(marks(fight, purpose) == first for purpose in (WHOLE, SIDE, REPLAY))
    fight.do(c.Remove(name="Sera")).do(c.Remove(name="Shade 1")).add("Seth")
    assert marks(fight) == {"Selah": first["Selah"], "Skeleton 1": "k1", "Seth": "St"}


@pytest.mark.parametrize("purpose", [None, WHOLE, SIDE])
def test_the_hidden_change_no_mark_and_no_pixel(purpose):
    def played(*secrets):
        fight = Fight("majesty")
        for name, at in secrets:
            fight.add(name, at, hidden=True, speed="1")
        fight.add("Kandor", "(0, 0)", side="party").add("Imp 1", "(2, 0)").begin()
        fight.context = PLAYER
        return fight

    fight = played(("Karl", "(1, 2, 3)"), ("Idol 1", "(30, 0)"), ("Kane", "(0, -2)"))
    fight.context = HOST
    fight.do(c.Remove(name="Kane"))
    assert marks(fight, purpose) == {"Karl": "Kr", "Idol 1": "d1", "Kandor": "Ka", "Imp 1": "i1"}
    fight.context = PLAYER
    assert draw(scene_of(fight.view, None, purpose)) == draw(scene_of(played().view, None, purpose))
