import pytest

from bot.encounter.commands import Add, Move, SetPlace
from bot.encounter.view import Context
from bot.language.names import Names, UnknownName
from bot.language.refusal import Refusal
from bot.play.decide import decide, new_encounter
from bot.rules.ruleset import preset

CAST = ["Daniel", "Dan", "Zoë🔥", "Ash❤\ufe0f", "Old Mill", "Imp", "Imp 1", "Imp 12", "O'Hara"]
NAMES = Names([(name, name) for name in CAST], {"Imp 1": "Imp", "Imp 12": "Imp"})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DAN", "Dan"),
        ("Dan.", "Dan"),
        ("@dan", "Dan"),
        ("dani", "Daniel"),
        ("zoe", "Zoë🔥"),
        ("Zoe\u0308🔥", "Zoë🔥"),
        ("Ash❤", "Ash❤\ufe0f"),
        ("mill", "Old Mill"),
        ("the old mill", "Old Mill"),
        ("im", "Imp"),
        ("imp1", "Imp 1"),
        ("Imp #12", "Imp 12"),
        ("O’Hara", "O'Hara"),
    ],
)
def test_whole_then_beginning_then_word(typed, meant):
    assert NAMES.find(typed) == meant


def test_a_near_miss_is_only_suggested():
    with pytest.raises(UnknownName) as unknown:
        NAMES.find("Old Mlil")
    assert unknown.value.near == ["Old Mill"]


async def test_case_11_dan_and_daniel(game):
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Daniel at:(10, 0)
        ben: /join name:Dan at:(0, 10)
        host: /host add name:Imp at:(0, 0)
    """)
    assert "taken" in await game.ask("cleo: /join name:dan")
    assert "Daniel or Dan" in await game.ask("host: /move to:Da")
    await game.play("host: /move to:Dan")
    assert (await game.character("Imp")).at == (0, 7, 0)


AWKWARD = [
    *("North Gate", "Far Tower", "Imp 2", "Zoë🔥", "Way to Go", "Go Go", "Head Guard", "To Do"),
    *("And Co", "Of Men", "Mk 2e3", "3 Witches", "The Keep", "Up Hill", "At Dawn", "Eleven"),
    *(
        "Ed",
        "N",
        "Mr. X.",
        "Who?",
        "“Ace”",
        "Agent ½",
        "Close Call",
        "Landing",
        "Within Temptation",
    ),
]
# What is left of those names when a keyword is taken off, so that a misreading finds somebody.
DECOYS = ["Gate", "Tower", "Go", "Guard", "Do", "Co", "Men", "Keep", "Hill", "Dawn", "Ace", "Call"]
MAJESTY_FORMS = {
    "{}": (17, 0, 0),
    "{}.": (17, 0, 0),
    "to {}": (17, 0, 0),
    "fly to {}": (17, 0, 0),
    '{} · 20" · Melee': (17, 0, 0),
    "next to {}": (18.5, 0, 0),
    "within 12 of {}": (8, 0, 0),
    "4 toward {}": (4, 0, 0),
    "4 to {}": (4, 0, 0),
    "4 toward the {}": (4, 0, 0),
    "4 away from {}": (-4, 0, 0),
    "2 above {}": (20, 0, 2),
    "3 below {}": (20, 0, -3),
    "5 west of {}": (15, 0, 0),
    "1 east then {} then 1 up": (17, 0, 1),
}


def play(game, state, *commands):
    rules = preset(game)
    state = state or new_encounter(rules, None)
    for command in commands:
        state = decide(rules, state, Context(seat=0, host=True), command).state
    return state


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_is_a_target_in_every_majesty_form(name):
    decoys = [SetPlace(name=decoy, at="(0, 50)") for decoy in DECOYS]
    state = play(
        "majesty", None, Add(name="Me", at="(0, 0)"), Add(name=name, at="(20, 0)"), *decoys
    )
    ends = {
        form: play("majesty", state, Move(to=form.format(name), character="Me")).characters[1].at
        for form in MAJESTY_FORMS
    }
    assert ends == MAJESTY_FORMS


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_is_a_target_in_every_reclaimers_form(name):
    decoys = [SetPlace(name=decoy) for decoy in DECOYS]
    state = play("reclaimers", None, Add(name="Me"), SetPlace(name=name, at="far from Me"), *decoys)

    def moved(text):
        after = play("reclaimers", state, Move(to=text, character="Me"))
        assert after.places == state.places
        return after.characters[1]

    (place,) = (p.id for p in state.places.values() if p.name == name)
    for form in ("{}", "{}.", "go to {}", "far to {}", "short toward {} then {}"):
        assert moved(form.format(name, name)).spot == place, form
    assert moved(f"short toward {name}").tally.moved == 20
    assert moved(f"close away from {name}").tally.moved == 10
    assert play("reclaimers", state, Add(name="You", at=name)).things[1].spot == place


@pytest.mark.parametrize(
    ("game", "name"),
    [
        *(("majesty", name) for name in ("North", "7 Up", "Land", "Now then Later", "(1, 2)")),
        *(("reclaimers", name) for name in ("Far", "17 m", "Far from Home", "Toward Dawn")),
    ],
)
def test_a_name_that_reads_as_a_move_is_refused(game, name):
    with pytest.raises(Refusal, match="as a move"):
        play(game, None, Add(name=name))


def test_a_whole_word_beats_the_start_of_one():
    beasts = ["Bearded devil", "Cave bear", "Grizzly bear"]
    with pytest.raises(Refusal, match="could be Cave bear or Grizzly bear"):
        Names((name, name) for name in beasts).find("Bear")
    names = Names((name, name) for name in beasts[:2])
    assert [names.find(typed) for typed in ("bear", "bea", "dev")] == [beasts[1], *[beasts[0]] * 2]
    assert [name for name, _ in names.matching("bear")] == ["Cave bear", "Bearded devil"]


async def test_a_name_with_nothing_visible_is_refused(duel):
    for blank in ("\u3164", "\u2800\u2800", "\u200d\ufe0f", "\u0301", "\U000e0041"):
        assert "is empty" in await duel.ask(f"host: /host add name:{blank}")
