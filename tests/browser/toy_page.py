"""The chat page over the toy bot, for the controls that Cubit's samples do not show."""

import os
import sys
from pathlib import Path

from bot.local.main import play
from tests.local.toy import Toy

if __name__ == "__main__":
    out = Path(sys.argv[sys.argv.index("--out") + 1])
    sys.exit(play(os.devnull, as_json=False, web=True, out=out, database=None, make_bot=Toy))
