/* All the method tables. */
#include "server.h"

const MethodTable method_tables[] = {
    {methods, notifications}, {campaign_methods, campaign_notifications}, {play_methods},
    {draw_methods},           {kit_methods, kit_notifications},           {NULL},
};
