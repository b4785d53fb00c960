/* Rows that the outdoor archetypes' option tables share. */
#pragma once

#include <mapwright/plugin.h>

/* clang-format off */
#define SHARE(name, usual, text) {name, MW_OPTION_NUMBER, .fallback = #usual, .max = 1, .help = "" text}
#define CHANCE(name, usual, text) \
    {name, MW_OPTION_INT, .fallback = #usual, .max = 100, .help = "The chance in 100 " text}
#define COUNT(name, most, text) {name, MW_OPTION_INT, .max = (most), .help = "" text}
#define COST(ground, usual) \
    {#ground "Cost", MW_OPTION_NUMBER, .fallback = #usual, .min = 0.1, .max = 100, \
     .help = "Of a step of road on " #ground}
#define ROAD_COSTS(bend) \
    COST(grass, 1), \
    {"crossingCost", MW_OPTION_NUMBER, .fallback = "4", .max = 100, \
     .help = "What a bridge, a ford or a gate adds to a road"}, \
    {"bendCost", MW_OPTION_NUMBER, .fallback = #bend, .max = 100, .help = "What a bend adds"}
/* clang-format on */
