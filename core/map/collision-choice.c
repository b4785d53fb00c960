#include "collision-choice.h"

#include <mapwright/json.h>

#include <string.h>

#define ALL_HABITS ((1U << MW_HABITS) - 1)

const char *const mw_habit_names[MW_HABITS] = {"layer", "objects", "property", "shapes"};

static char *
fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    return g_strstrip(g_utf8_casefold(valid, -1));
}

static void
term_clear(gpointer data)
{
    MwCollisionTerm *term = data;

    g_free(term->text);
    g_free(term->name);
    g_free(term->value);
}

static void
add_term(MwCollisionChoice *choice, const char *text, const char *folded)
{
    static const char *const kinds[] = {"layer", "class", "property"};
    MwCollisionTerm term = {g_strdup(text)};

    for (guint i = 0; i < G_N_ELEMENTS(kinds) && !term.by; i++) {
        if (g_str_has_prefix(folded, kinds[i]) && folded[strlen(kinds[i])] == ':') {
            term.by = kinds[i];
            folded += strlen(kinds[i]) + 1;
        }
    }

    g_auto(GStrv) parts = g_strsplit(folded, "=", g_strcmp0(term.by, "layer") == 0 ? 1 : 2);

    term.name = fold(parts[0] ? parts[0] : "");
    term.value = parts[0] && parts[1] ? fold(parts[1]) : NULL;
    g_array_append_val(choice->terms, term);
}

static void
add_part(MwCollisionChoice *choice, const char *text)
{
    g_autofree char *folded = fold(text);
    guint habit = 0;

    while (habit < MW_HABITS && !g_str_equal(folded, mw_habit_names[habit]))
        habit++;
    if (habit < MW_HABITS)
        choice->required |= 1U << habit;
    else if (g_str_equal(folded, "auto"))
        choice->habits = ALL_HABITS;
    else if (*folded && !g_str_equal(folded, "none"))
        add_term(choice, text, folded);
    choice->habits |= choice->required;
}

MwCollisionChoice *
mw_collision_choice_new(const char *text)
{
    MwCollisionChoice *choice = g_new0(MwCollisionChoice, 1);
    g_auto(GStrv) parts = g_strsplit(text && *text ? text : "auto", ",", -1);

    choice->terms = g_array_new(FALSE, FALSE, sizeof(MwCollisionTerm));
    g_array_set_clear_func(choice->terms, term_clear);
    for (guint i = 0; parts[i]; i++)
        add_part(choice, g_strstrip(parts[i]));
    return choice;
}

void
mw_collision_choice_free(MwCollisionChoice *choice)
{
    g_array_unref(choice->terms);
    g_free(choice);
}

static gboolean
has_value(JsonNode *value, const char *wanted)
{
    g_autofree char *text =
        mw_json_to_string(value) ? fold(mw_json_to_string(value)) : mw_json_text(value);

    return g_str_equal(text, wanted);
}

/* Returns the term that names it, or NULL. `value` is NULL for all but a property. */
static const MwCollisionTerm *
find_term(MwCollisionChoice *choice, const char *by, const char *name, JsonNode *value)
{
    g_autofree char *folded = name && choice->terms->len ? fold(name) : NULL;
    const MwCollisionTerm *found = NULL;

    for (guint i = 0; folded && i < choice->terms->len; i++) {
        MwCollisionTerm *term = &g_array_index(choice->terms, MwCollisionTerm, i);

        if ((term->by && !g_str_equal(term->by, by)) || !g_str_equal(term->name, folded) ||
            (term->value && !(value && has_value(value, term->value))))
            continue;
        term->matched = TRUE;
        found = term;
    }
    return found;
}

/* The names of one thing, which are tried in turn. */
typedef struct {
    MwCollisionChoice *choice;
    MwHabit habit;
    MwVerdict verdict;
    /* What the user names comes before all else. */
    gboolean is_named;
} Judgement;

static void
conclude(Judgement *judgement, MwVerdict verdict, gboolean is_named)
{
    gboolean is_usual = judgement->choice->habits & 1U << judgement->habit;

    if (judgement->is_named || !verdict.says ||
        (!is_named && (judgement->verdict.says || (verdict.says == MW_SAYS_BLOCKS && !is_usual))))
        return;
    judgement->verdict = verdict;
    judgement->is_named = is_named;
}

