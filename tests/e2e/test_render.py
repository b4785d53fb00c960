"""Pictures of Tiled maps. Tiled's own tmxrasterizer is the judge."""

import io
import shutil
import subprocess

import pytest
from PIL import Image, ImageChops, ImageFilter

from support import scenes
from support.maps import difference, picture, rasterize, save, tile_layer, tiled_map
from support.places import VILLAGE, sample
from support.scenes import objects, over_floor, stage, thing
from support.tmx import tmx

pytestmark = pytest.mark.optimised

ROUNDING = 1


@pytest.fixture
def draw(daemon, tmp_path):
    def render(source, *flags):
        path = save(tmp_path / "drawn.json", source) if isinstance(source, dict) else source
        daemon.cli("render", path, "-o", "ours.png", *flags)
        return picture(tmp_path / "ours.png")

    return render


def gaps(a, b):
    """A grey picture of the greatest difference in any channel."""
    red, green, blue, alpha = ImageChops.difference(a.convert("RGBa"), b.convert("RGBa")).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha))


def assert_alike_but_for_soft_edges(draw, source, folder):
    """Cairo and Qt shade the edge of an outline a little differently."""
    ours = draw(source)
    shapes = gaps(ours, draw(source, "--set", "shapes=false")).point(lambda gap: gap and 255)
    off = gaps(ours, rasterize(source, folder))
    inked = shapes.histogram()[255]
    assert ImageChops.subtract(off, shapes.filter(ImageFilter.MaxFilter(3))).getbbox() is None
    assert sum(off.histogram()[256 // 5 :]) <= inked / 500
    return inked


@pytest.mark.parametrize("scene", scenes.ORTHOGONAL)
def test_our_picture_is_tileds(draw, tmp_path, scene):
    source = stage(scene, tmp_path)
    assert difference(draw(source), rasterize(source, tmp_path)) <= ROUNDING


@pytest.mark.parametrize("name", ["desert", "orthogonal-outside", "perspective_walls"])
def test_tileds_examples_are_drawn_as_tiled_draws_them(draw, tmp_path, name):
    assert_alike_but_for_soft_edges(draw, sample(f"tiled/{name}.tmx"), tmp_path)


@pytest.mark.parametrize("scene", [scenes.oversize, scenes.groups, scenes.tile_objects])
def test_an_enlarged_picture_is_tileds(draw, tmp_path, scene):
    source = stage(scene, tmp_path)
    theirs = rasterize(source, tmp_path, "--tilesize", 12)
    assert difference(draw(source, "--scale", 12), theirs) <= ROUNDING


def test_images_repeat_and_an_object_without_a_size_has_its_tiles(draw, tmp_path):
    scenes.noise(tmp_path / "rain.png", 5, 3, alphas=(0, 255))
    source = tmx(
        tmp_path,
        """<imagelayer offsetx="2" offsety="1" repeatx="1"><image source="rain.png"/></imagelayer>
        <imagelayer offsetx="-4" repeaty="1"><image source="rain.png"/></imagelayer>
        <objectgroup><object id="1" gid="3" x="5" y="7"/></objectgroup>""",
    )
    assert difference(draw(source), rasterize(source, tmp_path)) == 0


def test_shapes_look_as_they_do_in_tiled(draw, tmp_path):
    points = [{"x": 0, "y": 0}, {"x": 30, "y": 8}, {"x": 12, "y": 30}]
    shapes = objects(
        {"x": 8, "y": 8, "width": 40, "height": 20},
        {"x": 70, "y": 4, "width": 30, "height": 20, "rotation": 30},
        {"x": 8, "y": 40, "width": 40, "height": 26, "ellipse": True},
        {"x": 60, "y": 50, "polygon": points},
        {"x": 100, "y": 60, "polyline": points},
        {"x": 30, "y": 110, "point": True},
        color="#ff8000",
    )
    source = save(tmp_path / "shapes.json", over_floor(tmp_path, [shapes], side=20))
    assert assert_alike_but_for_soft_edges(draw, source, tmp_path) > 3000


@pytest.mark.parametrize(("side", "edge"), [("left", 0), ("right", 2)])
def test_text_is_aligned_in_its_box(draw, tmp_path, side, edge):
    box = (10, 20, 130, 60)
    text = {"text": "Inn", "halign": side, "color": "#ff0000"}
    label = objects({"x": 10, "y": 20, "width": 120, "height": 40, "text": text})
    drawn = draw(over_floor(tmp_path, [], side=20) | {"layers": [label], "tilesets": []})
    assert abs(drawn.getbbox()[edge] - box[edge]) <= 3
    assert (255, 0, 0, 255) in drawn.crop(box).getdata()


def test_text_is_cut_off_by_its_box(draw, tmp_path):
    label = objects({"x": 10, "y": 20, "width": 30, "height": 19, "text": {"text": "Hello\nWorld"}})
    drawn = draw(over_floor(tmp_path, [], side=20) | {"layers": [label], "tilesets": []})
    assert drawn.getbbox()[2] <= 40 and drawn.getbbox()[3] <= 39


def test_a_part_of_an_image_is_stretched_over_its_cell(draw, tmp_path):
    """Both came with Tiled 1.9, so the judge may not know them."""
    part = {"id": 0, "x": 3, "y": 1, "width": 2, "height": 4}
    tiles = [part | scenes.noise(tmp_path / "atlas.png", 8, 8)]
    props = {"name": "props", "tiles": tiles, "tilerendersize": "grid"}
    drawn = draw(over_floor(tmp_path, [scenes.cells("one", data=[7] + [0] * 41)], [props]))
    cut = picture(tmp_path / "atlas.png").crop((3, 1, 5, 5))
    assert difference(drawn.crop((0, 0, 4, 4)), cut.resize((4, 4), Image.Resampling.NEAREST)) == 0


def test_what_lies_far_outside_the_map_is_not_drawn(draw, tmp_path):
    far = 400_000_000
    chunks = [{"x": x, "y": x, "width": 1, "height": 1, "data": [1]} for x in (-far, far)]
    strays = [
        scenes.layer("tilelayer", chunks=chunks),
        objects(thing(1, 1e300, -1e300), {"x": 1e12, "y": 0, "width": 1e30, "height": 5}),
    ]
    assert difference(draw(over_floor(tmp_path, strays)), draw(over_floor(tmp_path, []))) == 0


def test_an_oblique_map_is_refused(daemon, tmp_path):
    source = save(tmp_path / "a.json", scenes.slanted(tmp_path, "oblique", skewx=4))
    said = daemon.cli("render", source, "-o", "a.png", status=1).stderr
    assert "the map is oblique, and only orthogonal, isometric" in said
    assert not (tmp_path / "a.png").exists()


def test_what_cannot_be_drawn_is_named(daemon, tmp_path):
    source = over_floor(tmp_path, [scenes.cells("glow", (9,), mode="glow")])
    said = daemon.cli("render", save(tmp_path / "a.json", source), "-o", "a.png").stderr
    assert 'tileset "floor" has no tile 8' in said and 'no blend mode "glow"' in said


def hard_light(under, over):
    return 2 * under * over if over <= 0.5 else 1 - 2 * (1 - under) * (1 - over)


def soft_light(under, over):
    if over <= 0.5:
        return under - (1 - 2 * over) * under * (1 - under)
    lifted = ((16 * under - 12) * under + 4) * under if under <= 0.25 else under**0.5
    return under + (2 * over - 1) * (lifted - under)


# From the W3C's Compositing and Blending. The judge is older than Tiled's blend modes.
BLENDS = {
    "normal": lambda under, over: over,
    "add": lambda under, over: under + over,
    "multiply": lambda under, over: under * over,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: hard_light(over, under),
    "darken": min,
    "lighten": max,
    "color-dodge": lambda under, over: min(1, under / (1 - over)),
    "color-burn": lambda under, over: 1 - min(1, (1 - under) / over),
    "hard-light": hard_light,
    "soft-light": soft_light,
    "difference": lambda under, over: abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}


def test_a_layer_is_drawn_in_its_blend_mode(draw, tmp_path):
    under, over = (40, 130, 220, 255), (190, 60, 120, 255)
    sheet = Image.new("RGBA", (2, 1))
    sheet.putdata([under, over])
    sheet.save(tmp_path / "two.png")
    tileset = {"name": "two", "image": "two.png", "tilewidth": 1, "tileheight": 1}
    for mode, blend in BLENDS.items():
        for opacity in 1, 0.5:
            top = tile_layer("top", 3, [2, 0, 2], mode=mode, opacity=opacity)
            drawn = draw(tiled_map([tile_layer("base", 3, [1, 1, 0]), top], [tileset], side=1))
            mixed = [
                min(255, round(a + opacity * (255 * blend(a / 255, b / 255) - a)))
                for a, b in zip(under[:3], over[:3], strict=True)
            ]
            expected = Image.new("RGBA", (3, 1))
            expected.putdata([(*mixed, 255), under, (*over[:3], int(255 * opacity))])
            assert difference(drawn, expected) <= 2, (mode, opacity)


def by_svg(daemon, source):
    assert not daemon.json("render", source, "-o", "a.svg")["warnings"]
    return picture(io.BytesIO(subprocess.check_output(["rsvg-convert", daemon.folder / "a.svg"])))


@pytest.mark.parametrize("with_tileset", [False, True])
@pytest.mark.parametrize("layers", [[], [scenes.cells("none", data=[0] * 42)], [objects()]])
def test_an_empty_map_is_transparent(daemon, draw, tmp_path, layers, with_tileset):
    data = (
        over_floor(tmp_path, []) | {"layers": layers} | ({} if with_tileset else {"tilesets": []})
    )
    source = save(tmp_path / "empty.json", data)
    theirs = rasterize(source, tmp_path)
    assert theirs.getbbox() is None
    assert difference(draw(source), theirs) == difference(by_svg(daemon, source), theirs) == 0


def test_an_empty_infinite_map_is_transparent(draw, tmp_path):
    layers = [scenes.layer("tilelayer", chunks=[], width=7, height=6)]
    data = over_floor(tmp_path, []) | {"layers": layers, "tilesets": [], "infinite": True}
    source = save(tmp_path / "empty.json", data)
    assert difference(draw(source), rasterize(source, tmp_path)) == 0


@pytest.mark.parametrize("scene", [scenes.groups, scenes.tile_objects])
def test_an_svg_loses_no_object_offset_or_tint(daemon, draw, tmp_path, scene):
    source = stage(scene, tmp_path)
    assert difference(by_svg(daemon, source), draw(source)) <= ROUNDING


def test_an_svg_may_have_oblong_cells(daemon, draw, tmp_path):
    source = save(tmp_path / "a.json", over_floor(tmp_path, []) | {"tileheight": 3})
    assert difference(by_svg(daemon, source), draw(source)) <= ROUNDING


def test_a_tile_without_art_of_its_own_gets_the_built_in(draw):
    source = {"tiles": {"0,0": "floor", "1,0": "grass-1"}, "tileSize": 64}
    from_sheets = draw(source, "--format", "tile-png", "--set", "crop=true")
    assert difference(from_sheets, draw(source, "--format", "art-png", "--set", "atlas=false")) == 0


def test_a_sheet_in_another_format_is_copied_but_not_drawn(daemon, busy, tmp_path):
    picture(tmp_path / "second.png").convert("RGB").save(tmp_path / "second.png", "GIF")
    said = daemon.cli("render", busy, "-o", "a.png", status=1).stderr
    assert "second.png" in said and "GIF files are not read" in said
    daemon.cli("convert", busy, "out/")
    assert (tmp_path / "out/second.png").read_bytes() == (tmp_path / "second.png").read_bytes()


def test_a_sheet_that_changes_between_jobs_is_drawn_anew(daemon, tmp_path):
    shutil.copytree(VILLAGE, tmp_path / "art")
    words = ["render", "art/composite.json", "-o"]
    daemon.cli(*words, "first.png")
    with Image.open(VILLAGE / "ground.png") as sheet:
        sheet.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(tmp_path / "art/ground.png")
    daemon.cli(*words, "changed.png")
    shutil.copy(VILLAGE / "ground.png", tmp_path / "art")
    daemon.cli(*words, "again.png")
    first, changed, again = (
        (tmp_path / f"{name}.png").read_bytes() for name in ("first", "changed", "again")
    )
    assert first == again != changed


def test_a_missing_sheet_is_named(daemon, busy, tmp_path):
    (tmp_path / "second.png").unlink()
    assert "second.png: No such file" in daemon.cli("render", busy, "-o", "a.png", status=1).stderr


def test_a_picture_never_replaces_a_sheet(daemon, busy, tmp_path):
    before = (tmp_path / "first.png").read_bytes()
    assert "inputs" in daemon.cli("render", busy, "-o", "first.png", status=1).stderr
    assert (tmp_path / "first.png").read_bytes() == before
