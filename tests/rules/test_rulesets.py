"""The presets against the manual, and what a ruleset may hold."""

import pytest
from pydantic import ValidationError

from bot.rules.band_ruleset import Band, Condition
from bot.rules.common import with_changes
from bot.rules.ruleset import Action, Majesty, extend, preset


def test_the_figures_that_no_sum_shows():
    preset.cache_clear()
    majesty, reclaimers = preset("majesty"), preset("reclaimers")
    defaults = {"speed": 10, "swiftness": 0, "tier": 1, "weapon": "Melee"}
    assert majesty.defaults.model_dump() == defaults
    assert (majesty.turn.surprise_ap, majesty.actions["Charge"].most_steps) == (7, 7)
    assert majesty.effects["Falter"].limit == 7
    assert (reclaimers.defaults.agility, reclaimers.defaults.range) == (2, Band.REACH)


def test_house_rules_change_only_what_they_name_in_any_case():
    rules = extend("majesty", {"Actions": {"strike": {"AP": 4}, "Trip": {"ap": 2}}})
    assert (rules.actions["Strike"].ap, rules.actions["Strike"].steps) == (4, 2)
    assert (rules.actions["Trip"].ap, rules.actions["Charge"].ap) == (2, 3)


def test_false_drops_an_entry_but_only_sets_a_switch():
    rules = extend("majesty", {"actions": {"Strike": False, "Quick Strike": {"strike": False}}})
    assert "Strike" not in rules.actions
    assert rules.usual_strike == "Charge"
    assert not extend("reclaimers", {"movement": {"calm_arrives": False}}).movement.calm_arrives


def test_with_no_strike_none_is_offered():
    dropped = dict.fromkeys(("Strike", "Quick Strike", "Charge"), False)
    assert extend("majesty", {"actions": dropped}).usual_strike is None


def test_a_band_is_given_by_name_or_as_itself():
    assert Condition(sets="Far").sets is Condition(sets=Band.FAR).sets is Band.FAR


def test_a_bands_length_may_be_its_limit():
    assert extend("reclaimers", {"bands": {"far": {"length": 50.0}}}).bands.far.length == 50


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        ("majesty", {"ranges": {"Melee": False}}, "ranges.Melee"),
        ("majesty", {"defaults": {"tier": 5}}, "defaults.tier"),
        ("majesty", {"actions": {"Trip": False}}, "actions.Trip"),
        ("majesty", {"defaults": {"weapon": "bow"}}, "defaults.weapon"),
        ("majesty", {"turn": 3}, "turn"),
        ("majesty", {"title": " "}, "ordinary characters"),
        ("majesty", {"title": "a\nb"}, "ordinary characters"),
        ("majesty", {"title": "a · b"}, "ordinary characters"),
        ("reclaimers", {"defaults": {"agility": 6}}, "defaults.agility"),
        ("reclaimers", {"defaults": {"range": "none"}}, "defaults.range"),
        ("reclaimers", {"defaults": {"range": "near"}}, "expected none, reach"),
        ("reclaimers", {"defaults": {"range": 2}}, "expected none, reach"),
        ("reclaimers", {"bands": {"far": {"name": "short"}}}, "five different names"),
        ("reclaimers", {"bands": {"reach": {"length": 3.0}}}, "reach.length .* of 3"),
        ("reclaimers", {"bands": {"close": {"length": 3.0}}}, "close.length to be over 3"),
        ("reclaimers", {"bands": {"impossible": {"length": 50.0}}}, "impossible.length .* 50"),
        ("reclaimers", {"bands": {"close": {"length": 16.0}}}, "close.length .* of 15"),
        ("reclaimers", {"bands": {"far": {"length": 51.0}}}, "far.length .* of 50"),
    ],
)
def test_rules_that_do_not_hang_together_are_refused(game, changes, cause):
    with pytest.raises(ValidationError, match=cause):
        extend(game, changes)


def released_rules(**actions):
    """A ruleset as it was stored before it had Songs, weapons and counters."""
    kept = (
        "game",
        "title",
        "turn",
        "movement",
        "defaults",
        "bases",
        "ranges",
        "actions",
        "effects",
    )
    stored = preset("majesty").model_dump(mode="json", include=set(kept))
    del stored["actions"]["Add Target"], stored["defaults"]["weapon"]
    stored["actions"] |= actions
    return stored


def test_rules_stored_without_the_newer_keys_gain_the_presets():
    assert Majesty.model_validate(released_rules()) == preset("majesty")


def test_stored_rules_gain_add_target_only_where_its_name_is_free_and_there_is_room():
    own = Majesty.model_validate(released_rules(**{"add target": {"ap": 2}}))
    assert (own.actions["add target"].ap, "Add Target" in own.actions) == (2, False)
    full = Majesty.model_validate(released_rules(**{f"Act {n}": {"ap": 1} for n in range(94)}))
    assert (len(full.actions), "Add Target" in full.actions) == (100, False)
    assert "Add Target" not in extend("majesty", {"actions": {"Add Target": False}}).actions


def test_a_house_rule_that_prices_add_target_wins_whole():
    priced = extend("majesty", {"actions": {"add target": {"ap": 2}}}).actions
    assert (priced["add target"], "Add Target" in priced) == (Action(ap=2), False)
    longer = extend("majesty", {"actions": {"add target": {"steps": 3}}}).actions
    assert longer["Add Target"] == Action(ap=1, steps=3)


def test_add_target_may_be_priced_again_once_it_is_dropped():
    dropped = extend("majesty", {"actions": {"Add Target": False}})
    again = with_changes(dropped, {"actions": {"Add Target": {"ap": 2}}})
    assert again.actions["Add Target"] == Action(ap=2)


def test_what_is_no_table_is_no_ruleset():
    with pytest.raises(ValidationError, match="dictionary"):
        Majesty.model_validate(3)


def test_a_house_rule_changes_one_agility():
    agility = extend("reclaimers", {"agility": {"1": False, "3": "far"}}).agility
    assert agility == {2: Band.REACH, 3: Band.FAR, 4: Band.SHORT, 5: Band.FAR}
