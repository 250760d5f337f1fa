"""Areas, pushes and distances, as they are in every space."""

from types import SimpleNamespace

import pytest

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.play.asking import questions
from bot.play.crossings import crossed
from tests.fight import PLAYER, Fight

WORDS = {
    "majesty": SimpleNamespace(size="4", near="5 east of Ana", far="12 east of Ana"),
    "reclaimers": SimpleNamespace(size="Reach", near="Close from Ana", far="Far from Ana"),
}


@pytest.fixture(params=WORDS)
def words(request):
    return SimpleNamespace(game=request.param, **vars(WORDS[request.param]))


@pytest.fixture
def fight(words):
    return Fight(words.game).add("Ana", side="party").add("Ogre", words.far).add("Imp", words.near)


@pytest.mark.parametrize(
    ("inside", "verbs"),
    [
        ([True, True], []),
        ([False, True], ["enters"]),
        ([True, False, False], ["leaves"]),
        ([False, True, False], ["enters and leaves"]),
        ([True, False, True], ["leaves", "enters"]),
        ([True, False, True, False], ["enters and leaves"]),
    ],
)
def test_a_way_is_told_by_its_last_two_crossings(inside, verbs):
    assert [verb for _, verb, _ in crossed(None, "Mud", inside)] == verbs


def test_an_area_says_whom_it_is_for_how_long_it_lasts_and_who_is_inside(fight, words):
    fight.do(
        c.AddArea(name="Mud", size=words.size, on="Imp", effect="x0.5", affects="foes", turns=2)
    )
    assert " for the foes" in fight.public
    assert fight.public.endswith("It lasts 2 turns of Imp's.\nInside: Imp.")
    (area,) = fight.state.areas.values()
    assert area.effect.name == "Mud"


def test_a_hidden_area_is_the_hosts_until_it_is_revealed(fight, words):
    fight.do(c.AddArea(name="Pit", size=words.size, at="Imp", hidden=True))
    assert not fight.public
    fight.do(c.Put(character="Ana", at="Imp"))
    assert "Pit" not in fight.public
    assert "Ana enters Pit, which is hidden" in fight.secret
    fight.do(c.Hide(character="Pit", hidden=False))
    assert "Inside: Ana and Imp." in fight.public


def test_the_source_of_a_push_stays_where_it_is(fight, words):
    position, ana, imp = game_of(fight.view).space.position, fight["Ana"], fight["Imp"]
    fight.do(c.Push(character="everyone", origin="Ana", distance=words.near.split()[0]))
    assert position(fight["Ana"]) == position(ana)
    assert position(fight["Imp"]) != position(imp)
    assert ", for free." in fight.public


def test_distances_come_nearest_first_and_leave_out_the_hidden(fight, words):
    fight.add("Spy", words.near, hidden=True).context = PLAYER
    _, *rows = questions.distance(fight.view, c.AskDistance(origin="Ana"))
    assert [plain(row).split(" · ")[0] for row in rows] == ["Imp", "Ogre"]
    with pytest.raises(Refusal):
        questions.distance(fight.view, c.AskDistance(origin="Ana", to="Spy"))
