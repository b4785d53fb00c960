"""GlyphWeave's HTTP routes."""

import base64
import io
import json
from xml.etree import ElementTree

from PIL import Image

from support.daemon import contents, inline

MAP = {"tiles": {"0,0": "wall", "1,0": "floor", "2,1": "water"}, "themeId": "cogmind"}
JSON = {"Content_Type": "application/json"}
ARCHIVE = {"Content_Type": "application/vnd.glyphweave.gemap+zip"}


def post(gateway, body, query="", **headers):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return gateway.fetch("POST", f"/api/render{query}", body, **headers)


def picture(response):
    assert (response.status, response.getheader("Content-Type")) == (200, "image/png"), (
        response.body
    )
    return Image.open(io.BytesIO(response.body)).convert("RGB")


def test_health(gateway):
    response = gateway.fetch("GET", "/api/health", Origin="http://other.example")
    assert json.loads(response.body) == {"ok": True, "version": 1}
    assert response.getheader("Access-Control-Allow-Origin") == "*"
    assert gateway.fetch("OPTIONS", "/api/render").status == 204
    assert b"/api/render" in gateway.fetch("GET", "/api").body


def test_post_and_get_give_the_commands_picture(gateway, client):
    drawn = contents(client.call("map.render", input=inline(MAP), outputs=[{"format": "png"}]))
    assert picture(post(gateway, MAP, **JSON)).size == (3 * 24 + 48, 2 * 24 + 48)
    assert post(gateway, MAP, **JSON).body == post(gateway, MAP).body == drawn
    data = base64.b64encode(json.dumps(MAP | {"worldName": "~~~>>>"}).encode()).decode()
    assert "+" in data and gateway.fetch("GET", f"/api/render?data={data}").body == drawn


def test_the_query_wins_over_the_body(gateway):
    body = MAP | {"scale": 10, "padding": 0}
    assert picture(post(gateway, body)).size == (30, 20)
    assert picture(post(gateway, body, "?scale=2.5&padding=1")).size == (56, 53)
    assert picture(post(gateway, body, "?theme=fortress-pixel")).getpixel((0, 0)) == (52, 50, 47)
    svg = post(gateway, body | {"format": "svg"})
    assert svg.getheader("Content-Type") == "image/svg+xml"
    assert ElementTree.fromstring(svg.body).get("width") == "30"
    assert picture(post(gateway, body | {"format": "svg"}, "?format=png")).size == (30, 20)


def test_an_archive_needs_a_level(gateway, client):
    result = client.call("map.convert", input=inline(MAP), outputs=[{"format": "gemap-v3"}])
    assert post(gateway, contents(result), **ARCHIVE).status == 400
    assert post(gateway, contents(result), "?z=0", **ARCHIVE).body == post(gateway, MAP).body


def test_a_picture_converts_to_a_map(gateway):
    png = post(gateway, MAP, "?padding=0&scale=3&theme=fortress-pixel").body
    query = "?width=3&height=2&themeId=fortress-pixel&worldName=Back"
    response = gateway.fetch("POST", f"/api/convert{query}&format=gemap", png)
    converted = json.loads(response.body)
    assert converted["worldName"] == "Back" and converted["themeId"] == "fortress-pixel"
    assert MAP["tiles"].items() <= converted["tiles"].items()
    assert gateway.fetch("POST", f"/api/convert{query}", png).body.startswith(b"<")


def test_bad_requests_get_their_status_in_plain_text(gateway, tmp_path):
    theme = tmp_path / "theme.json"
    theme.write_text('{"colors": {}}')
    large = json.dumps(MAP | {"pad": "x" * (2 << 20)}).encode()
    for status, response in [
        (400, post(gateway, b'{"tiles": ')),
        (400, post(gateway, b"")),
        (400, post(gateway, MAP, "?theme=plaid")),
        (400, post(gateway, MAP, f"?theme={theme}")),
        (400, post(gateway, MAP, "?scale=big")),
        (400, post(gateway, MAP, "?format=%ff")),
        (400, gateway.fetch("GET", "/api/render")),
        (400, gateway.fetch("GET", "/api/render?data=!!")),
        (404, gateway.fetch("GET", "/api/other")),
        (405, gateway.fetch("PUT", "/api/render", b"{}")),
        (413, post(gateway, large)),
        (413, gateway.fetch("POST", "/api/render", iter([large]))),
        (415, post(gateway, MAP, Content_Type="text/csv")),
    ]:
        assert response.status == status, response.body
        assert response.getheader("Content-Type").startswith("text/plain")
    assert picture(post(gateway, MAP))
