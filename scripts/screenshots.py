"""Redraw the manual's pictures from real play, or photograph any script's whole chat."""

import argparse
import asyncio
import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from bot.local.sources import open_source
from bot.local.table import open_table
from tests.browser.chat import Chat, ChatError, open_chat

_IMAGES = Path(__file__).parents[1] / "docs" / "images"
_MARGIN = 8
_SHEET = 1_600  # the tallest picture of a chat, in pixels, unless one message is taller
# What is played after each sample fight, ending in the map.
_MAPS = {
    "majesty": (
        "host: /host put character:Imp 3 at:(11, -5, -2)",
        "ana: /map",
    ),
    "reclaimers": ("ana: /map",),
}


async def draw_map(game: str, out: Path) -> Path:
    """Play a sample fight, and save the map that the bot sends."""
    with tempfile.TemporaryDirectory() as sent:
        async with open_table(out=Path(sent)) as table:
            async for line in open_source(f"sample:{game}").lines:
                await table.run(line)
            for line in _MAPS[game]:
                exchange = await table.run(line)
        return Path(shutil.copyfile(exchange.reply.files[0], out / f"map-{game}.png"))


def photograph_turn(out: Path, width: int) -> Path:
    """Play Kandor's turn in the sample fight, and save it from his move to the summary."""
    with open_chat(width=width, scale=2) as chat:
        first = chat.messages.count()
        chat.type_move("Ech").click()
        chat.send()
        chat.tap("Strike")
        chat.tap("End turn")
        _unroll(chat)
        picture = _crop(chat, chat.messages.all()[first:], _MARGIN)
    picture.save(out / "chat.png", optimize=True)
    return out / "chat.png"


def photograph_script(script: Path, out: Path, width: int, viewer: str) -> list[Path]:
    """Save the whole chat that a script leaves, as one viewer sees it, in sheets."""
    sheets: list[Image.Image] = []
    with open_chat(script, width=width) as chat:
        chat.view_as(viewer)
        # The page holds 50 messages at a time, so go back through them from the newest.
        seen: set[str] = set()
        while True:
            _unroll(chat)
            shown = {str(m.get_attribute("data-message-id")): m for m in chat.messages.all()}
            fresh = [message for key, message in shown.items() if key not in seen]
            sheets[:0] = [_crop(chat, group, 0) for group in _in_sheets(fresh)]
            seen.update(shown)
            if not chat.load_earlier():
                break
    paths = [out / f"{script.stem}-{viewer}-{width}-{n + 1:02}.png" for n in range(len(sheets))]
    for sheet, path in zip(sheets, paths, strict=True):
        sheet.save(path)
    return paths


def _unroll(chat: Chat) -> None:
    """Make the window so tall that nothing scrolls, with the messages as wide as the window."""
    page = chat.page
    toggle = page.locator("#messages-toggle")
    if toggle.get_attribute("aria-expanded") == "true":
        toggle.click()
    # Closed, the drawer still casts a shadow on the chat.
    page.locator("#messages-sidebar").evaluate("e => e.style.boxShadow = 'none'")
    # The message box would show in the margin under the last message.
    page.locator("#channel-composer").evaluate("e => e.style.opacity = 0")
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    for _ in range(2):  # the first resize may take away a scroll bar, and so rewrap the text
        chat.settle()
        hidden = page.locator("#channel-timeline").evaluate("e => e.scrollHeight - e.clientHeight")
        assert page.viewport_size is not None
        width, height = page.viewport_size["width"], page.viewport_size["height"]
        page.set_viewport_size({"width": width, "height": height + hidden})
        page.wait_for_timeout(300)
    chat.settle()


def _edges(message: Locator) -> tuple[float, float, float, float]:
    box = message.bounding_box()
    assert box is not None
    return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]


def _in_sheets(messages: list[Locator]) -> list[list[Locator]]:
    groups: list[list[Locator]] = []
    start = -float("inf")
    for message in messages:
        _, top, _, bottom = _edges(message)
        if bottom - start > _SHEET:
            groups.append([])
            start = top
        groups[-1].append(message)
    return groups


def _crop(chat: Chat, messages: list[Locator], margin: int) -> Image.Image:
    left, top, right, _ = _edges(messages[0])
    bottom = _edges(messages[-1])[3]
    height = bottom - top + 2 * margin
    png = chat.page.screenshot(
        clip={"x": left, "y": top - margin, "width": right - left, "height": height}
    )
    return Image.open(io.BytesIO(png)).convert("RGB")


def main() -> None:
    """Make the pictures, and print their paths."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--script", type=Path, metavar="FILE", help="photograph this script's chat")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: docs/images")
    parser.add_argument("--width", type=int, default=720, metavar="N", help="a phone's is 400")
    parser.add_argument("--viewer", default="ana", metavar="NAME", help="whose view, with --script")
    options = parser.parse_args()
    if options.script and not options.out:
        parser.error("--script needs --out")
    out = options.out or _IMAGES
    out.mkdir(parents=True, exist_ok=True)
    try:
        if options.script:
            paths = photograph_script(options.script, out, options.width, options.viewer)
        else:
            paths = [asyncio.run(draw_map(game, out)) for game in _MAPS]
            paths.append(photograph_turn(out, options.width))
    except ChatError as error:
        sys.exit(str(error))
    print(*paths, sep="\n")


if __name__ == "__main__":
    main()
