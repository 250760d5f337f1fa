"""Every limit of Discord's that can be judged from one request, and Cubit's rule on mentions."""

import re
from collections.abc import Iterator, Sequence, Sized

from bot.local.protocol.payloads import MENU_TYPES, Json, embed_parts, form_parts

NamedFile = tuple[str, bytes]
"""A file's name and contents."""

LARGEST_UPLOAD = 10 * 1024 * 1024
_EMBED_PARTS = {
    "author": 256,
    "title": 256,
    "description": 4096,
    "field name": 256,
    "field value": 1024,
    "footer": 2048,
}
_CALLBACK = re.compile(r"/interactions/[^/]+/[^/]+/callback$")
_NEW_MESSAGE = re.compile(r"/channels/[^/]+/messages$|/webhooks/[^/]+/[^/]+$")
_OLD_MESSAGE = re.compile(r"/(channels/[^/]+|webhooks/[^/]+/[^/]+)/messages/[^/]+$")
_COMMANDS = re.compile(r"/applications/[^/]+(/guilds/[^/]+)?/commands$")
_COMMAND_NAME = re.compile(r"[-_\w]{1,32}")
_MESSAGE_PARTS = ("content", "embeds", "components", "attachments")
_REPLY, _UPDATE, _SUGGESTIONS, _FORM = 4, 7, 8, 9  # kinds of interaction response
_SLASH_COMMAND = 1
_BUTTON, _TEXT_MENU, _TEXT_FIELD, _FILE_FIELD = 2, 3, 4, 19  # kinds of component


def breaches(method: str, path: str, body: object, files: Sequence[NamedFile] = ()) -> list[str]:
    """What is wrong with a request, one phrase for each limit. `path` may begin `/api/v10`."""
    method, path = method.upper(), path.partition("?")[0]
    if isinstance(body, list):
        found = list(_tree(body)) if method == "PUT" and _COMMANDS.search(path) else []
    else:
        found = list(_request(method, path, body if isinstance(body, dict) else {}, bool(files)))
    found += _at_most(10, files, "files in a message")
    for name, data in files:
        found += _at_most(LARGEST_UPLOAD, data, f"bytes in {name}")
    return found


def _request(method: str, path: str, body: Json, has_files: bool) -> Iterator[str]:
    if method == "POST" and _CALLBACK.search(path):
        data = body.get("data") or {}
        if body.get("type") in (_REPLY, _UPDATE):
            yield from _message(data, has_files, new=body["type"] == _REPLY)
        elif body.get("type") == _SUGGESTIONS:
            yield from _choices(data.get("choices") or [], "autocomplete")
        elif body.get("type") == _FORM:
            yield from _form(data)
    elif method == "POST" and _NEW_MESSAGE.search(path):
        yield from _message(body, has_files, new=True)
    elif method == "PATCH" and _OLD_MESSAGE.search(path):
        yield from _message(body, has_files, new=False)
    elif method == "POST" and _COMMANDS.search(path):
        yield from _tree([body])


def _at_most(limit: int, things: Sized | None, what: str) -> Iterator[str]:
    if things is not None and len(things) > limit:
        yield f"{len(things):,} {what} (at most {limit:,})"


def _filled(limit: int, text: str | None, what: str) -> Iterator[str]:
    if not (text or "").strip():
        yield f"nothing in {what}"
    yield from _at_most(limit, text, f"characters in {what}")


def _message(body: Json, has_files: bool, *, new: bool) -> Iterator[str]:
    content = body.get("content") or ""
    # An edit keeps whichever parts it leaves out.
    whole = new or all(part in body for part in _MESSAGE_PARTS)
    shown = content.strip() or has_files or any(body.get(part) for part in _MESSAGE_PARTS[1:])
    if whole and not shown:
        yield "an empty message"
    yield from _at_most(2000, content, "characters of content")
    yield from _at_most(25, str(body.get("nonce") or ""), "characters in a nonce")
    for attachment in body.get("attachments") or []:
        yield from _at_most(1024, attachment.get("description"), "characters of alt text")
    yield from _embeds(body.get("embeds") or [])
    yield from _rows(body.get("components") or [])
    if (allowed := body.get("allowed_mentions")) is not None:
        yield from _mentions(allowed)
    elif new or content:
        yield "no allowed_mentions, so anyone named would be pinged"


def _mentions(allowed: Json) -> Iterator[str]:
    kinds = allowed.get("parse") or []
    if "everyone" in kinds:
        yield "allowed_mentions lets @everyone through"
    if "roles" in kinds or allowed.get("roles"):
        yield "allowed_mentions lets roles through"
    if "users" in kinds and allowed.get("users"):
        yield "allowed_mentions both parses and lists users"
    yield from _at_most(100, allowed.get("users"), "users in allowed_mentions")


def _embeds(embeds: Sequence[Json]) -> Iterator[str]:
    yield from _at_most(10, embeds, "embeds")
    total = ""
    for embed in embeds:
        yield from _at_most(25, embed.get("fields"), "fields in an embed")
        parts = list(embed_parts(embed))
        for kind, text in parts:
            yield from _at_most(_EMBED_PARTS[kind], text, f"characters in an embed's {kind}")
            total += text
        if not (any(text for _, text in parts) or embed.get("image") or embed.get("thumbnail")):
            yield "an empty embed"
    yield from _at_most(6000, total, "characters over all embeds")


