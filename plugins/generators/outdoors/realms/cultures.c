/* A world has a few cultures. Each begins in a realm whose land suits it, and spreads to those
 * nearby. Everything is named in the tongue of the realm that it lies in. */
#include "realms.h"

#include <mapwright/names.h>

#define MOST_CULTURES 5

/* Returns from 1 to about 100. */
static int
suitability(const Realm *realm, const char *culture)
{
    gint64 sum = (gint64)realm->shore_cells * mw_culture_affinity(culture, "coast");

    for (Biome biome = 0; biome < BIOMES; biome++)
        if (realm->by_biome[biome])
            sum +=
                (gint64)realm->by_biome[biome] * mw_culture_affinity(culture, biomes[biome].name);
    return 1 + (int)(10 * sum / (realm->cells + realm->shore_cells));
}

/* Returns the realm whose seat is farthest from those of the hearths. */
static Realm *
find_hearth(const World *world, const GPtrArray *hearths)
{
    Realm *best = NULL;
    gint64 farthest = -1;

    for (guint i = 1; i < world->realms->len; i++) {
        gint64 least = G_MAXINT;

        for (guint k = 0; k < hearths->len; k++)
            least = MIN(least, mw_steps_between(realm_at(world, i)->seat,
                                                ((const Realm *)hearths->pdata[k])->seat));
        if (least > farthest) {
            farthest = least;
            best = realm_at(world, i);
        }
    }
    return best;
}

static const char *
choose_new_culture(const Realm *realm, const GPtrArray *hearths, MwRng *rng)
{
    const char *best = NULL;
    int highest = -1;

    for (const char *const *culture = mw_cultures(); *culture; culture++) {
        int luck = mw_rng_range(rng, 30, 100);
        int score = suitability(realm, *culture) * luck;

        for (guint k = 0; k < hearths->len; k++)
            score = ((const Realm *)hearths->pdata[k])->culture == *culture ? 0 : score;
        if (score > highest) {
            highest = score;
            best = *culture;
        }
    }
    return best;
}

static const char *
adopt_culture(const Realm *realm, const GPtrArray *hearths)
{
    const char *best = NULL;
    gint64 highest = -1;

    for (guint k = 0; k < hearths->len; k++) {
        const Realm *hearth = hearths->pdata[k];
        gint64 fit = suitability(realm, hearth->culture);
        gint64 score = 10000 * fit * fit / (1 + mw_steps_between(realm->seat, hearth->seat));

        if (score > highest) {
            highest = score;
            best = hearth->culture;
        }
    }
    return best;
}

static void
spread_cultures(World *world)
{
    const char *fixed = mw_job_string(world->land->job, "culture");
    MwRng rng = mw_rng(mw_job_seed(world->land->job), "cultures");
    guint count = MIN(world->realms->len / 2, MOST_CULTURES);
    g_autoptr(GPtrArray) hearths = g_ptr_array_new();

    while (!fixed && hearths->len < count) {
        Realm *hearth = find_hearth(world, hearths);

        hearth->culture = choose_new_culture(hearth, hearths, &rng);
        g_ptr_array_add(hearths, hearth);
    }
    for (guint i = 1; i < world->realms->len; i++) {
        Realm *realm = realm_at(world, i);

        if (!realm->culture)
            realm->culture = fixed ? fixed : adopt_culture(realm, hearths);
    }
}

static const char *
culture_at(MwPoint at, gconstpointer user)
{
    const World *world = user;

    return realm_at(world, world->nearest[land_index(world->land, at)])->culture;
}

void
world_name_all(World *world)
{
    g_autoptr(MwNamer) namer = mw_namer_new(world->land->job);

    spread_cultures(world);
    for (guint i = 1; i < world->realms->len; i++)
        realm_at(world, i)->name = mw_namer_next(namer, "realm", realm_at(world, i)->culture);
    for (guint i = 0; i < world->places->len; i++) {
        Place *place = place_at(world->places, i);
        const Realm *realm = realm_at(world, owner_at(world, place->at));

        place->name = mw_namer_next(namer, place->tile, realm->culture);
        place->realm = realm->name;
    }
    geography_label(&world->geography, culture_at, world);
}
