/* From a session to the files that a generator takes. */
#include "tilesets.h"

static void
group_free(gpointer data)
{
    Group *group = data;

    g_ptr_array_unref(group->sheets);
    g_ptr_array_unref(group->elements);
    g_ptr_array_unref(group->spots);
    g_ptr_array_unref(group->tilesets);
    picks_clear(&group->picks);
    g_clear_pointer(&group->map, mw_map_free);
    g_free(group);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Group, group_free)

static Group *
group_new(const Session *session)
{
    Group *group = g_new0(Group, 1);

    *group = (Group){session, g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                     g_ptr_array_new_with_free_func((GDestroyNotify)mw_tileset_free)};
    picks_init(&group->picks);
    return group;
}

static gboolean
has_tile_size(const MwTileset *tileset, int width, int height)
{
    return tileset->tile_width == width && tileset->tile_height == height;
}

static Group *
group_for(GPtrArray *groups, const Session *session, const MwTileset *tileset)
{
    for (guint i = 0; i < groups->len; i++) {
        Group *group = groups->pdata[i];

        if (has_tile_size(group->tilesets->pdata[0], tileset->tile_width, tileset->tile_height))
            return group;
    }
    g_ptr_array_add(groups, group_new(session));
    return groups->pdata[groups->len - 1];
}

/* Takes over `tileset`. */
static void
join_group(Group *group, Sheet *sheet, MwTileset *tileset)
{
    g_ptr_array_add(group->sheets, sheet);
    g_ptr_array_add(group->tilesets, tileset);
    g_ptr_array_extend(group->spots, sheet->spots, NULL, NULL);
    for (guint i = 0; i < sheet->elements->len; i++) {
        Element *element = sheet->elements->pdata[i];
        gboolean is_spot = g_str_equal(mw_json_peek_string(element->item.values, "type"), "spot");

        if (is_spot || element->layers->len == 0)
            session_warn(group->session, sheet, "element \"%s\" is left out: %s",
                         element->item.name,
                         is_spot ? "a spot belongs in the list of spots" : "it has no tiles");
        else
            g_ptr_array_add(group->elements, element);
    }
}

/* From here on, a sheet's path is the name of its copy. */
static void
copy_sheets(const Session *session, FileSet *file_set)
{
    for (guint i = 0; i < session->sheets->len; i++) {
        const Sheet *sheet = session->sheets->pdata[i];
        const char *map_name = mw_json_peek_string(sheet->values, "mapName");
        g_autofree char *stem =
            map_name && *map_name ? g_strdup(map_name) : sheet_stem(sheet->name);
        g_autofree char *file = file_set_name_sheet(file_set, stem, sheet->tileset->image->bytes);

        mw_context_progress(file_set->context, (double)i / session->sheets->len, "annotating");
        mw_set_string(&sheet->tileset->image->path, file);
        file_set_add_sheet(file_set, FILE_DERIVED, sheet, file);
    }
}

static void
crop_element(const Element *element, const char *name, FileSet *file_set)
{
    const MwTileset *tileset = element->item.sheet->tileset;
    int width = tileset->tile_width;
    int height = tileset->tile_height;
    /* It is no larger than its sheet. */
    g_autoptr(MwImage) image =
        mw_image_new(element->box.width * width, element->box.height * height, NULL);
    g_autoptr(MwGrid) tiles = element_tiles(element);
    g_auto(MwGridIter) it = mw_grid_iter(tiles);

    while (mw_grid_next(&it))
        grid_draw(tileset, (MwPoint){it.x, it.y}, image,
                  (MwRect){(it.x - element->box.x) * width, (it.y - element->box.y) * height, width,
                           height});
    file_set_add_picture(file_set, "cropped-elements", name, image);
}

static void
add_element_files(const Group *group, Sheet *sheet, const char *config_name, FileSet *file_set)
{
    g_autofree char *stem = mw_text_stem(sheet->tileset->image->path);
    g_autofree char *own_name = mw_text_file_name_ending(stem, "-elements-config.json");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(JsonObject) files = json_object_new();

    for (guint i = 0; !file_set->error && i < group->elements->len; i++) {
        const Element *element = group->elements->pdata[i];
        const Item *item = &element->item;

        if (item->sheet != sheet)
            continue;

        g_autofree char *given = g_strconcat(
            stem, "-", g_hash_table_add(names, item->name) ? item->name : item->key, NULL);
        g_autofree char *file = mw_text_file_name_ending(given, ".json");
        g_autofree char *picture = mw_text_file_name_ending(given, ".png");
        g_autoptr(MwMap) map = element_draw_map(group, element);

        mw_context_progress(file_set->context, (double)i / group->elements->len,
                            "writing elements");
        file_set_add_map(file_set, file, map);
        crop_element(element, picture, file_set);
        json_object_set_string_member(files, item->key, file);
    }

    g_autoptr(JsonObject) config = config_for_elements(group, sheet, files);

    file_set_add_json(file_set, FILE_DERIVED, config_name ? config_name : own_name, config);
}

