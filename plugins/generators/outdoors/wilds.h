/* What people have built in open country. */
#pragma once

#include "places.h"

typedef struct {
    Land *land;
    Geography geography;
    /* Of Place. Those that the parent map shows come first. */
    GArray *places;
    guint inherited;
    /* The parent map has places, names or roads, so this one adds only lesser things. */
    gboolean has_parent;
    /* What the numbers of places go by: the map's side, or in a region that of its dry land. */
    int side;
    /* The name of the realm that it shows, which the job owns; or NULL. */
    const char *realm;
    /* A road leaves the map, and the party starts on it. */
    gboolean has_exit;
} Country;

/* Returns the count that an option gives, or else `usual`. */
static inline int
wilds_count(const Land *land, const char *option, int usual)
{
    return (int)mw_json_peek_int(mw_job_options(land->job), option, usual);
}

/* Returns the cells of a guided map that show a cell of its guide, which are at least one. */
static inline MwRect
guide_block(const Land *land, MwPoint at)
{
    MwRect all = land->bounds;
    MwRect parent = land->guide->bounds;
    MwPoint from = {(int)((gint64)at.x * all.width / parent.width),
                    (int)((gint64)at.y * all.height / parent.height)};
    MwPoint to = {(int)((gint64)(at.x + 1) * all.width / parent.width),
                  (int)((gint64)(at.y + 1) * all.height / parent.height)};

    return (MwRect){from.x, from.y, MAX(1, to.x - from.x), MAX(1, to.y - from.y)};
}

/* inherit.c: takes the places and the names of the option `guideFeatures`. */
gboolean wilds_inherit(Country *country, GError **error);

/* highways.c: lays the roads that the guide shows. */
void wilds_follow_roads(Country *country, Roads *roads);

/* settle.c: places the settlements and then the keep, all where one road network can reach them,
 * and lays that. */
void wilds_settle(Country *country);

/* asked.c */

/* Returns whether a marker of that kind may stand on a cell, if need be `leniently`. */
typedef gboolean (*SiteFunc)(const Land *land, const char *kind, MwPoint at, gboolean leniently,
                             gconstpointer user);

/* Adds those that the option `places` asks for and that are on roads, or else the others. Each goes
 * on the first cell of `order` (indices) that suits it. */
void wilds_add_asked(Land *land, GArray *places, gboolean on_roads, const GArray *order,
                     SiteFunc suits, gconstpointer user);

/* Fails if any found no room. */
gboolean wilds_check_asked(const Land *land, const GArray *places, GError **error);

/* landmarks.c */
void wilds_add_asked_landmarks(Land *land, GArray *places);
void wilds_hide_dungeons(Country *country);
void wilds_scatter_landmarks(Country *country);

/* sites.c */

/* Names the places that have no name, and chooses what lies under them. */
void wilds_name_places(Country *country);

/* Draws the markers, and says what each opens into. */
void wilds_open_sites(Country *country);
