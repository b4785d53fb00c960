/* Cuts the composite's layers into elements. */
#include "kit.h"

#include <string.h>

static const char *const special_layers[] = {"ground",  "path",        "ground-variations",
                                             "borders", "tileset-ref", NULL};
static const char *const known_suffixes[] = {
    "-collisions-over-player", "-collisions", "-over-player", "-below-player", "-path", "-base",
};

Stamp *
kit_add_stamp(Kit *kit, const char *name)
{
    Stamp *stamp = g_new0(Stamp, 1);

    stamp->name = g_strdup(name);
    stamp->parts = g_array_new(FALSE, FALSE, sizeof(Part));
    stamp->gates = g_array_new(FALSE, FALSE, sizeof(Gate));
    g_ptr_array_add(kit->stamps, stamp);
    return stamp;
}

void
stamp_free(Stamp *stamp)
{
    g_free(stamp->name);
    g_array_unref(stamp->parts);
    g_array_unref(stamp->gates);
    g_free(stamp);
}

static gboolean
holds_element(const MwLayer *layer)
{
    return layer->kind == MW_LAYER_TILES && mw_layer_is_shown(layer) &&
           !g_strv_contains(special_layers, layer->name) && !strstr(layer->name, "spot-layer-");
}

/* Returns the length of the first two parts of a name; 0 if it has fewer than three. */
static gsize
measure_two_parts(const char *name)
{
    const char *first = strchr(name, '-');
    const char *second = first ? strchr(first + 1, '-') : NULL;

    return second ? second - name : 0;
}

/* Returns the length of the element's name where a known suffix or the stairs' names settle it. */
static gsize
measure_known(const char *name)
{
    if (g_str_has_prefix(name, "stairs-up-") || g_str_has_prefix(name, "stairs-down-"))
        return measure_two_parts(name);
    for (guint i = 0; measure_two_parts(name) && i < G_N_ELEMENTS(known_suffixes); i++)
        if (g_str_has_suffix(name, known_suffixes[i]))
            return MAX(strlen(name) - strlen(known_suffixes[i]), measure_two_parts(name));
    return 0;
}

/* A layer such as house-clean-005-change-points joins the element that its sisters name. */
static gsize
measure_name(const char *name, GHashTable *known)
{
    g_autofree char *start = g_strdup(name);

    if (measure_known(name))
        return measure_known(name);
    for (char *dash; (dash = strrchr(start, '-'));) {
        *dash = '\0';
        if (g_hash_table_contains(known, start))
            return dash - start;
    }
    return measure_two_parts(name);
}

/* Returns where a part goes: on top, except that a path lies under a wall or door that it meets. */
static guint
find_height(const Stamp *stamp, const Part *part)
{
    for (guint i = 0; part->is_path && i < stamp->parts->len; i++) {
        const Part *other = &g_array_index(stamp->parts, Part, i);
        g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);

        while ((other->is_door || other->blocks_paths) && mw_grid_next(&it))
            if (mw_grid_get(other->source->cells, it.x, it.y))
                return i;
    }
    return stamp->parts->len;
}

void
stamp_add_part(Stamp *stamp, const Kit *kit, const MwLayer *layer)
{
    JsonArray *blockers = mw_json_peek_array(kit->options, "collisionLayersForPaths");
    Part part = {.source = layer, .suffix = layer->name + strlen(stamp->name)};

    part.is_path = strstr(part.suffix, "path") && !strstr(part.suffix, "pathfinder");
    part.is_door = strstr(part.suffix, "change-points") != NULL;
    part.is_return = strstr(part.suffix, "return-point") != NULL;
    part.blocks_paths = layer->meaning == MW_MEANING_WALL;
    for (guint i = 0; i < mw_json_length(blockers); i++)
        part.blocks_paths |=
            strstr(layer->name, json_array_get_string_element(blockers, i)) != NULL;
    stamp->box = mw_rect_union(stamp->box, mw_grid_bounds(layer->cells));
    g_array_insert_val(stamp->parts, find_height(stamp, &part), part);
}

void
kit_group_layers(Kit *kit, MwJob *job)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *layers = kit->map->layers;

    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];

        if (holds_element(layer) && measure_known(layer->name))
            g_hash_table_add(known, g_strndup(layer->name, measure_known(layer->name)));
    }
    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];
        g_autofree char *name = g_strndup(layer->name, measure_name(layer->name, known));
        Stamp *stamp = g_hash_table_lookup(by_name, name);

        if (holds_element(layer) && !*name && strcmp(layer->name, "path-borders") != 0)
            mw_job_warn(job,
                        "layer \"%s\" was left out: an element's layer is named in three parts, "
                        "as in tree-01-collisions",
                        layer->name);
        if (!holds_element(layer) || !*name)
            continue;
        if (!stamp) {
            stamp = kit_add_stamp(kit, name);
            g_hash_table_insert(by_name, stamp->name, stamp);
        }
        stamp_add_part(stamp, kit, layer);
    }
}
