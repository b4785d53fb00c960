/* From a request to a generator's run: its archetype, seed, size and options, and its place. */
#include "campaign/model/state.h"
#include "operations.h"

static gboolean
parse_size(MwRequestContext *context, const char *text, GError **error)
{
    guint64 width;
    guint64 height;

    context->width = context->height = mw_preset_side(text);
    if (context->width) {
        g_autofree char *name = g_ascii_strdown(text, -1);

        context->size_name = g_intern_string(name);
        return TRUE;
    }
    if (!parse_sides(text, &width, &height))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "size is \"%s\"; expected small, medium, large, huge, vast, or WxH from 1x1 "
                       "up, such as 80x48",
                       text);
    if (width > MW_MAX_GENERATED_SIDE || height > MW_MAX_GENERATED_SIDE)
        return mw_fail(error, MW_ERROR_LIMIT, "size is %s; the most is %dx%d", text,
                       MW_MAX_GENERATED_SIDE, MW_MAX_GENERATED_SIDE);
    context->width = (int)width;
    context->height = (int)height;
    return TRUE;
}

static void
suggest_size(JsonObject *params, int width, int height)
{
    g_autofree char *size = g_strdup_printf("%dx%d", width, height);

    if (width && !mw_json_member(params, "size"))
        json_object_set_string_member(params, "size", size);
}

/* Returns the preset that a site asks for, or NULL. A region of 0.1.0 gave each town a `river`, and
 * the side of its preset in place of the name. */
static const char *
preset_of(const MwSite *site)
{
    static const char *const presets[] = {"small", "medium", "large"};
    gboolean released = !site->size_name && g_str_equal(site->archetype, "town") &&
                        mw_json_member(site->options, "river") &&
                        !mw_json_member(site->options, "naming") && site->width == site->height;

    for (guint i = 0; released && i < G_N_ELEMENTS(presets); i++)
        if (site->width == mw_preset_side(presets[i]))
            return presets[i];
    return site->size_name;
}

/* Fills in what the request leaves out. The site's own archetype keeps its size and options, and
 * one that can follow a guide or its surroundings gets the parent's land as it is now. */
static void
complete_request(JsonObject *params, const MwPlugin *generator, const MwSite *site,
                 JsonObject *place)
{
    JsonArray *guide = mw_json_peek_array(place, "guide");
    gboolean same = g_strcmp0(site->archetype, generator->id) == 0;
    JsonObject *options = json_object_new();

    if (same) {
        json_object_set_boolean_member(params, "nested", TRUE);
        if (preset_of(site) && !mw_json_member(params, "size"))
            json_object_set_string_member(params, "size", preset_of(site));
        suggest_size(params, site->width, site->height);
        mw_json_merge(options, mw_json_member(params, "optionsFile") ? NULL : site->options);
    }
    /* Whatever it becomes, it keeps its culture and its share of the world's names. */
    if (mw_options_find(generator->options, "naming")) {
        mw_json_copy_member(options, site->options, "culture");
        mw_json_copy_member(options, site->options, "naming");
    }
    if (guide && mw_options_find(generator->options, "guide")) {
        g_auto(GStrv) cells = g_strsplit(json_array_get_string_element(guide, 0), " ", -1);
        int width = (int)g_strv_length(cells);
        int height = (int)json_array_get_length(guide);
        int factor = mw_guided_factor(width, height);

        suggest_size(params, factor * width, factor * height);
        if (mw_options_find(generator->options, "guideMiles"))
            mw_json_copy_member(options, place, "guideMiles");
        json_object_set_array_member(options, "guide", json_array_ref(guide));
        json_object_set_boolean_member(options, "guideBiomes", same);
        if (mw_options_find(generator->options, "guideFeatures"))
            mw_json_copy_member(options, place, "guideFeatures");
        /* The people stay, whatever becomes of their land. */
        if (mw_options_find(generator->options, "naming")) {
            mw_json_copy_member(options, site->options, "culture");
            mw_json_copy_member(options, site->options, "naming");
        }
    }
    if (mw_options_find(generator->options, "around"))
        mw_json_copy_member(options, place, "around");
    mw_json_merge(options, mw_json_peek_object(params, "options"));
    json_object_set_object_member(params, "options", options);
}