def _rows(rows: Sequence[Json]) -> Iterator[str]:
    yield from _at_most(5, rows, "rows of buttons")
    seen: set[str] = set()
    for row in rows:
        components = row.get("components") or []
        if not components:
            yield "an empty row of buttons"
        yield from _at_most(5, components, "buttons in a row")
        for component in components:
            kind = "menu" if component.get("type") in MENU_TYPES else "button"
            if kind == "menu":
                yield from _menu(component)
                if len(components) > 1:
                    yield "a menu that shares its row"
            elif component.get("type") == _BUTTON and (
                component.get("label") or not component.get("emoji")
            ):
                yield from _filled(80, component.get("label"), "a button's label")
            if (custom_id := component.get("custom_id")) is not None:
                yield from _filled(100, custom_id, f"a {kind}'s id")
                if custom_id in seen:
                    yield f"two buttons or menus with the id {custom_id}"
                seen.add(custom_id)


def _menu(menu: Json) -> Iterator[str]:
    yield from _at_most(150, menu.get("placeholder"), "characters in a menu's placeholder")
    if menu["type"] != _TEXT_MENU:
        yield from _bounds(menu, 25, "a menu")
        return
    entries = menu.get("options") or []
    if not entries:
        yield "an empty menu"
        return
    yield from _at_most(25, entries, "entries in a menu")
    yield from _bounds(menu, min(25, len(entries)), "a menu")
    for entry in entries:
        yield from _filled(100, entry.get("label"), "a menu entry's label")
        yield from _filled(100, entry.get("value"), "a menu entry's value")
        yield from _at_most(100, entry.get("description"), "characters in an entry's description")
    if len({entry.get("value") for entry in entries}) < len(entries):
        yield "two entries of a menu with one value"
    defaults = [entry for entry in entries if entry.get("default")]
    yield from _at_most(menu.get("max_values") or 1, defaults, "entries chosen by default")


def _bounds(component: Json, limit: int, what: str) -> Iterator[str]:
    least, most = component.get("min_values") or 0, component.get("max_values") or 1
    if not least <= most <= limit:
        yield f"{what} that takes {least} to {most} values (at most {limit})"


def _form(form: Json) -> Iterator[str]:
    yield from _filled(45, form.get("title"), "a form's title")
    yield from _filled(100, form.get("custom_id"), "a form's id")
    if not form.get("components"):
        yield "an empty form"
    yield from _at_most(5, form.get("components"), "fields in a form")
    ids = []
    for holder, field in form_parts(form):
        ids.append(field.get("custom_id"))
        yield from _filled(100, field.get("custom_id"), "a field's id")
        yield from _filled(45, holder.get("label"), "a field's label")
        yield from _at_most(100, holder.get("description"), "characters in a field's description")
        if field.get("type") in MENU_TYPES:
            yield from _menu(field)
        elif field.get("type") == _FILE_FIELD:
            yield from _bounds(field, 10, "a file field")
        elif field.get("type") == _TEXT_FIELD:
            yield from _text_field(field)
    if len(set(ids)) < len(ids):
        yield "two fields of a form with one id"


def _text_field(field: Json) -> Iterator[str]:
    least, most = field.get("min_length") or 0, field.get("max_length") or 4000
    if not least <= most <= 4000:
        yield f"a field that takes {least:,} to {most:,} characters (at most 4,000)"
    yield from _at_most(100, field.get("placeholder"), "characters in a field's placeholder")
    yield from _at_most(most, field.get("value"), "characters in a field's default")


def _choices(choices: Sequence[Json], where: str) -> Iterator[str]:
    yield from _at_most(25, choices, f"choices in {where}")
    for choice in choices:
        yield from _filled(100, choice.get("name"), f"a choice's name in {where}")
        yield from _at_most(100, str(choice["value"]), f"characters in a choice's value in {where}")


def _tree(commands: Sequence[Json]) -> Iterator[str]:
    slashes = [each for each in commands if each.get("type", _SLASH_COMMAND) == _SLASH_COMMAND]
    yield from _at_most(100, slashes, "commands")
    for command in slashes:
        where = f"/{command['name']}"
        yield from _node(command, where)
        yield from _at_most(8000, _all_text(command), f"characters in all of {where}")


def _node(node: Json, where: str) -> Iterator[str]:
    name, options = node["name"], node.get("options") or []
    if not _COMMAND_NAME.fullmatch(name) or name != name.lower():
        yield f"the name of {where} is not 1 to 32 lower-case letters, digits, - or _"
    yield from _filled(100, node.get("description"), f"the description of {where}")
    yield from _at_most(25, options, f"options or subcommands in {where}")
    yield from _choices(node.get("choices") or [], where)
    if node.get("choices") and node.get("autocomplete"):
        yield f"both choices and autocomplete in {where}"
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"a required option after an optional one in {where}"
    for option in options:
        yield from _node(option, f"{where} {option['name']}")


def _all_text(node: Json) -> str:
    own = "".join(str(node.get(key, "")) for key in ("name", "description", "value"))
    below = [*(node.get("options") or []), *(node.get("choices") or [])]
    return own + "".join(map(_all_text, below))
