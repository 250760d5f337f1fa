"""MajestyControls, as the engine's Controls."""

from bot.encounter.form_fields import WITH, FormField
from bot.encounter.protocols.controls import Controls
from bot.games.majesty import forms as own_forms
from bot.games.majesty import menus, quotes, shortcuts
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.parts.budgets.points import (
    preview,
)
from bot.rules.ruleset import Majesty


class MajestyControls(Controls[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """MajestyControls, as the engine's Controls."""

    has_pad = True
    action_fields = (
        FormField("ap", "AP", "Its cost, if the rules don't list it", whole=True),
        FormField("range", "Range", "A new weapon's range, which I remember"),
    )
    move_fields = (WITH,)
    forms = own_forms.FORMS
    host_entries = staticmethod(own_forms.host_entries)
    shortcuts_at_start = staticmethod(shortcuts.at_start)
    shortcuts_after_move = staticmethod(shortcuts.after_move)
    destinations = staticmethod(menus.destinations)
    actions = staticmethod(menus.actions)
    placings = staticmethod(menus.placings)
    preview = staticmethod(preview.preview)
    tap_stamp = staticmethod(quotes.tap_stamp)
    command_for = staticmethod(quotes.command_for)
    stamp = staticmethod(shortcuts.stamp)
