/* The layer properties from which Reldens' importer links rooms. */
#include "layout.h"

static void
add(MwLayer *layer, const char *prefix, const char *target, JsonNode *value)
{
    g_autofree char *name = g_strconcat(prefix, target, NULL);

    mw_properties_add(layer->properties, name, NULL, value);
}

static JsonNode *
index_of(const MwMap *map, MwPoint at)
{
    return mw_json_int((gint64)at.y * map->width + at.x);
}

static void
add_arrival(MwLayer *path, const char *from, MwPoint at, const char *facing)
{
    add(path, "return-point-x-", from, mw_json_int(at.x));
    add(path, "return-point-y-", from, mw_json_int(at.y));
    add(path, "return-point-position-", from, mw_json_string(facing ? facing : "down"));
}

void
links_add_spawn(const MwMap *map, MwPoint spawn, MwLayer *path)
{
    add(path, "return-point-for-default-", map->name, index_of(map, spawn));
    add_arrival(path, map->name, spawn, NULL);
    /* The importer strips "default-" before it looks for it, so this is what really counts. */
    add(path, "return-point-isDefault-", map->name, mw_json_bool(TRUE));
}

/* Finds a part's first cell in reading order, as it lies on the map. */
static gboolean
find_first(const Instance *instance, const Part *part, MwPoint *at)
{
    g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);

    if (!mw_grid_next(&it))
        return FALSE;
    *at = (MwPoint){instance->box.x + it.x - instance->element->box.x,
                    instance->box.y + it.y - instance->element->box.y};
    return TRUE;
}

/* The element's return point; failing that its path, and failing that the cell below the door. */
static MwPoint
find_arrival(const MwMap *map, const Instance *instance, MwPoint door, const char **facing)
{
    const GArray *parts = instance->element->parts;
    MwPoint at = {door.x, MIN(door.y + 1, map->height - 1)};

    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);

        if (part->is_return && find_first(instance, part, &at)) {
            *facing = mw_json_to_string(mw_properties_get(part->source->properties, "position"));
            break;
        }
        if (part->is_path)
            find_first(instance, part, &at);
    }
    return at;
}

void
links_add_door(const MwMap *map, const Instance *instance, const Part *door, MwLayer *layer,
               MwLayer *path)
{
    g_autoptr(GString) target = g_string_new(door->source->name);
    const char *facing = NULL;
    MwPoint at;

    if (!find_first(instance, door, &at))
        return;
    g_string_replace(target, "-change-points", "", 1);
    g_string_prepend(g_string_prepend_c(target, '-'), map->name);
    g_string_append_printf(target, "-n%d", instance->number);
    add(layer, "change-point-for-", target->str, index_of(map, at));
    at = find_arrival(map, instance, at, &facing);
    add(path, "return-point-for-", target->str, index_of(map, at));
    add_arrival(path, target->str, at, facing);
}
