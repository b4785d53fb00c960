/* How wide a node's cells are, and what follows from that: travel time, sight and light. */
#include "guess-scale.h"
#include "play.h"

#include <math.h>
#include <string.h>

/* At three miles an hour. */
#define FEET_A_MINUTE 264.0
/* Up to this, a map is one to fight on, and walking over it takes no time worth counting. */
#define WIDEST_BATTLE_CELL 10
#define NARROWEST_CELL 1
#define WIDEST_CELL (1000 * 5280.0)
#define NIGHT 5

static const struct {
    const char *names[6];
    double feet;
} units[] = {
    {{"ft", "foot", "feet", "'"}, 1},
    {{"yd", "yard", "yards"}, 3},
    {{"mi", "mile", "miles"}, 5280},
    {{"m", "metre", "metres", "meter", "meters"}, 1 / 0.3048},
    {{"km", "kilometre", "kilometres", "kilometer", "kilometers"}, 1000 / 0.3048},
};

double
mw_scale_parse(const char *text, GError **error)
{
    char *rest;
    double number = g_ascii_strtod(text, &rest);
    g_autofree char *unit = g_strstrip(g_ascii_strdown(rest, -1));
    double feet = 0;

    if (g_str_has_suffix(unit, "."))
        unit[strlen(unit) - 1] = 0;
    for (guint i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_strv_contains(units[i].names, unit))
            feet = number * units[i].feet;
    if (feet >= NARROWEST_CELL && feet <= WIDEST_CELL)
        return feet;
    mw_error_set(error, MW_ERROR_INVALID_INPUT,
                 "scale is \"%.80s\"; expected a cell's width from 1 ft to 1000 mi, such as 5 ft, "
                 "1.5 m, 20 yd, 10 km or 6 mi",
                 text);
    return 0;
}

const char *
mw_node_scale(const MwNode *node)
{
    const char *stated = mw_node_text(node, "scale");

    return stated && mw_scale_parse(stated, NULL) ? stated : mw_node_guess_scale(node);
}

double
mw_node_feet(const MwNode *node)
{
    const char *stated = mw_node_text(node, "scale");
    double feet = stated ? mw_scale_parse(stated, NULL) : 0;

    return feet > 0 ? feet : mw_scale_parse(mw_node_guess_scale(node), NULL);
}

int
mw_node_step_minutes(const MwNode *node)
{
    double feet = mw_node_feet(node);

    return feet <= WIDEST_BATTLE_CELL ? 0 : (int)MAX(1, round(feet / FEET_A_MINUTE));
}

gboolean
mw_node_has_line_of_sight(const MwNode *node)
{
    return !mw_node_is_outdoors(node) || mw_node_feet(node) <= WIDEST_BATTLE_CELL;
}

gboolean
mw_node_is_lit(const MwNode *node)
{
    JsonObject *clock = mw_campaign_get(node->campaign, MW_KEY(CLOCK, "", ""));

    if (mw_json_member(node->record, "lit"))
        return mw_json_peek_bool(node->record, "lit", FALSE);
    return mw_node_is_outdoors(node) ? mw_json_peek_int(clock, "watch", 0) != NIGHT
                                     : mw_node_guess_lit(node);
}
