/* What is said of a world and its realms. All of it follows from the map. */
#include "realms.h"

#define MOST_NEIGHBOURS_TOLD 6
/* Of a realm's land, in 100, before a second ground is worth a word. */
#define LEAST_SHARE_TOLD 18
/* How many cells of a border a range or a river must hold before it is said to part two realms. */
#define LEAST_BORDER_TOLD 4

static const char *const ground_words[BIOMES] = {
    [VOLCANIC] = "volcanoes", [SNOW_MOUNTAIN] = "snowy peaks",
    [MOUNTAIN] = "mountains", [SNOW_HILLS] = "snowy hills",
    [BADLANDS] = "badlands",  [HILLS] = "hills",
    [GLACIER] = "ice",        [TAIGA] = "pine forest",
    [SNOW] = "tundra",        [SWAMP] = "marsh",
    [DESERT] = "desert",      [JUNGLE] = "jungle",
    [SAVANNA] = "savanna",    [FOREST] = "forest",
    [GRASS] = "grassland",    [FARMLAND] = "farmland",
};

static void
append_realm(GString *text, const char *before, const Realm *realm)
{
    name_append(g_string_append(text, before), realm->name, LANDFORM_NONE);
}

static void
append_capital(GString *text, const World *world, const Realm *realm)
{
    for (guint i = 0; i < world->places->len; i++) {
        const Place *place = place_at(world->places, i);

        if (place->capital && place->realm == realm->name)
            name_append(g_string_append(text, ", ruled from "), place->name, LANDFORM_NONE);
    }
}

static char *
describe_realm(const World *world, const Realm *realm)
{
    GString *text = g_string_new(realm->island ? "An island realm of " : "A realm of ");
    const guint *counts = realm->by_biome;
    const GArray *neighbours = realm->neighbours;
    Biome first = WATER;
    Biome second = WATER;

    for (Biome biome = VOLCANIC; biome <= FARMLAND; biome++) {
        if (counts[biome] > counts[second])
            second = counts[biome] > counts[first] ? first : biome;
        if (counts[biome] > counts[first])
            first = biome;
    }
    g_string_append(text, ground_words[first]);
    if (100 * counts[second] >= LEAST_SHARE_TOLD * realm->cells)
        g_string_append(g_string_append(text, " and "), ground_words[second]);
    append_capital(text, world, realm);
    if (neighbours->len > MOST_NEIGHBOURS_TOLD)
        g_string_append_printf(text, ". It borders %u realms", neighbours->len);
    for (guint i = 0; i < neighbours->len && neighbours->len <= MOST_NEIGHBOURS_TOLD; i++)
        append_realm(text,
                     i == 0                    ? ". It borders "
                     : i + 1 < neighbours->len ? ", "
                                               : " and ",
                     realm_at(world, g_array_index(neighbours, guint, i)));
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

/* A realm's name goes on the land mass of its seat. */
static void
label_realm(const World *world, guint number)
{
    const Land *land = world->land;
    const Realm *realm = realm_at(world, number);
    guint home = world->masses.labels[land_index(land, realm->seat)];
    g_auto(Shape) shape = shape_new(realm->box);

    MW_FOR_CELLS (at, realm->box)
        if (owner_at(world, at) == number && world->masses.labels[land_index(land, at)] == home)
            shape_add(&shape, at);

    Baseline baseline = shape_baseline(&shape);
    JsonObject *label = label_add(land->map, "realm", realm->name, &baseline);

    json_object_set_string_member(label, "culture", realm->culture);
    json_object_set_string_member(label, "text", realm->text);
}

/* Counts the cells of a landform at which two realms meet: the first two that meet on it. */
static guint
measure_border(const World *world, const Landform *landform, guint *realms)
{
    const Land *land = world->land;
    guint count = 0;

    MW_FOR_CELLS (at, landform->shape.box) {
        gboolean counted = !shape_holds(&landform->shape, at);

        for (MwDirection side = MW_NORTH; !counted && side <= MW_WEST; side++) {
            MwPoint next = mw_point_step(at, side, 1);
            guint own = owner_at(world, at);
            guint other = land_holds(land, next) && !is_water(land_at(land, next))
                              ? owner_at(world, next)
                              : own;

            if (own != other && count == 0) {
                realms[0] = MIN(own, other);
                realms[1] = MAX(own, other);
            }
            counted = own != other && realms[0] == MIN(own, other) && realms[1] == MAX(own, other);
            count += counted;
        }
    }
    return count;
}

/* `pair` has the two realms that were last told of, which are passed over. */
static void
append_border(GString *story, const World *world, LandformType type, const char *words, guint *pair)
{
    const Landform *best = NULL;
    guint longest = LEAST_BORDER_TOLD - 1;
    guint told[2] = {pair[0], pair[1]};

    for (guint i = 0; i < world->geography.landforms->len; i++) {
        const Landform *landform = geography_at(&world->geography, i);
        guint realms[2] = {0};
        guint length = landform->type == type ? measure_border(world, landform, realms) : 0;

        if (length > longest && (realms[0] != told[0] || realms[1] != told[1])) {
            longest = length;
            best = landform;
            pair[0] = realms[0];
            pair[1] = realms[1];
        }
    }
    if (!best)
        return;
    append_realm(story, " The border of ", realm_at(world, pair[0]));
    append_realm(story, " and ", realm_at(world, pair[1]));
    name_append(g_string_append(story, words), best->name, type);
    g_string_append_c(story, '.');
}

static char *
write_story(const World *world)
{
    static const char *const numbers[] = {"no",   "one",    "two",   "three", "four",
                                          "five", "six",    "seven", "eight", "nine",
                                          "ten",  "eleven", "twelve"};
    guint count = world->realms->len - 1;
    GString *story = g_string_new("This world has ");
    const Realm *largest = realm_at(world, 1);
    const Realm *smallest = largest;
    guint pair[2] = {0};

    for (guint i = 2; i <= count; i++) {
        const Realm *realm = realm_at(world, i);

        largest = realm->cells > largest->cells ? realm : largest;
        smallest = realm->cells <= smallest->cells ? realm : smallest;
    }
    if (count < G_N_ELEMENTS(numbers))
        g_string_append(story, numbers[count]);
    else
        g_string_append_printf(story, "%u", count);
    append_realm(story, count == 1 ? " realm: " : " realms. The largest is ", largest);
    append_capital(story, world, largest);
    if (count > 1) {
        append_realm(story, count == 2 ? ". The other is " : ". The smallest is ", smallest);
        append_capital(story, world, smallest);
    }
    g_string_append_c(story, '.');
    append_border(story, world, LANDFORM_RANGE, " runs through ", pair);
    append_border(story, world, LANDFORM_RIVER, " follows ", pair);
    return g_string_free(story, FALSE);
}

void
world_tell_story(World *world)
{
    for (guint i = 1; i < world->realms->len; i++) {
        realm_at(world, i)->text = describe_realm(world, realm_at(world, i));
        label_realm(world, i);
    }
    if (world->realms->len > 1)
        world->land->map->story = write_story(world);
}
