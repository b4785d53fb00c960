/* The lights of features, and of the tiles that shed any. */
#include "uvtt.h"

/* A field of lava has one light in each block of this side. */
#define GLOW_BLOCK 4
/* For a light that states neither, on a tile that sheds none: a torch. */
#define USUAL_RADIUS 4
#define USUAL_COLOR ((MwColor){0xff, 0xad, 0x58, 0xff})

static void
write_light(UvttList *list, MwPoint at, double radius, MwColor color)
{
    uvtt_list_next(list);
    mw_sink_puts(list->sink, "{\"position\":");
    uvtt_write_vertex(list->sink, (MwVertex){at.x + 0.5, at.y + 0.5});
    mw_sink_puts(list->sink, ",\"range\":");
    uvtt_write_number(list->sink, radius);
    mw_sink_printf(list->sink, ",\"intensity\":1,\"color\":\"ff%02x%02x%02x\",\"shadows\":true}",
                   color.r, color.g, color.b);
}

static gboolean
is_first_in_block(const UvttPlan *plan, MwPoint at)
{
    MwRect block = {at.x - at.x % GLOW_BLOCK, at.y - at.y % GLOW_BLOCK, GLOW_BLOCK, GLOW_BLOCK};

    MW_FOR_CELLS (other, block)
        if (mw_traits_liquid(uvtt_traits(plan, other)) && uvtt_traits(plan, other)->light_radius)
            return other.x == at.x && other.y == at.y;
    return FALSE;
}

/* Writes the features' lights, and fills their cells in `taken`. */
static void
write_feature_lights(const UvttPlan *plan, UvttList *list, MwGrid *taken)
{
    for (guint i = 0; i < plan->features->len; i++) {
        JsonObject *feature = plan->features->pdata[i];
        MwPoint at;

        if (mw_feature_kind(feature) != MW_FEATURE_LIGHT || !uvtt_locate(plan, feature, &at))
            continue;

        const MwTraits *tile = uvtt_traits(plan, at);
        double radius = mw_json_peek_number(feature, "radius",
                                            tile->light_radius ? tile->light_radius : USUAL_RADIUS);
        MwColor color = tile->light_radius ? tile->light_color : USUAL_COLOR;

        mw_color_parse(mw_json_peek_string(feature, "color"), &color);
        mw_grid_set(taken, at.x, at.y, 1);
        if (radius > 0)
            write_light(list, at, radius, color);
    }
}

void
uvtt_write_lights(const UvttPlan *plan, UvttList *list)
{
    g_autoptr(MwGrid) taken = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)plan->flat->layers->pdata[0])->cells);

    write_feature_lights(plan, list, taken);
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x - plan->extent.x, it.y - plan->extent.y};
        const MwTraits *traits = &plan->traits[it.cell];

        if (traits->light_radius && !mw_grid_get(taken, at.x, at.y) &&
            (!mw_traits_liquid(traits) || is_first_in_block(plan, at)))
            write_light(list, at, traits->light_radius, traits->light_color);
    }
}
