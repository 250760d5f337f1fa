import pytest

from bot.language.refusal import Refusal
from bot.parts.graph.legs import BandLanguage, BandLeg
from bot.rules.ruleset import extend, preset

NAMES = {"gate", "raider", "tower", "yard", "keep"}


def read(text, rules=None, scale=1):
    language = BandLanguage(rules or preset("reclaimers"), scale)
    return language.parse(text, lambda part: part.casefold() in NAMES)


LEGS = {
    "Gate|Gate.|to Gate|run to the Gate!|Gate · Short · −1|into Gate": BandLeg("to", "Gate"),
    "next to Raider|within reach of Raider": BandLeg("to", "Raider"),
    "far|FAR|Far.|“far”|go far|far away|a far distance|≈ Far": BandLeg("to", None, 40),
    "17 m|17m|17|17 metres|17 Meters.|about 17 m|~17m|seventeen metres": BandLeg("to", None, 17),
    "17.5 m|17,5 m|17½ m": BandLeg("to", None, 17.5),
    "60 ft|60ft.|60 feet|60'|60’|20 yards": BandLeg("to", None, 18.288),
    "short to Door|Short, to Door.|20 m to Door|a short way to Door": BandLeg("to", "Door", 20),
    "short toward Tower|short towards the Tower|20m closer to Tower": BandLeg(
        "toward", "Tower", 20
    ),
    "toward Tower": BandLeg("toward", "Tower"),
    "close away from Raider|close back from Raider": BandLeg("away from", "Raider", 10),
    "away from Raider|retreat from Raider|fall back from Raider": BandLeg("away from", "Raider"),
    "Eleven": BandLeg("to", "Eleven"),
    "Nine Miles": BandLeg("to", "Nine Miles"),
}


@pytest.mark.parametrize(
    ("text", "leg"), [(text, leg) for texts, leg in LEGS.items() for text in texts.split("|")]
)
def test_every_form(text, leg):
    assert read(text) == (leg,)


def test_waypoints():
    assert read("Yard, then Keep") == (BandLeg("to", "Yard"), BandLeg("to", "Keep"))


def test_scale_changes_metres_but_not_bands():
    assert [leg.metres for leg in read("100 m then close", scale=10)] == [10, 10]


def test_the_books_bands_work_beside_a_tables_own():
    rules = extend("reclaimers", {"bands": {"close": {"name": "Stone’s Throw"}}})
    assert read("stone's throw then close", rules) == (BandLeg("to", None, 10),) * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 m", "goes nowhere"),
        ("1/0", "divides by zero"),
        ("11 km", "10,000"),
        ("short toward", "needs a name"),
        ("close away from", "needs a name"),
        *((text, "can't read") for text in ("1e999 m", "-5 m", '3"', "3 north", "(1, 2)", "50 cm")),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
