/* Writes Universal VTT 0.3. */
#include "formats.h"
#include "tabletop.h"

#include <math.h>

/* A multiple of three, so that base64 pads only the last. */
#define BLOCK (3 << 14)
#define DAYLIGHT "ffffffff"
#define DARKNESS "ff404040"

/* A JSON list that is being written, with an item to a line. */
typedef struct {
    MwSink *sink;
    gboolean begun;
} List;

static List
begin_list(MwSink *sink, const char *name)
{
    mw_sink_printf(sink, "\"%s\":[", name);
    return (List){sink};
}

static void
begin_item(List *list)
{
    mw_sink_puts(list->sink, list->begun ? ",\n" : "\n");
    list->begun = TRUE;
}

/* To six places. Adding 0 turns a negative zero into a plain one. */
static void
write_number(MwSink *sink, const char *before, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    mw_sink_puts(sink, before);
    mw_sink_puts(sink, g_ascii_formatd(text, sizeof text, "%.15g", round(value * 1e6) / 1e6 + 0.0));
}

static void
write_vertex(MwSink *sink, const char *before, MwVertex at)
{
    mw_sink_puts(sink, before);
    write_number(sink, "{\"x\":", at.x);
    write_number(sink, ",\"y\":", at.y);
    mw_sink_puts(sink, "}");
}

/* Writes the members of `rest`, which may be NULL, but for the `known` ones. */
static void
write_rest(MwSink *sink, JsonObject *rest, const char *const *known)
{
    g_autoptr(JsonObject) others = mw_json_clone(rest);

    for (; *known; known++)
        json_object_remove_member(others, *known);
    if (json_object_get_size(others) == 0)
        return;
    mw_sink_puts(sink, ",");
    mw_json_append_members(mw_sink_buffer(sink), others);
}

/* Ends a list with the items that lay outside the picture of the file that was read. */
static void
end_list(List *list, JsonArray *outside)
{
    for (guint i = 0; i < mw_json_length(outside); i++) {
        begin_item(list);
        mw_json_append(mw_sink_buffer(list->sink), json_array_get_element(outside, i));
    }
    mw_sink_puts(list->sink, "],\n");
}

static void
write_lines(MwSink *sink, const char *name, GArray *first, const GArray *second)
{
    g_autoptr(GArray) both = g_array_append_vals(g_array_copy(first), second->data, second->len);
    g_autoptr(GPtrArray) lines = vtt_chain(both);
    List list = begin_list(sink, name);

    for (guint i = 0; i < lines->len; i++) {
        const GArray *line = lines->pdata[i];

        begin_item(&list);
        for (guint j = 0; j < line->len; j++)
            write_vertex(sink, j ? "," : "[", g_array_index(line, MwVertex, j));
        mw_sink_puts(sink, "]");
    }
    end_list(&list, NULL);
}

static const char *
truth_word(gboolean value)
{
    return value ? "true" : "false";
}

/* Importers make a window, which cannot be opened, of each portal that is not closed. So every
 * other door is written closed. */
static void
write_portal(MwSink *sink, const VttPortal *portal)
{
    MwVertex from = portal->ends.from;
    MwVertex to = portal->ends.to;

    write_vertex(sink, "{\"position\":", vtt_between(from, to, 0.5));
    write_vertex(sink, ",\"bounds\":[", from);
    write_vertex(sink, ",", to);
    write_number(
        sink, "],\"rotation\":",
        mw_json_peek_number(portal->rest, "rotation", atan2(to.y - from.y, to.x - from.x)));
    mw_sink_printf(
        sink, ",\"closed\":%s,\"freestanding\":%s", truth_word(portal->fitting.leaf != VTT_WINDOW),
        truth_word(mw_json_peek_bool(portal->rest, "freestanding", portal->freestanding)));
    write_rest(
        sink, portal->rest,
        (const char *const[]){"position", "bounds", "rotation", "closed", "freestanding", NULL});
    mw_sink_puts(sink, "}");
}

