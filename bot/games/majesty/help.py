"""This game's part of /help."""

from bot.language.text import bold, code
from bot.present.help import examples, help_line
from bot.rules.ruleset import Majesty


def help_lines(rules: Majesty) -> tuple[str, ...]:
    """The game in a sentence, and its commands."""
    step = f'{rules.movement.step:g}"'
    routes = examples("3 north 4 up", "4 away from Imp", "within 12 of Imp", "land")
    return (
        f"{bold(rules.title)}: 1 AP moves you {step} in any direction, up and down too.",
        help_line("/join", "adds your character."),
        help_line(
            "/move",
            f"to a name, or {routes}. "
            f"Prices show as you type. Add {code('action:Strike')} to close in and Strike.",
        ),
        help_line("/act", "spends AP where you stand."),
        help_line("/sing", "starts Winds of Heaven, or any Song, for all in its Range."),
        help_line("/effect add", "for Defensive Stance, a Horse and more."),
        help_line("/area add", f"makes a Barrier, and {code('/track')} keeps Endurance."),
        help_line("/turn end", "when you are done. You may carry AP over, or stand ready."),
    )
