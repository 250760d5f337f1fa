"""An action's modifier, as a quote."""

from bot.encounter.protocols.quote import Quote, Share
from bot.games.reclaimers.aiming import modifiers
from bot.games.reclaimers.aiming.modifiers import Aim
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.parts.budgets.bands.finder import RangeFinder


class ActionQuote(Quote):
    """The cost is what the modifiers take from the roll, so a bonus is below zero."""

    def __init__(self, aim: Aim, action: str) -> None:
        self.aim, self.action, self.target = aim, action, aim.target
        share = Share(
            mover=aim.actor, path=(), length=0, cost=-aim.total, allowed=not aim.barred, acts=True
        )
        self.shares = [share]

    def facts(self) -> list[str]:
        return [modifiers.show_total(self.aim.parts)]

    def brief(self) -> list[str]:
        return [modifiers.show_total(self.aim.parts) + modifiers.show_offsets(self.aim.parts)]

    def why(self) -> list[str]:
        return [str(part) for part in self.aim.parts]


def quote_action(
    view: ReclaimersView,
    cast: list[ReclaimersCharacter],
    action: str,
    target: ReclaimersThing | None,
) -> ActionQuote:
    """The action of whichever of a cast is best placed. Raises `Unmeasured`."""
    aim = modifiers.best(view.derived(RangeFinder), cast, action, [target] if target else [])
    return ActionQuote(aim, action)
