#include "floors.h"

#define MOST_FLOORS 4096

typedef struct {
    Floors *found;
    const Input *input;
    /* One more than the index of each level and each file tried so far; 0 if it is no floor. */
    GHashTable *levels, *files;
    /* Whether the request reads one level of several, so that the others are still unread. */
    gboolean reads_one_level;
} Gathering;

/* Takes over `map`, unless it is the first. Returns one more than its index. */
static gpointer
add_floor(Floors *found, const MwMap *map, FloorSource source)
{
    g_array_append_vals(found->floors, &(MwFloor){map, g_hash_table_new(g_str_hash, g_str_equal)},
                        1);
    return GUINT_TO_POINTER(g_array_append_val(found->sources, source)->len);
}

void
floors_clear(Floors *floors)
{
    for (guint i = 0; floors->floors && i < floors->floors->len; i++) {
        if (i > 0 && g_array_index(floors->floors, MwFloor, i).map)
            mw_map_free((MwMap *)g_array_index(floors->floors, MwFloor, i).map);
        g_hash_table_unref(g_array_index(floors->floors, MwFloor, i).targets);
        g_free(g_array_index(floors->sources, FloorSource, i).file);
    }
    g_clear_pointer(&floors->floors, g_array_unref);
    g_clear_pointer(&floors->sources, g_array_unref);
}

/* A level is a floor if links join it to others. The levels of a voxel world have none, and are no
 * maps to walk on. */
static gboolean
add_level(Gathering *gathering, int z, GError **error)
{
    const Input *input = gathering->input;

    if (g_hash_table_contains(gathering->levels, GINT_TO_POINTER(z)))
        return TRUE;

    g_autoptr(JsonObject) one = mw_json_clone(mw_json_peek_object(input->params, "input"));

    json_object_set_int_member(one, "z", z);

    g_autoptr(MwMap) level = mw_context_load(input->context, map_name(input->params), input->bytes,
                                             &(MwReading){one}, error);
    FloorSource source = {.z = z, .was_asked = !gathering->reads_one_level};

    if (!level)
        return FALSE;
    g_hash_table_insert(
        gathering->levels, GINT_TO_POINTER(z),
        level->links->len ? add_floor(gathering->found, g_steal_pointer(&level), source) : NULL);
    return TRUE;
}

/* Returns the first link whose stairs go that way, to `target` unless that is NULL; or NULL. */
static const MwLink *
find_stairs(const MwMap *map, MwWay way, const char *target)
{
    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];

        if ((!target || g_str_equal(link->target, target)) && mw_map_link_way(map, link) == way)
            return link;
    }
    return NULL;
}

/* Stairs may also lead out, to a world that links to the place some other way. That is no floor. */
static gboolean
is_entered_otherwise(const MwMap *map, const char *name)
{
    for (guint i = 0; i < map->links->len; i++)
        if (g_str_equal(((const MwLink *)map->links->pdata[i])->target, name))
            return mw_map_link_way(map, map->links->pdata[i]) == MW_WAY_IN;
    return FALSE;
}

/* A file that cannot be read is left out here; the rule on stairs reports it. */
static void
add_file(Gathering *gathering, guint from, const MwLink *link, MwWay back)
{
    const Input *input = gathering->input;
    const char *name = g_array_index(gathering->found->floors, MwFloor, from).map->name;
    g_autoptr(MwMap) map = load_beside(input->context, map_name(input->params), link->target, NULL);
    const MwLink *way_back = map ? find_stairs(map, back, NULL) : NULL;

    if (!map || is_entered_otherwise(map, name)) {
        g_hash_table_insert(gathering->files, link->target, NULL);
        return;
    }
    /* The input may be a copy under another name, such as a repair's output. */
    if (from == 0 && way_back && !find_stairs(map, back, name) &&
        !g_hash_table_contains(gathering->files, way_back->target))
        g_hash_table_insert(gathering->files, way_back->target, GUINT_TO_POINTER(1));
    g_hash_table_insert(
        gathering->files, link->target,
        add_floor(gathering->found, g_steal_pointer(&map), (FloorSource){g_strdup(link->target)}));
}

/* In one file, stairs lead to the next level, whatever their link calls it. */
static gpointer
follow_stairs(Gathering *gathering, guint from, const MwLink *link, MwWay way)
{
    FloorSource source = g_array_index(gathering->found->sources, FloorSource, from);
    gint64 z = (gint64)source.z + (way == MW_WAY_UP ? 1 : -1);

    if (!source.file && ABS(z) < G_MAXINT) {
        if (gathering->reads_one_level)
            add_level(gathering, (int)z, NULL);
        if (g_hash_table_lookup(gathering->levels, GINT_TO_POINTER(z)))
            return g_hash_table_lookup(gathering->levels, GINT_TO_POINTER(z));
    }
    if (input_has_folder(gathering->input) &&
        !g_hash_table_contains(gathering->files, link->target))
        add_file(gathering, from, link, way == MW_WAY_UP ? MW_WAY_DOWN : MW_WAY_UP);
    return g_hash_table_lookup(gathering->files, link->target);
}

