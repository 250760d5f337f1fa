"""ReclaimersControls, as the engine's Controls."""

from bot.encounter.form_fields import WITH, FormField
from bot.encounter.protocols.controls import Controls
from bot.encounter.state import Place
from bot.games.reclaimers import forms as own_forms
from bot.games.reclaimers import menus, quotes, shortcuts
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
)
from bot.rules.band_ruleset import Reclaimers


class ReclaimersControls(Controls[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """ReclaimersControls, as the engine's Controls."""

    action_fields = (
        FormField("range", "Range", "The weapon's band, which I remember"),
        FormField("bonus", "Bonus", "Give it, and I roll the 2d6 test", whole=True),
    )
    move_fields = (WITH,)
    push_fields = (FormField("to", "To", "The spot that a Shove sends it to"),)
    forms = own_forms.FORMS
    host_entries = staticmethod(own_forms.host_entries)
    out_of_turn = staticmethod(own_forms.out_of_turn)
    unpriced_command = staticmethod(own_forms.unpriced_command)
    shortcuts_at_start = staticmethod(shortcuts.at_start)
    shortcuts_after_move = staticmethod(shortcuts.after_move)
    destinations = staticmethod(menus.destinations)
    actions = staticmethod(menus.actions)
    placings = staticmethod(menus.placings)
    tap_stamp = staticmethod(quotes.tap_stamp)
    command_for = staticmethod(quotes.command_for)
    stamp = staticmethod(shortcuts.stamp)
    turn_stamp = staticmethod(shortcuts.turn_stamp)
