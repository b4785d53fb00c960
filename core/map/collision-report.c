/* A map's collisions as fences and in words, and the check on a user's choice. */
#include "collision-choice.h"

#include <mapwright/collisions.h>
#include <mapwright/error.h>
#include <mapwright/json.h>

#define MOST_NAMED 4
#define MOST_LAYERS_OFFERED 12

gboolean
mw_marks_have_fence(const MwGrid *marks, MwPoint at, MwDirection side)
{
    MwPoint next = mw_point_step(at, side, 1);
    guint here = mw_grid_get(marks, at.x, at.y), there = mw_grid_get(marks, next.x, next.y);

    return !((here | there) & MW_COLLISION_BLOCKED) &&
           (here & 1U << side || there & 1U << (side + 2) % 4);
}

/* Adds the straight fence that begins on the west or north side of a cell, if one does. */
static void
add_wall(GPtrArray *walls, const MwGrid *marks, MwPoint at, MwDirection side)
{
    MwDirection along = side == MW_WEST ? MW_SOUTH : MW_EAST;
    MwPoint end = at;

    if (mw_marks_have_fence(marks, mw_point_step(at, along, -1), side))
        return;
    while (mw_marks_have_fence(marks, end, side))
        end = mw_point_step(end, along, 1);

    JsonObject *wall = json_object_new();
    g_autofree char *id = g_strdup_printf("fence-%u", walls->len + 1);

    json_object_set_string_member(wall, "id", id);
    json_object_set_string_member(wall, "kind", "wall");
    mw_feature_add_point(wall, (MwVertex){at.x, at.y});
    mw_feature_add_point(wall, (MwVertex){end.x, end.y});
    g_ptr_array_add(walls, wall);
}

GPtrArray *
mw_marks_to_walls(const MwGrid *marks)
{
    GPtrArray *walls = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    g_auto(MwGridIter) it = mw_grid_iter(marks);

    while (mw_grid_next(&it)) {
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint at = {it.x, it.y}, next = mw_point_step(at, side, 1);

            if (!(it.cell & 1U << side) || !mw_marks_have_fence(marks, at, side))
                continue;
            if (side == MW_NORTH || side == MW_WEST)
                add_wall(walls, marks, at, side);
            else if (!(mw_grid_get(marks, next.x, next.y) & 1U << (side + 2) % 4))
                add_wall(walls, marks, next, (side + 2) % 4);
        }
    }
    return walls;
}

static char *
describe_source(JsonObject *source)
{
    static const char *const phrases[][3] = {
        {"layer", "layer", "the tile layer"},
        {"layer", NULL, "tile layers with the"},
        {"objects", "layer", "the object layer"},
        {"objects", NULL, "objects with the"},
        {"property", NULL, "tiles with the"},
        {"shapes", "tileset", "the collision shapes of the tileset"},
    };
    const char *habit = mw_json_peek_string(source, "habit");
    const char *by = mw_json_peek_string(source, "by");
    guint i = 0;

    while (!g_str_equal(phrases[i][0], habit) || (phrases[i][1] && !g_str_equal(phrases[i][1], by)))
        i++;
    return g_strdup_printf("%s%s%s \"%s\"", phrases[i][2], phrases[i][1] ? "" : " ",
                           phrases[i][1] ? "" : by, mw_json_peek_string(source, "name"));
}

static char *
describe_sources(JsonArray *sources)
{
    guint count = mw_json_length(sources);
    guint named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    GString *text = g_string_new("");

    for (guint i = 0; i < named; i++) {
        g_autofree char *phrase = describe_source(json_array_get_object_element(sources, i));

        g_string_append_printf(text, "%s%s", !i ? "" : i + 1 < count ? ", " : " and ", phrase);
    }
    if (named < count)
        g_string_append_printf(text, " and %u more", count - named);
    return g_string_free(text, FALSE);
}

