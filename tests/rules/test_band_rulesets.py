"""Reclaimers' rules as an older release stored them, and house rules on top."""

import pytest
from pydantic import ValidationError

from bot.rules.band_ruleset import Band, Condition, Reclaimers
from bot.rules.common import with_changes
from bot.rules.ruleset import extend, preset


def stored(**own):
    """The rules before they had attacks, weapons and the conditions that came with those."""
    kept = {"game", "title", "movement", "defaults", "bands", "agility", "test"}
    effects = {"Slowed": {"at_most": "close"}, "Stuck": {"at_most": "none"}}
    effects |= {
        name: {"out": True} for name in ("Stunned", "Restrained", "Unconscious", "Defeated")
    }
    return preset("reclaimers").model_dump(mode="json", include=kept) | {"effects": effects | own}


def test_stored_rules_gain_what_the_preset_has_gained():
    assert Reclaimers.model_validate(stored()) == preset("reclaimers")


def test_what_a_table_had_made_its_own_stays_so():
    rules = stored(prone={"shift": -1}, Stunned={"out": True, "turns": 3})
    del rules["effects"]["Slowed"]
    effects = Reclaimers.model_validate(rules).effects
    assert (effects["prone"], effects["Stunned"].turns) == (Condition(shift=-1), 3)
    assert {"Prone", "Slowed"}.isdisjoint(effects)


def test_a_house_rule_replaces_a_later_condition_whole_and_changes_an_earlier_one_in_part():
    effects = extend(
        "reclaimers", {"effects": {"Prone": {"shift": -1}, "Slowed": {"turns": 2}}}
    ).effects
    assert effects["Prone"] == Condition(shift=-1)
    assert effects["Slowed"] == Condition(at_most=Band.CLOSE, turns=2)


def test_a_dropped_condition_stays_dropped_until_it_is_given_again():
    dropped = extend("reclaimers", {"effects": {"In Cover": False}})
    assert dropped.cover_effect is None
    assert (
        with_changes(dropped, {"effects": {"In Cover": {"cover": -1}}}).cover_effect == "In Cover"
    )


def test_a_later_condition_takes_an_amount_as_it_did_when_it_was_a_tables_own():
    assert [preset("reclaimers").takes_an_amount(name) for name in ("Prone", "Slowed")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("table", "key"), [("attack", "shove"), ("weapons", "Knife"), ("areas", "Explosion")]
)
def test_a_length_cannot_be_none(table, key):
    with pytest.raises(
        ValidationError, match=f", {table}.{key}: expected reach, close, short, far"
    ):
        extend("reclaimers", {table: {key: "none"}})


@pytest.mark.parametrize("given", [3, {"effects": 3}])
def test_what_is_no_table_is_refused(given):
    with pytest.raises(ValidationError, match="dictionary"):
        Reclaimers.model_validate(given)
