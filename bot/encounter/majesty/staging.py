"""Allies of Majesty: placing characters and landmarks, and the Host's final say."""

from dataclasses import replace

from bot.encounter import choosing
from bot.encounter.commands import Figures, GrantAp, Push
from bot.encounter.majesty import pricing
from bot.encounter.majesty.effects import pay_falter
from bot.encounter.majesty.packs import Ground
from bot.encounter.majesty.telling import show_point, show_range
from bot.encounter.state import Character, Place, Sheet, Thing
from bot.encounter.table import Table, group, is_hidden, name, opposite, verb
from bot.language.amounts import in_range, read_inches, show_inches
from bot.language.inch_routes import Relative
from bot.language.refusal import Refusal
from bot.language.text import code, listed
from bot.rules import inches, limits
from bot.rules.inches import ORIGIN, Point
from bot.rules.ruleset import Majesty

# Ours, and only a convenience: where the sides line up when nobody says.
_SIDES_APART = 10.0
_ELBOW_ROOM = 0.5


def newcomer(rules: Majesty, character: Character, sheet: Sheet | None) -> Character:
    """A character with its saved figures, or else the ruleset's."""
    given = sheet or rules.defaults
    tier = given.tier if given.tier in rules.bases else rules.defaults.tier
    return replace(character, speed=given.speed, swiftness=given.swiftness, tier=tier)


def with_figures(rules: Majesty, character: Character, figures: Figures) -> Character:
    """A character with whichever figures were given."""
    if figures.speed is not None:
        character = replace(character, speed=in_range(figures.speed, "Speed", 1, limits.SPEED))
    if figures.swiftness is not None:
        swiftness = in_range(figures.swiftness, "Swiftness", -limits.FIGURE, limits.FIGURE)
        character = replace(character, swiftness=swiftness)
    if figures.tier is not None:
        if figures.tier not in rules.bases:
            tiers = listed(map(str, sorted(rules.bases)), "or")
            raise Refusal(f"Tier must be {tiers}, not {figures.tier}.")
        character = replace(character, tier=figures.tier)
    return character


def figures_of(rules: Majesty, character: Character) -> dict[str, str]:
    """Each figure in words, by its option's name."""
    del rules
    return {
        "speed": f"Speed {character.speed}",
        "swiftness": f"Swiftness {character.swiftness}",
        "tier": f"Tier {character.tier}",
    }


def _home(table: Table[Majesty], character: Character) -> Point:
    """Where a character's side stands."""
    shown = [c for c in table.state.characters.values() if not c.hidden]
    for side, apart in ((character.side, 0.0), (opposite(character.side), _SIDES_APART)):
        if first := next((c for c in shown if c.side == side), None):
            east = first.at[0] + (apart if character.side == "foes" else -apart)
            return (max(-limits.LENGTH, min(limits.LENGTH, east)), first.at[1], 0.0)
    return (_SIDES_APART, 0.0, 0.0) if character.side == "foes" else ORIGIN


def _resolve(table: Table[Majesty], thing: Thing, text: str) -> Point:
    path = pricing.trace(table.rules, thing, pricing.read(table.names, text), None)[0]
    pricing.on_field(path)
    return path[-1]


def place(table: Table[Majesty], cast: list[Character], at: str | None) -> str:
    """Put characters down, spreading several out. Returns where, in words."""
    first, rules = cast[0], table.rules
    if first.id not in table.state.characters:
        first = replace(first, at=_home(table, first))
    front = _resolve(table, first, at) if at else first.at
    moved = choosing.ids(cast)
    ground = Ground(rules, [c for c in table.state.characters.values() if c.id not in moved])
    spacing = rules.bases[first.tier] + _ELBOW_ROOM
    leg, named = pricing.read(table.names, at)[-1] if at else (None, [])
    beside = isinstance(leg, Relative) and leg.how == "to" and isinstance(named[0], Character)
    exact = at and len(cast) == 1 and not beside
    spots = inches.spots_in_ranks(front, spacing, 1 if first.side == "foes" else -1)
    for character in sorted(cast, key=is_hidden):
        spot = front if exact else next(s for s in spots if ground.has_room(character, s))
        pricing.on_field((spot,))
        ground.stand(character, spot)
        table.put(replace(character, at=spot, trail=()))
    return f"{'at' if len(cast) == 1 else 'around'} {show_point(table.current(cast)[0].at)}"


