"""The positions that are taken up on cells: beside, behind, between, above and away."""

import pytest

from bot.encounter import commands as c
from bot.games import GAMES
from tests.general import maps
from tests.general.cells import CellFight


def flyer(at, **stats):
    return CellFight(at=at, **stats).effect("Vex", "Flying")


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("behind Orc", "I3"),
        ("15 ft behind Orc", "K3"),
        ("in front of Orc", "G3"),
        ("10 ft in front of Orc", "F3"),
        ("flank Orc", "I3"),
        ("flank Orc with Kor", "H2"),
        ("guard Kor", "H8"),
        ("guard Kor from Ogre", "I9"),
        ("hide behind Kor", "H10"),
        ("hide behind Kor from Ogre", "G9"),
        ("10 ft west of Ogre", "O9"),
        ("10 ft north of Ogre", "Q7"),
        ("10 ft up of Kor", "H9, 10 ft up"),
        ("keep 10 ft from Orc", "F3"),
        ("keep 30 ft from Orc", "B3"),
        ("max range from Orc", "G3"),
        ("kite Orc", "C3"),
        ("between Orc and Kor", "H6"),
    ],
)
def test_a_position(typed, end):
    fight = CellFight().add("Ogre", "Q9").add("Orc", "H3").add("Kor", "H9", side="party")
    assert fight.goes(typed)[0] == end


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("10 ft west of Orc", "G8"),
        ("10 ft north of Orc", "J5"),
        ("10 ft east of Orc", "L8"),
        ("halfway to J12", "F7"),
        ("between D12 and H12", "F12"),
        ("between E12 and H12", "F12"),
        ("between A12 and A16", "A14"),
        ("between F1 and J1", "H1"),
        ("between F11 and F14", "F12"),
    ],
)
def test_a_large_figure_is_placed_by_its_nearest_cell_or_its_middle(typed, end):
    assert CellFight(size="Large").add("Orc", "J8").goes(typed)[0] == end


def test_a_large_figure_takes_the_far_side_by_its_middle():
    assert CellFight(size="Large").add("Ogre", "H3", size="Large").goes("behind Ogre")[0] == "J3"


def test_a_midpoint_keeps_a_huge_figure_on_the_field_and_gives_way_to_an_ally_or_a_rock():
    fight = CellFight(at="H8", size="Huge")
    assert [fight.goes(f"between {ends}")[0] for ends in ("A5 and A9", "E1 and I1")] == ["A6", "F1"]
    assert CellFight().add("Kor", "E3", side="party").goes("halfway to G3") == ("D3", 5)
    assert CellFight().area("E3", "Solid").goes("halfway to G3") == ("D3", 5)


def test_a_gargantuan_figure_has_its_middle_at_the_midpoint():
    assert CellFight(size="Gargantuan").goes("between J12 and M13")[0] == "J11"


@pytest.mark.parametrize(
    ("typed", "nearer", "other"),
    [
        ("halfway to Imp", "C5", "H3"),
        ("between G7 and Imp", "E7", "J5"),
        ("guard G7 from Imp", "F7", "H6"),
        ("hide behind G7 from Imp", "H7", "F8"),
        ("next to Imp", "C6", "L3"),
    ],
)
def test_a_packs_name_means_its_nearest_but_not_the_hidden_or_the_fallen(typed, nearer, other):
    def fight():
        return CellFight().add("Imp", "M3", count=2).do(c.Put(character="Imp 2", at="C7"))

    assert fight().goes(typed)[0] == nearer
    assert fight().do(c.Hide(character="Imp 2", hidden=True)).goes(typed)[0] == other
    assert fight().effect("Imp 2", "Defeated").goes(typed)[0] == other


def test_a_flank_is_opposite_the_nearest_ally_who_has_the_foe_in_reach():
    fight = CellFight().add("Orc", "H5").add("Pike", "H3", side="party", reach="10")
    assert fight.goes("flank Orc")[0] == "H6"
    assert fight.add("Kor", "G5", side="party").goes("flank Orc")[0] == "I5"


