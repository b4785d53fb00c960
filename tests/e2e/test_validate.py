import pytest

from support.daemon import inline
from support.maps import gemap
from support.places import sample


def findings(client, source, **params):
    report = client.call("map.validate", input=source, **params)
    assert report["valid"] == all(each["severity"] == "warning" for each in report["findings"])
    return {(each["severity"], each["rule"], each["x"], each["y"]) for each in report["findings"]}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["####", "#..#", "#..+", "####"], set()),
        (["######", "#..#$#", "#..###", "####"], {("error", "connectivity", 4, 1)}),
        (
            ["#####", "#..##", "#..#+", "#####"],
            {("error", "door", 4, 2), ("error", "connectivity", 4, 2)},
        ),
        (["####", "#.>#", "#..#", "####"], {("error", "stairs", 2, 1)}),
        (["####", "#.<#", "#..#", "####"], {("error", "stairs", 2, 1)}),
        (["####", "#<>#", "#..#", "####"], set()),
        (["####", "#..#", "#..~", "####"], {("error", "liquid", 3, 2)}),
        (["####", "#..#", "#..$", "####"], {("error", "enclosure", 3, 2)}),
        (["###", "#..#", "#..#", "####"], {("warning", "enclosure", 2, 1)}),
        (["#####", "#...#", "#..##", "#####"], {("warning", "dead-end", 3, 1)}),
        (["#####", "#..$#", "#..##", "#####"], set()),
        (["####", "#.?#", "#..#", "####"], {("warning", "unknown-tile", 2, 1)}),
        (['""~', '""~', "TT~"], set()),
        (['""~"', '""~T'], {("error", "connectivity", 3, 0)}),
    ],
)
def test_each_rule_names_its_cell(client, rows, expected):
    assert findings(client, inline(gemap(*rows))) == expected


def test_the_setting_can_be_stated(client):
    assert not findings(client, inline(gemap("..", "..")), setting="open-air")
    assert len(findings(client, inline(gemap('""', '""')), setting="indoor")) == 4


def test_a_tiled_map_is_judged_by_its_tiles_meanings(client, tmp_path):
    source = inline(gemap("####", "#.>#", "#..#", "####"))
    client.call("map.convert", input=source, outputs=[{"path": tmp_path / "a.json"}])
    assert findings(client, {"path": tmp_path / "a.json"}) == {("error", "stairs", 2, 1)}


def test_glyphweaves_own_example_has_two_faults(daemon, client):
    path = sample("gemap/spec-example.gemap")
    errors = {each[1:] for each in findings(client, {"path": path}) if each[0] == "error"}
    open_cells = {("enclosure", x, y) for x in (3, 5) for y in (7, 8)}
    assert errors == {("stairs", 3, 4)} | open_cells
    assert "3,4: error: stairs:" in daemon.cli("validate", path, status=1).stdout
