/* Groups of rooms that are alike. */
#include "reading.h"

Group *
group_new(Reading *reading, Phrase *phrase, const char *kind, int count)
{
    Group *group = g_new(Group, 1);

    *group = (Group){kind, phrase, count, .rooms = g_ptr_array_new()};
    g_ptr_array_add(reading->groups, group);
    return group;
}

const char *
group_label(const Reading *reading, const Group *group)
{
    if (group == reading->every)
        return "every room";
    return group->kind ? group->kind : "room";
}
