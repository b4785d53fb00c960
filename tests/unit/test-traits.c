#include "core/map/resource.h"
#include "quoted-json.h"

static const MwTraits *
traits_of(const char *name)
{
    return &mw_catalog_find(name)->traits;
}

START_TEST(every_entry_of_the_catalog_has_well_formed_traits)
{
    static const char *const files[] = {"catalog/meanings.json",
                                        "catalog/families.json",
                                        "catalog/tiles.json",
                                        "catalog/outdoor/terrain.json",
                                        "catalog/outdoor/nature.json",
                                        "catalog/outdoor/works.json",
                                        "catalog/town.json"};
    g_autoptr(JsonObject) entries = mw_resource_json(files[_i]);
    g_autoptr(GList) names = json_object_get_members(entries);

    for (GList *name = names; name; name = name->next) {
        g_autoptr(JsonObject) checked =
            mw_traits_check(mw_json_peek_object(entries, name->data), NULL);

        ck_assert_msg(checked, "%s: %s", files[_i], (char *)name->data);
    }
}

/* Plugins are compiled against these numbers. */
START_TEST(the_meanings_file_is_in_the_order_of_the_enum)
{
    static const char *const names[] = {"none", "floor",     "ground",      "feature", "bridge",
                                        "door", "stairs-up", "stairs-down", "wall",    "obstacle",
                                        "tree", "water",     "deep-water",  "lava",    "shallows"};

    ck_assert_int_eq(G_N_ELEMENTS(names), MW_MEANING_SHALLOWS + 1);
    for (MwMeaning meaning = 0; meaning < G_N_ELEMENTS(names); meaning++)
        ck_assert_int_eq(mw_meaning_parse(names[meaning]), meaning);
}

START_TEST(a_sound_map_counts_on_the_tiles_that_glyphweave_does)
{
    static const char *const blocking[] = {"wall", "water",  "deepWater", "lava",
                                           "tree", "pillar", "bar",       NULL};
    g_autoptr(GPtrArray) names = mw_catalog_names();

    for (guint i = 0; i < names->len; i++) {
        const MwCatalogTile *tile = mw_catalog_find(names->pdata[i]);

        if (g_str_equal(tile->name, tile->gemap))
            ck_assert_msg(tile->traits.walkable != g_strv_contains(blocking, tile->name), "%s",
                          tile->name);
        /* So a party can follow every way that validation has counted on. */
        ck_assert_msg(!tile->traits.walkable || mw_traits_passable(&tile->traits), "%s",
                      tile->name);
    }
}

START_TEST(both_tables_play_alike)
{
    const MwTraits *glyph = traits_of("table");
    const MwTraits *drawn = traits_of("interior-table");

    ck_assert_int_eq(glyph->crossing, MW_CROSSING_CLIMB);
    ck_assert_int_eq(drawn->crossing, glyph->crossing);
    ck_assert_int_eq(drawn->cost, glyph->cost);
    ck_assert_int_eq(drawn->blocks_sight, glyph->blocks_sight);
}

START_TEST(water_is_waded_swum_or_not_crossed)
{
    ck_assert_int_eq(traits_of("river-h")->crossing, MW_CROSSING_WADE);
    ck_assert_int_eq(traits_of("water-1")->crossing, MW_CROSSING_WADE);
    ck_assert_int_eq(traits_of("water")->crossing, MW_CROSSING_SWIM);
    ck_assert(!mw_traits_passable(traits_of("deepWater")));
    ck_assert(!mw_traits_passable(traits_of("deep-water-1")));
}

START_TEST(a_tile_takes_nothing_from_the_glyph_that_stands_for_it)
{
    ck_assert(traits_of("trap")->hidden_until_found);
    ck_assert(!traits_of("cave-entrance")->hidden_until_found);
    ck_assert_int_eq(traits_of("standing-stones")->light_radius, 0);
}

