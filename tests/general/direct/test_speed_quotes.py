"""A move on a budget of Speed: its price in words, its terms, and why it is not made."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.encounter.protocols.quote import Course
from bot.games import GAMES
from bot.language.text import plain
from bot.parts.figures.lengths import length, typed_length
from bot.play.asking import questions
from tests.fight import PLAYER, Fight
from tests.general.speed import asked, goblins, melee, quoted, refused, started

WAY_OUT = "Do something else, or /turn end."
CAREFUL = {"move": {"safe": "Step"}}


def calm(game="5e"):
    return Fight(game).add("Mira", "C3", side="party")


def on_a_field():
    fight = Fight("inches").add("Mira", "(0, 0)", side="party", initiative="20")
    return fight.add("Ogre", "(20, 0)", initiative="1").begin()


def in_zones():
    fight = Fight("zones").place("Hall").place("Yard", "Hall")
    return fight.add("Mira", "Hall", side="party").begin()


@pytest.mark.parametrize(
    ("game", "to", "options", "facts", "sentence"),
    [
        ("5e", "C3", {}, "already there", "That goes nowhere."),
        ("5e", "G7", {}, "20 ft; 10 ft left", "20 ft, with 10 ft left."),
        ("5e", "C11", {}, "40 ft; needs Dash", "40 ft, needs Dash, with 30 ft left."),
        (
            "5e",
            "C17",
            {"action": "Dash twice"},
            "70 ft; with Dash twice; 20 ft left",
            "70 ft, with Dash twice, with 20 ft left.",
        ),
        (
            "5e",
            "C11",
            {"partway": True},
            "30 ft; stops short; 0 ft left",
            "30 ft, stops short, with 0 ft left.",
        ),
        (
            "three-action",
            "G7",
            {},
            "30 ft; 2 actions; 1 action left",
            "30 ft, 2 actions, with 1 action left.",
        ),
    ],
)
def test_a_price_as_a_suggestion_and_as_the_pad_give_it(game, to, options, facts, sentence):
    quote = quoted(started(game), "Mira", to, **options)
    assert ("; ".join(quote.facts()), plain(quote.sentence())) == (facts, sentence)


def test_a_suggestion_has_room_for_the_length_that_is_left_but_not_the_actions():
    quote = quoted(started(turn={"actions": 2}), "Mira", "C5")
    assert quote.facts() == ["10 ft", "20 ft left"]
    assert plain(quote.sentence()) == "10 ft, with 20 ft and 2 actions left."


@pytest.mark.parametrize(
    ("game", "to", "far"), [("5e", "C25", 110), ("5e", "south", 30), ("three-action", "south", 25)]
)
def test_while_it_is_calm_nothing_stops_short_and_a_bare_direction_is_one_move(game, to, far):
    quote = quoted(calm(game), "Mira", to, partway=True)
    assert plain(quote.sentence()) == f"{far} ft, free while it is calm."


def test_while_it_is_calm_a_bare_direction_is_one_move_on_a_field_too():
    assert on_a_field().do(c.Pause()).move("Mira", "north")["Mira"].at == (0, 6, 0)


def test_a_packs_price_counts_those_who_arrive():
    assert quoted(goblins(), "Goblin", "Mira").brief() == ["20–30 ft", "2 of 3 arrive"]
    assert quoted(goblins(), "Goblin", "A20", partway=True).brief() == ["30 ft", "none arrive"]
    pair = goblins().do(c.Remove(name="Goblin 2"))
    assert quoted(pair, "Goblin", "Mira").brief() == ["20–30 ft", "1 of 2 arrive"]
    pair.move("Goblin", "Mira", action="Dash")
    assert [pair[f"Goblin {number}"].spending.bought for number in (1, 3)] == [0, 1]


def test_a_packs_price_leaves_out_the_hidden():
    fight = goblins().do(c.Hide(character="Goblin 3", hidden=True))
    assert quoted(fight, "Goblin", "Mira").facts() == ["20–30 ft", "0–10 ft left"]


def test_a_pack_that_names_dash_and_needs_none_buys_it_all_the_same():
    fight = goblins().move("Goblin", "5 ft south", action="Dash")
    assert "55 ft left" in fight.public


def test_no_button_offers_a_move_once_not_one_cell_can_be_paid_for():
    assert quoted(started().move("Mira", "C20", may_buy=2), "Mira", "C25").brief() == [
        "25 ft · too far"
    ]
    assert quoted(started().move("Mira", "C21", may_buy=2), "Mira", "C25").brief() == []
    last_action = started("three-action", **CAREFUL).act("Mira", "Spell", ap=2)
    assert quoted(last_action, "Mira", "C4").brief() == ["5 ft · 1 action"]
    assert quoted(last_action, "Mira", "C4", action="Step").brief() == []
    spent = in_zones().move("Mira", "Yard")
    assert quoted(spent, "Mira", "Hall").brief() == ["1 zone · needs a roll"]


def test_a_price_warns_of_who_is_provoked_and_how_to_avoid_it():
    quote = quoted(melee(), "Mira", "A3")
    assert quote.facts() == ["10 ft", "20 ft left", "provokes"]
    assert (quote.changes(), quote.safeguard()) == (["provokes Ogre"], "with Disengage")
    quote = quoted(melee("three-action"), "Mira", "A3")
    assert (quote.changes(), quote.safeguard()) == (["provokes Ogre"], "")


def test_nobody_is_provoked_in_reach_in_safety_in_calm_or_where_the_rules_say_never():
    never = started(move={"provokes": "never"}).add("Ogre", "D3", initiative="1")
    for fight, to in [
        (melee(), "C4"),
        (melee(), "A3 with Disengage"),
        (melee().do(c.Pause()), "A3"),
        (never, "A3"),
    ]:
        quote = quoted(fight, "Mira", to)
        assert (quote.changes(), quote.safeguard()) == ([], "")


def test_a_button_goes_stale_when_its_length_changes_by_as_much_as_is_shown():
    fight = on_a_field()
    plain_way, unseen, longer = (
        quoted(fight, "Mira", f"{far} north").figures for far in (3, 3.001, 3.01)
    )
    assert plain_way == unseen != longer
    assert quoted(melee(), "Mira", "A3").figures != quoted(started(), "Mira", "A3").figures


def test_two_spellings_of_one_move_mean_the_same():
    fight = started()
    first, same, *others = (
        quoted(fight, "Mira", to).meaning for to in ("C5", "go to c5", "C6", "C5 with Disengage")
    )
    assert first == same
    assert first not in others


def test_a_quote_gives_the_way_by_points_or_by_spots():
    fight = on_a_field()
    assert quoted(fight, "Mira", "3 north then 1 east").courses() == [
        Course(fight["Mira"].id, ((0, 0, 0), (0, 3, 0), (1, 3, 0)))
    ]
    assert quoted(fight, "Mira", "").courses() == []
    fight = in_zones()
    assert quoted(fight, "Mira", "Yard").courses() == [
        Course(fight["Mira"].id, spots=(fight["Hall"].id, fight["Yard"].id))
    ]


def test_a_quote_names_the_visible_opponents_who_would_be_in_reach():
    fight = started().add("Ogre", "D6").add("Pal", "B6", side="party").add("Spy", "C6", hidden=True)
    fight.context = PLAYER
    assert quoted(fight, "Mira", "C5").in_range() == {"reach": [fight["Ogre"]]}
    assert quoted(fight, "Mira", "C4").in_range() == {}
    fight = goblins()
    assert quoted(fight, "Goblin", "Mira").in_range() == {"reach": [fight["Mira"]]}


@pytest.mark.parametrize(
    ("to", "action", "uses"),
    [
        ("C4", "double dash", "Dash twice"),
        ("C4", "dash twice", "Dash twice"),
        ("C4", "2x Dash", "Dash twice"),
        ("C4", "Dash + Dash", "Dash twice"),
        ("C4", "Dash · 30 ft more", "Dash"),
        ("C4 · 5 ft · 25 ft left", "dis & dash", "Disengage and Dash"),
        ("disengage to C4", "Dash", "Disengage and Dash"),
        ("go to C4, using a Disengage", None, "Disengage"),
    ],
)
def test_the_ways_to_say_what_goes_with_a_move(to, action, uses):
    said = started().move("Mira", to, action=action).public
    assert said.startswith(f"Mira uses {uses}, and moves to C4 for 5 ft.")


def test_the_dashes_of_a_list_are_added_up():
    fight = started(move={"extra": 3}).move("Mira", "C4", action="dash, double dash")
    assert fight.public == "Mira uses Dash ×3, and moves to C4 for 5 ft.\n115 ft left"


def test_the_words_for_an_action_are_cut_from_the_route_with_their_comma():
    assert quoted(started().place("BOX", "C5"), "Mira", "to the BOX, with a Dash").route == (
        "to the BOX"
    )


def test_dash_in_a_route_agrees_to_one_and_no_more():
    assert asked(started(), "Mira", "dash to C17")[0].startswith("That needs Dash twice")


def test_disengage_alone_is_a_safe_retreat():
    fight = melee().move("Mira", "disengage")
    assert fight.public.startswith("Mira uses Disengage, and moves to ")
    assert "(away from Ogre) for 30 ft" in fight.public


@pytest.mark.parametrize("name", ["Cut and run", "Double time"])
def test_an_actions_own_name_is_read_whole(name):
    said = started(move={"name": name}).move("Mira", "C4", action=name).public
    assert said == f"Mira uses {name}, and moves to C4 for 5 ft.\n55 ft left"


def test_an_action_that_does_not_go_with_a_move():
    assert refused(started().move, "Mira", "C4", action="Hide") == (
        "“Hide” doesn't go with a move. Give Dash or Disengage, or leave it out. Other actions "
        "take /act."
    )
    assert refused(in_zones().move, "Mira", "Yard", action="Sprint") == (
        "“Sprint” doesn't go with a move. Leave out action. Other actions take /act."
    )


def test_what_is_past_a_limit_is_named():
    fight = started("three-action")
    assert refused(fight.move, "Mira", "C4", ap=10) == (
        "The actions that it takes must be from 0 to 9, not 10."
    )
    long, limit = "x" * 301, "has 301 characters; the limit is 300."
    assert refused(quoted, fight, "Mira", long) == f"That move {limit}"
    assert refused(quoted, fight, "Mira", "C4", action=long) == f"That action {limit}"
    assert refused(questions.cost, fight.view, c.AskCost(distance=long, game="5e")) == (
        f"That distance {limit}"
    )


@pytest.mark.parametrize(("extra", "often"), [(1, "once"), (2, "twice"), (3, "3 times")])
def test_a_turn_has_so_many_dashes(extra, often):
    fight = started(move={"extra": extra}).move("Mira", "C4", action=f"Dash x{extra}")
    assert refused(fight.move, "Mira", "C5", action="Dash") == (
        f"Mira can Dash only {often} in a turn. {WAY_OUT}"
    )


@pytest.mark.parametrize("options", [{"ap": 2}, {"action": "Stride twice"}], ids=str)
def test_a_move_cannot_name_more_actions_than_are_left(options):
    fight = started("three-action").act("Mira", "Spell", ap=2)
    assert refused(fight.move, "Mira", "C4", **options) == (
        f"That takes 2 actions, and Mira has 1 action left. {WAY_OUT}"
    )


def test_the_safe_action_counts_among_them_once():
    fight = started("three-action", **CAREFUL).add("Rat", "M9", count=3, initiative="1").end_turn()
    assert refused(fight.move, "Rat", "5 ft south", ap=3, action="Step") == (
        f"That takes 4 actions, and Rat ×3 have 3 actions left. {WAY_OUT}"
    )
    fight.act("Rat", "Step").move("Rat", "5 ft south", ap=2, action="Step")
    assert "0 actions left" in fight.public


def test_what_holds_somebody_is_named_with_what_lifts_it():
    assert refused(started().effect("Mira", "Grappled").move, "Mira", "C4") == (
        "Mira can't move: Grappled. /effect remove changes that."
    )
    assert refused(calm().add("Idol", "F6", speed=0).move, "Idol", "F7") == (
        "Idol can't move: Speed 0. /host edit changes that."
    )


def test_a_move_needs_somewhere_to_go():
    assert refused(started().move, "Mira", "") == "Say where to go: a name, or a distance."
    nothing = "so nothing is spent. /act takes an action."
    assert refused(started().move("Mira", "C9").move, "Mira", "C9") == (
        f"Mira is already there, {nothing}"
    )
    assert refused(melee().move, "Mira", "Ogre") == (
        f"Mira is already as near to Ogre as that goes, {nothing}"
    )
    assert refused(calm().add("Rat", "C4", count=2).move("Rat", "Mira").move, "Rat", "Mira") == (
        f"Rat 1 and Rat 2 are already as near to Mira as that goes, {nothing}"
    )


@pytest.mark.parametrize("to", ["toward Ogre", "flee"])
def test_with_nothing_left_a_move_with_no_length_offers_to_buy_one(to):
    on_cells = started().add("Ogre", "M9", initiative="1").move("Mira", "C9")
    for fight, left, buying in [
        (on_cells, "0 ft", "Dash"),
        (on_a_field().move("Mira", "6 east"), '0"', "Run"),
    ]:
        with pytest.raises(Choice) as question:
            fight.move("Mira", to)
        assert plain(str(question.value)) == f"That goes nowhere: Mira has {left} left."
        assert to == "flee" or question.value.target.name == "Ogre"
        (answer,) = question.value.options
        assert (answer.label, fight.do(answer.command)["Mira"].spending.bought) == (buying, 1)


def test_with_nothing_left_to_buy_there_is_no_question():
    assert refused(started("three-action").act("Mira", "Spell", ap=3).move, "Mira", "south") == (
        f"That goes nowhere: Mira has 0 actions left. {WAY_OUT}"
    )


@pytest.mark.parametrize("to", ["south", "toward C20", "up"])
def test_a_first_step_that_costs_more_than_is_left_is_no_arrival(to):
    fight = started().move("Mira", "C8").do(c.AddArea(name="Mud", size="A9-Z9", effect="Difficult"))
    text, answers = asked(fight, "Mira", to)
    assert (text, [*answers]) == (
        "That goes nowhere: the way is blocked or costs too much, and Mira has 5 ft left.",
        ["Dash"],
    )


def test_a_pack_that_is_shut_in_is_not_told_that_it_has_arrived():
    fight = calm().add("Rat", "A26", count=2, initiative="30")
    assert refused(fight.move, "Rat", "5 ft south") == (
        "That goes nowhere: the way is blocked. Try another."
    )
    assert refused(fight.begin().move, "Rat", "5 ft south") == (
        "That goes nowhere: the way is blocked or costs too much, and Rat 1 and Rat 2 have 30 ft "
        f"left. {WAY_OUT}"
    )


def test_a_question_says_what_makes_the_way_dear_and_whom_it_provokes():
    fight = melee().do(c.AddArea(name="Mud", size="A9-Z9", effect="Difficult"))
    with pytest.raises(Choice) as question:
        fight.place("Well", "C10").move("Mira", "Well")
    assert plain(str(question.value)) == (
        "That needs Dash: it is 40 ft to C10 (at Well), and Mira has 30 ft left. The way has 1 "
        "Difficult square. It provokes Ogre."
    )
    assert question.value.target == fight["Well"]


def test_whoever_has_agreed_to_a_dash_is_not_asked_for_one_again():
    for options in ({"action": "Dash"}, {"may_buy": 1}):
        assert [*asked(started(), "Mira", "C26", **options)[1]] == [
            "Go as far as I can",
            "Allow it",
        ]


def test_a_packs_question_has_no_one_cell_and_its_answers_are_for_those_who_were_named():
    fight = goblins()
    text, answers = asked(fight, "Goblin 1, Goblin 2", "100 ft south")
    assert text == "Too far: it is 100 ft, and Goblin 1 and Goblin 2 have 30 ft left."
    assert {command.character for command in answers.values()} == {
        (fight["Goblin 1"].id, fight["Goblin 2"].id)
    }


def test_a_request_tells_the_host_the_move_and_is_put_again_if_it_changes():
    fight = Fight("5e")
    host, fight.context = fight.context, PLAYER
    fight.do(c.Join(name="Mira", display_name="ana", at="C3")).context = host
    fight.begin().context = PLAYER
    with pytest.raises(Choice) as question:
        fight.move("Mira", "C26")
    request = question.value.options[-1]
    assert plain(request.ask) == "Mira asks: 115 ft to C26, with 30 ft left."
    with pytest.raises(Choice) as question:
        fight.move("Mira", "C4").do(request.command)
    assert "Mira asks: 110 ft to C26, with 25 ft left. Host, allow it?" in plain(
        str(question.value)
    )


def test_the_table_is_not_told_what_the_host_allows_the_hidden():
    fight = started().add("Spy", "M1", hidden=True, initiative="1")
    fight.move("Spy", "M26", allowed=True)
    assert (fight.public, fight.secret.splitlines()[-1]) == ("", "The Host allows it.")


def test_a_turns_account_has_what_went_with_a_move():
    fight = melee().move("Mira", "C11", action="Disengage and Dash").end_turn()
    assert "Mira used Disengage, used Dash, moved 40 ft to C11." in fight.card
    assert (fight["Mira"].tally.moved, fight["Mira"].tally.actions) == (40, 2)
    assert started("three-action").move("Mira", "C11")["Mira"].tally.actions == 0


def test_a_packs_account_leaves_out_the_way_of_the_hidden():
    fight = goblins().do(c.Remove(name="Goblin 2")).do(c.Hide(character="Goblin 3", hidden=True))
    assert "Goblin 1 moved 20 ft to B3." in fight.move("Goblin", "Mira").end_turn().card


def test_one_of_a_pack_who_is_there_already_has_not_moved():
    fight = goblins().do(c.Put(character="Goblin 1", at="B3")).move("Goblin", "Mira")
    assert [len(fight[f"Goblin {number}"].deeds) for number in (1, 2, 3)] == [0, 1, 1]


def test_whoever_is_taken_along_ends_beside_the_mover():
    fight = started().add("Kid", "D3", side="bystanders").move("Mira", "C8", with_="Kid")
    (x, y, _), (kid_x, kid_y, _) = fight["Mira"].at, fight["Kid"].at
    assert max(abs(x - kid_x), abs(y - kid_y)) == 1
    assert "Mira takes Kid along." in fight.public


@pytest.mark.parametrize(
    ("game", "typed", "read"),
    [
        ("5e", "15", (15, "", 3)),
        ("5e", "15 FT.", (15, "ft", 3)),
        ("5e", "15-foot", (15, "foot", 3)),
        ("5e", "three squares", (3, "squares", 3)),
        ("5e", "1½sq", (1.5, "sq", 1.5)),
        ("5e", "3 m", (3, "m", None)),
        ("5e", '3"', (3, '"', None)),
        ("hexes", "1 hex", (1, "hex", 1)),
        ("5e", "3 north", None),
        ("5e", "ft", None),
    ],
)
def test_a_typed_length_is_a_figure_a_unit_and_so_many_cells(game, typed, read):
    assert typed_length(GAMES[game].preset, typed) == read


def test_cells_are_written_in_the_games_unit():
    assert [length(GAMES[game].preset, 3) for game in ("5e", "zones")] == ["15 ft", "3 zones"]


@pytest.mark.parametrize("typed", ["Ogre", "3 m"])
def test_the_calculator_takes_only_a_length_in_the_games_unit(typed):
    assert refused(questions.cost, None, c.AskCost(distance=typed, game="5e")) == (
        "The calculator takes a length such as 40 ft. For a name or a spot, use /distance."
    )
