/* The key of a place: floor by floor, its rooms, places and notes. */
#include "key-text.h"

static void
write_cell_notes(const MwKeyText *out)
{
    JsonObject *notes = out->floor->map->cell_notes;
    g_autoptr(GList) cells = notes ? json_object_get_members(notes) : NULL;
    guint count = 0;

    for (const GList *cell = cells; cell; cell = cell->next) {
        const char *note = text_field(mw_json_peek_object(notes, cell->data), "note");
        MwPoint at;
        g_autofree char *hex = mw_cell_parse(cell->data, &at) ? hex_number(out, at) : NULL;

        if (note && !count++)
            add_block(out, MW_KEY_SECTION, NULL, "Notes");
        add_block(out, MW_KEY_ITEM, hex ? hex : cell->data, note);
    }
    out->floor->cites_cells |= count > 0;
}

gboolean
mw_chapter_write_key(MwChapter *chapter, gboolean with_rooms, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)mw_room_key_free);

    /* A lock's key may lie on any floor. */
    for (guint i = 0; i < chapter->floors->len; i++) {
        const MwChapterFloor *floor = chapter->floors->pdata[i];
        MwRoomKey *key = mw_room_key_new(floor->map, error);

        if (!key)
            return FALSE;
        g_ptr_array_add(keys, key);
        if (with_rooms && !mw_room_key_trace_ways(key, error))
            return FALSE;
    }
    for (guint i = 0; i < keys->len; i++) {
        MwKeyText out = {chapter, keys, chapter->floors->pdata[i], keys->pdata[i]};

        out.has_hexes = mw_map_has_hex_land(out.floor->map);
        out.extent = mw_map_extent(out.floor->map);
        if (g_strcmp0(out.floor->map->story, chapter->story) != 0)
            add_block(&out, MW_KEY_STORY, NULL, out.floor->map->story);
        if (with_rooms)
            mw_key_write_rooms(&out);
        mw_key_write_places(&out);
        write_cell_notes(&out);
    }
    return TRUE;
}