static gboolean
add_hidden_levels(Gathering *gathering, GError **error)
{
    const GPtrArray *layers = gathering->input->map->layers;

    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];

        if (layer->visible) {
            g_array_index(gathering->found->sources, FloorSource, 0).z = layer->z;
            g_hash_table_insert(gathering->levels, GINT_TO_POINTER(layer->z), GUINT_TO_POINTER(1));
        }
    }
    for (guint i = layers->len; i-- > 0;)
        if (!add_level(gathering, ((const MwLayer *)layers->pdata[i])->z, error))
            return FALSE;
    return TRUE;
}

gboolean
floors_gather(Floors *floors, const Input *input, GError **error)
{
    g_autoptr(GHashTable) levels = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *stem = mw_text_stem(map_name(input->params));
    JsonObject *given = mw_json_peek_object(input->params, "input");
    gboolean has_levels = input->loader->put_level && input->map->links->len;
    Gathering gathering = {floors, input, levels, files};
    guint warnings = input->context->warnings->len;

    gathering.reads_one_level =
        has_levels &&
        (mw_json_member(given, "z") || mw_json_member(mw_json_peek_object(given, "options"), "z"));
    floors->floors = g_array_new(FALSE, FALSE, sizeof(MwFloor));
    floors->sources = g_array_new(FALSE, FALSE, sizeof(FloorSource));
    g_hash_table_insert(files, stem,
                        add_floor(floors, input->map, (FloorSource){.was_asked = TRUE}));
    if (has_levels && !add_hidden_levels(&gathering, error))
        return FALSE;
    /* The whole file's warning is that the other levels are not looked at. */
    if (g_hash_table_size(levels) > 1)
        warnings = 0;
    for (guint i = 0; i < floors->floors->len; i++) {
        MwFloor floor = g_array_index(floors->floors, MwFloor, i);

        if (floors->floors->len > MOST_FLOORS)
            return mw_fail(error, MW_ERROR_LIMIT, "%s: its stairs lead to more than %d floors",
                           map_name(input->params), MOST_FLOORS);
        for (guint j = 0; j < floor.map->links->len; j++) {
            const MwLink *link = floor.map->links->pdata[j];
            MwWay way = mw_map_link_way(floor.map, link);

            if (way != MW_WAY_IN)
                g_hash_table_insert(floor.targets, link->target,
                                    follow_stairs(&gathering, i, link, way));
        }
    }
    g_ptr_array_set_size(input->context->warnings, (int)warnings);
    return TRUE;
}

/* A writer finds a floor by its name, and the levels of one file all have the file's. */
static void
name_as_linked(const Floors *floors)
{
    g_autofree gboolean *named = g_new0(gboolean, floors->floors->len);

    named[0] = TRUE;
    for (guint i = 0; i < floors->floors->len; i++) {
        MwFloor floor = g_array_index(floors->floors, MwFloor, i);

        for (guint j = 0; j < floor.map->links->len; j++) {
            const char *target = ((const MwLink *)floor.map->links->pdata[j])->target;
            guint beyond = GPOINTER_TO_UINT(g_hash_table_lookup(floor.targets, target));

            if (!beyond || named[beyond - 1])
                continue;
            named[beyond - 1] = TRUE;
            mw_set_string(&((MwMap *)g_array_index(floors->floors, MwFloor, beyond - 1).map)->name,
                          target);
        }
    }
}

static gboolean
is_one_level(const Input *input)
{
    return mw_json_member(mw_json_peek_object(input->params, "input"), "z") != NULL;
}

gboolean
floors_bring_along(Input *input, const MwOutputs *outputs, GError **error)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_auto(Floors) floors = {0};

    for (guint i = 0; i < mw_json_length(outputs->outputs); i++) {
        JsonObject *output = json_array_get_object_element(outputs->outputs, i);

        if (mw_json_peek_bool(output, "alone", FALSE) ||
            !output_binds_maps(input->context, outputs, output))
            g_ptr_array_add(others, output);
    }
    if (others->len == mw_json_length(outputs->outputs) || is_one_level(input))
        return TRUE;
    if (!floors_gather(&floors, input, error))
        return FALSE;
    name_as_linked(&floors);
    for (guint i = 1; i < floors.floors->len; i++)
        g_ptr_array_add(input->context->maps,
                        (MwMap *)g_steal_pointer(&g_array_index(floors.floors, MwFloor, i).map));
    for (guint i = 0; i < others->len && floors.floors->len > 1; i++)
        json_object_set_boolean_member(others->pdata[i], "alone", TRUE);
    return TRUE;
}
