/* Reads the options `footprint` and `door`. */
#include "building.h"

gboolean
building_has_footprint(MwJob *job)
{
    return mw_json_peek_array(mw_job_options(job), "footprint") ||
           mw_json_peek_object(mw_job_options(job), "door");
}

static MwDirection
read_side(JsonObject *door)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (g_strcmp0(mw_json_peek_string(door, "side"), mw_side_names[side]) == 0)
            return side;
    return MW_SOUTH;
}

MwFootprint *
building_read_footprint(MwJob *job, const MwProgramme *programme, MwBuildingRequest *request,
                        GError **error)
{
    JsonArray *rows = mw_json_peek_array(mw_job_options(job), "footprint");
    JsonObject *door = mw_json_peek_object(mw_job_options(job), "door");
    g_autofree const char **shape = rows ? g_new0(const char *, mw_json_length(rows) + 1) : NULL;
    MwFootprintRequest asked = {shape, 1, 1, read_side(door), (int)mw_json_peek_int(door, "at", -1),
                                !door};
    gboolean sized = mw_job_size(job, &(int){0}, &(int){0});
    int usual[2];
    int least[2];

    for (guint i = 0; shape && i < mw_json_length(rows); i++) {
        const char *row = mw_json_to_string(json_array_get_element(rows, i));

        shape[i] = row ? row : "";
    }
    mw_programme_usual_size(programme, usual);
    if (asked.at >= 0) {
        asked.columns = ((sized ? request->width : usual[asked.side % 2]) - 1) / MW_FOOTPRINT_PITCH;
        asked.rows =
            ((sized ? request->height : usual[1 - asked.side % 2]) - 1) / MW_FOOTPRINT_PITCH;
    }

    g_autoptr(MwFootprint) footprint = mw_footprint_new(&asked, error);

    if (!footprint)
        return NULL;
    if (!sized) {
        mw_footprint_suit_size(footprint, usual);
        request->width = usual[0];
        request->height = usual[1];
    }
    mw_footprint_least_size(footprint, least);
    if (request->width < least[0] || request->height < least[1])
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "%dx%d is too small: the footprint needs at least %dx%d cells",
                            request->width, request->height, least[0], least[1]);
    request->footprint = footprint;
    return g_steal_pointer(&footprint);
}
