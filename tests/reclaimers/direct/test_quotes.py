"""A move's price in words, what conditions do to it, and correcting it afterwards."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.quote import Course
from bot.encounter.state import Deed
from bot.language.text import plain
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.quote import parties
from bot.parts.budgets.bands.state import ActiveCondition
from bot.parts.graph.commands import Correct, Measure
from bot.rules.band_ruleset import Band
from tests.reclaimers.fights import as_host, as_player, standoff, why_not
from tests.reclaimers.scenes import area, raid, scene


def quote(fight, to, who="Vex", **options):
    cast = fight.view.names.find(who)
    return game_of(fight.view).budget.quote(fight.view, cast, c.Move(to=to, options=options))


def walled():
    """The raid, with a Roof Short from the Gate past a Wall, and a Mast on from it past a Wire."""
    fight = raid().place("Roof", "short from Gate", obstacle="Wall")
    return fight.place("Mast", "short from Roof", obstacle="Wire")


def having(*effect):
    return lambda fight: fight.effect("Vex", *effect)


def as_it_is(fight):
    return fight


@pytest.mark.parametrize(
    ("arrange", "to", "facts", "brief"),
    [
        (as_it_is, "Gate", "Reach, already there", None),
        (as_it_is, "reach", "Reach, no penalty", "no penalty"),
        (as_it_is, "Roof", "Short, −2, past Wall", "Short · −2 · past Wall"),
        (as_it_is, "Mast", "at most Far, −3, past Wall", "at most Far · −3 · past Wall"),
        (as_it_is, "close to Well", "Close, −1, new place", "−1"),
        (as_it_is, "Yard then take cover", "Close, −1, takes cover", "Close · −1"),
        (as_it_is, "take cover", "", None),
        (as_it_is, "Tower", "Impossible (80 m), can't arrive", "part of the way"),
        (having("Flying"), "Mast", "at most Far, −3, over Wall", "at most Far · −3"),
        (having("Stuck"), "Yard", "Close, can't move (Stuck)", None),
        (having("Slowed"), "short", "Short, too far while Slowed", "part of the way"),
        (lambda f: f.move("Vex", "far"), "short", "Short, too far this turn", "part of the way"),
        (
            lambda fight: fight.place("Barn", "far from Keep"),
            "Barn",
            "at most Impossible, may not arrive",
            "part of the way",
        ),
    ],
)
def test_a_price_for_a_suggestion_and_for_a_button(arrange, to, facts, brief):
    quoted = quote(arrange(walled()), to)
    assert (", ".join(quoted.facts()), quoted.brief()) == (facts, [brief] if brief else [])


def muddy(fight):
    return area(fight, "Mud", at="Gate", amount="x0.5")


@pytest.mark.parametrize(
    ("arrange", "to", "sentence"),
    [
        (as_it_is, "reach", "Reach, no penalty."),
        (as_it_is, "Yard", "Close, −1. Movement Distance is Reach."),
        (having("Marked"), "reach", "Reach, no penalty."),
        (
            having("Bike", "far"),
            "Yard",
            "Close, no penalty. Movement Distance is Far with Bike Far.",
        ),
        (lambda f: having("Bike", "far")(f).do(c.Pause()), "Yard", "Close, no penalty."),
        (having("Bike", "far"), "Tower", "Impossible (80 m), can't arrive."),
        (lambda fight: fight.move("Vex", "reach"), "reach", "Reach, no penalty."),
        (
            lambda fight: fight.move("Vex", "close"),
            "close",
            "Close, −2. Movement Distance is Reach; this turn's moves add up to Short.",
        ),
        (
            muddy,
            "Yard",
            "Close, −2. Movement Distance is Reach; from inside Mud x0.5, the turn's travel "
            "counts as Short.",
        ),
        (lambda fight: muddy(fight).do(c.Pause()), "far", "Far, no penalty."),
        (
            lambda fight: fight.place("Moon"),
            "Moon",
            "Nobody has said how far that is, so I'll ask.",
        ),
    ],
)
def test_a_price_as_a_sentence_has_its_sum(arrange, to, sentence):
    assert plain(quote(arrange(raid()), to).sentence()) == sentence


def test_a_sum_is_given_even_where_it_costs_nothing():
    assert quote(raid(5).move("Vex", "close"), "close").why() == [
        "Movement Distance is Far; this turn's moves add up to Short."
    ]
    assert "the turn's travel counts as Short" in quote(muddy(raid(5)), "Yard").why()[0]


def test_mud_doubles_a_step_and_only_the_stretches_that_start_in_it():
    assert quote(muddy(raid()), "reach").penalty == 1  # 2 m count as 4
    quoted = quote(muddy(raid()), "Yard then Keep")
    assert (quoted.rates, quoted.travel.metres) == ([0.5, 1], 30)


def test_a_way_is_too_far_by_the_first_limit_that_it_passes():
    fight = area(raid(), "Web", at="Gate", effect="Slowed")
    assert quote(fight, "short then far").limit == (Band.CLOSE, "Slowed")


def test_only_a_move_that_would_be_made_as_it_is_is_affordable():
    fight = raid().place("Moon")
    assert [quote(fight, to).affordable for to in ("far", "Tower", "Moon")] == [True, False, False]
    assert quote(fight, "Moon").facts() == ["I'll ask how far"]


def test_two_spellings_of_one_route_mean_the_same():
    routes = ("Yard", "to the yar", "Keep", "close to Well", "close to Barn", "toward Yard")
    meanings = [quote(raid(), to).meaning for to in routes]
    assert (meanings[0] == meanings[1], len(set(meanings))) == (True, 5)


def test_a_button_goes_stale_when_what_it_shows_would_change():
    fight = walled().place("Barn", "short from Gate")
    routes = ("Gate", "Tower", "Yard", "Keep", "Barn", "Roof")
    assert len({quote(fight, to).figures for to in routes}) == len(routes)
    slowed = raid().effect("Vex", "Slowed")
    assert quote(slowed, "short").figures == quote(slowed, "far").figures
    assert quote(fight, "Barn").figures == quote(fight, "25 m").figures
    assert quote(fight, "Roof then Mast").figures == quote(fight, "Roof then Gate").figures


def test_a_quote_says_where_the_move_ends_and_who_is_then_in_range():
    fight = raid().add("Dog", "Yard").add("Imp", "Keep").add("Sniper", "Tower")
    fight.add("Ash", "Yard", side="party").add("Lurker", "Yard", hidden=True)
    quoted = quote(as_player(fight.add("Rat", "Yard").effect("Rat", "Defeated")), "Yard")
    near = {band: [each.name for each in foes] for band, foes in quoted.in_range().items()}
    assert list(near.items()) == [("Reach", ["Dog"]), ("Close", ["Raider", "Imp"])]
    assert quoted.target == fight["Yard"]
    assert quoted.courses() == [Course(fight["Vex"].id, spots=(fight["Gate"].id, fight["Yard"].id))]
    after = quote(fight, "5 m toward Yard").after()
    fight.state = after
    assert quote(fight, "Yard").trip.metres == 5


def test_the_hidden_measure_by_their_own_distances_and_a_preview_reveals_none():
    fight = raid().add("Lurker", "close from Gate", hidden=True)
    assert quote(fight, "reach", "Lurker").in_range() == {"Close": [fight["Vex"]]}
    assert quote(fight, "Lurker").after().public().links == fight.state.public().links


def test_a_pack_that_is_spread_out_has_a_price_for_each_part_that_is_measured():
    fight = scene().place("Moon").add("Imp", "Yard", count=4).begin()
    fight.do(c.Put(character="Imp 3", at="Keep")).do(c.Put(character="Imp 4", at="Moon"))
    quoted = quote(fight, "Gate", "Imp")
    assert plain(quoted.sentence()) == "Imp 1 and Imp 2: Close, −1. Imp 3: at most Short, −2."
    assert [len(course.spots) for course in quoted.courses()] == [2, 2, 3]
    assert plain(quote(fight, "Gate", "Imp", metres=2).sentence()).count("no penalty") == 2
    moved = quoted.after().characters
    spots = [moved[fight[f"Imp {n}"].id].spot for n in (1, 2, 3)]
    assert spots == [fight[place].id for place in ("Gate", "Gate", "Keep")]
    assert quote(fight.do(c.Remove(name="Imp 4")), "Gate", "Imp").sentence() == quoted.sentence()


@pytest.mark.parametrize(
    ("effect", "count"),
    [(("Marked",), 1), (("Bike", "far"), 2), (("Slowed",), 2), (("Flying",), 2)],
)
def test_those_who_would_pay_alike_travel_together(effect, count):
    fight = scene().add("Imp", "Yard", count=2).effect("Imp 1", *effect)
    assert len(parties(fight.rules, fight.view.names.find("Imp"))) == count


@pytest.mark.parametrize(
    ("agility", "effect", "words"),
    [
        (4, "Marked", "Short"),
        (4, "Slowed", "Close, being Slowed"),
        (3, "Slowed", "Close"),
        (4, "Stuck", "none, being Stuck"),
    ],
)
def test_movement_distance_in_words(agility, effect, words):
    fight = scene(agility).effect("Vex", effect)
    assert effects.movement_of(fight.rules, fight["Vex"]) == words


def test_an_injury_is_a_modifier_that_lasts_even_where_it_was_stored_as_a_shift():
    fight = scene(3)
    for figures in ({"modifier": -1}, {"shift": -1}, {"shift": 1}):
        injury = ActiveCondition(name="Injured", **figures)
        hurt = replace(fight["Vex"], effects=(injury,))
        assert effects.describe(fight.rules, injury) == "Injured −1"
        assert effects.movement_distance(fight.rules, hurt) is Band.CLOSE
        assert effects.lasts(fight.rules, injury)
        assert not effects.changes_movement(fight.rules, injury)


def test_equipment_adds_nothing_to_an_action():
    assert "no penalty" in scene().effect("Vex", "Jetpack", "+1").act("Vex", "Search").public


def answered(metres=10):
    """Under pressure, Vex's player has said how far the Moon is."""
    fight = as_player(standoff().place("Moon").begin())
    return fight.do(Measure(origin=fight["Vex"].id, target=fight["Moon"].id, metres=metres))


