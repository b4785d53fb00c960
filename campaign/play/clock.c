/* Travel time. */
#include "play.h"

#define WATCH_MINUTES 240
#define DAY_MINUTES ((gint64)6 * WATCH_MINUTES)
#define NIGHTFALL ((gint64)5 * WATCH_MINUTES)
#define LAST_DAY 1000000000

static gint64
minutes_since_dawn(JsonObject *clock)
{
    return mw_json_peek_int(clock, "watch", 0) * WATCH_MINUTES +
           mw_json_peek_int(clock, "minutes", 0);
}

int
mw_clock_until_night(const MwCampaign *campaign)
{
    gint64 now = minutes_since_dawn(mw_campaign_get(campaign, MW_KEY(CLOCK, "", "")));

    return (int)(NIGHTFALL - now + (now < NIGHTFALL ? 0 : DAY_MINUTES));
}

void
mw_clock_advance(MwCampaign *campaign, gint64 minutes)
{
    if (minutes == 0)
        return;

    JsonObject *old = mw_campaign_get(campaign, MW_KEY(CLOCK, "", ""));
    gint64 now = minutes_since_dawn(old) + minutes;
    gint64 day = mw_json_peek_int(old, "day", 1) + now / DAY_MINUTES;
    JsonObject *clock = json_object_new();

    json_object_set_int_member(clock, "day", MIN(day, LAST_DAY));
    json_object_set_int_member(clock, "watch", now % DAY_MINUTES / WATCH_MINUTES);
    json_object_set_int_member(clock, "minutes", now % WATCH_MINUTES);
    mw_campaign_put(campaign, MW_KEY(CLOCK, "", ""), clock);
}
