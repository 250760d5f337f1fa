"""/help: one screen for this channel's game."""

from bot.encounter.registry import GAMES
from bot.encounter.view import EncounterView
from bot.language.text import bold, code, listed


def help_line(command: str, does: str) -> str:
    """A command, and what it does."""
    return f"• {code(command)} {does}"


def help_screen(view: EncounterView | None) -> tuple[str, ...]:
    """What to do next, for a player or a Host."""
    if view is None:
        titles = listed(game.preset.title for game in GAMES.values())
        return (
            f"{bold('Cubit')} is the tape measure for {titles}.",
            help_line("/encounter start", "opens an encounter here, with you as its Host."),
            help_line("/join", "adds your character."),
            help_line("/move", "says what a move costs, and makes it."),
            help_line("/cost", "prices a distance with no encounter."),
        )
    looking = ", ".join(map(code, ("/distance", "/map", "/board", "/log")))
    hosting = (
        f"{bold('Hosting:')} {code('/host add')} foes, {code('/host place')} landmarks, then "
        f"{code('/turn begin')}. {code('/host rule')}, {code('/host put')} and {code('/undo')} "
        f"give you the final say. {code('/encounter end')} closes with a recap."
    )
    return (
        *view.game.help(view.rules),
        f"• {looking} look around, privately.",
        f"• {code('/undo')} takes back your last step, and {code('/away')} lets your turns pass.",
        "Most turns need no typing: tap the buttons and menus under the card.",
        *([hosting] if view.context.host else []),
    )


def examples(*routes: str) -> str:
    """Things to type."""
    return listed(map(code, routes), "or")
