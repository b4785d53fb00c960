/* Writes a scene for Foundry VTT's "Import Data", and has its picture put beside it. */
#include "formats.h"
#include "tabletop.h"

#include <mapwright/tabletop.h>

#include <math.h>

/* The version whose fields are written. Foundry migrates an earlier version's, refuses a later
 * one's, and takes a scene that names none for version 9. */
#define CORE_VERSION "12.331"
/* Darker than this, a GM could hardly see the map. */
#define DARKNESS 0.85
/* How strongly a light of intensity 1 tints the picture. */
#define LIGHT_TINT 0.2

/* Foundry's CONST.WALL_SENSE_TYPES and WALL_MOVEMENT_TYPES. Sight passes one LIMITED wall. */
enum {
    NONE = 0,
    LIMITED = 10,
    NORMAL = 20,
};

/* CONST.WALL_DOOR_TYPES, WALL_DOOR_STATES and GRID_TYPES. */
enum {
    DOOR_NONE,
    DOOR_PLAIN,
    DOOR_SECRET,
};
static const int door_states[] = {[VTT_CLOSED] = 0, [VTT_OPEN] = 1, [VTT_LOCKED] = 2};
#define GRID_SQUARE 1

typedef struct {
    /* Light goes where sight does. */
    int move, sight, sound, door, state;
} Wall;

/* Roofs and trees are terrain: players see them, but not what lies behind. */
static const Wall barriers[VTT_BARRIERS] = {
    [VTT_WALLS] = {NORMAL, NORMAL, NORMAL},
    [VTT_BUILDINGS] = {NORMAL, LIMITED, LIMITED},
    [VTT_OBSTACLES] = {NORMAL, LIMITED, NONE},
    [VTT_THICKETS] = {NONE, LIMITED, NONE},
};

typedef struct {
    MwSink *sink;
    int scale;
    /* Whether the list has an item. */
    gboolean begun;
} Writer;

static void
begin_item(Writer *writer)
{
    mw_sink_puts(writer->sink, writer->begun ? ",\n" : "\n");
    writer->begun = TRUE;
}

static void
write_wall(Writer *writer, MwVertex from, MwVertex to, Wall wall)
{
    long long c[] = {llround(from.x * writer->scale), llround(from.y * writer->scale),
                     llround(to.x * writer->scale), llround(to.y * writer->scale)};

    if (c[0] == c[2] && c[1] == c[3])
        return;
    begin_item(writer);
    mw_sink_printf(writer->sink,
                   "{\"c\":[%lld,%lld,%lld,%lld],\"move\":%d,\"sight\":%d,\"light\":%d,"
                   "\"sound\":%d,\"door\":%d,\"ds\":%d}",
                   c[0], c[1], c[2], c[3], wall.move, wall.sight, wall.sight, wall.sound, wall.door,
                   wall.state);
}

static Wall
wall_of(const VttPortal *portal)
{
    VttFitting fitting = portal->fitting;
    Wall wall = barriers[portal->barrier];

    if (fitting.leaf == VTT_WINDOW)
        return (Wall){NORMAL, NONE, LIMITED};
    if (fitting.leaf == VTT_PORTCULLIS)
        wall.sight = wall.sound = NONE;
    wall.door = fitting.secret ? DOOR_SECRET : DOOR_PLAIN;
    wall.state = door_states[fitting.state];
    return wall;
}

static void
write_walls(Writer *writer, const VttGeometry *geometry)
{
    for (VttBarrier barrier = 0; barrier < VTT_BARRIERS; barrier++) {
        g_autoptr(GPtrArray) lines = vtt_chain(geometry->segments[barrier]);

        for (guint i = 0; i < lines->len; i++) {
            const GArray *line = lines->pdata[i];

            for (guint j = 1; j < line->len; j++)
                write_wall(writer, g_array_index(line, MwVertex, j - 1),
                           g_array_index(line, MwVertex, j), barriers[barrier]);
        }
    }
    for (guint i = 0; i < geometry->portals->len; i++) {
        const VttPortal *portal = &g_array_index(geometry->portals, VttPortal, i);

        write_wall(writer, portal->ends.from, portal->ends.to, wall_of(portal));
    }
}

static void
set_hundredths(JsonObject *object, const char *name, double value)
{
    json_object_set_double_member(object, name, round(value * 100) / 100);
}

/* A light's reach is in the grid's units, of which `distance` go to a cell. */
static void
write_lights(Writer *writer, const VttTabletop *tabletop, double distance)
{
    for (guint i = 0; i < tabletop->geometry.lights->len; i++) {
        const VttLight *light = &g_array_index(tabletop->geometry.lights, VttLight, i);
        g_autoptr(JsonObject) entry = json_object_new();
        g_autofree char *color =
            g_strdup_printf("#%02x%02x%02x", light->color.r, light->color.g, light->color.b);
        double tint = LIGHT_TINT * mw_json_peek_number(light->rest, "intensity", 1);

        json_object_set_int_member(entry, "x", llround(light->at.x * writer->scale));
        json_object_set_int_member(entry, "y", llround(light->at.y * writer->scale));
        json_object_set_boolean_member(entry, "walls",
                                       mw_json_peek_bool(light->rest, "shadows", TRUE));

        JsonObject *config = mw_json_add_object(entry, "config");

        set_hundredths(config, "dim", light->radius * distance);
        set_hundredths(config, "bright", light->radius * distance / 2);
        json_object_set_string_member(config, "color", color);
        set_hundredths(config, "alpha", tabletop->picture.is_lit ? 0 : CLAMP(tint, 0, 1));
        begin_item(writer);
        mw_json_append_object(mw_sink_buffer(writer->sink), entry);
    }
}

