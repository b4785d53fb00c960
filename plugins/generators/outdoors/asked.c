/* The places that a request names. */
#include "compass.h"
#include "wilds.h"

typedef struct {
    const char *kind, *side;
    MwRect area;
    int count;
} Asked;

static JsonArray *
list_asked(const Land *land)
{
    return mw_json_peek_array(mw_job_options(land->job), "places");
}

static Asked
read_asked(const Land *land, guint index)
{
    JsonObject *entry = json_array_get_object_element(list_asked(land), index);
    const char *side = mw_json_peek_string(entry, "side");

    return (Asked){mw_json_peek_string(entry, "kind"), side, compass_area(land->bounds, side),
                   (int)mw_json_peek_int(entry, "count", 1)};
}

static int
count_missing(const Asked *asked, const GArray *places)
{
    int missing = asked->count;

    for (guint i = 0; i < places->len; i++) {
        Place place = g_array_index(places, Place, i);

        missing -= g_str_equal(place.tile, asked->kind) && mw_rect_contains(asked->area, place.at);
    }
    return missing;
}

void
wilds_add_asked(Land *land, GArray *places, gboolean on_roads, const GArray *order, SiteFunc suits,
                gconstpointer user)
{
    for (guint i = 0; i < mw_json_length(list_asked(land)); i++) {
        Asked asked = read_asked(land, i);
        int missing = is_served_tile(asked.kind) == on_roads ? count_missing(&asked, places) : 0;

        for (guint k = 0; missing > 0 && k < 2 * order->len; k++) {
            gboolean leniently = k >= order->len;
            MwPoint at =
                land_point(land, g_array_index(order, guint, leniently ? k - order->len : k));

            if (!mw_rect_contains(asked.area, at) || land_at(land, at)->crowded ||
                !suits(land, asked.kind, at, leniently, user))
                continue;
            places_add(land, places, at, g_intern_string(asked.kind));
            missing--;
        }
    }
}

gboolean
wilds_check_asked(const Land *land, const GArray *places, GError **error)
{
    for (guint i = 0; i < mw_json_length(list_asked(land)); i++) {
        Asked asked = read_asked(land, i);

        if (count_missing(&asked, places) > 0)
            return mw_fail(
                error, MW_ERROR_INVALID_INPUT,
                "places: there is no room for %d of \"%s\"%s%s; try another seed or a larger size",
                asked.count, asked.kind, asked.side ? " in the " : "",
                asked.side ? asked.side : "");
    }
    return TRUE;
}
