"""The real `cubit play --web`, open in Chromium. The browser test and the screenshots share it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

_ROOT = Path(__file__).parents[2]
_PATIENCE_MS = 60_000
_SETTLED = """() => {
    const state = window.simcordPreview;
    return state?.ready && !state.pendingAction && [...document.images].every(i => i.complete);
}"""


class ChatError(Exception):
    """The page could not be opened. The message says why."""


class Chat:
    """What a person can do on the page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.messages = page.locator("#channel-message-list > [data-message-id]")

    def settle(self) -> None:
        """Wait until the last action is answered and drawn."""
        self.page.wait_for_function(_SETTLED)

    def view_as(self, name: str) -> None:
        """Become another member."""
        picker = self.page.get_by_label("Viewing as")
        if name not in (names := picker.locator("option").all_inner_texts()):
            raise ChatError(f"{name} is not among the viewers: {', '.join(names)}.")
        [viewer] = picker.select_option(label=name)
        self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=viewer)
        self.settle()

    def type_move(self, text: str) -> Locator:
        """Begin a /move, and return the suggestion that the text leads to."""
        self.page.locator("#channel-composer-input").press_sequentially("/move")
        self.page.get_by_role("option").filter(has_text="/move").first.click()
        self.page.get_by_role("combobox", name="to, required").press_sequentially(text)
        # Until this heading shows, the list may still answer an earlier keystroke.
        self.page.get_by_text(f"Options matching {text}").wait_for()
        return self.page.get_by_role("option", name=re.compile(f"^{re.escape(text)}")).first

    def send(self) -> None:
        """Send the command in the message box."""
        self._act(self.page.get_by_role("button", name="Send", exact=True))

    def tap(self, label: str) -> None:
        """Press the newest button whose label begins so."""
        self._act(self.messages.get_by_role("button", name=re.compile(f"^{label}")).last)

    def load_earlier(self) -> bool:
        """Show earlier messages. False if there are none."""
        button = self.page.locator("#history-older")
        if not button.is_visible():
            return False
        oldest = self.messages.first.get_attribute("data-message-id")
        button.click()
        self.page.locator(
            f'#channel-message-list > :first-child:not([data-message-id="{oldest}"])'
        ).wait_for()
        self.settle()
        return True

    def _act(self, button: Locator) -> None:
        newest = self.messages.last.get_attribute("data-message-id")
        button.click()
        self.page.locator(f'#channel-message-list > [data-message-id="{newest}"] + *').wait_for()
        self.settle()


@contextmanager
def open_chat(
    script: Path | None = None, *, width: int = 1100, height: int = 900, scale: float = 1
) -> Iterator[Chat]:
    """Play a script, or else the sample fight, and open its page as ana."""
    chromium = shutil.which(os.environ.get("CUBIT_CHROMIUM") or "chromium")
    if chromium is None:
        raise ChatError("Chromium is not on PATH. Install it, or name it in CUBIT_CHROMIUM.")
    with _serve(script) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(url)
        chat = Chat(page)
        chat.settle()
        yield chat


@contextmanager
def _serve(script: Path | None) -> Iterator[str]:
    # With no display, Cubit opens no browser of its own; the last variable says so on macOS.
    environment = os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "SSH_CONNECTION": ""}
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryFile("w+") as errors:
        command = [sys.executable, "-m", "bot", "play", "--web", "--out", out]
        command += [str(script.resolve())] if script else []
        with subprocess.Popen(
            command, cwd=_ROOT, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as cubit:
            assert cubit.stdout is not None
            try:
                if address := re.search(r"http://\S+", cubit.stdout.readline()):
                    yield address[0]
            finally:
                cubit.terminate()
        errors.seek(0)
        if (faults := errors.read()) or not address:
            raise ChatError(f"cubit play ended with status {cubit.returncode}:\n{faults}")
