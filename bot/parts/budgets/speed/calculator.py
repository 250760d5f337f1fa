"""/cost: what a length takes of a whole turn."""

from dataclasses import replace

from bot.encounter.commands import AskCost
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.parts.budgets.speed import prices, words
from bot.parts.budgets.speed.state import SpeedCharacter, SpeedView
from bot.parts.figures.lengths import typed_length
from bot.parts.figures.ways import Step, Way
from bot.play.asking.questions import askers_own


def cost(view: SpeedView, question: AskCost) -> list[str]:
    """A straight way over plain ground, at the Speed of the asker's character or the usual one."""
    rules, own = view.rules, askers_own(view)
    speed = (own and own.speed) or rules.move.speed
    walker = SpeedCharacter(id=0, name="-", side="party", speed=speed)
    length, cell = _length(view, question.distance), rules.space.cell
    whole, rest = divmod(length, cell)
    steps = (*[Step(cell)] * int(whole), Step(rest))
    move = prices.price(rules, walker, Way(mover=0, steps=steps), prices.Terms())
    lead = f"{rules.space.length(length)} at Speed {speed:g}"
    if move.verdict == "too far":
        most = prices.farthest(rules, walker)
        return [f"{lead} is {bold('too far')} for a turn, which goes {rules.space.length(most)}."]
    if move.verdict == words.NEEDS_A_ROLL:
        return [f"{lead} {bold(move.verdict)}."]
    takes = words.needs(rules, [move]) or f"takes {words.actions_of([move]) or 'no action'}"
    left = words.all_left(rules, [replace(walker, spending=move.after)])
    return [f"{lead} {bold(takes)}, with {left}."]


def _length(view: SpeedView, text: str) -> float:
    space = view.rules.space
    typed = typed_length(view.rules, text)
    if typed is None or typed.cells is None:
        example = code(space.length(view.rules.move.speed + 2 * space.cell))
        raise Refusal(
            f"The calculator takes a length such as {example}. For a name or a spot, use "
            f"{code('/distance')}."
        )
    return round(typed.cells * space.cell, 6)
