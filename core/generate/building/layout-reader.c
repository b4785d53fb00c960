/* Reads a layout: a grid of lettered areas over columns and rows that stretch, as in CSS grids. */
#include "programme.h"

#include <string.h>

#define WIDEST_TRACK 200

static gboolean
read_size(const char **text, int *size)
{
    char *end;
    guint64 value = g_ascii_strtoull(*text, &end, 10);

    if (!g_ascii_isdigit(**text) || value > WIDEST_TRACK)
        return FALSE;
    *text = end;
    *size = (int)value;
    return TRUE;
}

/* Reads "3", "3-5", "3-5+", "a:3-5" or "a". `named` holds the tracks that have a letter. */
static gboolean
read_track(const char *text, Track *track, Track *named)
{
    if (g_ascii_islower(text[0]) && !text[1]) {
        *track = named[text[0] - 'a'];
        return track->group != 0;
    }
    if (g_ascii_islower(text[0]) && text[1] == ':') {
        track->group = text[0];
        text += 2;
    }
    if (!read_size(&text, &track->least))
        return FALSE;
    track->most = track->least;
    if (*text == '-') {
        text++;
        if (!read_size(&text, &track->most))
            return FALSE;
    }
    track->stretches = *text == '+';
    if (track->group && named[track->group - 'a'].group)
        return FALSE;
    if (track->group)
        named[track->group - 'a'] = *track;
    return !text[track->stretches] && track->least <= track->most;
}

static gboolean
read_tracks(Layout *layout, JsonObject *source, GError **error)
{
    Track named['z' - 'a' + 1] = {0};

    for (int axis = 0; axis < 2; axis++) {
        const char *name = axis ? "rows" : "columns";
        JsonArray *tracks = mw_json_peek_array(source, name);
        guint count = mw_json_length(tracks);

        if (count < 1 || count > MOST_TRACKS)
            return mw_json_mismatch(error, name, mw_json_member(source, name),
                                    "a list of 1 to " G_STRINGIFY(MOST_TRACKS) " sizes");
        layout->counts[axis] = (int)count;
        for (guint i = 0; i < count; i++) {
            JsonNode *node = json_array_get_element(tracks, i);
            const char *text = mw_json_to_string(node);

            if (!text || !read_track(text, &layout->tracks[axis][i], named))
                return mw_json_mismatch(error, "a size", node,
                                        "one such as \"3\", \"3-5\", \"3-5+\" or \"a:3-5\", or the "
                                        "letter of an earlier one");
        }
    }
    return TRUE;
}

static gboolean
read_areas(Layout *layout, JsonObject *source, gboolean upper, GError **error)
{
    const char *name = upper ? "upper" : "ground";
    JsonArray *rows = mw_json_peek_array(source, name);
    gboolean sound = mw_json_length(rows) == (guint)layout->counts[1];

    for (int y = 0; sound && y < layout->counts[1]; y++) {
        const char *row = mw_json_to_string(json_array_get_element(rows, y));

        sound = row && strlen(row) == (gsize)layout->counts[0];
        for (int x = 0; sound && row[x]; x++) {
            layout->areas[upper][y][x] = row[x];
            layout->solid &= row[x] != '.';
            sound = (g_ascii_isalpha(row[x]) || row[x] == '.') &&
                    (row[x] == '.') == (layout->areas[0][y][x] == '.');
        }
    }
    return sound || mw_json_mismatch(error, name, mw_json_member(source, name),
                                     "a letter or a dot for each column of each row, with the same "
                                     "dots on both floors");
}

/* Chambers over all but the courtyards. */
static void
derive_upper_floor(Layout *layout)
{
    for (int y = 0; y < layout->counts[1]; y++) {
        for (int x = 0; x < layout->counts[0]; x++) {
            char below = layout->areas[0][y][x];

            layout->areas[1][y][x] = (char)(below == '.' ? '.' : below == 'Y' ? 'O' : 'x');
        }
    }
}

gboolean
mw_building_layout_read(Layout *layout, JsonObject *source, GError **error)
{
    layout->solid = TRUE;
    layout->round = mw_json_peek_string(source, "round");
    layout->apse = mw_json_peek_string(source, "apse");
    if (!read_tracks(layout, source, error) || !read_areas(layout, source, FALSE, error))
        return FALSE;
    if (mw_json_member(source, "upper"))
        return read_areas(layout, source, TRUE, error);
    derive_upper_floor(layout);
    return TRUE;
}