def corrected(fight, band):
    *_, link = fight.state.answers
    return as_host(fight).do(Correct(link=link, band=band))


@pytest.mark.parametrize(
    ("said", "routes", "band", "metres", "now"),
    [
        (10, ["Moon"], Band.FAR, 40, "Far: −3"),
        (40, ["Moon"], Band.REACH, 2, "Reach: no penalty"),
        (2, ["Moon"], Band.CLOSE, 10, "Close: −1"),
        (10, ["5 m toward Moon"], Band.FAR, 20, "Short: −2"),
        (10, ["Moon", "close"], Band.SHORT, 30, "Short: −2"),
        (10, ["Moon", "reach"], Band.REACH, 4, "Reach: no penalty"),
        (10, ["Moon", "short"], Band.REACH, 22, "Short: −2"),
        (10, ["Moon", "close"], Band.REACH, 12, "Close: −1"),
        (10, ["Moon", "3 m"], Band.REACH, 5, "Close: −1"),
        (10, ["2.5 m toward Moon"], Band.REACH, 0.5, "Reach: no penalty"),
        (20, ["4 m toward Moon"] * 2, Band.CLOSE, 4, "Reach: no penalty"),
        (20, ["8 m toward Moon", "2 m toward Moon"], Band.CLOSE, 5, "Close: −1"),
    ],
)
def test_correcting_an_answer_prices_the_part_of_the_turn_that_went_along_it(
    said, routes, band, metres, now
):
    fight = answered(said)
    for to in routes:
        fight.move("Vex", to)
    assert corrected(fight, band).public.endswith(f"\nVex's move is now {now}.")
    assert (fight["Vex"].travel.metres, fight["Vex"].tally.moved) == (metres, metres)
    assert fight.outcome.movers == (fight["Vex"].id,)


