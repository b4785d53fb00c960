#include "xml.h"

const Rule xml_rules[] = {
    {"map", "editorsettings", FORM_SINGLE, "editorsettings"},
    {"editorsettings", "chunksize", FORM_SINGLE, "chunksize"},
    {"tileset", "tileoffset", FORM_SINGLE, "tileoffset"},
    {"tileset", "grid", FORM_SINGLE, "grid"},
    {"tileset", "transformations", FORM_SINGLE, "transformations"},

    {NULL, "properties", FORM_WRAPPER, "properties"},
    {"properties", "property", FORM_PROPERTY, "properties"},
    {"property", "item", FORM_PROPERTY, "items"},
    {"item", "item", FORM_PROPERTY, "items"},

    {"map", "tileset", FORM_LIST, "tilesets"},
    {"map", NULL, FORM_LAYER, "layers"},
    {"group", NULL, FORM_LAYER, "layers"},
    {"template", "tileset", FORM_SINGLE, "tileset"},
    {"template", "object", FORM_SINGLE, "object"},

    {"tileset", "image", FORM_IMAGE, "image"},
    {"tile", "image", FORM_IMAGE, "image"},
    {"imagelayer", "image", FORM_IMAGE, "image"},
    {"image", "data", FORM_DATA, "data"},

    {"tileset", "terraintypes", FORM_WRAPPER, "terrains"},
    {"terraintypes", "terrain", FORM_LIST, "terrains"},
    {"tileset", "tile", FORM_LIST, "tiles"},
    {"tile", "objectgroup", FORM_SINGLE, "objectgroup"},
    {"tile", "animation", FORM_WRAPPER, "animation"},
    {"animation", "frame", FORM_LIST, "animation"},
    {"tileset", "wangsets", FORM_WRAPPER, "wangsets"},
    {"wangsets", "wangset", FORM_LIST, "wangsets"},
    {"wangset", "wangcolor", FORM_LIST, "colors"},
    {"wangset", "wangedgecolor", FORM_LIST, "edgecolors"},
    {"wangset", "wangcornercolor", FORM_LIST, "cornercolors"},
    {"wangset", "wangtile", FORM_LIST, "wangtiles"},

    {"layer", "data", FORM_DATA, "data"},
    {"data", "chunk", FORM_LIST, "chunks"},

    {"objectgroup", "object", FORM_LIST, "objects"},
    {"object", "ellipse", FORM_FLAG, "ellipse"},
    {"object", "point", FORM_FLAG, "point"},
    {"object", "capsule", FORM_FLAG, "capsule"},
    {"object", "polygon", FORM_POINTS, "polygon"},
    {"object", "polyline", FORM_POINTS, "polyline"},
    {"object", "text", FORM_SINGLE, "text"},
    {0},
};

const char *const tiled_layer_types[] = {
    [MW_LAYER_TILES] = "tilelayer",
    [MW_LAYER_OBJECTS] = "objectgroup",
    [MW_LAYER_IMAGE] = "imagelayer",
    [MW_LAYER_GROUP] = "group",
};

const char *const xml_layer_names[] = {
    [MW_LAYER_TILES] = "layer",
    [MW_LAYER_OBJECTS] = "objectgroup",
    [MW_LAYER_IMAGE] = "imagelayer",
    [MW_LAYER_GROUP] = "group",
    NULL,
};

const char *const xml_image_members[][2] = {
    {"source", "image"},
    {"trans", "transparentcolor"},
    {"width", "imagewidth"},
    {"height", "imageheight"},
    {0},
};

const char *const xml_defaults[][2] = {
    {"name", ""},    {"type", ""},      {"x", "0"},       {"y", "0"}, {"width", "0"},
    {"height", "0"}, {"rotation", "0"}, {"visible", "1"}, {0},
};

gboolean
xml_rule_applies(const Rule *rule, const char *parent)
{
    static const char *const wrappers[] = {"properties", "terraintypes", "animation", "wangsets",
                                           NULL};

    return rule->parent ? g_str_equal(rule->parent, parent) : !g_strv_contains(wrappers, parent);
}

const Rule *
xml_find_rule(const char *parent, const char *name)
{
    for (const Rule *rule = xml_rules; rule->key; rule++)
        if ((rule->name ? g_str_equal(rule->name, name) : g_strv_contains(xml_layer_names, name)) &&
            xml_rule_applies(rule, parent))
            return rule;
    return NULL;
}
