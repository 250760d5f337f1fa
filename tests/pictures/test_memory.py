"""The worst files are read or refused within 300 MiB, in a process of their own."""

import base64
import math
import random
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from bot.rules import limits
from tests.pictures.files import png_claiming, points, saved, vtt, webp_claiming

# A child's ru_maxrss begins at its parent's, so the peak is read from /proc.
CHECK = """
import re, sys
from pathlib import Path
from bot.cli import main
assert main(["check", sys.argv[1]]) == 0
for file in sys.argv[2:]:
    assert main(["check", file]) == 1
print(re.search(r"VmHWM:\\s+(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def worst_files():
    largest = Image.linear_gradient("L").resize((5_000, 5_000)).convert("RGB")
    noise = random.Random(1).randbytes(limits.PICTURE_BYTES)
    picture = base64.b64encode(noise).decode()
    wall = points(*((n % 999, n // 999) for n in range(190_000)))
    yield "cut.png", saved(largest, compress_level=1)[:-999], "cut short"
    yield "cut.jpg", saved(largest, "JPEG", progressive=True, subsampling=0)[:-999], "cut short"
    yield "cut.webp", saved(largest, "WEBP", method=0)[:-999], "cut short"
    yield "vast.png", png_claiming(20_000, 20_000), "50 megapixels"
    yield "flat.webp", webp_claiming(7_071, 7_071), "13 megapixels"
    yield "noise.png", noise, "isn't a picture"
    yield "cut.uvtt", vtt(image=picture)[:-999], "cut short"
    yield (
        "walls.uvtt",
        vtt(size=(999, 200), image=picture, line_of_sight=[wall]),
        "189,999 wall segments",
    )


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="Needs Linux's /proc.")
def test_the_largest_webp_and_every_refusal_stay_within_300_mib(tmp_path):
    side = math.isqrt(limits.WEBP_PIXELS)
    (tmp_path / "largest.webp").write_bytes(webp_claiming(side, side))
    causes = {}
    for name, data, cause in worst_files():
        (tmp_path / name).write_bytes(data)
        causes[tmp_path / name] = cause
    command = [sys.executable, "-c", CHECK, tmp_path / "largest.webp", *causes]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    for cause, said in zip(causes.values(), done.stderr.splitlines(), strict=True):
        assert cause in said
    assert int(done.stdout.split()[-1]) < 300 * 1024
