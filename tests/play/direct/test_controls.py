"""A control's id, and what its stamp rests on."""

import pytest

from bot.encounter import commands as c
from bot.encounter.control import Outdated
from bot.encounter.protocols.game import game_of
from bot.games.reclaimers.forms import LingerForm
from bot.play.controls import forms, host_taps, moves, pad, taps
from bot.present import buttons
from bot.present.post import Press
from bot.rules.band_ruleset import Band
from tests.fight import Fight

SNOWFLAKE = 2**63 - 1


def read(text):
    return Press.read(f"cubit:7:{text}").control


@pytest.mark.parametrize(
    "control",
    [
        buttons.ShowMap(),
        buttons.TakeOffer(token=SNOWFLAKE, option=24),
        buttons.LibraryEntry(key="0123456789012345", hidden=True),
        host_taps.ChangeSide(character=3, pack=True, side="party"),
        LingerForm(actor=1, centre=2, size=Band.REACH),
        moves.Go(character=10**9, target=10**9, passenger=10**9, stamp="00000000"),
        moves.Intend(
            character=9999,
            pack=2**24 - 1,
            target=9999,
            stamp="00000000",
            tactic="takecoverbehind",
        ),
        pad.Walk(character=10**9, taps="a" * pad.MOST_TAPS, stamp="ffffffff"),
    ],
    ids=lambda control: control.kind,
)
def test_an_id_holds_its_control_in_100_characters(control):
    press = Press(SNOWFLAKE, control, card=SNOWFLAKE)
    assert len(press.id) <= 100
    assert Press.read(press.id) == press


@pytest.mark.parametrize(
    ("released", "control"),
    [
        ("join:0:0:", forms.JoinForm()),
        ("add:0:0:", forms.AddForm()),
        ("add:0:1:", forms.AddForm(hidden=True)),
        ("begin:0:0:", host_taps.Begin()),
        ("host:1:0:", buttons.HostPanel(apart=True)),
        ("library:1:2:", buttons.LibraryMenus(replaces=True, page=2)),
        ("map:0:0:", buttons.ShowMap()),
        ("log:9:4:", buttons.LogPage(before=9, character=4)),
        ("undo:11:0:", buttons.Undo(step=11)),
        ("replay:1:0:", buttons.Replay(public=True)),
        ("offer:55:2:", buttons.TakeOffer(token=55, option=2)),
        ("end:8:0:30db949d", taps.End(character=8, stamp="30db949d")),
    ],
)
def test_a_released_id_that_needs_no_price_means_what_it_did(released, control):
    assert read(released) == control


@pytest.mark.parametrize(
    "released",
    [
        "add:0:2:",
        "log:9:4:pack",
        "undo:11:0::1a2b",
        "own:3:0::1",
        "endpack:8:0:30db949d",
        "go:8:1:v1ab6708e",
        "walk:1:1:aa",
        "remove:0:5:",
        "linger:1:12:",
        "offer",
    ],
)
def test_any_other_is_outdated(released):
    assert read(released) == Outdated()


@pytest.mark.parametrize(
    ("game", "near", "far"),
    [("majesty", "(0, 5)", "(0, 9)"), ("reclaimers", "short from Ana", "far from Ana")],
)
def test_a_stamp_outlasts_a_new_name_but_not_a_new_price(game, near, far):
    fight = Fight(game).add("Ana", side="party").add("Imp", near).begin()
    if not game_of(fight.view).order.may_act(fight.view, fight["Ana"]):
        fight.do(c.Give(character="Ana"))
    entry, *_ = game_of(fight.view).controls.destinations(fight.view, [fight["Ana"]])
    fight.do(c.Edit(character="Imp", name="Ogre"))
    assert entry.control.command(fight.view).to == "Ogre"
    fight.do(c.Put(character="Ogre", at=far))
    with pytest.raises(taps.StaleTap):
        entry.control.command(fight.view)
