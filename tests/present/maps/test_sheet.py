"""The twelve hard fights of scripts/map_sheet.py, measured as a phone shows them."""

import pytest
from PIL import Image

from bot.encounter.scene import SIDE, WHOLE
from bot.play.scenes import scene_of
from bot.present.maps.drawing import lay_out
from bot.referee.callers import public_view
from scripts import map_sheet
from tests.present.maps.test_layout import check


@pytest.mark.parametrize("title", map_sheet.FIGHTS)
async def test_a_hard_fight_reads_on_a_phone(game, tmp_path, title):
    map_sheet.paint_files(tmp_path)
    with Image.open(await map_sheet.play(game.table, title, tmp_path)) as picture:
        assert picture.size == (800, 600)
    view = public_view(await game.record(), 0)
    scene = scene_of(view)
    card = lay_out(scene)
    for layout in (card, *(lay_out(scene_of(view, None, each)) for each in (WHOLE, SIDE))):
        check(layout)
    assert all(2 * mark.glyph.radius * 360 / 800 >= 20 for mark in card.marks)
    assert all(mark.glyph.text or mark.glyph.face for mark in card.marks)
    for look in ("up", "target"):
        drawn = sum(getattr(mark.glyph, look) for mark in card.marks)
        assert drawn == sum(getattr(token, look) for token in scene.tokens)
    assert any(mark.glyph.up for mark in card.marks)