def test_one_move_that_goes_on_past_the_answer_stays_one_move():
    fight = as_host(answered()).place("Crater", "reach from Moon").move("Vex", "Crater")
    assert corrected(fight, Band.REACH).public.endswith("now Close: −1.")  # 2 m and 2 m


def test_a_correction_may_be_corrected_and_the_account_follows():
    fight = corrected(corrected(answered().move("Vex", "Moon"), Band.FAR), Band.SHORT)
    assert (fight["Vex"].travel.metres, fight["Vex"].deeds) == (
        20,
        (Deed("moved", "Short", " to Moon"),),
    )
    fight = corrected(answered().move("Vex", "Moon").move("Vex", "close"), Band.SHORT)
    assert fight["Vex"].deeds == (Deed("moved", "Short"),)


def test_of_two_answers_in_a_turn_the_last_is_corrected_however_it_was_given():
    def at_the_moon():
        return as_player(standoff().place("Moon").place("Star").begin()).move(
            "Vex", "close to Moon"
        )

    asked = at_the_moon()
    asked.do(Measure(origin=asked["Vex"].id, target=asked["Star"].id, metres=10))
    for fight in (asked.move("Vex", "Star"), at_the_moon().move("Vex", "close to Star")):
        vex = corrected(fight, Band.SHORT)["Vex"]
        assert vex.travel.metres == vex.tally.moved == 10 + 20


