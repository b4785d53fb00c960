/* Whether each feature lies on tiles that suit it. */
#include "placement.h"

typedef struct {
    const MwWalkMap *walk;
    /* Whether a picture may show floor where there is no tile. */
    gboolean has_picture;
} Ground;

static gboolean
is_wall(const Ground *ground, MwPoint at)
{
    return mw_walk_tile(ground->walk, at)->meaning == MW_MEANING_WALL &&
           !mw_walk_is_open(ground->walk, at);
}

/* Returns the static words for a cell where there is nothing, or NULL. */
static const char *
name_nowhere(const Ground *ground, MwPoint at)
{
    if (!mw_rect_contains(ground->walk->extent, at))
        return "off the map";
    return !ground->has_picture && mw_walk_footing(ground->walk, at) == MW_FOOTING_VOID
               ? "in the void"
               : NULL;
}

static void
check_room(const Ground *ground, MwSubject room)
{
    g_autoptr(GArray) rects = mw_feature_rects(room.feature);
    gsize walls = 0;
    gsize cells = 0;
    MwPoint first_wall = {0};

    for (guint i = 0; i < rects->len; i++) {
        MW_FOR_CELLS (at, g_array_index(rects, MwRect, i)) {
            if (name_nowhere(ground, at)) {
                mw_report_feature(room, TRUE, "placement", "has floor %s, at %d,%d",
                                  name_nowhere(ground, at), at.x, at.y);
                return;
            }
            cells++;
            if (is_wall(ground, at) && !walls++)
                first_wall = at;
        }
    }
    if (walls == cells)
        mw_report_feature(room, TRUE, "placement", "lies wholly in walls");
    else if (walls)
        mw_report_feature(room, FALSE, "placement", "has %zu wall cell%s in its floor, from %d,%d",
                          walls, walls == 1 ? "" : "s", first_wall.x, first_wall.y);
}

/* A window may also be in a wall tile, and a portcullis in a town's gate. */
static void
check_door(const Ground *ground, MwSubject door, MwPoint at)
{
    const MwTile *tile = mw_walk_tile(ground->walk, at);
    JsonObject *acting = mw_walk_door(ground->walk, at);

    if (acting != door.feature)
        mw_report_feature(door, TRUE, "door", "shares its cell with \"%s\"", mw_feature_id(acting));
    else if (tile->meaning && tile->meaning != MW_MEANING_DOOR &&
             !mw_catalog_flag(mw_catalog_find(tile->name), "gate") &&
             !(mw_feature_stops_walking(door.feature) &&
               !mw_walk_traits(ground->walk, at)->walkable))
        mw_report_feature(door, TRUE, "door", "is on %s, which is no door tile", tile->name);
}

static void
check_feature(const Ground *ground, MwSubject subject)
{
    MwFeatureKind kind = mw_feature_kind(subject.feature);
    g_autoptr(GArray) points = mw_feature_points(subject.feature);
    MwPoint at;

    if (kind == MW_FEATURE_ROOM) {
        check_room(ground, subject);
    } else if (points->len && (mw_feature_is_line(subject.feature) || kind == MW_FEATURE_LABEL)) {
        MwRect box = mw_feature_bounds(subject.feature);

        if (!mw_rect_intersect(box, mw_rect_grow(ground->walk->extent, 1)).width)
            mw_report_feature(subject, FALSE, "placement", "lies off the map");
    } else if (kind != MW_FEATURE_OTHER && mw_feature_cell(subject.feature, &at)) {
        /* A light may hang on a wall, or shine in from outside. */
        if (name_nowhere(ground, at))
            mw_report_feature(subject, kind != MW_FEATURE_LIGHT, "placement", "lies %s",
                              name_nowhere(ground, at));
        else if (kind == MW_FEATURE_DOOR)
            check_door(ground, subject, at);
        else if (kind != MW_FEATURE_LIGHT && kind != MW_FEATURE_PLACE && is_wall(ground, at))
            mw_report_feature(subject, FALSE, "placement", "lies in a wall");
    }
}

void
mw_check_placement(MwReport *report, const MwWalkMap *walk)
{
    const MwMap *map = walk->map;
    Ground ground = {walk, walk->flat->palette->len == 1};

    for (guint i = 0; i < map->layers->len; i++)
        ground.has_picture |= ((const MwLayer *)map->layers->pdata[i])->image != NULL;
    for (guint i = 0; i < map->features->len; i++)
        check_feature(&ground, (MwSubject){report, 0, map->features->pdata[i]});
}
