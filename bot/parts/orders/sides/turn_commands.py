"""Until their users have moved."""

from dataclasses import replace

from bot.parts.orders.sides import order, status
from bot.play import turns

_order = order.Sides()
may_act, take_turn, finish, settle = _order.may_act, _order.claim, _order.finish, _order.settle
able, give, end_turn = turns.able, turns.give, turns.end


def suggested(view):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN201, D103
    return status.suggested(view), []


def begin(draft, command):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN201, D103
    if turns.starts_afresh(draft, command):
        draft.put(*(replace(c, openings=()) for c in draft.state.characters.values()))
    order.begin(draft, command)
