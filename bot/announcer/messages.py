"""A post as discord.py's arguments. Everything that the bot sends is built here."""

import io
import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache

from bot.announcer import components
from bot.encounter.scene import Scene
from bot.play.scenes import scene_of
from bot.present import markup
from bot.present.maps.drawing import draw
from bot.present.maps.picture import Images, Key, Picture
from bot.present.post import Post
from bot.referee.work import workers

log = logging.getLogger(__name__)

NO_MENTIONS = discord.AllowedMentions.none()
_MOST_KEY_LINES = 12
_KEY = "On the map: "
_KEPT_BYTES, _SCENE_BYTES, _WALL_BYTES = 8 << 20, 32 << 10, 200


class Words(NamedTuple):
    """A message's content, and the users whom it highlights."""

    content: str = ""
    mentioned: tuple[int, ...] = ()


NO_WORDS = Words()

# A pad's last map is the card's next, and the board shows a card's map seconds later.
_drawn: LRUCache[object, tuple[Picture, int]] = LRUCache(_KEPT_BYTES, lambda kept: kept[1])


async def with_scene(post: Post, channel: int) -> Post:
    """A post whose scene has been made, if it is to have one."""
    if (view := post.map_of) is None:
        return post
    try:
        if view.state.size <= workers.SMALL_SCENE and not view.state.has_map:
            scene = scene_of(view)
        else:
            scene = await workers.run(("maps", channel), partial(scene_of, view))
    except Exception:  # the words, and every post queued behind them, must still go out
        log.exception("A scene could not be made.")
        scene = None
    return replace(post, scene=scene, map_of=None)


async def picture_of(scene: Scene, images: Images, channel: int) -> Picture | None:
    """A scene's map, which waits for the others of its channel. None if it can't be drawn."""
    if kept := _drawn.get(key := (scene, frozenset(images))):
        return kept[0]
    try:
        picture = await workers.run(("maps", channel), partial(draw, scene, images))
    except Exception:  # the words, and every post queued behind them, must still go out
        log.exception("A map could not be drawn.")
        return None
    if (size := _bytes_to_keep(scene, picture)) <= _KEPT_BYTES:
        _drawn[key] = picture, size
    return picture


def _bytes_to_keep(scene: Scene, picture: Picture) -> int:
    walls = scene.background.walls if scene.background else ()
    cells = sum(len(each.cells) for each in (*scene.shapes, scene.reach) if each)
    return len(picture.data) + _SCENE_BYTES + _WALL_BYTES * (len(walls) + cells)


def with_key(post: Post, names: Key) -> Post:
    """A post that spells the names that its picture could not."""
    if not names:
        return post
    key = "; ".join(f"{mark} is {who}" for mark, who in names[:_MOST_KEY_LINES])
    lines = list(post.lines)
    # Last, beside the picture, unless it could push out the line that says who is up.
    crowded = sum(map(len, [*lines, key])) > markup.CONTENT_LIMIT // 2
    lines.insert(-1 if crowded else len(lines), f"{_KEY}{key}.")
    return replace(post, lines=tuple(lines))


def file_of(picture: Picture) -> discord.File:
    """A request uses up its files, so each try needs its own."""
    return discord.File(io.BytesIO(picture.data), picture.filename, description=picture.alt)


def mentioning(users: Iterable[int]) -> discord.AllowedMentions:
    """Lets a message highlight these users, and nobody else."""
    pinged = [discord.Object(user) for user in dict.fromkeys(users)]
    return NO_MENTIONS.merge(discord.AllowedMentions(users=pinged)) if pinged else NO_MENTIONS


def arguments(
    post: Post,
    users: Mapping[int, int],
    *,
    picture: Picture | None = None,
    embeds: bool = True,
    earlier: Words = NO_WORDS,
) -> dict[str, Any]:
    """The arguments of `send`. Unless it is allowed, the embed joins the text.

    `earlier` is from the message that the post extends: an edit drops any mention that it doesn't
    allow again.
    """
    lines = with_key(post, picture.key if picture else ()).lines
    files = [file_of(picture)] if picture else []
    if post.file:
        files.append(discord.File(io.BytesIO(post.file[1]), post.file[0], description=post.alt))
    mentioned = (*earlier.mentioned, *(users[seat] for seat in post.pings if seat in users))
    text = markup.fit(lines if embeds else [*lines, *post.embed], users, markup.CONTENT_LIMIT)
    kept = "\n".join(line for line in earlier.content.split("\n") if not line.startswith(_KEY))
    sent: dict[str, Any] = {
        "content": markup.rewritten(kept, text).lstrip("\n"),
        "allowed_mentions": mentioning(mentioned),
    }
    if post.embed and embeds:
        sent["embeds"] = [
            discord.Embed(description=markup.fit(post.embed, users, markup.EMBED_LIMIT))
        ]
    if post.buttons or post.rows:
        sent["view"] = components.view(post)
    if files:
        sent["files"] = files
    return sent


def words_of(sent: dict[str, Any]) -> Words:
    """What a message says once it has been sent with these arguments."""
    return Words(sent["content"], tuple(user.id for user in sent["allowed_mentions"].users or ()))


def controls_of(sent: dict[str, Any]) -> discord.ui.View:
    """What controls it then has."""
    return sent.get("view") or components.view(Post())


def shows(message: discord.Message, sent: dict[str, Any]) -> bool:
    """Whether a message has the words that were sent."""
    words = [sent["content"], *(embed.description for embed in sent.get("embeds", ()))]
    return [message.content, *(embed.description for embed in message.embeds)] == words


def as_edit(sent: dict[str, Any]) -> dict[str, Any]:
    """The same arguments for `edit`, which keeps whatever it isn't told to replace."""
    edit = {"embeds": [], "view": None, "attachments": sent.get("files", [])} | sent
    edit.pop("files", None)
    return edit
