/* Runs the stages that both formats share. */
#include "tabletop.h"

#include "plan.h"

#include <mapwright/art.h>
#include <mapwright/tabletop.h>

/* Returns the new walls of the picture that art-png draws, or NULL. */
static MwDrawnWalls *
find_drawn_walls(MwJob *job, const MwMap *map, MwRect extent, int scale, GError **error)
{
    g_autoptr(MwSkin) skin = mw_job_skin(job, map, error);
    g_autofree MwSprite *sprites = skin ? mw_job_sprites(job, map, skin, error) : NULL;

    if (!sprites)
        return NULL;

    g_autoptr(MwScene) scene = mw_scene_new(map, extent, sprites, FALSE);

    mw_scene_set_options(scene, &(MwSceneOptions){scale});
    return mw_drawn_walls_new(scene);
}

static gboolean
is_dark(const MwMap *map)
{
    static const char *const underground[] = {"dungeon", "cave", "cellar", NULL};

    if (map->has_lit)
        return !map->lit;
    return map->setting != MW_SETTING_OPEN_AIR && map->environ &&
           g_strv_contains(underground, map->environ);
}

static void
find_geometry(const VttPlan *plan, VttGeometry *geometry)
{
    for (VttBarrier barrier = 0; barrier < VTT_BARRIERS; barrier++)
        geometry->segments[barrier] = g_array_new(FALSE, FALSE, sizeof(VttSegment));
    geometry->portals = g_array_new(FALSE, FALSE, sizeof(VttPortal));
    geometry->lights = g_array_new(FALSE, FALSE, sizeof(VttLight));
    vtt_add_cell_walls(plan, geometry);
    vtt_add_line_walls(plan, geometry);
    vtt_add_obstacles(plan, geometry);
    vtt_add_lights(plan, geometry);
}

VttTabletop *
vtt_tabletop_new(MwJob *job, const MwMap *map, const VttFormat *format, GError **error)
{
    g_autoptr(VttPlan) plan = vtt_plan_new(job, map, format->has_secrets, error);
    g_autoptr(MwDrawnWalls) drawn = NULL;
    VttPicture picture = {0};

    if (!plan || !vtt_draw(job, map, plan->extent, format, &picture, error))
        return NULL;
    if (g_str_equal(vtt_choose_renderer(job, map), "art-png")) {
        if (!(drawn = find_drawn_walls(job, map, plan->extent, picture.scale, error))) {
            g_bytes_unref(picture.bytes);
            return NULL;
        }
        vtt_plan_follow(plan, drawn);
    }

    VttTabletop *tabletop = g_new(VttTabletop, 1);

    *tabletop = (VttTabletop){
        plan->extent, .picture = picture, .is_dark = is_dark(map),
        .rest = mw_json_peek_object(mw_job_undisguised_map(job)->carried, UVTT_FAMILY)};
    find_geometry(plan, &tabletop->geometry);
    return tabletop;
}

void
vtt_tabletop_free(VttTabletop *tabletop)
{
    for (VttBarrier barrier = 0; barrier < VTT_BARRIERS; barrier++)
        g_array_unref(tabletop->geometry.segments[barrier]);
    g_array_unref(tabletop->geometry.portals);
    g_array_unref(tabletop->geometry.lights);
    g_bytes_unref(tabletop->picture.bytes);
    g_free(tabletop);
}
