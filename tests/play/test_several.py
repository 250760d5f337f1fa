"""Several characters at once, in both games."""

import pytest

from bot.parts.graph import distance
from bot.referee.callers import public_view


@pytest.fixture
async def field(duel):
    await duel.play("""
        ben: /join name:Uriah at:(0, -2)
        host: /host add name:Imp count:3 at:(0, 20)
        host: /host add name:Pastor side:bystanders at:(-2, 0)
    """)
    return duel


@pytest.fixture
async def yard(raid):
    await raid.play("""
        host: /host edit character:Vex name:Kandor
        host: /host edit character:Raider name:Echthra
        ben: /join name:Uriah
        host: /host add name:Imp count:3 at:Yard
        host: /host add name:Pastor side:bystanders at:Gate
    """)
    return raid


@pytest.fixture(params=["field", "yard"])
def crowd(request):
    """The same cast in either game."""
    return request.getfixturevalue(request.param)


async def those(game, test):
    return ", ".join(c.name for c in (await game.state()).characters.values() if test(c))


async def meant_by(game, words):
    await game.play(f"host: /effect add name:Wet character:{words}")
    found = await those(game, lambda c: any(effect.name == "Wet" for effect in c.effects))
    await game.play("host: /undo")
    return found


async def test_lists_and_sides(crowd):
    for words, names in {
        "Imp 1, Imp 3": "Imp 1, Imp 3",
        "Imp 1 and Imp 3": "Imp 1, Imp 3",
        "imp 1, 2, and 3": "Imp 1, Imp 2, Imp 3",
        "Imp 1 & Imp 1": "Imp 1",
        "party": "Kandor, Uriah",
        "the allies": "Kandor, Uriah",
        "foes": "Echthra, Imp 1, Imp 2, Imp 3",
        "party and Pastor": "Kandor, Uriah, Pastor",
        "everyone": "Kandor, Echthra, Uriah, Imp 1, Imp 2, Imp 3, Pastor",
    }.items():
        assert await meant_by(crowd, words) == names, words


async def test_by_distance_and_by_area(field):
    await field.play("host: /area add name:Barrier size:2 on:Kandor")
    for words, names in {
        "foes within 12 of Kandor": "Echthra",
        "everyone within 2 of Kandor": "Uriah, Pastor",
        "everyone within Spear Range of Kandor": "Echthra, Uriah, Pastor",
        "everyone in Barrier": "Kandor, Uriah, Pastor",
        "party in Barrier and Imp 2": "Kandor, Uriah, Imp 2",
    }.items():
        assert await meant_by(field, words) == names, words


@pytest.mark.parametrize(
    ("band", "names"),
    [
        ("reach", "Uriah Pastor"),
        ("close", "Uriah Imp Pastor"),
        ("short", "Echthra Uriah Imp Pastor"),
    ],
)
async def test_reclaimers_picks_by_band(yard, band, names):
    view = public_view(await yard.record(), 0)
    origin, *others = view.state.characters.values()
    near = (c.pack or c.name for c in others if distance.is_within(view, origin, c, band))
    assert " ".join(dict.fromkeys(near)) == names


async def test_every_command_takes_several_and_names_them(crowd):
    length, spot = (2, "(9, 9)") if (await crowd.state()).game == "majesty" else ("close", "Keep")
    for line in (
        "/effect add name:Wet character:{}",
        "/effect remove name:Wet character:{}",
        "/track name:Grit amount:5 character:{}",
        f"/host push character:{{}} distance:{length} from:Kandor",
        f"/host put character:{{}} at:{spot}",
        "/host hide character:{}",
        "/host reveal character:{}",
        "/host remove name:{}",
    ):
        text = await crowd.play("host: " + line.format("Imp 1, Imp 3"))
        assert "Imp 1 and Imp 3" in text, line
    assert await those(crowd, lambda c: c.pack) == "Imp 2"


async def test_the_source_of_a_push_stays(yard):
    before = await yard.character("Kandor")
    await yard.play("host: /host push character:everyone distance:close from:Kandor")
    assert await yard.character("Kandor") == before
    assert (await yard.character("Uriah")).spot != before.spot


async def test_the_fallen_are_left_out_unless_it_is_about_them(crowd):
    await crowd.play("host: /effect add name:Defeated character:Imp 2")
    assert await meant_by(crowd, "Imp") == "Imp 1, Imp 3"
    assert await meant_by(crowd, "foes") == "Echthra, Imp 1, Imp 3"
    assert await meant_by(crowd, "Imp 1 and Imp 2") == "Imp 1, Imp 2"
    assert "Imp 2" in await crowd.play("host: /effect remove name:Defeated character:foes")


async def test_a_name_that_exists_wins(crowd):
    await crowd.play("host: /host add name:Allies\nhost: /host add name:Salt and Pepper")
    assert await meant_by(crowd, "allies") == "Allies"
    assert await meant_by(crowd, "Salt and Pepper") == "Salt and Pepper"
    assert await meant_by(crowd, "Uriah and Salt and Pepper") == "Uriah, Salt and Pepper"


async def test_one_unknown_name_refuses_them_all(crowd):
    assert "Zed" in await crowd.ask("host: /host remove name:Imp 1 and Zed")


async def test_a_player_keeps_to_their_own_side(crowd):
    assert "own side" in await crowd.ask("ana: /effect add name:Wet character:everyone")


async def test_nonsense_is_refused(field):
    for words, cause in [
        ("foes within 1 of Kandor", "nobody just now"),
        ("foes within lots of Kandor", "lots"),
        ("foes within 3 of Zed", "Zed"),
        ("everyone in Barrier", "no area"),
        (", ,", "don't know"),
        ("Imp 1, " * 200, "limit"),
        ("all in " * 25 + "x", "no area"),
    ]:
        assert cause in await field.ask(f"host: /effect add name:Wet character:{words}")


async def test_within_a_band_picks_those_who_are_that_near(raid):
    await raid.play("host: /host add name:Hound at:Yard")
    told = await raid.play("host: /effect add name:Wet character:foes within close of Vex")
    assert "Wet on Hound:" in told
