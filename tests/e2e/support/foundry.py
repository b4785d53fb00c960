"""Checks a scene against the schemas and constants in Foundry's published typings."""

import functools
import json
import re
import subprocess

from support.places import FOUNDRY_TYPES, ROOT, present

# Where a schema is declared: its file, and the namespace and interface there.
SCHEMAS = {
    "Scene": ("client/documents/scene", "Scene", "Schema"),
    "BaseWall": ("client/documents/wall", "WallDocument", "Schema"),
    "BaseAmbientLight": ("client/documents/ambient-light", "AmbientLightDocument", "Schema"),
    "GridSchema": ("client/documents/scene", "Scene", "GridSchema"),
    "EnvironmentSchema": ("client/documents/scene", "Scene", "EnvironmentSchema"),
    "LightData": ("common/data/data", "LightData", "Schema"),
    "TextureData": ("common/data/data", "TextureData", "Schema"),
    "DocumentStatsField": ("common/data/fields", "DocumentStatsField", "Schema"),
}


@functools.cache
def source(name):
    return present(FOUNDRY_TYPES / f"src/foundry/{name}.d.mts").read_text()


@functools.cache
def code(name):
    return re.sub(r"/\*.*?\*/|//[^\n]*|=>", "", source(name), flags=re.S)


@functools.cache
def constants(name):
    body = re.search(rf"const {name}: Readonly<{{(.*?)}}>", code("common/constants"), re.S)[1]
    return {key: int(value) for key, value in re.findall(r"(\w+): (\d+) &", body)}


def smallest_grid():
    return int(re.search(r"`(\d+)`\s*\*/.*\n.*GRID_MIN_SIZE", source("common/constants"))[1])


def members(text):
    """The type of each member in the first pair of braces."""
    found, depth, start = {}, 0, text.index("{") + 1
    for mark in re.compile(r"[{}<>;]").finditer(text, start):
        depth += (mark[0] in "{<") - (mark[0] in "}>")
        if depth < 0 or (depth == 0 and mark[0] == ";"):
            name, _, declared = text[start : mark.start()].partition(":")
            found[name.strip()], start = declared.strip(), mark.end()
        if depth < 0:
            return found


@functools.cache
def schema(name):
    file, namespace, interface = SCHEMAS[name]
    text = code(file).split(f"declare namespace {namespace} {{")[1]
    return members(re.split(rf"interface {interface}\b", text, maxsplit=1)[1])


def check_number(value, options, path):
    assert type(value) in ((int,) if options.get("integer") == "true" else (int, float)), path
    least = options.get("min", "-inf").replace("typeof CONST.GRID_MIN_SIZE", str(smallest_grid()))
    assert float(least) <= value <= float(options.get("max", "inf")), path
    assert value > 0 or options.get("positive") != "true", path
    if "choices" not in options:
        return json.dumps(value)
    group = re.search(r"CONST\.(\w+)", options["choices"])[1]
    names = [key for key, known in constants(group).items() if known == value]
    assert names, f"{path} is none of {group}"
    return f"CONST.{group}.{names[0]}"


def check_field(value, declared, path):
    kind, _, rest = (part.strip() for part in declared.removeprefix("fields.").partition("<"))
    if kind == "SchemaField" and rest.startswith("{"):
        return check_object(value, members(rest), path)
    if kind in SCHEMAS or kind in ("SchemaField", "EmbeddedDataField"):
        name = re.match(r"(?:typeof )?(\w+)", rest)[1] if rest else kind
        return check_object(value, schema(name), path)
    if kind == "EmbeddedCollectionField":
        fields = schema(re.search(r"documents\.(\w+)", rest)[1])
        return f"[{','.join(check_object(each, fields, path) for each in value)}]"
    if kind == "ArrayField":
        assert len(value) == int(re.search(r"length-(\d+)", rest)[1]), path
        return f"[{','.join(check_field(each, rest, path) for each in value)}]"
    if kind in ("NumberField", "AlphaField"):
        options = members(rest) if kind == "NumberField" else {"min": "0", "max": "1"}
        return check_number(value, options, path)
    if kind == "BooleanField":
        assert type(value) is bool, path
    else:
        patterns = {"StringField": ".+", "ColorField": "#[0-9a-f]{6}"}
        patterns["FilePathField"] = r"[^\s#?]+\.(png|jpe?g|webp)"
        assert type(value) is str and re.fullmatch(patterns[kind], value), path
    return json.dumps(value)


def check_object(value, fields, path):
    assert value.keys() <= fields.keys(), f"{path} has no {value.keys() - fields.keys()}"
    checked = (f"{key}: {check_field(value[key], fields[key], f'{path}.{key}')}" for key in value)
    return f"{{{', '.join(checked)}}}"


def check_scene(scene):
    """Returns the scene as TypeScript, with its constants by name."""
    return check_object(scene, schema("Scene"), "scene")


def compile_scenes(folder, scenes):
    """Returns the lines at which tsc finds fault. Scene n of the TypeScript is on line n + 2."""
    lines = [f"import {json.dumps(str(present(FOUNDRY_TYPES) / 'src/index.d.mts'))};"]
    lines += [f"export const s{i}: Scene.CreateData = {each};" for i, each in enumerate(scenes)]
    (folder / "scenes.mts").write_text("\n".join(lines))
    options = {"strict": True, "skipLibCheck": True, "module": "nodenext", "noEmit": True}
    config = {"compilerOptions": options | {"types": []}, "files": ["scenes.mts"]}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    tsc = present(ROOT / "node_modules/.bin/tsc")
    said = subprocess.run([tsc, "-p", "."], cwd=folder, capture_output=True, text=True).stdout
    return {int(line) for line in re.findall(r"^scenes\.mts\((\d+),", said, re.M)}
