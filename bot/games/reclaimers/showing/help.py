"""This game's part of /help."""

from bot.language.text import bold, code, listed
from bot.present.help import examples, help_line
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Reclaimers


def help_lines(rules: Reclaimers) -> tuple[str, ...]:
    """The game in a sentence, and its commands."""
    names = [bands.name_of(rules, band) for band in BANDS]
    _, close, short, far, _ = map(str.lower, names)
    cover = ["take cover"] if rules.cover_effect else []
    routes = examples(far, f"{short} to Door", f"{close} away from Raider", "flee", *cover)
    points = rules.movement.penalty_per_band
    penalty = f" Under pressure, each band past your Movement Distance is −{points} to your action."
    return (
        f"{bold(rules.title)}: distances are {listed(names)}.{penalty if points else ''}",
        help_line("/join", "adds your character."),
        help_line("/move", f"to a name, or {routes}. Prices show as you type."),
        help_line(
            "/act",
            f"takes your action and ends the turn. Add {code('bonus:')} and I roll the test. "
            f"{code('Avoid')} and other Reactions take no turn.",
        ),
        help_line("/effect add", "for conditions and equipment."),
        help_line("/turn end", "ends the turn with no action."),
    )
