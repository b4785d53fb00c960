#include "unit.h"

#include <mapwright/draw.h>

#define ALL_LAYERS (MW_DRAW_BIT(MW_DRAW_LAYERS) - 1)

static const MwColor red = {255, 0, 0, 255};

/* A pen that writes a line for each item. */
typedef struct {
    MwPen pen;
    GString *lines;
} Recorder;

static void
record_image(MwPen *pen, const MwImageItem *image)
{
    g_string_append_printf(((Recorder *)pen)->lines, "image %u at %g,%g %gx%g\n", image->cell,
                           image->box.x, image->box.y, image->box.width, image->box.height);
}

static void
record_path(MwPen *pen, const MwPathItem *item)
{
    GString *lines = ((Recorder *)pen)->lines;

    g_string_append_printf(lines, "%s ", mw_draw_layer_names[pen->layer]);
    mw_path_append_svg(lines, item->path, (MwPoint){0});
    g_string_append_c(lines, '\n');
}

static void
record_text(MwPen *pen, const MwText *text)
{
    g_string_append_printf(((Recorder *)pen)->lines, "text %s at %g,%g\n", text->words, text->at.x,
                           text->at.y);
}

/* Takes over the list. */
static char *
played(MwDisplayList *list)
{
    Recorder recorder = {{record_image, record_path, record_text}, g_string_new("")};

    mw_display_list_play(list, &recorder.pen);
    mw_display_list_free(list);
    return g_string_free(recorder.lines, FALSE);
}

START_TEST(a_list_holds_what_shows_in_its_area_by_layer)
{
    MwDisplayList *list = mw_display_list_new((MwRect){0, 0, 100, 100});
    MwImageItem beam = {1, {0, 110, 100, 10}, .opacity = 1};
    MwText text = {"A\nlong name", .size = 10, .at = {50, 140}};

    /* Each lies below the area until it is turned. */
    mw_display_list_add_text(list, MW_DRAW_NAMES, &text);
    mw_display_list_add_image(list, MW_DRAW_TILES, &beam);
    text.angle = -90;
    beam.angle = 45;
    mw_display_list_add_text(list, MW_DRAW_NAMES, &text);
    mw_display_list_add_image(list, MW_DRAW_TILES, &beam);
    mw_display_list_add_image(list, MW_DRAW_TILES, &(MwImageItem){2, {100, 0, 10, 10}});
    mw_display_list_add_image(list, MW_DRAW_TILES, &(MwImageItem){3, {-500, -500, 501, 501}});

    g_autofree char *lines = played(list);

    ck_assert_str_eq(lines, "image 1 at 0,110 100x10\nimage 3 at -500,-500 501x501\n"
                            "text A long name at 50,140\n");
}
END_TEST

START_TEST(a_path_is_cut_short_outside_the_area)
{
    MwDisplayList *list = mw_display_list_new((MwRect){0, 0, 10, 10});
    g_autoptr(GArray) path = mw_path_new();
    g_autoptr(GArray) beside = mw_path_new();

    /* It goes round the area, which therefore stays inside it. */
    mw_path_move(path, (MwPointF){-5, -5});
    for (int x = 0; x <= 20; x++)
        mw_path_line(path, (MwPointF){x, -5 - x % 2});
    mw_path_curve(path, (MwPointF){30, 0}, (MwPointF){30, 10}, (MwPointF){20, 20.25});
    mw_path_line(path, (MwPointF){-5, 20});
    mw_path_close(path);
    mw_path_box(path, (MwRectF){50, 0, 5, 5}, 1);
    mw_display_list_add_path(list, MW_DRAW_REGIONS, &(MwPathItem){path, red});
    mw_path_box(beside, (MwRectF){11, 0, 5, 5}, 0);
    mw_display_list_add_path(list, MW_DRAW_GRID, &(MwPathItem){beside, red});
    mw_display_list_add_path(list, MW_DRAW_POINTS, &(MwPathItem){beside, {0}, red, 4});

    g_autofree char *lines = played(list);

    ck_assert_str_eq(lines, "regions M-5 -5L20 -5L20 20.25L-5 20Z\n"
                            "points M11 0L16 0L16 5L11 5Z\n");
}
END_TEST