def test_foes_flank_with_foes_and_guard_against_the_party():
    fight = CellFight(at="H5").add("Orc", "H4").add("Imp", "N5").place("Idol", "H12")
    assert [fight.goes(to, "Imp")[0] for to in ("flank Vex", "guard Idol")] == ["H6", "H11"]


@pytest.mark.parametrize(
    ("at", "cell"),
    [("guard F6", "G6"), ("flank Orc", "K6"), ("max range from Orc", "K7")],
)
def test_a_place_is_put_as_the_party_sees_it(at, cell):
    fight = CellFight().add("Orc", "J6").add("Kor", "I6", side="party")
    assert fight.place("Flag", at).cell("Flag") == cell


@pytest.mark.parametrize("how", ["guard", "hide behind"])
def test_guarding_and_hiding_need_an_opponent(how):
    assert CellFight().add("Orc", "H3").refusal(f"{how} Orc") == (
        f"No other opponent is standing in sight. Say from whom, as in {how} Orc from NAME."
    )


@pytest.mark.parametrize(
    ("size", "at", "ends"),
    [("J8-L10", None, ["M10", "I8"]), ("10 ft", "K9", ["N10", "H8"])],
)
def test_the_far_and_the_near_side_of_an_area(size, at, ends):
    """The line from Vex to its middle gains one row in three columns."""
    fight = CellFight(at="B6").area(size, at=at)
    assert [fight.goes(f"{how} Mud")[0] for how in ("behind", "in front of")] == ends


def test_the_far_side_of_a_radius_is_one_cell_past_it_along_the_line():
    """Five cells on a slope of 3 in 4 are 3 rows, and the ring around it is 5 columns out."""
    assert CellFight(at="B4").area("20 ft", at="N13").goes("behind Mud")[0] == "S16"


def test_the_fallen_can_be_named_and_guarded():
    fight = CellFight().add("Orc", "H3").effect("Orc", "Defeated")
    assert fight.goes("Orc") == ("G3", 20)
    assert offered(fight, "Orc") == ["guard", "hide behind"]


def test_the_far_side_is_never_through_a_wall():
    fight = maps.laid(CellFight(at="B5")).add("Orc", "E5")
    assert fight.goes("behind Orc")[0] in {"E4", "E6"}


def test_a_pack_shares_out_the_far_side():
    fight = CellFight(at="H8").add("Imp", "C8", count=3).move("Imp", "behind Vex")
    assert set(fight.cells("Imp")) == {"I7", "I8", "I9"}


def in_a_row(at, **stats):
    return CellFight(at=at, **stats).set(field="12x1")


def test_out_of_reach_is_past_the_reach_of_each_that_is_named():
    assert in_a_row("D1").add("Orc", "E1", reach="10").goes("out of reach of Orc") == ("B1", 10)
    assert in_a_row("D1").add("Orc", "E1").goes("out of Orc") == ("C1", 5)
    assert in_a_row("B1").add("Orc", "C1").goes("out of reach of Orc") == ("A1", 5)
    pack = in_a_row("E1").add("Imp", "F1", count=2, size="Tiny")
    assert pack.do(c.Put(character="Imp 2", at="C1")).goes("out of reach of Imp") == ("H1", 15)


def test_out_of_an_area_or_off_a_place():
    fight = in_a_row("E1").area("A1-G1").area("D1-L1", name="Fog")
    assert [fight.goes(f"out of {area}")[0] for area in ("Mud", "Fog")] == ["H1", "C1"]
    assert in_a_row("A1").place("Trap", "A1").goes("out of Trap") == ("B1", 5)


def test_kiting_backs_off_to_the_end_of_ones_reach():
    assert in_a_row("D1", reach="15").add("Orc", "E1").goes("kite Orc") == ("B1", 10)


@pytest.mark.parametrize("typed", ["keep 20 ft from Orc", "out of reach of Orc"])
def test_a_distance_that_cannot_be_had_is_named(typed):
    fight = in_a_row("A1").add("Orc", "B1")
    assert "no way to that distance from Orc: Orc is in the way" in fight.refusal(typed)


