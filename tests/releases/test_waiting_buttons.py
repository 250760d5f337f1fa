"""Buttons that a release left under its messages do what they did, or bring fresh controls.

`buttons.json` lists each with what that release said when it was pressed. Only those of an older
format may bring fresh controls instead. Format 1 has a list of its own kind, and its own test.
"""

import pytest

from bot.encounter.control import _KINDS
from bot.formats.stored.upgrades import FORMAT
from bot.games import GAMES
from bot.play.decide import command_types
from tests.releases.stored import RELEASES, check_fresh_controls, press_each, read, reopened, said

BUTTONS = {int(f.parent.name[7:]): read(f) for f in sorted(RELEASES.glob("format-*/buttons.json"))}
# The words of a button that must go on working, where its list has none or they have changed.
PHRASES = {
    (2, "Attack of Opportunity"): "Vex reacts: Attack of Opportunity on Ganger",
    (2, "Cleared"): "Cleared: Ladder.",
}
NEVER_POSTED = {
    *("Tap", "Priced", "HostTap", "CastTap", "ForCast", "OpensForm", "MoverForm", "CastForm"),
    *("Outdated", "Confirm"),
}


def kinds_of_today():
    """Every kind of control, and of command that can wait behind a question's button."""
    controls = {kind for kind, each in _KINDS.items() if each.__module__.startswith("bot.")}
    commands = [each for game in GAMES.values() for each in command_types(game)]
    waiting = {"ask distance", *(each.kind for each in commands if hasattr(each, "kind"))}
    return (controls - NEVER_POSTED) | {f"offer: {kind}" for kind in waiting}


@pytest.mark.skipif(FORMAT not in BUTTONS, reason="This format has no fixtures yet.")
def test_a_button_of_every_kind_is_waiting():
    listed = {kind for each in BUTTONS[FORMAT] for kind in each["kinds"]}
    assert kinds_of_today() - listed == set()


@pytest.mark.parametrize("release", BUTTONS)
async def test_a_waiting_button_does_what_it_did(tmp_path, release):
    database = RELEASES / f"format-{release}" / "cubit.db"
    async with reopened(database, tmp_path, live_map=True) as game:
        pressed = press_each(game, tmp_path / database.name, BUTTONS[release])
        async for button, exchange, changed in pressed:
            phrase = PHRASES.get((release, button["label"]))
            if release == FORMAT or phrase or changed or button["phrase"] in said(exchange):
                assert (phrase or button["phrase"]) in said(exchange), button
                assert changed == button.get("changes", True), button
            else:
                check_fresh_controls(exchange)
