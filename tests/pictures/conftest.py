import pytest

from tests.pictures.files import BLUE, MAGENTA, plain, quarters, saved


@pytest.fixture(autouse=True)
def _files(tmp_path):
    (tmp_path / "map.png").write_bytes(saved(quarters()))
    (tmp_path / "face.png").write_bytes(plain(MAGENTA))
    (tmp_path / "other.png").write_bytes(plain(BLUE))