JsonObject *
mw_collisions_report(const MwCollisions *collisions)
{
    JsonObject *report = json_object_new();
    g_autofree char *text = describe_sources(collisions->sources);
    g_autoptr(GPtrArray) walls = mw_marks_to_walls(collisions->cells);
    g_auto(MwGridIter) it = mw_grid_iter(collisions->cells);
    gint64 blocked = 0;

    while (mw_grid_next(&it))
        blocked += (it.cell & MW_COLLISION_BLOCKED) != 0;
    json_object_set_string_member(report, "text", text);
    json_object_set_array_member(report, "sources", json_array_ref(collisions->sources));
    json_object_set_int_member(report, "blockedCount", blocked);
    json_object_set_int_member(report, "fenceCount", walls->len);
    if (collisions->is_over_limit)
        json_object_set_boolean_member(report, "overLimit", TRUE);
    return report;
}

gboolean
mw_collisions_check_report(JsonObject *report, GError **error)
{
    return !mw_json_member(report, "overLimit") ||
           mw_fail(error, MW_ERROR_LIMIT, "the collision shapes cover more than %d cells in all",
                   MW_MAX_COLLISION_CELLS);
}

/* Returns what the choice asks for in vain, which `choice` owns or is static; or NULL. */
static const char *
find_unmatched(const MwCollisionChoice *choice, JsonArray *sources)
{
    for (guint i = 0; i < choice->terms->len; i++)
        if (!g_array_index(choice->terms, MwCollisionTerm, i).matched)
            return g_array_index(choice->terms, MwCollisionTerm, i).text;
    for (guint habit = 0; habit < MW_HABITS; habit++) {
        gboolean found = !(choice->required & 1U << habit);

        for (guint i = 0; i < mw_json_length(sources) && !found; i++)
            found =
                g_str_equal(mw_json_peek_string(json_array_get_object_element(sources, i), "habit"),
                            mw_habit_names[habit]);
        if (!found)
            return mw_habit_names[habit];
    }
    return NULL;
}

/* Returns a new text on what could be chosen instead. */
static char *
describe_alternatives(const MwMap *map)
{
    g_autoptr(MwCollisions) usual = mw_map_collisions(map);
    g_autofree char *marked = usual ? describe_sources(usual->sources) : NULL;
    GString *text = g_string_new("");

    if (marked)
        g_string_append_printf(text, ". The map marks collisions by %s", marked);
    for (guint i = 0; i < MIN(map->layers->len, MOST_LAYERS_OFFERED); i++)
        g_string_append_printf(text, "%s\"%.60s\"", i ? ", " : ". Its layers are ",
                               ((const MwLayer *)map->layers->pdata[i])->name);
    if (map->layers->len > MOST_LAYERS_OFFERED)
        g_string_append(text, " and more");
    return g_string_free(text, FALSE);
}

static gboolean
check_choice(MwMap *map, const char *text, GError **error)
{
    g_autoptr(MwCollisions) collisions = mw_map_collisions(map);
    MwCollisionChoice *untried = mw_collision_choice_new(text);
    g_autofree char *unmatched =
        g_strdup(collisions ? find_unmatched(collisions->choice, collisions->sources)
                            : find_unmatched(untried, NULL));

    mw_collision_choice_free(untried);
    if (!unmatched)
        return TRUE;
    json_object_remove_member(map->carried, MW_COLLISIONS_FAMILY);

    g_autofree char *alternatives = describe_alternatives(map);

    return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "collisions: \"%.80s\" matches nothing that could block; expected auto, none, "
                   "a habit that the map has (layer, objects, property or shapes), or the name of "
                   "a layer, class or property%s",
                   unmatched, alternatives);
}

gboolean
mw_map_choose_collisions(MwMap *map, const char *choice, GError **error)
{
    g_autoptr(JsonObject) chosen = json_object_new();
    MwCollisionChoice *parsed = mw_collision_choice_new(choice);
    gboolean keeps_layers = parsed->habits & 1U << MW_HABIT_LAYER;

    mw_collision_choice_free(parsed);
    json_object_set_string_member(chosen, "choice", choice);
    mw_carry(&map->carried, MW_COLLISIONS_FAMILY, chosen);
    /* The reader has made walls of the layers that Reldens would. */
    for (guint i = 0; i < map->layers->len && !keeps_layers; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (layer->meaning == MW_MEANING_WALL && !mw_properties_get(layer->properties, "meaning"))
            layer->meaning = MW_MEANING_NONE;
    }
    return check_choice(map, choice, error);
}