def set_place(table: Table[Majesty], landmark: Place, at: str | None, obstacle: str | None) -> str:
    """Put a landmark down. Returns where, in words."""
    del obstacle
    landmark = replace(landmark, at=_resolve(table, landmark, at)) if at else landmark
    table.put_place(landmark)
    return f"at {show_point(landmark.at)}"


def push(table: Table[Majesty], command: Push) -> None:
    """Knock Back: forced movement away from the source, at no cost in AP."""
    cast, length = choosing.characters(table, command.character), read_inches(command.distance)
    if not length:
        raise Refusal(f'A push of 0" moves nobody. Give a length such as {code("3")}.')
    leg, named = pricing.read(table.names, command.origin)[-1]
    source: Thing | None = None
    for character in cast:
        if isinstance(leg, Relative) and leg.how == "to":
            source = pricing.nearest(character.at, named)
        origin = source.at if source else _resolve(table, character, command.origin)
        if origin == character.at:
            raise Refusal(
                f"{name(character)} is on that very spot, so no way is away from it. "
                f"Use {code('/host put')} with a direction."
            )
        end = inches.toward(character.at, origin, -length)
        pricing.on_field((end,))
        trail = (character.at, end)
        table.put(replace(character, at=end, trail=trail, trail_turn=table.state.turn_number))
    away = f" from {name(source)}" if source and not is_hidden(source) else ""
    table.tell_of(
        cast,
        lambda part: (
            f"{group(part)} {verb(part, 'is', 'are')} knocked back {show_inches(length)}"
            f"{away}, at no cost in AP."
        ),
        news=True,
    )


def rule(table: Table[Majesty], cast: list[Character], cost: int) -> None:
    """Set what the last move cost."""
    most = min(character.budget.last_cost + character.budget.ap for character in cast)
    if not 0 <= cost <= most:
        raise Refusal(
            f"That move can cost from 0 to {most} AP, which is all there were. "
            f"{code('/host ap')} takes more from the next Turn once this one has ended."
        )
    for character in cast:
        old = character.budget
        extra = cost - old.last_cost
        paid = max(0, old.paid + extra) if old.paid or not old.last_cost else 0
        budget = replace(
            old,
            ap=old.ap - extra,
            spent=max(0, old.spent + extra),
            last_cost=old.last_cost + extra,
            paid=min(paid, old.steps),
            ready=old.ready if table.state.is_up(character) else old.ready or "",
        )
        tally = replace(character.tally, spent=max(0, character.tally.spent + extra))
        table.put(pay_falter(table.rules, replace(character, budget=budget, tally=tally))[0])
    table.tell_of(
        table.current(cast),
        lambda part: (
            f"The Host rules that {group(part)}'s last move costs {cost} AP. {_left(part)}."
        ),
    )


def _left(cast: list[Character]) -> str:
    return f"{show_range(c.budget.ap for c in cast)} AP left{' each' * (len(cast) > 1)}"


def grant_ap(table: Table[Majesty], command: GrantAp) -> None:
    """Give or take AP: now for one who may act, else from its next Turn."""
    amount = in_range(command.amount, "The amount", -limits.SPEED, limits.SPEED)
    if not amount:
        raise Refusal(f"0 AP changes nothing. Give with {code('2')}, or take with {code('-2')}.")
    now, later = [], []
    for character in choosing.characters(table, command.character):
        budget = character.budget
        if table.state.is_up(character) or budget.ready is not None or budget.put_off:
            given = replace(character, budget=replace(budget, ap=max(0, budget.ap + amount)))
            now.append(pay_falter(table.rules, given)[0])
        else:
            granted = max(-limits.SPEED, min(limits.SPEED, character.granted + amount))
            later.append(replace(character, granted=granted))
    table.put(*now, *later)
    does = f"The Host gives {amount} AP to" if amount > 0 else f"The Host takes {-amount} AP from"
    table.tell_of(now, lambda part: f"{does} {group(part)}. {_left(part)}.")
    table.tell_of(later, lambda part: f"{does} {group(part)}, on the next Turn.", news=True)


def reveal(table: Table[Majesty], cast: list[Character]) -> None:
    """Where a character went while it was hidden stays unknown."""
    table.put(*(replace(character, trail=(), trail_turn=0) for character in table.current(cast)))
