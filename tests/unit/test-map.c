#include "quoted-json.h"

static MwLayer *
add_layer_with(MwMap *map, MwPoint at, const char *tile)
{
    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, tile);

    mw_grid_set(layer->cells, at.x, at.y, mw_map_named_cell(map, tile));
    return layer;
}

static void
assert_flattens_to(const MwMap *map, MwFlatten mode, const char *tile)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, mode);

    ck_assert_str_eq(
        mw_map_tile(flat, mw_grid_get(((MwLayer *)flat->layers->pdata[0])->cells, 0, 0))->name,
        tile);
}

START_TEST(a_name_has_one_palette_entry)
{
    g_autoptr(MwMap) map = mw_map_new("map");
    MwCell door = mw_map_named_cell(map, "door");

    ck_assert_uint_ne(mw_map_named_cell(map, "statue"), door);
    ck_assert_uint_eq(mw_map_named_cell(map, "door"), door);
    ck_assert_int_eq(mw_map_tile(map, door | MW_CELL_FLIP_X)->meaning, MW_MEANING_DOOR);
    ck_assert_int_eq(mw_map_tile(map, mw_map_named_cell(map, "statue"))->meaning, MW_MEANING_NONE);
}

START_TEST(rules_see_through_decoration_and_heed_hidden_walls)
{
    g_autoptr(MwMap) map = mw_map_new("map");

    add_layer_with(map, (MwPoint){0}, "floor");
    add_layer_with(map, (MwPoint){0}, "cobweb");
    assert_flattens_to(map, MW_FLATTEN_LOOKS, "cobweb");
    assert_flattens_to(map, MW_FLATTEN_MEANINGS, "floor");

    MwLayer *hidden = add_layer_with(map, (MwPoint){0}, "water");

    hidden->visible = FALSE;
    assert_flattens_to(map, MW_FLATTEN_MEANINGS, "floor");
    hidden->meaning = MW_MEANING_WALL;
    assert_flattens_to(map, MW_FLATTEN_MEANINGS, "wall");
    assert_flattens_to(map, MW_FLATTEN_LOOKS, "cobweb");
}

START_TEST(a_hidden_group_hides_its_layers)
{
    g_autoptr(MwMap) map = mw_map_new("map");
    MwLayer *group = mw_map_add_layer(map, MW_LAYER_GROUP, "group");
    MwLayer *layer = add_layer_with(map, (MwPoint){0}, "floor");

    layer->parent = group;
    ck_assert(mw_layer_is_shown(layer));
    group->visible = FALSE;
    ck_assert(!mw_layer_is_shown(layer));
}

START_TEST(the_extent_holds_the_stated_size_and_every_cell)
{
    g_autoptr(MwMap) map = mw_map_new("map");

    map->width = 4;
    map->height = 3;
    add_layer_with(map, (MwPoint){-2, 9}, "floor");

    MwRect extents[] = {mw_map_extent(map), {-2, 0, 6, 10}};

    ck_assert_mem_eq(&extents[0], &extents[1], sizeof(MwRect));
}

START_TEST(shared_notes_are_copied_before_one_cell_changes_them)
{
    g_autoptr(MwMap) map = mw_map_new("map");
    g_autoptr(JsonObject) notes = parse_quoted("{'poi':'shop'}");

    mw_map_share_cell_notes(map, (MwPoint){1, 1}, notes);
    mw_map_share_cell_notes(map, (MwPoint){2, 1}, notes);
    json_object_set_string_member(mw_map_cell_notes(map, (MwPoint){2, 1}), "note", "Shut");
    assert_outcome(map->cell_notes, NULL,
                   "{'1,1':{'poi':'shop'},'2,1':{'poi':'shop','note':'Shut'}}");
}

START_TEST(all_that_a_map_knows_beyond_tiles_survives_its_notes)
{
    g_autoptr(JsonObject) given = parse_quoted(
        "{'setting':'indoor','environ':'inn','story':'Long shut.','start':{'x':1,'y':2},"
        "'cells':{'0,0':{'note':'Damp'}},'links':[{'x':3,'y':4,'width':2,'target':'cellar'}],"
        "'sites':[{'name':'cellar','archetype':'cellar','seed':7,'stairs':'down','level':2}],"
        "'features':[{'id':'key-1','kind':'key','x':5,'y':6}]}");
    g_autofree char *text = mw_json_object_text(given);
    g_autoptr(JsonObject) expected = parse_quoted(text);
    g_autoptr(MwMap) map = mw_map_new("map");

    ck_assert(mw_map_read_notes(map, given, NULL));
    ck_assert_uint_eq(json_object_get_size(given), 0);

    g_autoptr(JsonObject) written = mw_map_write_notes(map);

    json_object_remove_member(written, "version");
    ck_assert(json_object_equal(written, expected));
}

void
add_map_tests(TCase *tests)
{
    tcase_add_test(tests, a_name_has_one_palette_entry);
    tcase_add_test(tests, rules_see_through_decoration_and_heed_hidden_walls);
    tcase_add_test(tests, a_hidden_group_hides_its_layers);
    tcase_add_test(tests, the_extent_holds_the_stated_size_and_every_cell);
    tcase_add_test(tests, shared_notes_are_copied_before_one_cell_changes_them);
    tcase_add_test(tests, all_that_a_map_knows_beyond_tiles_survives_its_notes);
}
