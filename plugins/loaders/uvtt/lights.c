/* The lights of features, and of the tiles that shed any. */
#include "plan.h"

/* A field of lava has one light in each block of this side. */
#define GLOW_BLOCK 4
/* For a light that states neither, on a tile that sheds none: a torch. */
#define USUAL_RADIUS 4
#define USUAL_COLOR ((MwColor){0xff, 0xad, 0x58, 0xff})

static gboolean
is_first_in_block(const VttPlan *plan, MwPoint at)
{
    MwRect block = {at.x - at.x % GLOW_BLOCK, at.y - at.y % GLOW_BLOCK, GLOW_BLOCK, GLOW_BLOCK};

    MW_FOR_CELLS (other, block)
        if (mw_traits_liquid(vtt_traits(plan, other)) && vtt_traits(plan, other)->light_radius)
            return other.x == at.x && other.y == at.y;
    return FALSE;
}

/* Adds the features' lights, and fills their cells in `taken`. */
static void
add_feature_lights(const VttPlan *plan, GArray *lights, MwGrid *taken)
{
    for (guint i = 0; i < plan->features->len; i++) {
        JsonObject *feature = plan->features->pdata[i];
        MwPoint at;

        if (mw_feature_kind(feature) != MW_FEATURE_LIGHT || !mw_feature_cell(feature, &at) ||
            !mw_rect_contains(plan->extent, at))
            continue;
        at = (MwPoint){at.x - plan->extent.x, at.y - plan->extent.y};

        const MwTraits *tile = vtt_traits(plan, at);
        VttLight light = {
            {at.x + 0.5 + mw_json_peek_number(feature, "offsetX", 0),
             at.y + 0.5 + mw_json_peek_number(feature, "offsetY", 0)},
            mw_json_peek_number(feature, "radius",
                                tile->light_radius ? tile->light_radius : USUAL_RADIUS),
            tile->light_radius ? tile->light_color : USUAL_COLOR,
            mw_json_peek_object(feature, UVTT_FAMILY)};

        mw_color_parse(mw_json_peek_string(feature, "color"), &light.color);
        mw_grid_set(taken, at.x, at.y, 1);
        if (light.radius > 0)
            g_array_append_val(lights, light);
    }
}

void
vtt_add_lights(const VttPlan *plan, VttGeometry *geometry)
{
    g_autoptr(MwGrid) taken = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)plan->flat->layers->pdata[0])->cells);

    add_feature_lights(plan, geometry->lights, taken);
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x - plan->extent.x, it.y - plan->extent.y};
        const MwTraits *traits = &plan->traits[it.cell];

        if (traits->light_radius && !mw_grid_get(taken, at.x, at.y) &&
            (!mw_traits_liquid(traits) || is_first_in_block(plan, at)))
            g_array_append_vals(
                geometry->lights,
                &(VttLight){{at.x + 0.5, at.y + 0.5}, traits->light_radius, traits->light_color},
                1);
    }
}
