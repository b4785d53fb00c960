/* Says what a state lacks, in its own terms. The generator could only name the composite's. */
#include "stages.h"

#include <string.h>

const Sheet *
group_ground(const Group *group)
{
    for (Pick pick = PICK_GROUND; pick <= PICK_GROUNDS; pick++)
        if (picks_has(&group->picks, pick))
            return picks_get(&group->picks, pick, 0).sheet;
    return NULL;
}

/* Returns a new remedy that lists the places around the centre that a ring lacks, or NULL if it has
 * all or none of them. */
static char *
list_gaps(const Tile ring[PLACES], const char *member)
{
    g_autoptr(GString) gaps = g_string_new(NULL);
    gboolean has_some = FALSE;

    for (Place place = 0; place < PLACES; place++) {
        if (place != CENTER && ring[place].sheet)
            has_some = TRUE;
        else if (place != CENTER)
            g_string_append_printf(gaps, " \"%s\"", row_columns[place]);
    }
    return has_some && gaps->len ? g_strdup_printf("add%s to %s", gaps->str, member) : NULL;
}

static void
advise_on_walls(const Session *session, const Spot *spot)
{
    static const struct {
        const char *flag, *tiles, *side;
        Pick pick;
    } walls[] = {
        {"borderInnerWalls", "innerWallsTiles", "inside", PICK_INNER_WALLS},
        {"borderOuterWalls", "outerWallsTiles", "outside", PICK_OUTER_WALLS},
    };
    const Item *item = &spot->item;

    for (guint i = 0; i < G_N_ELEMENTS(walls); i++) {
        if (!mw_json_peek_bool(item->values, walls[i].flag, FALSE))
            continue;

        g_autofree char *remedy = g_strdup_printf(
            "add the wall's upper row as \"0,0\" of %s, and its lower row as \"-1,0\"",
            walls[i].tiles);

        if (!spot_ring(spot, TOP).sheet)
            session_advise(session, item->sheet, "add surroundingTiles",
                           "spot \"%s\" has walls, and no edge tiles to hang them on", item->name);
        if (!picks_get(&spot->picks, walls[i].pick, CENTER).sheet ||
            !picks_get(&spot->picks, walls[i].pick, TOP).sheet)
            session_advise(session, item->sheet, remedy,
                           "spot \"%s\" lacks the middle tiles of its wall %s", item->name,
                           walls[i].side);
    }
}

static void
advise_on_spot(const Session *session, const Spot *spot)
{
    const Item *item = &spot->item;
    Tile ring[PLACES];

    for (Place place = 0; place < PLACES; place++)
        ring[place] = spot_ring(spot, place);

    g_autofree char *gaps = list_gaps(ring, "its surroundingTiles");

    if (!spot_fill(spot).sheet)
        session_advise(session, item->sheet, "set its spotTile to a tile's index",
                       "spot \"%s\" has no tile for its middle, and will look like the ground",
                       item->name);
    if (gaps)
        session_advise(session, item->sheet, gaps,
                       "spot \"%s\" lacks some edge tiles, and will have holes", item->name);
    advise_on_walls(session, spot);
}

/* Any text is a type, so only a near miss of one that the game reads is in doubt. */
static void
advise_on_type(const Session *session, const Item *item, const char *type)
{
    static const char *const meaningful[] = {
        "collisions",   "over-player",   "collisions-over-player",
        "below-player", "change-points", "return-point",
    };
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(meaningful); i++) {
        if (strstr(type, meaningful[i]))
            return;
        g_ptr_array_add(names, (gpointer)meaningful[i]);
    }
    /* So short a word is near too many others. */
    if (g_ascii_strcasecmp(type, "path") == 0 && !g_str_equal(type, "path"))
        g_ptr_array_add(names, "path");

    g_autofree char *hint = mw_text_suggest(type, names);

    if (*hint)
        session_warn(session, item->sheet,
                     "element \"%s\": the layer type \"%s\" means nothing to the game%s",
                     item->name, type, hint);
}

static void
advise_on_element(const Group *group, const Element *element)
{
    const Item *item = &element->item;
    Tile ground = picks_get(&group->picks, PICK_GROUND, 0);

    for (guint i = 0; i < element->layers->len; i++) {
        const ElementLayer *layer = element->layers->pdata[i];

        advise_on_type(group->session, item, layer->type);
        if (g_str_equal(layer->type, "path") && !picks_has(&group->picks, PICK_PATH))
            session_advise(group->session, NULL, "set tileOptions.pathTile to a tile's index",
                           "paths should lead to some elements, but there is no tile for paths");
        /* Detection cannot tell terrain from things. */
        if (g_str_equal(layer->type, "collisions") && ground.sheet == item->sheet &&
            mw_grid_get(layer->tiles, ground.at.x, ground.at.y))
            session_warn(group->session, item->sheet,
                         "element \"%s\" makes an obstacle of the ground tile; if it is only "
                         "terrain, remove it",
                         item->name);
    }
}

static gboolean
is_placed(const Item *item)
{
    return mw_json_peek_int(item->values, "quantity", 0) > 0;
}

void
group_advise(const Group *group)
{
    g_autofree char *gaps =
        list_gaps((const Tile *)group->picks.of[PICK_RING]->data, "tileOptions.surroundingTiles");
    g_autofree char *ground =
        g_strdup_printf("set tileOptions.groundTile of \"%s\" to a tile's index",
                        ((const Sheet *)group->sheets->pdata[0])->name);

    if (!group_ground(group))
        session_advise(group->session, NULL, ground,
                       "no map can be made without a tile for the ground");
    if (gaps)
        session_advise(group->session, NULL, gaps,
                       "paths lack some edge tiles, and will have holes");
    for (guint i = 0; i < group->spots->len; i++)
        if (is_placed(group->spots->pdata[i]))
            advise_on_spot(group->session, group->spots->pdata[i]);
    for (guint i = 0; i < group->elements->len; i++)
        if (is_placed(group->elements->pdata[i]))
            advise_on_element(group, group->elements->pdata[i]);
}