static void
write_light(MwSink *sink, const VttLight *light)
{
    write_vertex(sink, "{\"position\":", light->at);
    write_number(sink, ",\"range\":", light->radius);
    write_number(sink, ",\"intensity\":", mw_json_peek_number(light->rest, "intensity", 1));
    mw_sink_printf(sink, ",\"color\":\"%02x%02x%02x%02x\",\"shadows\":%s",
                   (guint8)mw_json_peek_int(light->rest, "alpha", 255), light->color.r,
                   light->color.g, light->color.b,
                   truth_word(mw_json_peek_bool(light->rest, "shadows", TRUE)));
    write_rest(
        sink, light->rest,
        (const char *const[]){"position", "range", "intensity", "color", "alpha", "shadows", NULL});
    mw_sink_puts(sink, "}");
}

static void
write_portals_and_lights(MwSink *sink, const VttTabletop *tabletop)
{
    const VttGeometry *geometry = &tabletop->geometry;
    List list = begin_list(sink, "portals");

    for (guint i = 0; i < geometry->portals->len; i++) {
        begin_item(&list);
        write_portal(sink, &g_array_index(geometry->portals, VttPortal, i));
    }
    end_list(&list, mw_json_peek_array(tabletop->rest, "portals_outside"));
    list = begin_list(sink, "lights");
    for (guint i = 0; i < geometry->lights->len; i++) {
        begin_item(&list);
        write_light(sink, &g_array_index(geometry->lights, VttLight, i));
    }
    end_list(&list, mw_json_peek_array(tabletop->rest, "lights_outside"));
}

/* The ambient light of the file that was read stays, unless the GM has since lit or darkened the
 * map. */
static void
write_environment(MwSink *sink, const VttTabletop *tabletop)
{
    g_autoptr(JsonObject) environment =
        mw_json_clone(mw_json_peek_object(tabletop->rest, "environment"));
    const char *ambient = mw_json_peek_string(environment, "ambient_light");

    if (!mw_json_member(environment, "baked_lighting"))
        json_object_set_boolean_member(environment, "baked_lighting", tabletop->picture.is_lit);
    if (!ambient || uvtt_is_dark(ambient) != tabletop->is_dark)
        json_object_set_string_member(environment, "ambient_light",
                                      tabletop->is_dark ? DARKNESS : DAYLIGHT);
    mw_sink_puts(sink, "\"environment\":");
    mw_json_append_object(mw_sink_buffer(sink), environment);
}

static void
write_base64(MwSink *sink, GBytes *bytes)
{
    gsize length;
    const guchar *data = g_bytes_get_data(bytes, &length);

    for (gsize done = 0; done < length; done += BLOCK) {
        g_autofree char *text = g_base64_encode(data + done, MIN(length - done, BLOCK));

        mw_sink_puts(sink, text);
    }
}

gboolean
uvtt_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_autoptr(VttTabletop) tabletop =
        vtt_tabletop_new(job, map, &(VttFormat){.crops = TRUE}, error);

    if (!tabletop)
        return FALSE;

    GArray *const *segments = tabletop->geometry.segments;

    write_vertex(sink,
                 "{\"format\":0.3,\n\"resolution\":{\"map_origin\":", tabletop->picture.origin);
    write_vertex(sink, ",\"map_size\":", tabletop->picture.size);
    mw_sink_printf(sink, ",\"pixels_per_grid\":%d},\n", tabletop->picture.scale);
    /* Foundry's importer leaves objects out, so buildings are among the walls. */
    write_lines(sink, "line_of_sight", segments[VTT_WALLS], segments[VTT_BUILDINGS]);
    write_lines(sink, "objects_line_of_sight", segments[VTT_OBSTACLES], segments[VTT_THICKETS]);
    write_portals_and_lights(sink, tabletop);
    write_environment(sink, tabletop);
    write_rest(sink, tabletop->rest,
               (const char *const[]){"format", "resolution", "pixels_per_grid", "line_of_sight",
                                     "objects_line_of_sight", "portals", "portals_outside",
                                     "lights", "lights_outside", "environment", "image", NULL});
    mw_sink_puts(sink, ",\n\"image\":\"");
    write_base64(sink, tabletop->picture.bytes);
    mw_sink_puts(sink, "\"}\n");
    return TRUE;
}
