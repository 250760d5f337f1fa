"""/portrait, in both games."""

import pytest
from PIL import ImageChops

from bot.present.maps import theme
from bot.present.maps.layout import token
from bot.present.maps.pixels import faces
from tests.pictures.files import MAGENTA, near, pixels_of, plain, stored


@pytest.fixture(params=["duel", "raid"])
def fight(request, game):
    return request.getfixturevalue(request.param)


async def face_on_map(game, person="ana"):
    return pixels_of(MAGENTA, (await game.run(f"{person}: /map")).reply.files[0])


async def test_a_face_is_on_the_map_and_comes_back_with_its_character(fight):
    game = (await fight.state()).game
    assert "has no portrait" in await fight.ask("ana: /portrait")
    await fight.play("ana: /portrait file:face.png")
    assert await face_on_map(fight) > 5_000  # whoever is up has a large one too
    await fight.play("ana: /undo")
    assert await face_on_map(fight) == 0
    await fight.play("host: /host redo\nana: /leave\nana: /join")
    assert await face_on_map(fight) > 300
    await fight.run("channel next")
    await fight.play(f"host: /encounter start game:{game}\nana: /join")
    assert await face_on_map(fight) > 300
    assert "no longer has a portrait" in await fight.play("ana: /portrait")
    assert await face_on_map(fight) == 0


async def test_a_card_has_the_face_of_whoever_is_up(duel):
    await duel.play("host: /portrait file:face.png character:Echthra")
    token_alone = await face_on_map(duel)
    await duel.play("ana: /turn end")
    assert pixels_of(MAGENTA, duel.last.reply.files[0]) > token_alone + 2_000 > 2_100


async def test_a_pack_shares_one_and_so_do_its_newcomers(fight):
    said = await fight.play("""
        host: /host add name:Imp count:3
        host: /portrait file:face.png character:Imp
    """)
    assert "Imp ×3 share a new portrait" in said
    await fight.play("host: /host add name:Imp")
    cast = (await fight.state()).characters.values()
    (face,) = {c.portrait for c in cast if c.pack}
    assert [c.portrait for c in cast].count(face) == 4
    assert len(await stored(fight)) == 1


async def test_several_can_be_named_at_once(duel):
    await duel.play("host: /host add name:Imp count:2")
    assert "Imp 2 share" in await duel.play("host: /portrait file:face.png character:imps")
    await duel.play("ana: /portrait file:other.png character:everyone")
    face = {c.name: c.portrait for c in (await duel.state()).characters.values()}
    assert face["Echthra"] is None
    assert face["Kandor"] not in (None, face["Imp 1"], face["Imp 2"])


async def test_a_hidden_face_shows_nowhere_to_players(fight):
    before = (await fight.run("ana: /map")).reply.files[0].read_bytes()
    await fight.play("host: /host add name:Lurker hidden:yes")
    await fight.play("host: /portrait file:face.png character:Lurker")
    assert [message.private for message in fight.last.messages] == [True]
    assert fight.last.reply.files[0].suffix == ".jpg"
    assert (await fight.run("ana: /map")).reply.files[0].read_bytes() == before
    assert "portrait" not in await fight.ask("ana: /log")
    assert "don't know" in await fight.ask("ana: /portrait file:other.png character:Lurker")
    await fight.play("host: /host reveal character:Lurker")
    assert await face_on_map(fight) > 50


async def test_it_must_be_clear_whose_it_is(duel):
    assert "not yours" in await duel.ask("ana: /portrait file:face.png character:Echthra")
    assert "/join" in await duel.ask("ben: /portrait file:face.png")
    await duel.play("ana: /join name:Selah")
    assert "Kandor or Selah" in await duel.ask("ana: /portrait file:face.png")
    assert await stored(duel) == []


@pytest.mark.parametrize("radius", [15, 22, 54])
def test_the_same_face_keeps_each_sides_shape_and_colour(radius):
    shapes = []
    for side in ("party", "foes", "bystanders"):
        glyph = token(side, face="a")._replace(radius=radius)
        sprite = faces.sprite(glyph, {"a": plain(MAGENTA)})
        row = [sprite.getpixel((x, radius))[:3] for x in range(radius)]
        assert near(row[-1], MAGENTA)
        assert any(near(pixel, theme.KIND_COLOURS[side], 50) for pixel in row)
        shapes.append(sprite.getchannel("A"))
    for one, other in ((0, 1), (0, 2), (1, 2)):
        differing = sum(ImageChops.difference(shapes[one], shapes[other]).histogram()[128:])
        assert differing > 0.4 * radius**2


async def test_the_reply_shows_the_face_large_though_another_is_up(duel):
    await duel.play(
        "ana: /portrait file:other.png\nhost: /portrait file:face.png character:Echthra"
    )
    assert pixels_of(MAGENTA, duel.last.reply.files[0]) > 15_000 > 5 * await face_on_map(duel)


async def test_an_erased_face_leaves_no_trace(fight):
    state = await fight.state()
    who, view = (
        next(iter(state.characters.values())).name,
        " view:scene" * (state.game != "majesty"),
    )

    async def drawn():
        lines = ("host: /map", f"host: /map{view}", "host: /replay")
        return [(await fight.run(line)).reply.files[0].read_bytes() for line in lines]

    await fight.play("ana: /portrait file:face.png")
    await fight.play(f"ana: /move to:{'Keep' if view else '1 north'}")
    await fight.ask(f"host: /library save what:{who}")
    assert "portrait" in await fight.ask("host: /library list")
    await fight.run("ana: /forgetme")
    assert await stored(fight) == []
    assert "portrait" not in await fight.ask("host: /library list")
    erased = await drawn()
    await fight.play(f"host: /portrait character:{who}")
    assert erased == await drawn()
