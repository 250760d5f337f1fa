"""What a Host who is new to pictures tries, and is told."""

import pytest
from PIL import Image

from tests.pictures.files import vtt


@pytest.fixture(autouse=True)
def _maps(tmp_path):
    for name in ("map.dd2vtt", "map.json"):
        (tmp_path / name).write_bytes(vtt())


async def test_help_tells_a_majesty_host_of_pictures(duel):
    assert "/host picture" in await duel.ask("host: /help")
    assert "/host picture" not in await duel.ask("ana: /help")


async def test_reclaimers_points_nobody_to_a_command_that_it_lacks(raid):
    assert "/host picture" not in await raid.ask("host: /help")
    for name in ("map.dd2vtt", "map.json", "map.png"):
        said = await raid.ask(f"host: /encounter import file:{name}")
        assert "a Reclaimers map has no scale" in said
        assert "/host picture" not in said


async def test_a_renamed_map_is_pointed_to_its_command_while_an_encounter_runs(duel):
    assert "Give it to /host picture" in await duel.ask("host: /encounter import file:map.json")


async def test_undoing_a_removal_does_not_offer_to_undo_it(duel):
    assert "::" not in await duel.ask("host: /host picture")
    assert "/undo" in await duel.play("host: /host picture file:map.png\nhost: /host picture")
    said = await duel.play("host: /undo")
    assert "Undone: The map's picture is removed." in said
    assert "takes that back" not in said


async def test_the_centre_is_the_origin_unless_something_has_that_name(duel):
    for word in ("center", "Centre", "the middle", "origin"):
        said = await duel.play(f"host: /host picture file:map.png at:{word}")
        assert "centred at (0, 0)" in said
        await duel.play("host: /host picture at:(5, 5)")
    await duel.play("host: /host place name:Middle at:(3, 4)")
    assert "centred at (3, 4)" in await duel.play("host: /host picture at:middle")


async def test_what_a_phone_calls_50_megapixels_is_within_the_limit(duel, tmp_path):
    photo = Image.new("L", (8_192, 6_144), 90)
    photo.save(tmp_path / "photo.jpg")
    photo.save(tmp_path / "progressive.jpg", progressive=True)
    assert "The map has a picture" in await duel.play("host: /host picture file:photo.jpg")
    assert "progressive JPEG is 25 megapixels" in await duel.ask(
        "host: /host picture file:progressive.jpg"
    )
