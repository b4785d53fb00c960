/* The kinds of ground in data/skins/kinds.json, by which tiles and terrains are matched. */
#pragma once

#include <mapwright/map.h>

#define SKIN_MAX_KINDS 64

/* From the bottom. A cell has at most one kind in each role. */
typedef enum {
    ROLE_LAND,
    ROLE_WAY,
    ROLE_LIQUID,
    ROLE_DECK,
    ROLE_FENCE,
    ROLE_WALL,
    ROLE_COUNT,
} SkinRole;

typedef enum {
    PATTERN_NONE,
    PATTERN_SPECKS,
    PATTERN_RIPPLES,
    PATTERN_BRICKS,
    PATTERN_PLANKS,
    PATTERN_FURROWS,
    PATTERN_CRAGS,
} SkinPattern;

enum {
    SHADE_RIM,
    SHADE_DARK,
    SHADE_MIDDLE,
    SHADE_LIGHT,
    SHADE_COUNT,
};

/* How a kind is drawn when the skin has no terrain for it. */
typedef struct {
    SkinPattern pattern;
    /* Unless 0, it has rounded edges, where its cells' share of the neighbourhood falls to this
     * many hundredths. */
    int level;
    /* How far a patch that is not round keeps from the edge of its cells, in sixteenths of one. */
    int inset;
    MwColor colors[SHADE_COUNT];
} PatchStyle;

typedef struct {
    /* From 1. */
    int number;
    const char *name;
    SkinRole role;
    /* What its terrain's tiles mean; none for open ground. */
    MwMeaning meaning;
    /* Shallows, water or deep water, which are numbered in that order. */
    gboolean is_water;
    PatchStyle patch;
    JsonObject *entry;
} SkinKind;

/* Return a static kind or NULL: by its number, by its name, and for what a terrain is called. The
 * last stores how well the words fit. */
const SkinKind *mw_skin_kind(int number);
const SkinKind *mw_skin_kind_named(const char *name);
const SkinKind *mw_skin_kind_of_words(const char *text, int *fit);

/* Returns the static kind of ground that a tile is, or NULL for a thing that stands on it. */
const SkinKind *mw_skin_kind_of_tile(const MwTile *tile);

/* Returns the static kind whose terrain is a kind's `index`th choice after its own, or NULL. */
const SkinKind *mw_skin_kind_like(const SkinKind *kind, guint index);

/* Returns whether one of the file's lists has a tile's family. `tile` may be NULL. */
gboolean mw_skin_lists(const char *list, const MwCatalogTile *tile);

/* Returns the static {own, art, percent} of what grows or lies on a ground, or NULL. */
JsonObject *mw_skin_strewn(const MwCatalogTile *tile, const SkinKind *kind);

const PatchStyle *mw_skin_door_style(void);