static gboolean
add_composite(Group *group, gboolean name_size, JsonObject *options, FileSet *file_set,
              JsonArray *configs, GError **error)
{
    names_assign_keys(group->session, group->sheets);
    picks_gather(&group->picks, group->session, group->sheets);
    picks_add_global(&group->picks, group->session, group->sheets);
    if (!group_draw_composite(group, error))
        return FALSE;

    g_autofree char *size =
        g_strdup_printf("-%dx%d", group->map->tile_width, group->map->tile_height);
    g_autofree char *file = g_strconcat("composite", name_size ? size : "", ".json", NULL);
    g_autofree char *config_file =
        g_strconcat("map-generator-config", name_size ? size : "", ".json", NULL);
    g_autoptr(JsonObject) config = config_for_composite(group, file, options);

    group_advise(group);
    file_set_add_map(file_set, file, group->map);
    file_set_add_json(file_set, FILE_DERIVED, config_file, config);
    json_array_add_string_element(configs, config_file);
    return TRUE;
}

/* Returns a new tileset with tiles of that size, whose picture is in the file set; or NULL. */
static MwTileset *
fit_tileset(const MwTileset *tileset, int width, int height, FileSet *file_set, GError **error)
{
    if (has_tile_size(tileset, width, height))
        return mw_tileset_copy(tileset);

    MwTileset *scaled = grid_scale(tileset, width, height, error);
    g_autofree char *stem = mw_text_stem(tileset->image->path);
    g_autofree char *name = g_strdup_printf("%s-%dx%d", stem, width, height);

    if (!scaled)
        return NULL;
    scaled->image->path = file_set_name_sheet(file_set, name, scaled->image->bytes);
    file_set_add_encoded(file_set, scaled->image);
    return scaled;
}

/* One composite of all the sheets. Tiles grow to the largest size, so that no pixel is lost. */
static gboolean
add_combined(const Session *session, JsonObject *options, FileSet *file_set, JsonArray *configs,
             GError **error)
{
    g_autoptr(Group) group = group_new(session);
    int width = 0;
    int height = 0;

    for (guint i = 0; i < session->sheets->len; i++) {
        const Sheet *sheet = session->sheets->pdata[i];

        width = MAX(width, sheet->tileset->tile_width);
        height = MAX(height, sheet->tileset->tile_height);
    }
    for (guint i = 0; i < session->sheets->len; i++) {
        Sheet *sheet = session->sheets->pdata[i];
        MwTileset *tileset = fit_tileset(sheet->tileset, width, height, file_set, error);

        if (!tileset)
            return mw_fail_in(error, "sheet \"%s\" with tiles of %dx%d: ", sheet->name, width,
                              height);
        join_group(group, sheet, tileset);
    }
    return add_composite(group, FALSE, options, file_set, configs, error);
}

static gboolean
mixes_tile_sizes(const Session *session)
{
    const MwTileset *first = ((const Sheet *)session->sheets->pdata[0])->tileset;

    for (guint i = 1; i < session->sheets->len; i++)
        if (!has_tile_size(((const Sheet *)session->sheets->pdata[i])->tileset, first->tile_width,
                           first->tile_height))
            return TRUE;
    return FALSE;
}

gboolean
session_build(const Session *session, JsonObject *options, FileSet *file_set, JsonArray *configs,
              GError **error)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GError) too_large = NULL;
    Session by_size = *session;
    const Sheet *chief = NULL;

    copy_sheets(session, file_set);
    /* The advice on the whole is all that is needed, and a session without a name gives none. */
    if (mixes_tile_sizes(session) && add_combined(session, options, file_set, configs, &too_large))
        by_size.name = NULL;
    if (too_large)
        session_warn(session, NULL, "the sheets are too large for one map together: %s",
                     too_large->message);
    for (guint i = 0; i < session->sheets->len; i++) {
        Sheet *sheet = session->sheets->pdata[i];

        join_group(group_for(groups, &by_size, sheet->tileset), sheet,
                   mw_tileset_copy(sheet->tileset));
    }
    for (guint i = 0; i < groups->len; i++) {
        if (!add_composite(groups->pdata[i], groups->len > 1, options, file_set, configs, error))
            return mw_fail_in(error, "%s: ", session->name);
        chief = chief ? chief : group_ground(groups->pdata[i]);
    }
    chief = chief ? chief : session->sheets->pdata[0];
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];

        /* Element files go with one sheet; the plain name is for the one that can make a map. */
        for (guint j = 0; j < group->sheets->len; j++)
            add_element_files(group, group->sheets->pdata[j],
                              group->sheets->pdata[j] == chief ? "elements-config.json" : NULL,
                              file_set);
    }
    return TRUE;
}
