/* Reads how wide a cell is from a text such as "6 mi". */
#include <mapwright/error.h>
#include <mapwright/map.h>

#include <string.h>

#define NARROWEST_CELL 1
#define WIDEST_CELL (1000 * 5280.0)

typedef struct {
    /* The first is the one that pictures show. */
    const char *names[6];
    double feet;
} Unit;

static const Unit units[] = {
    {{"feet", "ft", "foot", "'"}, 1},
    {{"yards", "yd", "yard"}, 3},
    {{"miles", "mi", "mile"}, 5280},
    {{"metres", "m", "metre", "meter", "meters"}, 1 / 0.3048},
    {{"km", "kilometre", "kilometres", "kilometer", "kilometers"}, 1000 / 0.3048},
};

/* Returns NULL unless the text is a width within the limits. */
static const Unit *
read_scale(const char *text, double *count)
{
    char *rest;

    *count = g_ascii_strtod(text, &rest);

    g_autofree char *name = g_strstrip(g_ascii_strdown(rest, -1));

    if (g_str_has_suffix(name, "."))
        name[strlen(name) - 1] = 0;
    for (const Unit *unit = units; unit < units + G_N_ELEMENTS(units); unit++)
        if (g_strv_contains(unit->names, name) && *count * unit->feet >= NARROWEST_CELL &&
            *count * unit->feet <= WIDEST_CELL)
            return unit;
    return NULL;
}

double
mw_scale_parse(const char *text, GError **error)
{
    double count;
    const Unit *unit = read_scale(text, &count);

    if (unit)
        return count * unit->feet;
    mw_error_set(error, MW_ERROR_INVALID_INPUT,
                 "scale is \"%.80s\"; expected a cell's width from 1 ft to 1000 mi, such as 5 ft, "
                 "1.5 m, 20 yd, 10 km or 6 mi",
                 text);
    return 0;
}

double
mw_map_cell_feet(const MwMap *map)
{
    return map->scale ? mw_scale_parse(map->scale, NULL) : 0;
}

const char *
mw_scale_unit(const char *text, double *count)
{
    const Unit *unit = read_scale(text, count);

    return unit ? unit->names[0] : NULL;
}
