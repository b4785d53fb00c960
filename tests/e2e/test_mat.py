"""Battle mats, measured on their pages."""

import re

import pytest
from PIL import Image, ImageChops, ImageStat

from support.feature_files import tomb
from support.pdfs import assert_clear, bitmaps, poppler, printed, raster, texts

# Where the map begins on a sheet, and how much of the next one a sheet repeats, in points.
CORNER, OVERLAP = 26, 12


def hall(width, height):
    return ["#" * width, *["#" + "." * (width - 2) + "#"] * (height - 2), "#" * width]


def dark_runs(line):
    """Returns where each run of dark pixels begins and ends."""
    dark = bytes(shade < 200 for shade in line.convert("L").tobytes())
    return [found.span() for found in re.finditer(b"\x01+", dark)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_cell_is_one_inch_and_the_sheets_join(client, tmp_path, paper):
    source = tmp_path / "slope [14x20].png"
    slope = Image.linear_gradient("L").point(lambda shade: 215 + shade * 40 // 255)
    Image.merge("RGB", [slope, slope.rotate(90), slope]).resize((280, 400)).save(source)
    pdf = printed(client, source, layout="mat", paper=paper)
    diagram, *sheets = texts(pdf)
    assert "4 sheets make a mat of 14 by 20 inches" in diagram and "A1 B1 A2 B2" in diagram
    assert "under B1 under A2 A1" in sheets[0] and "lay on B1 cut; lay on A2 B2" in sheets[3]
    assert b"/PrintScaling /None" in pdf
    assert_clear(pdf, paper)

    first, right, below = (raster(pdf, page, 144) for page in (2, 3, 4))
    at = CORNER * 2
    across = dark_runs(first.crop((at + 9, at + 70, at + 7 * 144 + 9, at + 71)))
    down = dark_runs(first.crop((at + 70, at + 9, at + 71, at + 10 * 144 + 9)))
    assert [start + 9 for start, _ in across] == [144 * (i + 1) for i in range(7)]
    assert [start + 9 for start, _ in down] == [144 * (i + 1) for i in range(10)]
    bar = first.height - 45
    assert 144 in [
        end - start for start, end in dark_runs(first.crop((0, bar, first.width, bar + 1)))
    ]

    def strip(page, x, y, width, height):
        return page.crop((at + x + 1, at + y + 1, at + x + width - 1, at + y + height - 1))

    for page, box in (
        (right, (7 * 144, 0, 2 * OVERLAP, 1440)),
        (below, (0, 1440, 1008, 2 * OVERLAP)),
    ):
        difference = ImageChops.difference(strip(first, *box), strip(page, 0, 0, *box[2:]))
        assert max(ImageStat.Stat(difference).mean) < 1.5


def test_sheets_of_solid_rock_are_left_out(client, tmp_path):
    rows = ["#" * 21, "#" + "." * 19 + "#", *["#.#" + "#" * 18] * 27, "#" * 21]
    pdf = printed(client, tomb(tmp_path, [], rows), layout="mat", style="ink")
    diagram, *sheets = texts(pdf)
    assert len(sheets) == 5 and "5 sheets" in diagram and "B2" not in diagram
    assert bitmaps(pdf) == []


def test_a_mat_has_no_marks_for_the_gm_unless_they_are_asked_for(client, tmp_path):
    secrets = [
        {"id": "r", "kind": "room", "number": 77, "rects": [[1, 1, 2, 3]]},
        {"id": "d", "kind": "door", "x": 3, "y": 2, "secret": True},
        {"id": "t", "kind": "trap", "x": 1, "y": 1},
    ]
    walled = ["#######", "#..#..#", "#..#..#", "#..#..#", "#######"]
    plain = printed(client, tomb(tmp_path, [], walled), layout="mat", style="ink")
    path = tomb(tmp_path, secrets, [*walled[:2], "#..+..#", *walled[3:]])
    assert printed(client, path, layout="mat", style="ink") == plain
    [page] = texts(printed(client, path, layout="mat", style="ink", key=True))
    assert "77" in page


def test_a_jpeg_goes_in_as_it_is_and_once(client, tmp_path):
    source = tmp_path / "cave [10x12].jpg"
    Image.radial_gradient("L").resize((500, 600)).convert("RGB").save(source)
    pdf = printed(client, source, layout="mat")
    assert set(bitmaps(pdf)) == {(500, 600, "jpeg")} and len(bitmaps(pdf)) > 2
    assert pdf.count(source.read_bytes()) == 1
    assert b"Pages:           3" in poppler("pdfinfo", pdf)


def test_a_mat_of_too_many_sheets_is_refused(client, tmp_path):
    output = {"format": "pdf", "options": {"layout": "mat"}}
    path = tomb(tmp_path, [], hall(220, 220))
    refusal = client.refusal("map.convert", input={"path": str(path)}, outputs=[output])
    assert "220x220 cells, would take more than 500 sheets" in refusal.message
