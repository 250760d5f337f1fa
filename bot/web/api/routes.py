"""The page's routes. Each only translates: the referee plays, and `present/live` words it."""

import secrets
from collections.abc import Iterator
from itertools import chain

from aiohttp import web
from pydantic_core import to_json

from bot.encounter.form_fields import Answers
from bot.encounter.view import EncounterView
from bot.formats import images
from bot.language.refusal import Refusal
from bot.language.text import plain, without_typing
from bot.play.cast.saved_keys import saved_key
from bot.play.cast.saved_scenes import cannot_lay
from bot.play.controls.taps import StaleTap
from bot.present import status
from bot.present.live import actions, quotes, subjects
from bot.present.live.actions import Action, Play
from bot.present.live.scene import Json
from bot.present.live.spots import page_id
from bot.present.live.subjects import Subject
from bot.referee.encounter_store import EncounterStore
from bot.referee.files import library
from bot.store import pictures
from bot.web.api import requests, writes
from bot.web.api.audiences import Audience, audience
from bot.web.api.callers import ask, caller_of
from bot.web.visitors import DeniedError, Route, Visitor


def _respond(body: Json, status: int = 200) -> web.Response:
    return web.Response(body=to_json(body), status=status, content_type="application/json")


async def _library(store: EncounterStore, visitor: Visitor, subject: Subject) -> list[str]:
    """The names in a Host's library, where the subject's actions may offer them."""
    caller, record = caller_of(visitor), visitor.record
    adds = subject.area is None and len(subject.selection) + len(subject.spots) == 1
    unset = not (record.state.pressured or cannot_lay(record.state))
    if not (caller.hosts(record.seating) and (adds or subject.nowhere or unset)):
        return []
    shelf = await library.listings(store, caller)
    return list(dict.fromkeys(each.title for each in shelf if each.suits(saved_key(record.rules))))


def _offered(
    view: EncounterView, shown: Audience, subject: Subject, shelf: list[str]
) -> Iterator[Action]:
    yield from subjects.offered(view, subject, shown.drawn, shelf)
    if subject == Subject() and shown.undoable:
        yield from actions.undoing(view, shown.undoable)


async def _scene(store: EncounterStore, visitor: Visitor, request: web.Request) -> web.Response:
    focus = request.query.get("focus", "")
    known = focus.isascii() and focus.isdecimal() and len(focus) < 20
    shown = await audience(store, visitor, int(focus) if known else None)
    shelf = await _library(store, visitor, Subject())

    def answer(view: EncounterView) -> web.Response:
        casts = view.derived(actions.movable) if visitor.can_post else []
        offered = _offered(view, shown, Subject(), shelf) if visitor.can_post else ()
        own = {
            "last": [plain(line) for line in shown.last if line != status.who_is_up(view)],
            "host": view.context.host,
            "can_write": visitor.can_post,
            "movable": [[page_id(each.name) for each in cast] for cast in casts],
            "actions": [action.json() for action in offered],
        }
        return _respond(shown.drawn.json | own)

    return await ask(visitor, answer)


async def _picture(store: EncounterStore, visitor: Visitor, request: web.Request) -> web.Response:
    wanted = {request.match_info["key"]} & (await audience(store, visitor)).drawn.scene.pictures
    for data in (await pictures.load(store.database, visitor.record.channel_id, wanted)).values():
        return web.Response(body=data, content_type=images.media_type(data))
    raise DeniedError(404, "There is no such picture on this map.")


async def _quote(store: EncounterStore, visitor: Visitor, request: web.Request) -> web.Response:
    asked = await requests.read(requests.QuoteRequest, request)
    sites = (await audience(store, visitor)).drawn.sites

    def answer(view: EncounterView) -> Json:
        try:
            move = quotes.own_move(view, asked.movers, asked.route)
            return quotes.preview(view, move, sites, secrets.token_hex(8))
        except Refusal as refusal:
            if isinstance(asked.route, str):
                raise
            raise Refusal(without_typing(str(refusal))) from None

    return _respond(await ask(visitor, answer))


async def _tape(_store: EncounterStore, visitor: Visitor, request: web.Request) -> web.Response:
    asked = await requests.read(requests.TapeRequest, request)
    return _respond(await ask(visitor, lambda v: quotes.tape(v, asked.start.spot, asked.to.spot)))


async def _actions(store: EncounterStore, visitor: Visitor, request: web.Request) -> web.Response:
    asked = await requests.read(requests.SubjectRequest, request)
    shown, shelf = await audience(store, visitor), await _library(store, visitor, asked.subject)
    subject = asked.subject.on(shown.drawn.scene)

    def answer(view: EncounterView) -> Json:
        offered = _offered(view, shown, subject, shelf) if visitor.can_post else ()
        return {"title": subjects.title(view, subject), "actions": [a.json() for a in offered]}

    return _respond(await ask(visitor, answer))


async def _move(store: EncounterStore, visitor: Visitor, request: web.Request) -> web.Response:
    asked = await requests.read(requests.MoveRequest, request)

    def confirmed(view: EncounterView) -> Play:
        move = quotes.own_move(view, asked.movers, asked.route)
        return quotes.Confirm(move=move, terms=asked.stamp.partition(".")[2])

    return _respond(*await writes.play_once(store, visitor, asked.stamp, confirmed))


async def _act(store: EncounterStore, visitor: Visitor, request: web.Request) -> web.Response:
    asked = await requests.read(requests.ActRequest, request)
    shown, shelf = await audience(store, visitor), await _library(store, visitor, asked.subject)
    subject, follow_ups = asked.subject.on(shown.drawn.scene), writes.follow_ups(visitor)

    def chosen(view: EncounterView) -> Play:
        for action in chain(follow_ups, _offered(view, shown, subject, shelf)):
            if action.id == asked.action:
                return action.play(Answers(action.fields, asked.values))
        raise StaleTap("That is no longer on offer, so nothing changed. Choose again.")

    return _respond(*await writes.play_once(store, visitor, asked.key, chosen))


ROUTES = [
    Route("GET", "scene", _scene),
    Route("GET", "pictures/{key}", _picture),
    Route("POST", "quote", _quote),
    Route("POST", "tape", _tape),
    Route("POST", "actions", _actions),
    Route("POST", "move", _move, writes=True),
    Route("POST", "act", _act, writes=True),
]
