"""A post as discord.py's arguments. Everything that the bot sends is built here."""

import io
import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache, cached

from bot.announcer import components
from bot.encounter.scene import Scene
from bot.play.scenes import scene_of
from bot.present import markup
from bot.present.maps.drawing import draw
from bot.present.maps.picture import NO_IMAGES, Images, Picture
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


@cached(_drawn, key=lambda scene, images: (scene, frozenset(images)), lock=Lock())
def _draw(scene: Scene, images: Images) -> tuple[Picture, int]:
    """The picture, and about how many bytes it takes to keep it with its scene."""
    picture, walls = draw(scene, images), scene.background.walls if scene.background else ()
    cells = sum(len(each.cells) for each in (*scene.shapes, scene.reach) if each)
    return picture, len(picture.data) + _SCENE_BYTES + _WALL_BYTES * (len(walls) + cells)


async def with_scene(post: Post, channel: int) -> Post:
    """A post whose scene has been made, if it is to have one."""
    if post.map_of is None:
        return post
    try:
        scene = await workers.run(("maps", channel), partial(scene_of, post.map_of))
    except Exception:  # the words, and every post queued behind them, must still go out
        log.exception("A scene could not be made.")
        scene = None
    return replace(post, scene=scene, map_of=None)


async def arguments(
    post: Post,
    users: Mapping[int, int],
    *,
    pictures: bool = True,
    embeds: bool = True,
    earlier: Words = NO_WORDS,
    images: Images = NO_IMAGES,
    channel: int = 0,
) -> dict[str, Any]:
    """The arguments of `send`. Unless allowed, the picture goes and the embed joins the text.

    `earlier` is from the message that the post extends: an edit drops any mention that it doesn't
    allow again. `images` is for its map, which waits for the others of its `channel`.
    """
    lines, files = list(post.lines), []
    if post.scene and pictures:
        try:
            job = partial(_draw, post.scene, images)
            picture, _ = await workers.run(("maps", channel), job)
        except Exception:  # the words, and every post queued behind them, must still go out
            log.exception("A map could not be drawn.")
        else:
            data = io.BytesIO(picture.data)
            files.append(discord.File(data, picture.filename, description=picture.alt))
            if key := "; ".join(f"{mark} is {who}" for mark, who in picture.key[:_MOST_KEY_LINES]):
                # Last, beside the picture, unless it could push out the line that says who is up.
                crowded = sum(map(len, [*lines, key])) > markup.CONTENT_LIMIT // 2
                lines.insert(-1 if crowded else len(lines), f"{_KEY}{key}.")
    if post.file:
        files.append(discord.File(io.BytesIO(post.file[1]), post.file[0], description=post.alt))
    mentioned = (*earlier.mentioned, *(users[seat] for seat in post.pings if seat in users))
    pinged = [discord.Object(user) for user in dict.fromkeys(mentioned)]
    text = markup.fit(lines if embeds else [*lines, *post.embed], users, markup.CONTENT_LIMIT)
    kept = "\n".join(line for line in earlier.content.split("\n") if not line.startswith(_KEY))
    sent: dict[str, Any] = {
        "content": markup.rewritten(kept, text).lstrip("\n"),
        "allowed_mentions": NO_MENTIONS.merge(discord.AllowedMentions(users=pinged))
        if pinged
        else NO_MENTIONS,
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
