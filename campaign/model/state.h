/* A campaign in memory: one sorted table of small JSON records and of planes of cells. Everything
 * that changes it goes through a journal, so that undo, storage and sync need know no more than
 * that. Not installed, and not safe to share between threads. */
#pragma once

#include "feature-index.h"

#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/map.h>
#include <mapwright/option.h>
#include <mapwright/projection.h>

static inline gboolean
mw_points_equal(MwPoint a, MwPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* Each with the scope and name of its keys. schema.c has the fields. */
typedef enum {
    MW_TABLE_CAMPAIGN,
    MW_TABLE_PARTY,
    MW_TABLE_CLOCK,
    MW_TABLE_MARKERS,    /* id */
    MW_TABLE_DATA,       /* namespace, key */
    MW_TABLE_NODES,      /* node */
    MW_TABLE_LAYERS,     /* node, id */
    MW_TABLE_TILES,      /* node, name */
    MW_TABLE_CELLS,      /* node, "X,Y" */
    MW_TABLE_SITES,      /* node, the id that its node will have */
    MW_TABLE_ENTRIES,    /* node, traveller */
    MW_TABLE_FEATURES,   /* node, id */
    MW_TABLE_REMEMBERED, /* node, a door's place */
    /* The planes. Their cells hold the symbol of a tile, the symbol of a node or site, and 1. */
    MW_TABLE_PAINT,    /* node, layer */
    MW_TABLE_LINKS,    /* node */
    MW_TABLE_REVEALED, /* node */
    /* What is in sight follows from the rest, so it is synced but neither stored nor undone. */
    MW_TABLE_SIGHT, /* node */
    MW_TABLES,
} MwTable;

#define MW_TABLE_IS_PLANE(table) ((table) >= MW_TABLE_PAINT)
#define MW_TABLE_IS_MASK(table) ((table) >= MW_TABLE_REVEALED)

/* A part that the table does not use is "". */
typedef struct {
    MwTable table;
    const char *scope, *name;
} MwKey;

#define MW_KEY(table, scope, name) ((MwKey){MW_TABLE_##table, scope, name})

int mw_key_compare(gconstpointer a, gconstpointer b, gpointer unused);

typedef struct MwCampaign MwCampaign;

/* A record's slot lasts until the end of the change that removes it; a plane's, for good. */
typedef struct {
    MwKey key;
    /* One or the other. A record is never changed, only replaced. */
    JsonObject *record;
    MwGrid *cells;
    /* The journal: what it held when the change began, and which cells have been written. */
    gboolean touched, unchecked;
    JsonObject *before;
    MwGrid *old, *written;
    MwCampaign *campaign;
    /* Of a plane of tiles: its node's. */
    const MwFeatureIndex *features;
    MwRect *stale;
} MwSlot;

/* A tile has been replaced on the cell of a door feature, which may now have lost its door. */
typedef struct {
    const MwSlot *plane;
    MwPoint at;
    MwCell old;
} MwRepaintedDoor;

struct MwCampaign {
    gint64 revision;
    /* MwSlot by key. */
    GTree *slots;
    /* The names that cells stand for, by number from 1 and the other way. None is ever dropped. */
    GPtrArray *symbols;
    GHashTable *numbers;
    /* Of MwSlot: all that the change has touched, and those whose invariants are yet to be checked.
     */
    GPtrArray *touched, *unchecked;
    /* node.c's cache of MwNode by id, or NULL; and those of them that are up to date. */
    GHashTable *nodes, *current_nodes;
    /* MwFeatureIndex by node. */
    GHashTable *features;
    /* Of MwRepaintedDoor: those that the invariants are yet to be checked for. */
    GArray *repainted_doors;
    /* By node: the MwRect of mw_campaign_stale(), and spans.c's MwGrid. */
    GHashTable *stale, *spans;
    /* Of MwSlot: the `sight` planes that may hold a cell. */
    GPtrArray *in_sight;
    /* The set of the MwSlot of characters and handouts, which are few beside the creatures. */
    GHashTable *non_creatures;
    /* floors.c's cache, or NULL. */
    GHashTable *floors;
};

/* state.c */

MwCampaign *mw_campaign_new(void);
void mw_campaign_free(MwCampaign *campaign);

/* Returns the number of a name. The first use adds it. */
MwCell mw_campaign_symbol(MwCampaign *campaign, const char *name);

/* Returns the name, which the campaign owns, that a cell stands for; NULL for an empty one. */
static inline const char *
mw_campaign_name(const MwCampaign *campaign, MwCell cell)
{
    return campaign->symbols->pdata[MW_CELL_INDEX(cell)];
}

/* Returns a record, which the campaign owns, or NULL. The key's parts may be NULL. */
JsonObject *mw_campaign_get(const MwCampaign *campaign, MwKey key);

/* Like mw_campaign_get(), as it was when the change began. */
JsonObject *mw_campaign_get_before(const MwCampaign *campaign, MwKey key);

/* Takes over `record`; NULL removes it. */
void mw_campaign_put(MwCampaign *campaign, MwKey key, JsonObject *record);

/* Replaces a record by one with member `name` changed. Takes over `value`; NULL removes it. */
void mw_campaign_put_member(MwCampaign *campaign, MwKey key, const char *name, JsonNode *value);

/* Returns the slot of a plane, which is made if need be. */
MwSlot *mw_campaign_plane(MwCampaign *campaign, MwKey key);
void mw_plane_set(MwSlot *plane, MwPoint at, MwCell cell);

static inline MwCell
mw_plane_get(const MwSlot *plane, MwPoint at)
{
    return mw_grid_get(plane->cells, at.x, at.y);
}

/* Has a door feature on the cell checked, as if the tile `old` had just been replaced there. */
void mw_plane_check_door(const MwSlot *plane, MwPoint at, MwCell old);

/* Returns the index, which the campaign owns, of a node's features. */
MwFeatureIndex *mw_campaign_features(MwCampaign *campaign, const char *node);

/* Returns the area, which the campaign owns, in which a node's tiles or features have changed since
 * its reader last emptied it. */
MwRect *mw_campaign_stale(MwCampaign *campaign, const char *node);

/* Has a plane hold just what `cells` does, and takes that over. */
void mw_plane_assign(MwSlot *plane, MwGrid *cells);

/* Removes a record, or empties a plane. */
void mw_slot_clear(MwSlot *slot);

/* Returns a new array of the slots of a table that hold something, in order; with a `scope`, of
 * those that have it. */
GPtrArray *mw_campaign_list(const MwCampaign *campaign, MwTable table, const char *scope);

/* Returns whether a table has a slot, even an empty one, with that scope. */
gboolean mw_campaign_has_any(const MwCampaign *campaign, MwTable table, const char *scope);

/* Cells side by side that had one value and have another, or the same one written again. */
typedef struct {
    MwPoint at;
    guint32 length;
    MwCell before, after;
} MwCellRun;

#define MW_MAX_CELL_RUN 65536

typedef struct {
    MwKey key;
    /* Of a record; each may be NULL. */
    JsonObject *before, *after;
    /* Of a plane, in reading order. */
    GArray *cell_runs;
} MwChange;

/* Of MwChange, in the order of their keys. */
typedef GPtrArray MwDelta;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwDelta, g_ptr_array_unref)

