/* Makes the state that follows from another, or from nothing. */
#include "session.h"

#include <mapwright/file-version.h>

Session *
session_new_after(SheetsHost host, const Session *old, const char *id)
{
    Session *next = session_new(host, NULL);

    next->raw = mw_json_clone(old ? old->raw : NULL);
    if (!old)
        json_object_set_string_member(next->raw, "sessionId", id);
    json_object_set_int_member(mw_json_add_object(next->raw, "mapwright"), "version",
                               MW_FILE_VERSION);
    mw_json_add_array(next->raw, "tilesets");
    return next;
}

void
session_put_sheet(Session *next, JsonObject *sheet, const char *name, MwImage *image)
{
    g_autofree char *stem = sheet_stem(name);
    char *file = names_free_picture(next->images, stem, image->bytes);

    g_hash_table_insert(next->images, file, mw_image_ref(image));
    json_object_set_string_member(sheet, "filename", file);
    json_object_set_string_member(sheet, "imageId", file);
    json_object_set_string_member(sheet, "filePath", file);
    json_array_add_object_element(mw_json_peek_array(next->raw, "tilesets"),
                                  json_object_ref(sheet));
}

void
session_keep_sheet(Session *next, const Sheet *sheet)
{
    session_put_sheet(next, sheet->raw, sheet->name, sheet->tileset->image);
}

typedef struct {
    TileMover move;
    gpointer user;
} Mover;

static JsonNode *
write_global(Tile tile, gpointer user)
{
    const Mover *mover = user;
    const char *file = mw_json_peek_string(tile.sheet->raw, "filename");
    int index = mover->move ? mover->move(tile, &file, mover->user) : -1;
    JsonObject *entry = json_object_new();

    json_object_set_string_member(entry, "tilesetKey", file);
    json_object_set_int_member(entry, "flatIndex",
                               index >= 0 ? index : tile.at.y * tile.sheet->columns + tile.at.x);
    return mw_json_take_object(entry);
}

void
session_keep_globals(Session *next, const Session *old, TileMover move, gpointer user)
{
    picks_write(&old->picks, mw_json_peek_object(next->raw, "globalTileOptions"), write_global,
                &(Mover){move, user});
}

void
state_add_pair(JsonArray *tiles, MwPoint tile)
{
    JsonArray *pair = json_array_sized_new(2);

    json_array_add_int_element(pair, tile.y);
    json_array_add_int_element(pair, tile.x);
    json_array_add_array_element(tiles, pair);
}
