/* What data/towns/ says of buildings, districts and the countryside. It is read once. */
#pragma once

#include "register.h"

#include <json-glib/json-glib.h>

#define LONGEST_WING 12
#define MOST_PARTS 6
#define MOST_CHOICES 24
#define MOST_KINDS 32

/* The cells of a building, as they lie on the grid. */
typedef struct {
    int width, height;
    /* Bit x of row y. */
    guint16 rows[LONGEST_WING];
    /* Rectangles that cover it, without overlap. */
    MwRect parts[MOST_PARTS];
    int part_count;
} Footprint;

static inline gboolean
footprint_has(const Footprint *footprint, int x, int y)
{
    return x >= 0 && y >= 0 && y < footprint->height && footprint->rows[y] >> x & 1;
}

typedef struct {
    /* Along the street, back from it, and in cells. */
    int front, depth, area;
    /* By the side that it faces, and whether it is mirrored. */
    Footprint footprints[4][2];
} Shape;

typedef struct {
    const Shape *items[MOST_CHOICES];
    int count;
} Shapes;

/* Values to draw from; one that is listed twice is twice as likely. */
typedef struct {
    guint8 items[MOST_CHOICES];
    int count;
} Choices;

typedef enum {
    THATCH,
    TILE,
    SLATE,
    SHINGLE,
    FLAT,
    MATERIALS
} Material;

extern const char *const material_names[];

/* What the ground of a cell is used for. Those from USE_YARD on have a tile "town-NAME". */
typedef enum {
    USE_WILD,
    USE_WOOD,
    USE_PAVING,
    USE_YARD,
    USE_COURT,
    USE_COURT_GARDEN,
    USE_GRAVES,
    USE_GARDEN,
    USE_ORCHARD,
    USE_PASTURE,
    USE_WHEAT,
    USE_GREENS,
    USE_FALLOW,
    USES,
} Use;

extern const char *const use_names[];

/* The kinds that have rules of their own. The rest follow them in the table. */
enum {
    KIND_CASTLE,
    KIND_TEMPLE,
    KIND_TOWN_HALL,
    KIND_WELL,
    KIND_FOUNTAIN,
    KIND_MARKET,
    KIND_GRAVEYARD,
    KIND_HOUSE,
    KIND_COTTAGE,
    KIND_FARM,
    KIND_WATERMILL,
    KIND_WINDMILL,
    NAMED_KINDS,
};

typedef struct {
    const char *tile;
    /* Of its inside; NULL for open ground. */
    const char *environ;
    /* Its place in the file, which is in order of importance. */
    int importance;
    /* A town of `from` buildings has one, and another for each `every`. -1 and 0 for never. */
    int from, every;
    /* If not 0, it is one of the extras instead, and this likely among them. */
    int weight;
    /* Of DistrictKind, the best first; and of Material. */
    Choices districts, roofs;
    /* The grandest first. Without any, it stands where a house would. */
    Shapes shapes;
} Kind;

/* How a district builds its houses: at first, and where they have room to grow. */
typedef struct {
    Shapes shapes, grown;
    Choices roofs;
} Style;

/* For the houses that are in no district. */
#define STYLE_VILLAGE DISTRICT_KINDS

typedef struct {
    const char *ground, *wood;
    /* Of Use: in the town, round it, and far out. */
    Choices uses[3];
    /* In 100: how much is wooded, how many field borders are hedged, and how many idle cells have a
     * tree. */
    int woods, hedges, trees;
} Countryside;

typedef struct {
    Kind kinds[MOST_KINDS];
    int kind_count;
    /* Indices among the kinds, in order of importance. */
    int ranked[MOST_KINDS];
    Style styles[DISTRICT_KINDS + 1];
    Countryside countrysides[4];
    const Shape *smallest;
    JsonObject *buildings, *countryside;
} Tables;

extern const char *const district_names[];

const Tables *town_tables(void);
const Countryside *town_countryside(const char *ground);

/* Replaces the materials that a culture or a ground does not roof with. */
void town_swap_materials(const char *culture_or_ground, guint8 materials[MATERIALS]);