/* Returns how many of its units go to a cell. */
static double
add_grid(JsonObject *scene, const MwMap *map, int scale)
{
    static const char *const units[][2] = {
        {"feet", "ft"}, {"yards", "yd"}, {"miles", "mi"}, {"metres", "m"}};
    JsonObject *grid = mw_json_add_object(scene, "grid");
    double distance = 0;
    const char *unit = map->scale ? mw_scale_unit(map->scale, &distance) : NULL;

    for (guint i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_strcmp0(unit, units[i][0]) == 0)
            unit = units[i][1];
    distance = unit ? distance : 5;
    json_object_set_int_member(grid, "type", GRID_SQUARE);
    json_object_set_int_member(grid, "size", scale);
    json_object_set_double_member(grid, "distance", distance);
    json_object_set_string_member(grid, "units", unit ? unit : "ft");
    return distance;
}

/* Where nothing hides anything, as on a map of the world, players need no token to see. */
static void
add_vision(JsonObject *scene, const VttTabletop *tabletop)
{
    gboolean hides = tabletop->is_dark || tabletop->geometry.portals->len;

    for (VttBarrier barrier = 0; barrier < VTT_BARRIERS; barrier++)
        hides = hides || tabletop->geometry.segments[barrier]->len;
    json_object_set_boolean_member(scene, "tokenVision", hides);
    json_object_set_boolean_member(mw_json_add_object(scene, "fog"), "exploration", hides);

    JsonObject *environment = mw_json_add_object(scene, "environment");

    json_object_set_double_member(environment, "darknessLevel",
                                  tabletop->is_dark && !tabletop->picture.is_lit ? DARKNESS : 0);
    json_object_set_boolean_member(mw_json_add_object(environment, "globalLight"), "enabled",
                                   !tabletop->is_dark);
}

/* Returns the new URL of the picture in Foundry's Data folder, or NULL. */
static char *
attach_picture(MwJob *job, GBytes *bytes, GError **error)
{
    g_autoptr(MwImage) image = mw_image_new_for_path(NULL);

    image->bytes = g_bytes_ref(bytes);

    const char *name = mw_job_attach_for_web(job, image, "scene", error);

    if (!name)
        return NULL;

    g_autofree char *folder =
        g_strdelimit(g_strconcat("/", mw_job_string(job, "folder"), NULL), "\\", '/');
    g_autofree char *whole = g_build_path("/", folder, name, NULL);
    const char *path = whole + strspn(whole, "/");
    JsonObject *report = mw_job_report(job);

    /* It is said once for all floors. */
    if (!mw_json_member(report, "foundry")) {
        json_object_set_string_member(mw_json_add_object(report, "foundry"), "picture", path);
        mw_job_tell(job,
                    "In Foundry's user data, put the picture at Data/%s, and those of other floors "
                    "beside it.",
                    path);
        mw_job_tell(job, "Then create a scene for each .json file, right-click it, and choose "
                         "Import Data.");
    }
    return g_uri_escape_string(path, "/", TRUE);
}

gboolean
foundry_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    static const VttFormat format = {.has_secrets = TRUE, .has_darkness = TRUE, .stretches = TRUE};
    g_autoptr(VttTabletop) tabletop = vtt_tabletop_new(job, map, &format, error);
    g_autofree char *source = tabletop ? attach_picture(job, tabletop->picture.bytes, error) : NULL;

    if (!source)
        return FALSE;

    g_autoptr(JsonObject) scene = json_object_new();
    const char *title = map->title && *map->title ? map->title : map->name;
    int scale = tabletop->picture.scale;

    json_object_set_string_member(scene, "name", *title ? title : "Map");
    json_object_set_int_member(scene, "width", (gint64)tabletop->extent.width * scale);
    json_object_set_int_member(scene, "height", (gint64)tabletop->extent.height * scale);
    json_object_set_int_member(scene, "padding", 0);
    json_object_set_string_member(mw_json_add_object(scene, "background"), "src", source);
    json_object_set_string_member(scene, "backgroundColor",
                                  tabletop->picture.is_ink ? "#ffffff" : "#18161c");

    double distance = add_grid(scene, map, scale);

    add_vision(scene, tabletop);
    json_object_set_string_member(mw_json_add_object(scene, "_stats"), "coreVersion", CORE_VERSION);
    mw_sink_puts(sink, "{");
    mw_json_append_members(mw_sink_buffer(sink), scene);
    mw_sink_puts(sink, ",\n\"walls\":[");
    write_walls(&(Writer){sink, scale}, &tabletop->geometry);
    mw_sink_puts(sink, "],\n\"lights\":[");
    write_lights(&(Writer){sink, scale}, tabletop, distance);
    mw_sink_puts(sink, "]}\n");
    return TRUE;
}
