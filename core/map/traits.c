/* Traits to and from JSON. */
#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/traits.h>

static const char *const crossings[] = {"walk", "wade", "climb", "swim", "fly", "none", NULL};
static const char *const networks[] = {"river", "road", "rampart", "wall", "none", NULL};

const MwOption mw_trait_fields[] = {
    {"crossing", .choices = crossings, .help = "How the tile is crossed"},
    {"moveCost", MW_OPTION_INT, .min = 1, .max = 100,
     .help = "What a step onto it counts for when a route is chosen"},
    {"walkable", MW_OPTION_BOOL,
     .help = "Whether a sound map may count on it as a way; by default, if it is walked or waded"},
    {"blocksSight", MW_OPTION_BOOL},
    {"lightRadius", MW_OPTION_INT, .max = 100, .help = "In cells; 0 for no light"},
    {"lightColor", .help = "#RRGGBB"},
    {"hiddenUntilFound", MW_OPTION_BOOL},
    {"joins", .choices = networks, .help = "The pieces that reach out to it"},
    {NULL},
};

/* Returns the index of `name`, or else of the last of `names`. */
static int
find_name(const char *const *names, const char *name)
{
    int index = 0;

    while (names[index + 1] && g_strcmp0(names[index], name) != 0)
        index++;
    return index;
}

MwNetwork
mw_network_parse(const char *name)
{
    return find_name(networks, name);
}

JsonObject *
mw_traits_check(JsonObject *stated, GError **error)
{
    g_autoptr(JsonObject) given = json_object_new();
    MwColor color;

    for (const MwOption *field = mw_trait_fields; field->name; field++)
        mw_json_copy_member(given, stated, field->name);

    g_autoptr(JsonObject) checked =
        mw_options_check(mw_trait_fields, given, &(MwOptionRules){0}, error);
    const char *text = mw_json_peek_string(checked, "lightColor");

    if (text && !mw_color_parse(text, &color))
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "lightColor is \"%s\"; expected a colour such as #ffad58", text);
    return g_steal_pointer(&checked);
}

void
mw_traits_apply(MwTraits *traits, JsonObject *stated)
{
    const char *crossing = mw_json_peek_string(stated, "crossing");
    const char *color = mw_json_peek_string(stated, "lightColor");
    const char *joins = mw_json_peek_string(stated, "joins");

    if (crossing) {
        traits->crossing = find_name(crossings, crossing);
        traits->walkable = traits->crossing <= MW_CROSSING_WADE;
    }
    if (color)
        mw_color_parse(color, &traits->light_color);
    if (joins)
        traits->joins = mw_network_parse(joins);
    traits->cost = (int)mw_json_peek_int(stated, "moveCost", traits->cost);
    traits->walkable = mw_json_peek_bool(stated, "walkable", traits->walkable);
    traits->blocks_sight = mw_json_peek_bool(stated, "blocksSight", traits->blocks_sight);
    traits->light_radius = (int)mw_json_peek_int(stated, "lightRadius", traits->light_radius);
    traits->hidden_until_found =
        mw_json_peek_bool(stated, "hiddenUntilFound", traits->hidden_until_found);
}

JsonObject *
mw_traits_to_json(const MwTraits *traits)
{
    JsonObject *json = json_object_new();
    g_autofree char *color = g_strdup_printf("#%02x%02x%02x", traits->light_color.r,
                                             traits->light_color.g, traits->light_color.b);

    json_object_set_string_member(json, "crossing", crossings[traits->crossing]);
    json_object_set_int_member(json, "moveCost", traits->cost);
    json_object_set_boolean_member(json, "walkable", traits->walkable);
    json_object_set_boolean_member(json, "blocksSight", traits->blocks_sight);
    json_object_set_int_member(json, "lightRadius", traits->light_radius);
    json_object_set_string_member(json, "lightColor", color);
    json_object_set_boolean_member(json, "hiddenUntilFound", traits->hidden_until_found);
    json_object_set_string_member(json, "joins", networks[traits->joins]);
    return json;
}
