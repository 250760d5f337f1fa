"""Questions about an encounter, in either game. They change nothing."""

import re
from itertools import islice
from typing import Any

from bot.encounter import choosing, completing
from bot.encounter.commands import AskDistance, Move
from bot.encounter.games import play_of
from bot.encounter.hints import LONGEST_SUGGESTION, MOST_SUGGESTIONS, Suggestion
from bot.encounter.majesty import asking as majesty
from bot.encounter.reclaimers import asking as reclaimers
from bot.encounter.state import Thing
from bot.encounter.table import Table, is_hidden
from bot.language.amounts import INCH, METRIC, NUMBER
from bot.language.band_routes import BandLanguage
from bot.language.refusal import Refusal
from bot.language.text import LABEL_BREAK, bounded, code, fold, shortened
from bot.rules.ruleset import Game, Majesty, Reclaimers, preset


def viewpoint(table: Table[Any], text: str | None) -> Thing | None:
    """Whom a question is asked from: as named, else the asker's likeliest, else whoever is up."""
    if text is not None:
        return min(choosing.things(table, text), key=is_hidden)
    choices = choosing.likeliest(table, play_of(table).may_act)
    return choices[0][0] if choices else next(iter(table.view.up), None)


def distance(table: Table[Any], question: AskDistance) -> list[str]:
    """How far it is."""
    origin = viewpoint(table, question.origin)
    if origin is None:
        raise Refusal(
            f"You have no character here. Name one with {code('from:')}, or {code('/join')}."
        )
    lines = play_of(table).distance(table, origin, question.to)
    return lines if len(lines) > 1 or question.to else ["There is nothing else here to measure to."]


def calculate(
    table: Table[Any] | None, text: str, game: Game | None, rate: str | None, agility: int | None
) -> list[str]:
    """/cost, in the game named, else the one that the words belong to, else this channel's."""
    here = table.rules if table else None
    band_rules = here if isinstance(here, Reclaimers) else preset("reclaimers")
    typed = fold(bounded(text, "distance"))
    if game is None:
        banded = (
            isinstance(band_rules, Reclaimers)
            and BandLanguage(band_rules, 1).band(typed) is not None
        )
        if (
            banded
            or re.fullmatch(rf"{NUMBER} ?(?:{METRIC})", typed)
            or (agility is not None and not rate)
        ):
            game = "reclaimers"
        elif rate or not re.fullmatch(NUMBER, typed) or re.search(INCH, typed) or not here:
            game = "majesty"
    rules = here if here and game in {None, here.game} else preset(game or "majesty")
    if isinstance(rules, Majesty):
        if agility is not None:
            raise Refusal(
                f"{code('agility')} is for Reclaimers only. Leave it out, or give a band."
            )
        return majesty.calculate(rules, text, rate)
    if rate is not None:
        raise Refusal(
            f"{code('rate')} is for Allies of Majesty only. Leave it out, or give inches."
        )
    scale = table.state.settings.scale if table and rules is here else rules.movement.scale
    return reclaimers.calculate(rules, scale, text, agility)


def routes(table: Table[Any], command: Move) -> list[Suggestion]:
    """Priced suggestions for /move's `to`."""
    play = play_of(table)
    if command.character is None:
        cast = next(iter(choosing.likeliest(table, play.may_act)), [])
    else:
        cast = choosing.own(table, command, play.may_act)
    if not cast:
        return completing.names(table, command.to, places=True)
    cast = [character for character in cast if play.may_act(table, character)] or cast
    several = sum(map(table.is_mine, table.view.characters.values())) > len(cast)
    mover = cast[0].pack if len(cast) > 1 and cast[0].pack else cast[0].name
    tail = f"{LABEL_BREAK}{mover}" * (several or not table.is_mine(cast[0]))
    room = LONGEST_SUGGESTION - len(tail)
    return [
        Suggestion(shortened(label, room) + tail, value)
        for label, value in islice(play.suggest(table, cast, command), MOST_SUGGESTIONS)
    ]