START_TEST(json_has_rows_of_images_and_only_their_sprites)
{
    g_autoptr(MwDisplayList) list = mw_display_list_new((MwRect){100, 200, 100, 100});
    g_autoptr(GString) json = g_string_new("");
    const MwSprite sprites[] = {
        [1] = {.built_in = mw_catalog_find("trap")},
        [2] = {.built_in = mw_catalog_find("wall")},
        [3] = {.built_in = mw_catalog_find("floor")},
    };
    const MwImageItem images[] = {
        {3, {100, 200, 10, 10}, 0, 1},    {2 | MW_CELL_FLIP_X, {130, 200, 10, 10}, 0, 1},
        {2, {140, 200, 10, 10}, 22.5, 1}, {2, {150, 200, 10, 10}, 0, 1},
        {1, {300, 200, 10, 10}, 0, 1},
    };

    for (guint i = 0; i < G_N_ELEMENTS(images); i++)
        mw_display_list_add_image(list, MW_DRAW_TILES, &images[i]);
    mw_display_list_append_json(json, list, sprites, NULL);
    ck_assert_str_eq(
        g_strdelimit(json->str, "\"", '\''),
        "'layers':{'tiles':[{'type':'images','x':0,'y':0,'width':10,'height':10,'cells':[16,0,0,40]"
        "},"
        "{'type':'images','x':40,'y':0,'width':10,'height':10,'angle':22.50,'cells':[32]},"
        "{'type':'images','x':50,'y':0,'width':10,'height':10,'cells':[32]}]},"
        "'sprites':[{'builtIn':'floor'},{'builtIn':'wall'}]");
}
END_TEST

static MwSprite *
built_in_sprites(const MwMap *map)
{
    MwSprite *sprites = g_new0(MwSprite, map->palette->len);

    for (MwCell cell = 1; cell < map->palette->len; cell++)
        sprites[cell] = mw_sprite_of_tile(map, mw_map_tile(map, cell), (MwArt){0}, FALSE);
    return sprites;
}

START_TEST(a_scene_follows_its_tiles_and_options)
{
    g_autoptr(MwMap) map = mw_map_new("vale");
    MwRect extent = {0, 0, 12, 8};
    MwGrid *ground = mw_map_add_layer(map, MW_LAYER_TILES, "ground")->cells;
    MwGrid *top = mw_map_add_layer(map, MW_LAYER_TILES, "top")->cells;
    MwCell grass = mw_map_named_cell(map, "grass-1");
    MwCell forest = mw_map_named_cell(map, "forest-1");
    MwCell house = mw_map_named_cell(map, "house");
    MwCell inn = mw_map_named_cell(map, "inn");
    MwRect pixels = {0, 0, 12 * 32, 8 * 32};

    mw_grid_fill(ground, extent, grass);
    mw_grid_set(top, 5, 2, house);
    json_object_set_int_member(mw_map_cell_notes(map, (MwPoint){5, 2}), "span", 3);
    json_object_set_string_member(mw_map_cell_notes(map, (MwPoint){5, 2}), "poi", "landmark");
    mw_map_add_link(map, (MwPoint){5, 2}, "home");
    mw_map_add_site(map, "home", "Oak");

    g_autofree MwSprite *sprites = built_in_sprites(map);
    g_autoptr(MwScene) scene = mw_scene_new(map, extent, sprites, FALSE);

    mw_scene_set_options(scene, &(MwSceneOptions){32, .blend = TRUE});
    ck_assert_int_eq(mw_scene_margin(scene), 3);

    /* A span shows in an area that has not its own cell. A home has no outline and no name. */
    g_autofree char *corner = played(
        mw_scene_list(scene, (MwRect){224, 128, 32, 32}, ALL_LAYERS & ~MW_DRAW_BIT(MW_DRAW_GRID)));
    g_autofree char *before = played(mw_scene_list(scene, pixels, ALL_LAYERS));

    ck_assert_str_eq(corner, "image 1 at 224,128 32x32\nimage 3 at 160,64 96x96\n");
    ck_assert(!strstr(before, "Oak") && !strstr(before, "points ") && !strstr(before, "tiles M"));

    mw_grid_set(top, 5, 2, inn);
    mw_grid_set(ground, 1, 1, forest);
    mw_scene_update_tiles(scene, sprites, FALSE);

    g_autofree char *after = played(mw_scene_list(scene, pixels, ALL_LAYERS));

    assert_holds(after, "text Oak at 208");
    assert_holds(after, "points M");
    assert_holds(after, "tiles M");
}
END_TEST

void
add_display_list_tests(TCase *tests)
{
    tcase_add_test(tests, a_list_holds_what_shows_in_its_area_by_layer);
    tcase_add_test(tests, a_path_is_cut_short_outside_the_area);
    tcase_add_test(tests, json_has_rows_of_images_and_only_their_sprites);
    tcase_add_test(tests, a_scene_follows_its_tiles_and_options);
}