@pytest.mark.parametrize(
    ("at", "typed", "end"),
    [
        ("C3", "Roc", "G3, 25 ft up"),
        ("C3 60 ft up", "Roc", "G3, 40 ft up"),
        ("C3 35 ft up", "Roc", "G3, 35 ft up"),
        ("C3", "within 15 ft of Roc", "E3, 15 ft up"),
        ("C3", "over Roc", "H3, 40 ft up"),
        ("C3", "under Roc", "H3"),
        ("C3 60 ft up", "under Roc", "H3, 25 ft up"),
        ("C3", "level with Roc", "C3, 30 ft up"),
        ("C3", "10 ft west of Roc", "F3, 30 ft up"),
        ("C3", "Ledge", "C9, 20 ft up"),
        ("C3", "within 0 ft of Ledge", "C9, 20 ft up"),
        ("C3 60 ft up", "under C7", "C7"),
    ],
)
def test_a_flyer_changes_height_no_more_than_it_must(at, typed, end):
    """The Roc takes H3 to I4, at 30 and 35 ft up."""
    fight = flyer(at).add("Roc", "H3 30 ft up", size="Large").place("Ledge", "C9 20 ft up")
    assert fight.goes(typed)[0] == end


def test_a_large_flyer_reaches_from_its_top():
    fight = flyer("C3", size="Large").add("Bat", "H3 30 ft up")
    assert fight.goes("Bat")[0] == "F3, 20 ft up"
    assert fight.goes("60 ft up then under Bat")[0] == "H3, 20 ft up"


def test_a_walker_keeps_its_height():
    fight = CellFight().add("Bat", "H3 5 ft up").place("Ledge", "C9 20 ft up")
    assert [fight.goes(to)[0] for to in ("10 ft west of Bat", "Ledge", "under Bat")] == [
        "F3",
        "C9",
        "H3",
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("over Orc", "Vex doesn't fly. Try behind Orc, or give /effect add for flight."),
        ("under Orc", "There is no room under Orc. Try next to Orc."),
    ],
)
def test_a_walker_goes_neither_over_nor_under_somebody_on_the_ground(typed, said):
    assert CellFight().add("Orc", "H3").refusal(typed) == said


@pytest.mark.parametrize(
    ("at", "typed", "taken", "end"),
    [
        ("A1", "over Bat", "F1 15 ft up", "E1, 15 ft up"),
        ("A1", "under Bat", "F1", "E1"),
        ("A1", "level with Bat", "A1 10 ft up", "B1, 10 ft up"),
        ("A1 10 ft up", "land", "A1", "B1"),
    ],
)
def test_a_height_that_is_taken_gives_way_to_the_next_cell(at, typed, taken, end):
    fight = in_a_row(at).effect("Vex", "Flying").add("Bat", "F1 10 ft up").add("Imp", taken)
    assert fight.goes(typed)[0] == end


def offered(fight, name):
    (target,) = (t for t in (*fight.state.things, *fight.state.area_places()) if t.name == name)
    tactics = GAMES["5e"].phrasing.tactics(fight.view, [fight["Vex"]], target)
    return [tactic.to.removesuffix(f" {name}") for tactic in tactics]


def test_the_tactics_on_offer_suit_where_everybody_stands():
    fight = CellFight().add("Orc", "D3").add("Imp", "H3").area("B2-C3")
    assert offered(fight, "Orc") == ["behind", "out of reach of"]
    assert offered(fight, "Imp") == ["behind"]
    assert offered(fight, "Mud") == ["out of"]
    pike = CellFight(reach="10").add("Imp", "H3")
    assert offered(pike, "Imp") == ["behind", "next to", "max range from"]


def test_a_flyer_is_offered_heights():
    fight = flyer("C3").add("Imp", "H3").add("Bat", "H6 10 ft up").area("F8")
    assert offered(fight, "Imp") == ["behind", "over"]
    assert offered(fight, "Bat") == ["behind", "over", "level with"]
    assert offered(fight, "Mud") == ["next to"]
