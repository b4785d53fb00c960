"""Pictures and text drawn from glyphs."""

import io

import pytest

from support.daemon import contents, inline
from support.maps import gemap, load, picture
from support.places import ROOT

ROW = {"tiles": {"0,0": "wall"}}


def draw(client, source, **options):
    outputs = [{"format": "png", "options": options}]
    result = client.call("map.render", input=inline(source), outputs=outputs)
    return picture(io.BytesIO(contents(result))), result["warnings"]


@pytest.mark.parametrize(
    ("theme", "ink", "paper"),
    [
        ("ansi-16", (0xFF, 0xFF, 0x00), (0x1A, 0x1A, 0x00)),
        ("cogmind", (0xDA, 0xA5, 0x20), (0x14, 0x14, 0x08)),
        ("fortress-pixel", (0xB8, 0x79, 0x3E), (0x40, 0x25, 0x15)),
    ],
)
def test_a_door_has_its_themes_colours(client, theme, ink, paper):
    image, _ = draw(client, gemap("+") | {"themeId": theme}, scale=96)
    assert image.size == (144, 144)
    assert [image.getpixel(at)[:3] for at in [(23, 23), (24, 24)]] == [(0, 0, 0), paper]
    assert ink in {color[:3] for _, color in image.getcolors()}


def test_every_glyph_draws_and_none_is_the_box_of_a_missing_one(client):
    catalog = load(ROOT / "data/catalog/tiles.json")
    glyphs = {tile["glyph"] for tile in catalog.values() if "glyph" in tile} | set(
        "墙门水龍かナ한┼╔░"
    )
    shapes = set()
    for glyph in glyphs:
        image, warnings = draw(client, ROW, padding=0, glyphs={"wall": glyph})
        assert len(image.getcolors()) > 1 and not warnings, glyph
        shapes.add(image.tobytes())
    assert len(shapes) == len(glyphs)


def test_a_glyph_that_no_font_has_is_reported(client):
    assert "font" in draw(client, ROW, glyphs={"wall": "\U0010fffd"})[1][0]


def test_a_wide_map_shrinks_to_fit_unless_a_scale_is_given(client):
    wide = {"tiles": {"-500,0": "wall", "499,0": "wall"}}
    assert draw(client, wide)[0].width == 4096
    assert draw(client, wide, scale=4.5, padding=2)[0].size == (4596, 101)


def test_text_keeps_its_columns_beside_wide_glyphs(client):
    source = gemap("#?", " .") | {"mapwright": {"tiles": {"mystery": {"glyph": "龍"}}}}
    result = client.call("map.render", input=inline(source), outputs=[{"format": "text"}])
    assert contents(result).decode() == "# 龍\n  . \n"
