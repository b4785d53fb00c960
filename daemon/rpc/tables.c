/* All the method tables. */
#include "invitation.h"
#include "server.h"

const MethodTable method_tables[] = {
    {methods, notifications},
    {invitation_methods},
    {campaign_methods, campaign_notifications},
    {play_methods},
    {draw_methods},
    {kit_methods, kit_notifications},
    {NULL},
};
