"""The HTTP API: its routes, and what every request passes through."""

import asyncio
import json
import traceback
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web

from bot.local.protocol.limits import breaches
from tests.standin import channels, interactions
from tests.standin.world import ApiError, Channel


@dataclass(eq=False)
class Call:
    """One request. `path` holds the route's variables; `status` is None until it is answered."""

    route: str
    path: dict
    channel: Channel | None
    body: object
    files: list[tuple[str, bytes]] = field(repr=False)
    status: int | None = None
    code: int | None = None


def login(discord, _):
    return discord.bot.payload()


def application(discord, _):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": {"id": "1", "username": "owner", "discriminator": "0", "avatar": None},
        "verify_key": "",
        "flags": 0,
    }


def gateway(discord, _):
    left = 1000 - discord.gateway.identifies
    limit = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": discord.gateway.url, "shards": discord.shards, "session_start_limit": limit}


def sync(discord, call):
    owner = {"application_id": str(discord.bot.id), "version": "1"}
    discord.commands = [{**each, **owner, "id": str(discord.new_id())} for each in call.body]
    return discord.commands


_REPLY = "/webhooks/{application}/{token}/messages/{message}"
_MESSAGE = r"/channels/{channel:\d+}/messages/{message:\d+}"
_PIN = r"/channels/{channel:\d+}/messages/pins/{message:\d+}"
ROUTES = {
    "login": ("GET", "/users/@me", login),
    "application": ("GET", "/oauth2/applications/@me", application),
    "gateway": ("GET", "/gateway/bot", gateway),
    "sync": ("PUT", "/applications/{application}/commands", sync),
    "get_commands": ("GET", "/applications/{application}/commands", lambda d, _: d.commands),
    "callback": ("POST", "/interactions/{interaction}/{token}/callback", interactions.callback),
    "followup": ("POST", "/webhooks/{application}/{token}", interactions.follow_up),
    "get_reply": ("GET", _REPLY, interactions.get_reply),
    "edit_reply": ("PATCH", _REPLY, interactions.edit_reply),
    "delete_reply": ("DELETE", _REPLY, interactions.delete_reply),
    "get_channel": ("GET", r"/channels/{channel:\d+}", channels.get_channel),
    "post": ("POST", r"/channels/{channel:\d+}/messages", channels.post),
    "get_message": ("GET", _MESSAGE, channels.get_message),
    "edit": ("PATCH", _MESSAGE, channels.edit),
    "delete": ("DELETE", _MESSAGE, channels.delete),
    "pin": ("PUT", _PIN, channels.pin),
    "unpin": ("DELETE", _PIN, channels.unpin),
}


def web_app(discord):
    app = web.Application(client_max_size=128 * 1024 * 1024)
    for name, (method, path, _) in ROUTES.items():
        app.router.add_route(method, discord.base + path, partial(_serve, discord, name))
    app.router.add_get("/gateway", discord.gateway.handle)
    app.router.add_get("/attachments/{id}", partial(_download, discord))
    app.router.add_route("*", "/{rest:.*}", partial(_unknown, discord))
    return app


async def _serve(discord, route, request):
    try:
        call = await _read(discord, route, request)
    except ConnectionError:  # the bot was killed in mid-request
        return web.Response(status=400)
    discord.counts[route] += 1
    if discord.keep_requests:
        discord.requests.append(call)
    fault = next((fault for fault in discord.faults if fault.catches(call)), None)
    if fault is None:
        return _answer(discord, call, request)

    fault.hits += 1
    response = _answer(discord, call, request) if fault.accept else None
    await asyncio.sleep(fault.delay)
    if fault.hang_up:
        if request.transport:
            request.transport.abort()
        return web.Response(status=502)
    if error := fault.error():
        return _refusal(call, error)
    return _answer(discord, call, request) if response is None else response


async def _read(discord, route, request):
    body, files = None, []
    if request.content_type.startswith("multipart/"):
        async for part in await request.multipart():
            data = bytes(await part.read())
            if part.name == "payload_json":
                body = json.loads(data)
            else:
                files.append((part.filename, data))
    elif data := await request.read():
        body = json.loads(data)
    path = dict(request.match_info)
    interaction = discord.interactions.get(path.get("token"))
    channel = discord.channels.get(int(path.get("channel", 0)))
    return Call(route, path, interaction.channel if interaction else channel, body, files)


def _answer(discord, call, request):
    headers = {}
    try:
        authorized = request.headers.get("Authorization") == f"Bot {discord.token}"
        if not authorized and "token" not in call.path:
            raise ApiError(401, 0, "401: Unauthorized")
        headers = discord.rate_limits.admit(call)
        found = breaches(request.method, request.path, call.body, call.files)
        discord.violations += [f"{call.route}: {breach}" for breach in found]
        result = ROUTES[call.route][2](discord, call)
    except ApiError as error:
        return _refusal(call, error, headers)
    except Exception:  # a request that the stand-in can't read must fail the test, not vanish
        discord.violations.append(f"{call.route}: {traceback.format_exc()}")
        return _refusal(call, ApiError(400, 50035, "Invalid Form Body"))
    call.status = 204 if result is None else 200
    return _json(call.status, result, headers)


def _refusal(call, error, headers=None):
    call.status, call.code = error.status, error.body["code"]
    return _json(error.status, error.body, (headers or {}) | error.headers)


def _json(status, body, headers):
    # discord.py takes a 429 with no Via for a ban, and JSON with a charset for text.
    headers = {**headers, "Via": "1.1 google"}
    if body is None:
        return web.Response(status=status, headers=headers)
    data = json.dumps(body).encode()
    return web.Response(status=status, body=data, content_type="application/json", headers=headers)


async def _download(discord, request):
    upload = discord.uploads[request.match_info["id"]]
    upload.downloads += 1
    return web.Response(body=upload.data)


async def _unknown(discord, request):
    discord.violations.append(f"no such route: {request.method} {request.path}")
    return _json(404, {"message": "404: Not Found", "code": 0}, {})