/* Each ends the change. */
void mw_campaign_keep(MwCampaign *campaign);
void mw_campaign_roll_back(MwCampaign *campaign);

/* delta.c */

/* Return a new delta: of the change under way, or from nothing to the whole campaign. */
MwDelta *mw_campaign_delta(const MwCampaign *campaign);
MwDelta *mw_campaign_snapshot(const MwCampaign *campaign);

/* Returns a new delta that is empty, and a new change that it owns. */
MwDelta *mw_delta_new(void);
MwChange *mw_delta_add(MwDelta *delta, MwKey key);

/* Adds what a slot holds; of a plane, what lies in `area` unless that is empty. */
void mw_delta_add_slot(MwDelta *delta, const MwSlot *slot, MwRect area);

/* Returns a new array of the MwCellRun that a grid holds, in `area` unless that is empty. */
GArray *mw_find_cell_runs(const MwGrid *grid, MwRect area);

/* Writes what a delta leads to. Its cells are symbols of `source`. */
void mw_campaign_write(MwCampaign *campaign, const MwDelta *delta, const MwCampaign *source);

/* Returns the cell of `campaign` for a cell of a plane of `source`. */
MwCell mw_campaign_translate(MwCampaign *campaign, const MwCampaign *source, MwTable table,
                             MwCell cell);

