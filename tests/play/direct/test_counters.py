"""Counters: their sums, and who may read them."""

import pytest

from bot.encounter import commands as c
from bot.encounter.state import is_out
from bot.play import counters
from tests.fight import Fight


def cast(game="majesty"):
    fight = Fight(game).add("Kandor", side="party").add("Pastor", side="bystanders")
    return fight.add("Echthra").add("Scout", side="party", hidden=True)


def track(fight, who, name, *amounts):
    for amount in amounts:
        fight.do(c.Track(character=who, name=name, amount=amount))
    return fight


def totals(fight, who):
    return [counters.describe(counter) for counter in fight[who].counters]


def test_wear_lowers_a_counter_and_restoring_stops_at_the_maximum():
    fight = track(cast(), "Kandor", "Endurance", "60", "-14")
    assert (totals(fight, "Kandor"), "46/60" in fight.public) == (["Endurance 46/60"], True)
    assert totals(track(fight, "Kandor", "Endurance", "+20"), "Kandor") == ["Endurance 60/60"]


@pytest.mark.parametrize(
    ("name", "out", "offers"),
    [("Endurance", True, []), ("Resolve", False, ["Defeated"]), ("Passion", False, ["Defeated"])],
)
def test_at_zero_endurance_defeats_and_the_others_offer_it(name, out, offers):
    fight = track(cast(), "Kandor", name, "60", "-59")
    assert not is_out(fight.rules, fight["Kandor"])
    track(fight, "Kandor", name, "-1")
    assert is_out(fight.rules, fight["Kandor"]) is out
    assert [option.label for option in fight.outcome.options] == offers
    assert totals(track(fight, "Kandor", name, "-99"), "Kandor") == [f"{name} −40/60"]


def test_healing_only_offers_to_lift_defeated():
    fight = track(cast(), "Kandor", "Endurance", "60", "-60", "+1")
    assert is_out(fight.rules, fight["Kandor"])
    (offer,) = fight.outcome.options
    assert not is_out(fight.rules, fight.do(offer.command)["Kandor"])


@pytest.mark.parametrize(
    ("who", "public"), [("Kandor", True), ("Pastor", True), ("Echthra", False), ("Scout", False)]
)
def test_the_totals_of_foes_and_of_the_hidden_are_for_hosts(who, public):
    fight = track(cast(), who, "Grit", "60")
    assert ("60/60" in fight.public, "60/60" in fight.secret) == (public, not public)
    track(fight, who, "Grit", "-15")
    assert ("45/60" in fight.public, "45/60" in fight.secret) == (public, not public)
    assert ("loses 15 Grit" in fight.public) is (who != "Scout")
    table = fight.view.for_everyone()
    assert counters.readable(fight.view, fight[who]) == fight[who].counters
    assert counters.readable(table, fight[who]) == (fight[who].counters if public else ())
    assert counters.bar(fight.view, fight[who]) == 0.75
    assert counters.bar(table, fight[who]) == (0.75 if public else None)
    assert counters.known(fight.view) == ["Endurance", "Resolve", "Passion", "Grit"]
    assert ("Grit" in counters.known(table)) is public


def test_totals_that_are_alike_are_still_told_apart():
    fight = track(cast(), "everyone", "Grit", "60")
    assert fight.public == "Grit: Kandor and Pastor 60/60."
    assert fight.secret == "Grit: Echthra and Scout 60/60."


@pytest.mark.parametrize(("game", "share"), [("majesty", 0), ("reclaimers", 0.5)])
def test_the_bar_is_the_rulesets_first_counter_or_else_the_characters(game, share):
    fight = track(cast(game), "Kandor", "Marks", "0")
    assert [counters.bar(fight.view, fight[who]) for who in ("Kandor", "Pastor")] == [None, None]
    track(track(fight, "Kandor", "Grit", "8", "-4"), "Kandor", "Endurance", "8", "-12")
    assert counters.bar(fight.view, fight["Kandor"]) == share
