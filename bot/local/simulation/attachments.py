"""Where the files that the bot sends are kept, and where a script's files are found."""

import tempfile
from collections import Counter
from pathlib import Path

from bot.local.exchange import LineError


class Attachments:
    """A folder of sent files. With none given, a temporary one is made when first needed."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._saved: dict[str, Path] = {}
        self._newest: dict[str, Path] = {}
        self._copies: Counter[str] = Counter()

    def save(self, key: str, name: str, data: bytes) -> Path:
        """Keep an attachment, once for each key, as `map.png`, `map-2.png` and so on."""
        if key not in self._saved:
            try:
                self._saved[key] = self._newest[name] = self._write(Path(Path(name).name), data)
            except OSError as error:
                raise LineError(
                    f"Cannot save {name} in {self._folder}: {error.strerror}."
                ) from None
        return self._saved[key]

    def load(self, name: str, base: Path) -> tuple[str, bytes]:
        """The name and contents of a file beside the script, or else of one that the bot sent."""
        places = [base / name]
        if name in self._newest:
            places.append(self._newest[name])
        if self._folder is not None:
            places.append(self._folder / name)
            # A printed path is relative to the working directory when `--out` was.
            if Path(name).parent == self._folder:
                places.append(Path(name))
        try:
            for path in places:
                if path.is_file():
                    return path.name, path.read_bytes()
        except OSError as error:
            raise LineError(f"Cannot read {name}: {error.strerror}.") from None
        raise LineError(f"There is no file {base / name}.")

    def _write(self, name: Path, data: bytes) -> Path:
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="cubit-files-"))
        self._folder.mkdir(parents=True, exist_ok=True)
        while True:
            self._copies[name.name] += 1
            copy = self._copies[name.name]
            path = self._folder / (name if copy == 1 else f"{name.stem}-{copy}{name.suffix}")
            try:
                with path.open("xb") as file:
                    file.write(data)
            except FileExistsError:
                continue
            return path
