"""A second implementation of .gemap version 3, to judge ours and to build faulty files."""

import io
import json
import struct
import zipfile
import zlib

AIR = "glyphweave:air"
IV = [
    0x6A09E667,
    0xBB67AE85,
    0x3C6EF372,
    0xA54FF53A,
    0x510E527F,
    0x9B05688C,
    0x1F83D9AB,
    0x5BE0CD19,
]
SHUFFLE = [2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8]
QUARTERS = [
    (i, 4 + (i + k) % 4, 8 + (i + 2 * k) % 4, 12 + (i + 3 * k) % 4)
    for k in (0, 1)
    for i in range(4)
]
CONSTANTS = {
    "format": "glyphweave-map",
    "version": 3,
    "axisOrder": "z,x,y",
    "chunkShape": [16, 16, 16],
    "regionShape": ["infinite", 32, 32],
}


def compress(value, block, counter, flags):
    words = struct.unpack("<16I", block.ljust(64, b"\0"))
    v = [*value, *IV[:4], counter, 0, len(block), flags]
    for _ in range(7):
        for i, (a, b, c, d) in enumerate(QUARTERS):
            for word, first, second in (words[2 * i], 16, 12), (words[2 * i + 1], 8, 7):
                v[a] = (v[a] + v[b] + word) & 0xFFFFFFFF
                v[d] = (v[d] ^ v[a]) * 0x100000001 >> first & 0xFFFFFFFF
                v[c] = (v[c] + v[d]) & 0xFFFFFFFF
                v[b] = (v[b] ^ v[c]) * 0x100000001 >> second & 0xFFFFFFFF
        words = [words[i] for i in SHUFFLE]
    return [v[i] ^ v[i + 8] for i in range(8)]


