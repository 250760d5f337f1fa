"""The game's definition: all that the engine knows of it."""

from typing import cast

from bot.encounter.commands import Give, Push, Rule, SetBackground, SetPlace
from bot.encounter.form_fields import WITH, FormField
from bot.encounter.game import Game, Handler
from bot.encounter.state import Effect
from bot.encounter.stats import Stat
from bot.games.majesty import (
    acts,
    add_area,
    add_effect,
    ap_rulings,
    backgrounds,
    bearings,
    board,
    calculator,
    configure,
    crossings,
    distance,
    effects,
    menus,
    move_suggestions,
    moves,
    order,
    placement,
    preview,
    quotes,
    replay,
    routes,
    shortcuts,
    sketches,
    songs,
    status,
    strikes,
    terrain,
    turn_commands,
)
from bot.games.majesty import forms as own_forms
from bot.games.majesty.commands import (
    GrantAp,
    MajestyAct,
    MajestyAddArea,
    MajestyAddEffect,
    MajestyBegin,
    MajestyConfigure,
    MajestyCost,
    MajestyEndTurn,
    MajestyMove,
    Sing,
)
from bot.games.majesty.help import help_lines
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyDraft,
    MajestyEncounter,
    MajestySettings,
    MajestyThing,
    MovedOnField,
    Position,
)
from bot.rules import limits, ruleset
from bot.rules.common import CounterRule
from bot.rules.ruleset import Majesty


class MajestyGame(Game[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """Allies of Majesty."""

    preset = cast("Majesty", ruleset.preset("majesty"))
    character_type = MajestyCharacter
    encounter_type = MajestyEncounter
    event_types = (MovedOnField,)
    stats = (
        Stat(name="speed", title="Speed", default=lambda rules: rules.defaults.speed, least=1),
        Stat(
            name="swiftness",
            title="Swiftness",
            default=lambda rules: rules.defaults.swiftness,
            least=-limits.FIGURE,
            most=limits.FIGURE,
        ),
        Stat(
            name="tier",
            title="Tier",
            default=lambda rules: rules.defaults.tier,
            choices=lambda rules: rules.bases,
        ),
        strikes.WEAPON,
    )
    handlers = (
        Handler(MajestyMove, moves.move),
        Handler(MajestyAct, acts.act),
        Handler(MajestyAddEffect, add_effect.add_effect),
        Handler(MajestyAddArea, add_area.add_area),
        Handler(Sing, songs.sing),
        Handler(MajestyBegin, turn_commands.begin),
        Handler(MajestyEndTurn, turn_commands.end_turn),
        Handler(Give, turn_commands.give),
        Handler(MajestyConfigure, configure.configure),
        Handler(SetPlace, placement.set_place),
        Handler(SetBackground, backgrounds.set_background),
        Handler(Push, placement.push),
        Handler(Rule, ap_rulings.rule),
        Handler(GrantAp, ap_rulings.grant_ap),
    )

    place = staticmethod(placement.place)
    reveal = staticmethod(turn_commands.reveal)
    whereabouts = staticmethod(bearings.whereabouts)
    is_within = staticmethod(distance.is_within)
    is_inside = staticmethod(terrain.is_inside)
    area_places = staticmethod(terrain.area_places)
    reads_as_move = staticmethod(routes.reads_as_move)

    may_act = staticmethod(turn_commands.may_act)
    is_out = staticmethod(effects.is_out)
    skip_turn = staticmethod(turn_commands.skip)
    arriving = staticmethod(order.arriving)
    freedoms = staticmethod(effects.freedoms)
    defeat_effect = staticmethod(effects.defeat_effect)

    cost_type = MajestyCost
    unit = "inches"
    placing_phrases = ("of", "above", "below", "next to")
    distance = staticmethod(distance.distance)
    cost = staticmethod(calculator.cost)
    suggest_moves = staticmethod(move_suggestions.suggest)
    suggest_actions = staticmethod(move_suggestions.suggest_actions)
    suggest_lengths = staticmethod(move_suggestions.suggest_lengths)

    has_pad = True
    route_example = "A name, 3 north 2 up, or 4 away from Imp"
    placing_example = "A name, next to Kandor, or 5 west of Altar"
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

    who_is_up = staticmethod(status.who_is_up)
    round_heading = staticmethod(status.cycle_heading)
    standing_ready = staticmethod(status.standing_ready)
    progress = staticmethod(status.progress)
    totals = staticmethod(status.totals)
    board_notes = staticmethod(board.notes)
    board_rows = staticmethod(board.rows)
    describe_settings = staticmethod(configure.describe_settings)
    help = staticmethod(help_lines)
    sketch = staticmethod(sketches.sketch)
    replay = staticmethod(replay.replay)
    overview = staticmethod(sketches.overview)
    close_up = staticmethod(sketches.close_up)

    def new_encounter(self, rules: Majesty, name: str | None) -> MajestyEncounter:
        """An empty field, with the ruleset's leeway."""
        settings = MajestySettings(leeway=rules.movement.leeway)
        return MajestyEncounter(game=rules.game, name=name, settings=settings)

    def position(self, thing: MajestyThing) -> Position:
        """A point of the field."""
        return thing.at

    def settle(self, draft: MajestyDraft) -> None:
        """Say what moves and reveals came to, stop the fallen's Songs, and end an empty Turn."""
        crossings.tell(draft)
        add_area.tell_revealed(draft)
        songs.tell_revealed(draft)
        songs.silence_the_fallen(draft)
        turn_commands.settle(draft)

    def listed_counters(self, rules: Majesty) -> dict[str, CounterRule]:
        """Endurance, Resolve and Passion."""
        return rules.counters

    def describe_stats(self, rules: Majesty, character: MajestyCharacter) -> dict[str, str]:
        """The usual weapon goes unsaid."""
        words = super().describe_stats(rules, character)
        words["weapon"] = f"{character.weapon} weapon"
        usual = character.weapon == rules.defaults.weapon
        return {key: text for key, text in words.items() if key != "weapon" or not usual}

    def listed_effects(self, rules: Majesty) -> dict[str, tuple[str, ...]]:
        """The ruleset's effects."""
        return {effect: rule.also for effect, rule in rules.effects.items()}

    def effect_note(self, rules: Majesty, effect: str) -> str:
        """Put on by hand, a Song has no singer."""
        return "by hand; /sing gives it a Range" if effect in songs.listed_songs(rules) else ""

    def describe_effects(self, rules: Majesty, character: MajestyCharacter) -> list[str]:
        """`Horse x1.5`, `Falter 3`."""
        return [effects.describe(effect) for effect in character.effects]

    def lasting_effects(self, rules: Majesty, character: MajestyCharacter) -> list[Effect]:
        """A Horse lasts, and a Song doesn't."""
        return [effect for effect in character.effects if effects.lasts(rules, effect)]