static const char *const checks[][2] = {
    {"{'crossing':'swim','moveCost':'3','name':'pond'}", "{'crossing':'swim','moveCost':3}"},
    {"{'crossing':'hop'}", "crossing is 'hop'; expected one of walk, wade, climb, swim, fly, none"},
    {"{'moveCost':0}", "moveCost is 0; expected 1 to 100"},
    {"{'lightColor':'red'}", "lightColor is 'red'; expected a colour such as #ffad58"},
};

START_TEST(stated_traits_are_checked)
{
    g_autoptr(JsonObject) stated = parse_quoted(checks[_i][0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) checked = mw_traits_check(stated, &error);

    assert_outcome(checked, error, checks[_i][1]);
}

START_TEST(traits_survive_json)
{
    g_autoptr(GPtrArray) names = mw_catalog_names();

    for (guint i = 0; i < names->len; i++) {
        g_autoptr(JsonObject) json = mw_traits_to_json(traits_of(names->pdata[i]));
        MwTraits back = *mw_meaning_traits(MW_MEANING_LAVA);

        mw_traits_apply(&back, json);
        ck_assert_mem_eq(&back, traits_of(names->pdata[i]), sizeof back);
    }
}

static MwCell
add_foreign(MwMap *map, int id, const char *properties)
{
    MwTileset *tileset = map->tilesets->pdata[0];
    g_autoptr(JsonObject) given = parse_quoted(properties);
    g_autoptr(GList) names = json_object_get_members(given);

    for (GList *name = names; name; name = name->next)
        mw_properties_add(mw_tileset_info(tileset, id)->properties, name->data, NULL,
                          json_node_copy(mw_json_member(given, name->data)));

    MwCell cell = mw_map_art_cell(map, tileset, id);

    mw_grid_set(((MwLayer *)map->layers->pdata[0])->cells, id, 0, cell);
    return cell;
}

START_TEST(a_foreign_tile_gets_traits_from_its_meaning_and_properties)
{
    g_autoptr(MwMap) map = mw_map_new("map");

    g_ptr_array_add(map->tilesets, mw_tileset_new("sheet", 16, 16));
    mw_map_add_layer(map, MW_LAYER_TILES, "tiles");
    add_foreign(map, 0, "{'meaning':'wall'}");
    add_foreign(map, 1, "{'meaning':'wall','blocksSight':false,'moveCost':'a lot'}");
    add_foreign(map, 2, "{'crossing':'swim'}");
    add_foreign(map, 3, "{'name':'wall','lightRadius':4}");

    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    g_autofree MwTraits *palette = mw_map_palette_traits(flat);
    MwCell cells[4];

    mw_grid_read_row(((MwLayer *)flat->layers->pdata[0])->cells, 0, 0, 4, cells);
    ck_assert(palette[cells[0]].blocks_sight && !palette[cells[0]].light_radius);
    ck_assert(!palette[cells[1]].blocks_sight && !palette[cells[1]].walkable);
    ck_assert_int_eq(palette[cells[1]].cost, 1);
    ck_assert_int_eq(mw_map_tile(flat, cells[2])->meaning, MW_MEANING_WATER);
    ck_assert_int_eq(palette[cells[3]].light_radius, 4);
}

void
add_traits_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_entry_of_the_catalog_has_well_formed_traits, 0, 7);
    tcase_add_test(tests, the_meanings_file_is_in_the_order_of_the_enum);
    tcase_add_test(tests, a_sound_map_counts_on_the_tiles_that_glyphweave_does);
    tcase_add_test(tests, both_tables_play_alike);
    tcase_add_test(tests, water_is_waded_swum_or_not_crossed);
    tcase_add_test(tests, a_tile_takes_nothing_from_the_glyph_that_stands_for_it);
    tcase_add_loop_test(tests, stated_traits_are_checked, 0, G_N_ELEMENTS(checks));
    tcase_add_test(tests, traits_survive_json);
    tcase_add_test(tests, a_foreign_tile_gets_traits_from_its_meaning_and_properties);
}
