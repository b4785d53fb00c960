/* The cell note that turns and moves a building or a piece of furniture in a picture. */
#include "scene.h"

#include <mapwright/json.h>

#define MOST_DEGREES 45

gboolean
mw_pose_find(const MwMap *map, MwPoint at, Pose *pose)
{
    g_autofree char *name = map->cell_notes ? g_strdup_printf("%d,%d", at.x, at.y) : NULL;
    JsonArray *list =
        name ? mw_json_peek_array(mw_json_peek_object(map->cell_notes, name), "pose") : NULL;
    double parts[3] = {0};
    gboolean is_whole = mw_json_length(list) == G_N_ELEMENTS(parts);

    for (guint i = 0; i < MIN(mw_json_length(list), G_N_ELEMENTS(parts)); i++)
        is_whole &= mw_json_to_number(json_array_get_element(list, i), &parts[i]);
    *pose = (Pose){CLAMP(parts[0], -MOST_DEGREES, MOST_DEGREES) * G_PI / 180,
                   {CLAMP(parts[1], -100, 100) / 100, CLAMP(parts[2], -100, 100) / 100}};
    return is_whole;
}