/* Say whether two values, a member of two records, or two records are the same. Any may be NULL. */
gboolean mw_values_equal(JsonNode *a, JsonNode *b);
gboolean mw_members_equal(JsonObject *a, JsonObject *b, const char *name);
gboolean mw_records_equal(JsonObject *a, JsonObject *b);

/* codec.c: these bytes are stored, so their form is part of the campaign format. */

/* Returns the new bytes of a delta. */
GBytes *mw_delta_encode(const MwDelta *delta);

/* Returns a new delta whose cells are all symbols of `campaign`, or NULL with MW_ERROR_DAMAGED. */
MwDelta *mw_delta_decode(const MwCampaign *campaign, GBytes *bytes, GError **error);

/* Returns whether a plane of that table may hold the cell. */
gboolean mw_campaign_knows(const MwCampaign *campaign, MwTable table, MwCell cell);

/* Records and planes on their way into or out of a campaign, with all that they need. */
typedef struct {
    MwCampaign *campaign;
    /* GBytes by their SHA-256 in hexadecimal. */
    GHashTable *assets;
} MwBundle;

MwBundle *mw_bundle_new(void);
void mw_bundle_free(MwBundle *bundle);

/* Returns the id, which the bundle owns, of the asset with these bytes. */
const char *mw_bundle_add_asset(MwBundle *bundle, GBytes *bytes);

/* Returns the new bytes of a bundle that holds `delta` of `campaign`. `assets` may be NULL. */
GBytes *mw_bundle_encode(const MwCampaign *campaign, const MwDelta *delta, GHashTable *assets);

/* Returns a new bundle, or NULL with MW_ERROR_DAMAGED. */
MwBundle *mw_bundle_decode(GBytes *bytes, GError **error);

/* schema.c */

typedef struct {
    const char *name;
    /* NULL for a plane, and for features, which may have any. */
    const MwOption *fields;
    /* Whether edits to different fields of a record are independent. */
    gboolean by_field;
} MwTableInfo;

extern const MwTableInfo mw_tables[MW_TABLES];

/* Returns the table with that name, or MW_TABLES. */
MwTable mw_table_find(const char *name);

/* Returns a new record from its stored text, or NULL with MW_ERROR_DAMAGED. */
JsonObject *mw_record_parse(MwKey key, const char *text, GError **error);

/* Returns a new name for the record of a cell, which mw_cell_parse() reads. */
char *mw_cell_name(MwPoint at);

/* Reads the x and y of a record. */
MwPoint mw_record_point(JsonObject *record);

/* Reads its x, y, width and height. A missing side counts as 1. */
MwRect mw_record_rect(JsonObject *record);

/* Returns a new {node, x, y}. */
JsonObject *mw_record_new_place(const char *node, MwPoint at);

/* Gives a node's record that projection, unless it is square. */
void mw_record_set_projection(JsonObject *node, MwProjection projection);

/* Each takes a record, which may be NULL. */
gboolean mw_marker_is(JsonObject *marker, const char *kind);
gboolean mw_cell_is_undiscovered(JsonObject *cell);
gboolean mw_place_is_in(JsonObject *place, const char *node);

/* Returns the id of the node whose creature feature a marker is, or NULL. */
const char *mw_marker_feature_node(JsonObject *marker);

/* Returns whether it is such a creature and still hidden, and so more a part of its map than of
 * play. */
gboolean mw_marker_is_unmet_feature(JsonObject *marker);

/* Adds a copy of the id of each asset that a node's record names to a set. */
void mw_record_gather_assets(JsonObject *node, GHashTable *ids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwCampaign, mw_campaign_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwBundle, mw_bundle_free)