static gboolean
run_at(MwRequestContext *context, JsonObject *params, const MwSite *site, JsonObject *result,
       GError **error)
{
    JsonObject *place = mw_json_peek_object(params, "place");
    const char *name = mw_json_peek_string(params, "name");

    /* Without an archetype, the request is for the map that the site would have had. */
    if (site && !mw_json_member(params, "archetype")) {
        json_object_set_string_member(params, "archetype", site->archetype);
        json_object_set_int_member(params, "seed", (gint64)site->seed);
        context->name = site->name;
    }

    const MwPlugin *generator = mw_context_find(context, MW_PLUGIN_GENERATOR,
                                                mw_json_peek_string(params, "archetype"), error);

    if (generator && site) {
        complete_request(params, generator, site, place);
        context->approach =
            (MwApproach){mw_json_peek_string(place, "parent"), site->way, site->level};
    }

    const char *size = mw_json_peek_string(params, "size");
    MwOutputs outputs = outputs_of(params);

    if (!generator || (size && !parse_size(context, size, error)) ||
        !mw_context_check_outputs(context, &outputs, error))
        return FALSE;

    g_autoptr(JsonObject) options = options_gather(context, generator, params, error);

    context->title = name || !site ? name : site->title;
    /* A drawn seed is short enough to read out. */
    context->seed = mw_json_peek_int(params, "seed", g_random_int_range(0, 1000000000));
    context->depth = (int)mw_json_peek_int(params, "depth", 0);
    json_object_set_int_member(result, "seed", (gint64)context->seed);
    json_object_set_int_member(result, "version", generator->version);
    return options && mw_context_generate(context, generator, options, error);
}

static gboolean
leads_to(const MwMap *map, const char *target)
{
    for (guint i = 0; i < map->links->len; i++)
        if (g_strcmp0(((const MwLink *)map->links->pdata[i])->target, target) == 0)
            return TRUE;
    return FALSE;
}

gboolean
recipe_run(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    JsonObject *entry = mw_json_peek_object(mw_json_peek_object(params, "place"), "site");
    g_autoptr(MwMap) holder = mw_map_new("");
    const MwSite *site = entry ? mw_map_read_site(holder, entry, error) : NULL;
    gboolean done = (site || !entry) && run_at(context, params, site, result, error);

    context->name = context->title = NULL;
    if (done && context->approach.way != MW_WAY_IN &&
        !leads_to(context->maps->pdata[0], context->approach.parent))
        mw_context_warn(context, "stairs lead to this map, and %s gives it none back",
                        mw_json_peek_string(params, "archetype"));
    return done;
}

static const MwSite *
find_site(const MwMap *map, const char *word, GError **error)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    const MwSite *found = NULL;
    const char *name = word;
    MwPoint at;

    for (guint i = mw_cell_parse(word, &at) ? map->links->len : 0; i-- > 0;)
        if (mw_rect_contains(mw_link_area(map->links->pdata[i]), at))
            name = ((const MwLink *)map->links->pdata[i])->target;
    for (guint i = 0; i < map->sites->len; i++) {
        const MwSite *site = map->sites->pdata[i];

        if (site->archetype && g_str_equal(site->name, name))
            return site;
        if (!site->archetype || !site->title)
            continue;
        if (found && g_str_equal(site->title, word))
            return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                                "several sites are called \"%s\"; give X,Y", word);
        found = g_str_equal(site->title, word) ? site : found;
        g_ptr_array_add(titles, site->title);
    }
    if (found)
        return found;

    g_autofree char *hint = mw_text_suggest(word, titles);
    guint count = titles->len;

    g_ptr_array_set_size(titles, MIN((int)count, 12));

    g_autofree char *known = mw_text_join(titles);

    return mw_fail_null(error, MW_ERROR_NOT_FOUND, "it has no site \"%s\"%s; its sites are: %s%s",
                        word, hint, count ? known : "none", count > titles->len ? ", ..." : "");
}

gboolean
recipe_aim(JsonObject *params, const MwMap *parent, GError **error)
{
    const MwSite *site = find_site(parent, mw_json_peek_string(params, "site"), error);
    JsonObject *place = mw_json_add_object(params, "place");

    if (!site)
        return FALSE;
    json_object_set_string_member(place, "parent", parent->name);
    json_object_set_object_member(place, "site", mw_site_write(site));
    return TRUE;
}
