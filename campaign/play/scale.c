/* How wide a node's cells are, and what follows from that: travel time, sight and light. */
#include "guess-scale.h"
#include "play.h"

#include <math.h>

/* At three miles an hour. */
#define FEET_A_MINUTE 264.0
/* Up to this, a map is one to fight on, and walking over it takes no time worth counting. */
#define WIDEST_BATTLE_CELL 10
#define NIGHT 5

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
mw_node_step_seconds(const MwNode *node)
{
    double feet = mw_node_feet(node);
    double minutes = feet / FEET_A_MINUTE;

    if (feet <= WIDEST_BATTLE_CELL)
        return 0;
    return (int)(minutes < 0.5 ? round(60 * minutes) : 60 * round(minutes));
}

gint64
mw_node_walk_minutes(const MwNode *node, gint64 steps)
{
    return (steps * mw_node_step_seconds(node) + 59) / 60;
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
