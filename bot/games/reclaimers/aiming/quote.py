"""An action's modifier, as a quote."""

from bot.encounter.protocols.quote import Quote
from bot.games.reclaimers.aiming import modifiers
from bot.games.reclaimers.aiming.modifiers import Aim
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.parts.budgets.bands.finder import RangeFinder


class ActionQuote(Quote):
    """What the modifiers add to the roll."""

    def __init__(self, aim: Aim) -> None:
        self.aim = aim

    @property
    def figures(self) -> tuple[object, ...]:
        return self.aim.actor.id, self.aim.total, bool(self.aim.barred)

    def facts(self) -> list[str]:
        return [modifiers.show_total(self.aim.parts)]

    def brief(self) -> list[str]:
        return [modifiers.show_total(self.aim.parts) + modifiers.show_offsets(self.aim.parts)]

    def why(self) -> list[str]:
        """Each modifier with its cause."""
        return [str(part) for part in self.aim.parts]


def quote_action(
    view: ReclaimersView,
    cast: list[ReclaimersCharacter],
    action: str,
    target: ReclaimersThing | None,
) -> ActionQuote:
    """The action of whichever of a cast is best placed. Raises `Unmeasured`."""
    aim = modifiers.best(view.derived(RangeFinder), cast, action, [target] if target else [])
    return ActionQuote(aim)
