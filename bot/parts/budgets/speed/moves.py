"""Making a quoted move; or saying why not, with buttons that offer another way."""

from dataclasses import replace

from bot.encounter.draft import with_deed
from bot.encounter.prompts import Choice, Option, changed_request, request
from bot.encounter.protocols.budget import Spent
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.shortcuts import fingerprint
from bot.encounter.state import Deed, grouped, ids
from bot.encounter.wording import group, name, verb
from bot.language.refusal import Refusal
from bot.language.text import code, listed
from bot.parts.budgets.speed import move_text, prices, words
from bot.parts.budgets.speed.prices import PricedMove
from bot.parts.budgets.speed.quote import SpeedQuote
from bot.parts.budgets.speed.state import SpeedCharacter, SpeedDraft, SpeedMove, SpeedView
from bot.play import passengers


def spend(draft: SpeedDraft, quote: SpeedQuote) -> Spent:
    """Move a character or a pack, pay for it, and say so."""
    if not quote.route:
        raise Refusal("Say where to go: a name, or a distance.")
    if not quote.going:
        raise _going_nowhere(draft, quote)
    if not quote.affordable:
        raise _question(draft, quote)
    if quote.command.agreed not in {None, _terms(quote)}:
        raise changed_request(draft, _request(draft, quote), _wanted(draft, quote))
    going = [move for move in quote.moves if move.way.steps and move.affordable]
    move_text.tell(draft, quote, going)
    if quote.terms.allowed:
        draft.tell("The Host allows it.", secret=quote.going[0].mover.hidden)
    quote.ways.follow(draft, [move.way for move in going])
    if draft.state.pressured:
        for together in grouped(going, lambda move: move.mover.hidden).values():
            moved = move_text.deed(draft.rules, together)
            draft.put(*(_paid(draft, move, moved) for move in together))
    if quote.carried:
        _bring(draft, going[0].mover, quote.carried)
    return Spent(ids(move.mover for move in going))


def _paid(view: SpeedView, move: PricedMove, moved: Deed) -> SpeedCharacter:
    taken = move_text.actions_taken(view.rules, [move])
    (character,) = view.current([move.mover])
    for deed in (*(Deed("used", action) for action in taken), moved):
        character = replace(character, deeds=with_deed(character, deed))
    tally = character.tally
    actions = move.turns_safe + (move.buys if view.rules.move.free else 0)
    tally = replace(tally, moved=tally.moved + move.way.cost, actions=tally.actions + actions)
    return replace(character, spending=move.after, tally=tally)


def _bring(draft: SpeedDraft, carrier: SpeedCharacter, carried: list[SpeedCharacter]) -> None:
    game_of(draft).space.place(draft, [*carried], f"next to {carrier.name}")
    passengers.tell(draft, carrier, carried)


def _has_left(view: SpeedView, cast: list[SpeedCharacter]) -> str:
    left = words.all_left(view.rules, cast)
    return f"{group(cast, stress=False)} {verb(cast, 'has', 'have')} {left}"


def _going_nowhere(view: SpeedView, quote: SpeedQuote) -> Refusal:
    rules, cast, target = view.rules, by_secrecy(quote.cast)[0], quote.target
    if not any(move.way.stopped for move in quote.moves if move.mover in cast):
        who = f"{group(cast, stress=False)} {verb(cast, 'is', 'are')}"
        near = f"as near to {name(target)} as that goes" if target else "there"
        return Refusal(
            f"{who} already {near}, so nothing is spent. {code('/act')} takes an action."
        )
    if not view.state.pressured:
        return Refusal("That goes nowhere: the way is blocked. Try another.")
    spent = all(prices.allowance(rules, c, quote.terms).most < rules.space.cell for c in cast)
    buying = {rules.move.name: replace(quote.command, may_buy=1)} if _may_ask(view, quote) else {}
    blocked = "" if spent else "the way is blocked or costs too much, and "
    text = f"That goes nowhere: {blocked}{_has_left(view, cast)}."
    if options := _options(view, quote, buying):
        return Choice(text, options, target=target)
    return Refusal(f"{text} {words.WAY_OUT}")


def _may_ask(view: SpeedView, quote: SpeedQuote) -> bool:
    """Whether buying a move is something that the mover has yet to agree to."""
    return bool(view.rules.move.free) and not (quote.terms.buys or quote.terms.may_buy)


def _wanted(view: SpeedView, quote: SpeedQuote) -> str:
    """`40 ft to C11`."""
    going = quote.going
    return words.length_of(view.rules, going) + (words.heading(going[0]) if len(going) == 1 else "")


def _terms(quote: SpeedQuote) -> str:
    """A fingerprint of a move, as far as a Host who allows it can tell."""
    return fingerprint([(move.way.cost, move.way.where) for move in quote.going])


def _request(view: SpeedView, quote: SpeedQuote) -> Option:
    allowed = replace(quote.command, character=ids(quote.cast), allowed=True, agreed=_terms(quote))
    cast = [move.mover for move in quote.going]
    return request(view, allowed, cast, _wanted(view, quote), words.all_left(view.rules, cast))


def _question(view: SpeedView, quote: SpeedQuote) -> Refusal:
    """The turn doesn't cover it: buy a move, go part of the way, or ask the Host."""
    rules, going, answers = view.rules, quote.going, {}
    partway = replace(quote.command, partway=True)
    verdict = "Too far"
    if needed := [move.buys for move in going if move.verdict == "needs buying"]:
        verdict = f"That {words.needs(rules, going)}"
        answers[words.bought(rules, min(needed))] = replace(quote.command, may_buy=min(needed))
    elif _may_ask(view, quote) and prices.for_sale(rules, going[0].after):
        answers[f"{rules.move.name} toward it"] = replace(partway, may_buy=1)
    answers["Go as far as I can"] = partway
    left = _has_left(view, [move.mover for move in going])
    said = [f"{verdict}: it is {_wanted(view, quote)}, and {left}."]
    if len(going) == 1 and going[0].way.surcharges:
        said.append(f"The way has {listed(going[0].way.surcharges)}.")
    said += [f"It {change}." for change in quote.changes()]
    options = _options(view, quote, answers) + ([] if needed else [_request(view, quote)])
    return Choice(" ".join(said), options, target=quote.target)


def _options(view: SpeedView, quote: SpeedQuote, answers: dict[str, SpeedMove]) -> list[Option]:
    """Those answers that would move somebody."""
    return [
        Option(label=label, command=replace(command, character=ids(quote.cast)))
        for label, command in answers.items()
        if SpeedQuote(quote.ways, view, quote.cast, command).going
    ]
