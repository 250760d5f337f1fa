"""/help: one screen for this channel's game."""

from bot.language.text import bold, code, listed
from bot.rules import bands
from bot.rules.ruleset import BANDS, Majesty, Reclaimers


def _line(command: str, does: str) -> str:
    return f"• {code(command)} {does}"


def help_lines(rules: Majesty | Reclaimers | None, *, host: bool) -> tuple[str, ...]:
    """What to do next, for a player or a Host."""
    if rules is None:
        return (
            f"{bold('Cubit')} is the tape measure for Allies of Majesty and Reclaimers.",
            _line("/encounter start", "opens an encounter here, with you as its Host."),
            _line("/join", "adds your character."),
            _line("/move", "says what a move costs, and makes it."),
            _line("/cost", "prices a distance with no encounter."),
        )
    game = _majesty(rules) if isinstance(rules, Majesty) else _reclaimers(rules)
    looking = ", ".join(map(code, ("/distance", "/map", "/board", "/log")))
    hosting = (
        f"{bold('Hosting:')} {code('/host add')} foes, {code('/host place')} landmarks, then "
        f"{code('/turn begin')}. {code('/host rule')}, {code('/host put')} and {code('/undo')} "
        f"give you the final say. {code('/encounter end')} closes with a recap."
    )
    return (
        *game,
        f"• {looking} look around, privately.",
        f"• {code('/undo')} takes back your last step, and {code('/away')} lets your turns pass.",
        "Most turns need no typing: tap the buttons under the turn summary.",
        *([hosting] if host else []),
    )


def _examples(*routes: str) -> str:
    return listed(map(code, routes), "or")


def _majesty(rules: Majesty) -> tuple[str, ...]:
    step = f'{rules.movement.step:g}"'
    routes = _examples("3 north 4 up", "4 away from Imp", "within 12 of Imp", "land")
    return (
        f"{bold(rules.title)}: 1 AP moves you {step} in any direction, up and down too.",
        _line("/join", "adds your character."),
        _line(
            "/move",
            f"to a name, or {routes}. "
            f"Prices show as you type. Add {code('action:Strike')} to close in and Strike.",
        ),
        _line("/act", "spends AP where you stand."),
        _line("/effect add", "for Defensive Stance, Winds of Heaven, a Horse and more."),
        _line("/turn end", "when you are done. You may carry AP over, or stand ready."),
    )


def _reclaimers(rules: Reclaimers) -> tuple[str, ...]:
    names = [bands.name_of(rules, band) for band in BANDS]
    _, close, short, far, _ = map(str.lower, names)
    routes = _examples(
        far, f"{short} to Door", f"{short} toward Tower", f"{close} away from Raider"
    )
    return (
        f"{bold(rules.title)}: distances are {listed(names)}. Under pressure, each band past "
        f"your Movement Distance is −{rules.movement.penalty_per_band} to your action.",
        _line("/join", "adds your character."),
        _line("/move", f"to a name, or {routes}. Prices show as you type."),
        _line(
            "/act",
            f"takes your action and ends the turn. Add {code('bonus:')} and I roll the test.",
        ),
        _line("/effect add", "for conditions and equipment."),
        _line("/turn end", "ends the turn with no action."),
    )
