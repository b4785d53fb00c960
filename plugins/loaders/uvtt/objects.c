/* What stands on the floor and blocks sight, such as pillars and trees. */
#include "uvtt.h"

/* For a tile that has no outline in the catalog: a square that leaves the rim of the art in sight.
 */
#define USUAL_RADIUS 30

void
uvtt_write_objects(const UvttPlan *plan, UvttList *list)
{
    MwRect cells = uvtt_cells(plan);

    MW_FOR_CELLS (at, cells) {
        if (uvtt_kind(plan, at) != UVTT_OPEN || !uvtt_traits(plan, at)->blocks_sight)
            continue;

        JsonNode *fact = mw_catalog_fact(mw_tile_in_catalog(uvtt_tile(plan, at)), "outline");
        JsonArray *outline = fact ? json_node_get_array(fact) : NULL;

        uvtt_write_outline(list, at,
                           outline ? (int)json_array_get_int_element(outline, 0) : USUAL_RADIUS,
                           outline ? (int)json_array_get_int_element(outline, 1) : 0);
    }
}