def blake3(data):
    """Pairs up the nodes row by row, where the C code splits from the top."""
    row = []
    for start in range(0, len(data), 1024):
        chunk, value = data[start : start + 1024], IV
        for at in range(0, len(chunk), 64):
            end = (10 if len(data) <= 1024 else 2) if at + 64 >= len(chunk) else 0
            value = compress(value, chunk[at : at + 64], start // 1024, (at == 0) | end)
        row.append(value)
    while len(row) > 1:
        flags = 12 if len(row) == 2 else 4
        pairs = [struct.pack("<16I", *a, *b) for a, b in zip(row[::2], row[1::2], strict=False)]
        row = [compress(IV, pair, 0, flags) for pair in pairs] + row[2 * len(pairs) :]
    return struct.pack("<8I", *row[0]).hex()


def chunk_id(palette, bits, data):
    head = struct.pack(f"<{len(palette) + 1}IB", len(palette), *palette, bits)
    return blake3(b"GEMAP-CHUNK-V1\0" + head + data)


def entries_of(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as file:
        return {name: file.read(name) for name in file.namelist()}


def canonical(text):
    data = json.loads(text)
    again = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert text.decode() == again + "\n"
    return data


def read_chunk(name, record, data):
    palette, bits = record["palette"], record["bits"]
    assert record["data"] == f"chunks/{name}.bin" and name == chunk_id(palette, bits, data)
    assert bits == max(1, (len(palette) - 1).bit_length()) and len(data) == 512 * bits
    digits = f"{int.from_bytes(data, 'little'):0{4096 * bits}b}"
    blocks = [palette[int(digits[i : i + bits], 2)] for i in range(0, len(digits), bits)][::-1]
    assert sorted(set(blocks)) == palette != [0]
    return blocks


def read(archive):
    """Returns the manifest and {(z, x, y): block}. Demands all that the reference writer does."""
    listing = zipfile.ZipFile(io.BytesIO(archive)).infolist()
    entries, voxels = entries_of(archive), {}
    assert [each.filename for each in listing] == sorted(entries)
    for each in listing:
        assert each.compress_type == (8 if each.filename.endswith(".json") else 0)
        assert (each.date_time, each.external_attr >> 16) == ((1980, 1, 1, 0, 0, 0), 0o100644)
        assert not each.extra
    manifest = canonical(entries.pop("manifest.json"))
    assert manifest | CONSTANTS == manifest and manifest["world"]["name"]
    for key, path in manifest["regions"].items():
        rx, ry = map(int, key.split(","))
        region, folder = canonical(entries.pop(path)), f"regions/{rx}.{ry}/"
        assert path == folder + "region.json" and region["region"] == [rx, ry]
        assert (region["format"], region["version"]) == ("glyphweave-region", 1)
        assert set(region["sections"].values()) == set(region["chunks"])
        chunks = {
            name: read_chunk(name, record, entries.pop(folder + record["data"]))
            for name, record in region["chunks"].items()
        }
        for section, name in region["sections"].items():
            cz, cx, cy = map(int, section.split(","))
            assert 0 <= cx < 32 and 0 <= cy < 32
            for i, block in enumerate(chunks[name]):
                at = (
                    16 * cz + i // 256,
                    512 * rx + 16 * cx + i % 16,
                    512 * ry + 16 * cy + i // 16 % 16,
                )
                if block:
                    voxels[at] = manifest["blockRegistry"][str(block)]
    names = [AIR, *sorted(set(voxels.values()))]
    assert manifest["blockRegistry"] == {str(i): name for i, name in enumerate(names)}
    assert not entries
    return manifest, voxels


def entry(name, data, **fields):
    """Any field of the headers may be overridden; `local` overrides those of the local one."""
    name = name.encode() if isinstance(name, str) else name
    method = fields.get("method", 8 if name.endswith(b".json") else 0)
    packed = zlib.compress(data)[2:-4] if method == 8 else data
    plain = {"name": name, "method": method, "flags": 0, "time": 0, "extra": b"", "mode": 0o100644}
    sizes = {"crc": zlib.crc32(data), "packed": len(packed), "size": len(data), "disk": 0}
    return plain | sizes | {"body": packed, "local": {}} | fields


def shared_fields(each):
    numbers = [each[key] for key in ("flags", "method", "time", "crc", "packed", "size")]
    return struct.pack("<HHHIIIIHH", 20, *numbers, len(each["name"]), len(each["extra"]))


def zipped(entries, comment=b"", disk=0, before_end=b""):
    body, directory = bytearray(), bytearray()
    for each in entries:
        tail = struct.pack("<HHHII", 0, each["disk"], 0, each["mode"] << 16, len(body))
        directory += b"PK\1\2\x14\3" + shared_fields(each) + tail + each["name"] + each["extra"]
        local = each | each["local"]
        body += b"PK\3\4" + shared_fields(local) + local["name"] + local["extra"] + each["body"]
    count = len(entries)
    end = struct.pack("<HHHHIIH", disk, 0, count, count, len(directory), len(body), len(comment))
    return bytes(body + directory + before_end + b"PK\5\6" + end + comment)


def world(
    palette=(0, 1), bits=1, data=b"\1", manifest=(), region=(), record=(), sections=("0,0,0",)
):
    """Returns the entries of a world of one chunk, by default with one wall at the origin."""
    data = data.ljust(512 * bits, b"\0")
    name = chunk_id(palette, bits, data)
    chunk = {"bits": bits, "palette": palette, "data": f"chunks/{name}.bin"} | dict(record)
    parts = {"sections": dict.fromkeys(sections, name), "chunks": {name: chunk}}
    region = {"format": "glyphweave-region", "version": 1, "region": [0, 0]} | parts | dict(region)
    own = {
        "world": {"name": "Test"},
        "blockRegistry": {"0": AIR, "1": "glyphweave:wall", "2": "glyphweave:floor"},
        "regions": {"0,0": "regions/0.0/region.json"},
    }
    return [
        entry("manifest.json", json.dumps(CONSTANTS | own | dict(manifest)).encode()),
        entry("regions/0.0/region.json", json.dumps(region).encode()),
        entry(f"regions/0.0/chunks/{name}.bin", data),
    ]