def test_a_second_answer_to_one_question_changes_nothing():
    fight = answered()
    fight.do(Measure(origin=fight["Vex"].id, target=fight["Moon"].id, metres=40))
    assert quote(fight, "Moon").trip.metres == 10


def test_a_corrected_move_out_of_mud_still_counts_double():
    fight = muddy(as_host(answered())).move("Vex", "Moon")
    assert corrected(fight, Band.SHORT).public.endswith("now Far: −3.")


@pytest.mark.parametrize("rate", ["x0.5", "x2"])
def test_the_recap_has_the_real_metres_of_a_corrected_move_whatever_the_ground(rate):
    fight = area(as_host(answered()), "Slope", at="Gate", amount=rate)
    fight.move("Vex", "5 m toward Moon").move("Vex", "Moon")  # only the first starts inside
    assert corrected(fight, Band.SHORT)["Vex"].tally.moved == 20
    assert corrected(fight, Band.REACH)["Vex"].tally.moved == 2
    assert corrected(fight, Band.CLOSE)["Vex"].tally.moved == 10


def test_the_mud_of_an_earlier_answer_is_no_part_of_a_later_ones_correction():
    fight = muddy(standoff().place("Moon").place("Star").begin())
    as_player(fight).move("Vex", "close to Moon").move("Vex", "close to Star")
    assert corrected(fight, Band.SHORT)["Vex"].tally.moved == 10 + 20


def test_a_correction_leaves_alone_a_move_that_went_another_way():
    fight = corrected(answered().move("Vex", "Yard"), Band.FAR)
    assert (fight["Vex"].travel.metres, "move is now" in fight.public) == (10, False)


def test_a_move_is_not_corrected_to_one_that_nobody_could_make():
    assert why_not(corrected, answered().move("Vex", "Moon"), Band.IMPOSSIBLE) == (
        "Vex could not have gone that far. /undo the move, and then correct the distance."
    )


def test_a_ruling_says_what_the_move_now_costs():
    fight = raid().move("Vex", "Keep")
    assert fight.do(c.Rule(cost=1)).public == "The Host rules on Vex's move: −1 to the action."
    assert fight.do(c.Rule(cost=0)).public == "The Host rules on Vex's move: no penalty."
    assert why_not(fight.do, c.Rule(cost=100)) == "The penalty must be from 0 to 99, not 100."


def test_a_ruling_on_a_move_that_waits_is_for_the_whole_move():
    fight = walled().move("Vex", "Roof").do(c.Rule(cost=1)).act("Vex", "Climb", crossed=True)
    assert "at −1 by ruling" in fight.public