static void
judge_name(Judgement *judgement, const char *by, const char *name)
{
    gboolean is_named = find_term(judgement->choice, by, name, NULL) != NULL;
    gboolean is_likely = judgement->choice->guesses && judgement->habit == MW_HABIT_OBJECTS &&
                         mw_name_is_word(name, "likelyObjects");

    conclude(judgement,
             (MwVerdict){is_named || is_likely ? MW_SAYS_BLOCKS : mw_name_says(name), by, name},
             is_named);
}

static void
judge_property(Judgement *judgement, const char *name, JsonNode *value)
{
    const MwCollisionTerm *term = find_term(judgement->choice, "property", name, value);
    MwSays says = !term         ? mw_property_says(name, value)
                  : term->value ? MW_SAYS_BLOCKS
                                : mw_named_property_says(name, value);

    /* A tile that is "solid" is so even if it is no "wall". */
    if (says == MW_SAYS_BLOCKS && !judgement->is_named && judgement->verdict.says == MW_SAYS_OPEN &&
        !mw_name_has_word(judgement->verdict.name, "sensors"))
        judgement->verdict.says = MW_SAYS_NOTHING;
    conclude(judgement, (MwVerdict){says, "property", name}, term != NULL);
}

static void
judge_properties(Judgement *judgement, const GPtrArray *properties)
{
    for (guint i = 0; i < properties->len; i++) {
        const MwProperty *property = properties->pdata[i];

        judge_property(judgement, property->name, property->value);
    }
}

MwVerdict
mw_judge_layer(MwCollisionChoice *choice, const MwLayer *layer)
{
    MwHabit habit = layer->kind == MW_LAYER_TILES ? MW_HABIT_LAYER : MW_HABIT_OBJECTS;
    MwVerdict verdict = {0};

    for (; layer; layer = layer->parent) {
        Judgement judgement = {choice, habit};

        judge_properties(&judgement, layer->properties);
        /* The name says more to a reader than a property that agrees with it. */
        if (!judgement.is_named && judgement.verdict.says == mw_name_says(layer->name))
            judgement.verdict.says = MW_SAYS_NOTHING;
        judge_name(&judgement, "layer", layer->name);
        judge_name(&judgement, "class", mw_carried_text(layer->carried, "class"));
        if (!verdict.says)
            verdict = judgement.verdict;
    }
    return verdict;
}

static void
judge_object_itself(Judgement *judgement, const MwObject *object)
{
    JsonArray *properties =
        mw_json_peek_array(mw_json_peek_object(object->carried, "tiled"), "properties");
    const char *class = mw_carried_text(object->carried, "type");
    const char *name = mw_carried_text(object->carried, "name");

    for (guint i = 0; i < mw_json_length(properties); i++) {
        JsonObject *property = json_array_get_object_element(properties, i);

        if (mw_json_peek_string(property, "name") && mw_json_member(property, "value"))
            judge_property(judgement, mw_json_peek_string(property, "name"),
                           mw_json_member(property, "value"));
    }
    judge_name(judgement, "class", class);
    /* A longer name, such as "Remove the collision", is a remark. */
    if (!class && name && !strchr(name, ' '))
        judge_name(judgement, "name", name);
    if (mw_name_has_word(class, "sensors") || mw_name_is_word(class ? class : name, "starts"))
        conclude(judgement, (MwVerdict){MW_SAYS_OPEN}, FALSE);
}

MwVerdict
mw_judge_object(MwCollisionChoice *choice, const MwObject *object, MwVerdict layer)
{
    Judgement judgement = {choice, MW_HABIT_OBJECTS};

    judge_object_itself(&judgement, object);
    return !judgement.verdict.says || judgement.verdict.says == layer.says ? layer
                                                                           : judgement.verdict;
}

MwVerdict
mw_judge_tile(MwCollisionChoice *choice, const MwTileset *tileset, const MwTileInfo *info)
{
    Judgement judgement = {choice, MW_HABIT_PROPERTY};

    if (info) {
        judge_properties(&judgement, info->properties);
        judge_name(&judgement, "class", mw_carried_text(info->carried, "type"));
    }
    if (!judgement.verdict.says)
        judge_properties(&judgement, tileset->properties);
    return judgement.verdict;
}

gboolean
mw_shape_is_solid(const MwObject *shape)
{
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(MwCollisionTerm));
    Judgement judgement = {&(MwCollisionChoice){.terms = terms}, MW_HABIT_SHAPES};

    judge_object_itself(&judgement, shape);
    return judgement.verdict.says != MW_SAYS_OPEN;
}
