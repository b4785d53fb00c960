/* The archetype `town` and its options. */
#include "../options.h"
#include "key.h"
#include "town.h"

#include <mapwright/names.h>

/* clang-format off */
const MwPlugin town_archetype = {
    .kind = MW_PLUGIN_GENERATOR, .id = "town", .version = 3, .flags = MW_PLUGIN_REENTRANT,
    .summary = "Streets, buildings and fields, perhaps with a river, docks and a wall (default: large)",
    .generate = town_generate,
    .options = (const MwOption[]){
        {"environ", .help = "What kind of place it is; coast makes it a port"},
        {"sea", .choices = mw_side_names, .help = "Makes it a port, with the sea on this side"},
        {"river", .choices = (const char *const[]){"north", "east", "south", "west", "none", NULL},
         .help = "The side of the square that a river passes; by default it is left to chance"},
        {"ways", MW_OPTION_LIST, .items = &(const MwOption){.choices = mw_side_names},
         .help = "The sides that streets leave by; by default south and up to three others"},
        {"ground", .fallback = "grass",
         .choices = (const char *const[]){"grass", "savanna", "desert", "snow", NULL},
         .help = "What it is built on"},
        CHANCE("riverChance", 60, "that it has a river"),
        CHANCE("wallChance", 50, "that it has a wall, from 50 buildings; at 100, with fewer too"),
        CHANCE("graveyardChance", 60, "that it has a graveyard, from 18 buildings; at 100, with fewer too"),
        {"core", MW_OPTION_NUMBER, .fallback = "0.3", .min = 0.15, .max = 0.35,
         .help = "How far the town and its wall reach, as a share of the side of a vast one"},
        {"cellsPerBuilding", MW_OPTION_INT, .fallback = "37", .min = 4, .max = 1e7,
         .help = "The area for each building, within a border of 5 cells; there are at least three"},
        SHARE("extraShare", 0.2, "Of the buildings past the core and civic ones, those not homes"),
        COUNT("houses", 100000, "Exactly so many houses and cottages; by default the size decides"),
        {"castle", MW_OPTION_BOOL, .help = "A castle stands in it"},
        {"buildings", MW_OPTION_OBJECT,
         .items = &(const MwOption){.type = MW_OPTION_INT, .max = 100000},
         .help = "Exactly so many of a kind, such as temple or inn"},
        COUNT("lanes", 1000, "At most so many besides the main streets; by default as the blocks need"),
        COUNT("farms", 1000, "By default, one for each 20 cells of side"),
        COUNT("piers", 20, "In a port; by default from one in a village to seven in a vast town"),
        TOWN_KEY_OPTIONS,
        ROAD_COSTS(0.6), COST(desert, 1), COST(snow, 1), MW_NAMING_OPTIONS, MW_NESTING_OPTIONS, {0}},
};
/* clang-format on */
