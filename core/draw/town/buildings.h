/* The buildings of a town: their shapes, which follow from their cells, and how they are drawn. */
#pragma once

#include "roofs.h"

/* Eaves lie this far inside a footprint. */
#define EAVE_INSET 0.07
#define MOST_WINGS 64

/* The `form` and the `ornaments` of a kind in data/art/town.json. */
typedef enum {
    FORM_HOUSE,
    FORM_HALL,
    FORM_ROUND,
    FORM_KEEP,
} Form;

typedef enum {
    ORNAMENT_CHIMNEYS,
    ORNAMENT_DORMERS,
    ORNAMENT_SIGN,
    ORNAMENT_AWNING,
    ORNAMENT_FORGE,
    ORNAMENT_HOIST,
    ORNAMENT_WHEEL,
    ORNAMENT_CUPOLA,
    ORNAMENT_STEEPLE,
    ORNAMENT_DOME,
    ORNAMENT_TURRET,
    ORNAMENT_SAILS,
    ORNAMENT_BANNER,
    ORNAMENTS,
} Ornament;

typedef struct {
    Patch patch;
    /* In the middle of its box, as it is posed. */
    Frame frame;
    /* On the edge of the footprint, with `y` pointing out. */
    Frame door;
    gboolean has_door;
    /* Likewise on the wall that has most water beside it, or else on its back wall. */
    Frame waterside;
    Form form;
    /* Bits of Ornament. */
    guint ornaments;
    /* That of its eaves, as the length of their shadow. */
    double height;
    Roofing roofing;
    /* Of its signs, awnings and banners. */
    Tones colors;
    /* The first is the largest. A later one may run into an earlier. */
    Wing wings[MOST_WINGS];
    guint wing_count;
} Building;

/* Returns where a point of the map's grid lies once a building is posed. */
static inline MwPointF
building_point(const Building *building, MwPointF at)
{
    MwRect box = building->patch.box;

    return frame_point(building->frame, at.x - box.x - box.width / 2.0,
                       at.y - box.y - box.height / 2.0);
}

static inline gboolean
has_ornament(const Building *building, Ornament ornament)
{
    return (building->ornaments & 1U << ornament) != 0;
}

/* Returns whether it is so high that it shades its neighbours' roofs. */
static inline gboolean
building_is_tall(const Building *building)
{
    return building->height >= 0.55;
}

/* footprints.c */

/* Returns a new array of the Building that may show, in the order of drawing. */
GArray *mw_buildings_find(const Town *town);

/* Returns a new array of Frame. */
GArray *mw_buildings_doors(const GArray *buildings);

/* buildings.c */

void mw_building_sketch_shadow(const Town *town, const Building *building);
void mw_building_add(const Town *town, Building building);

/* Paints the tall ones or the others, over their shadows. */
void mw_buildings_add(const Town *town, const GArray *buildings, gboolean tall);

/* flat-roofs.c */

void mw_flat_roof_add(const Town *town, const Building *building);
void mw_keep_add(const Town *town, const Building *building);

/* ornaments.c: what lies under a building's eaves, and what stands on its roof. */

void mw_low_ornaments_add(const Town *town, const Building *building);
void mw_high_ornaments_add(const Town *town, const Building *building);

/* Draws a striped cloth, whose stripes run along `y`. */
void mw_awning_add(const Town *town, Frame frame, double half_x, double half_y, Tones tones);

/* Returns one of the tones that cloth comes in. */
static inline Tones
cloth_tones(MwPoint seed)
{
    static const char *const names[] = {"red", "blue", "green", "gold", "red", "purple"};

    return mw_town_tones(names[mw_variant_at(seed.x, seed.y, G_N_ELEMENTS(names))]);
}
