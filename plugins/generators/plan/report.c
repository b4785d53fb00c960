/* Says where everything went, to programs and to people. */
#include "plan.h"

static void
report_room(const Plan *plan, const Room *room, JsonObject *entry)
{
    g_autofree char *level =
        plan->levels->len > 1 ? g_strdup_printf(" on level %d", room->level) : g_strdup("");

    json_object_set_string_member(entry, "id", room->id);
    json_object_set_string_member(entry, "kind", room->preset->kind);
    json_object_set_string_member(entry, "name", room->name);
    json_object_set_int_member(entry, "level", room->level);
    json_object_set_string_member(entry, "map", plan_level(plan, room->level)->map->name);
    mw_json_set_rect(entry, room->box);
    mw_job_tell(plan->job, "%s: %s, %dx%d at %d,%d%s%s", room->id, room->preset->kind,
                room->box.width, room->box.height, room->box.x, room->box.y, level,
                room == plan->entrance && !plan->is_wing ? ", the entrance" : "");
}

static MwPoint
end_of(const Link *link, int end)
{
    return link_is_stairs(link) ? room_to_level(link->ends[end], link->stairs[end])
                                : link_door(link, end);
}

static void
report_link(const Link *link, JsonObject *entry)
{
    const Link *last = link->onward ? link->onward : link;

    json_object_set_string_member(entry, "from", link->ends[0]->id);
    json_object_set_string_member(entry, "to", link_goal(link)->id);
    json_object_set_string_member(entry, "door",
                                  link_is_stairs(link) || link->door == TILE_FLOOR ? "none"
                                  : link->door == TILE_DOOR                        ? "closed"
                                                                                   : "open");
    json_object_set_boolean_member(entry, "stairs", link_is_stairs(last));
    json_object_set_boolean_member(entry, "added", link->added);
    mw_json_set_point(mw_json_add_object(entry, "start"), end_of(link, 0));
    mw_json_set_point(mw_json_add_object(entry, "end"), end_of(last, 1));
    if (link->onward) {
        JsonObject *via = mw_json_add_object(entry, "via");

        json_object_set_string_member(via, "kind", link->ends[1]->preset->kind);
        mw_json_set_rect(via, link->ends[1]->box);
    }
}

static void
report_links(const GPtrArray *links, JsonArray *entries)
{
    for (guint i = 0; i < links->len; i++)
        if (!link_at(links, i)->is_onward)
            report_link(link_at(links, i), mw_json_push_object(entries));
}

void
plan_report(const Plan *plan)
{
    JsonArray *rooms = mw_json_add_array(mw_job_report(plan->job), "rooms");
    JsonArray *connections = mw_json_add_array(mw_job_report(plan->job), "connections");

    for (guint i = 0; i < plan->rooms->len; i++)
        if (!room_at(plan->rooms, i)->is_via)
            report_room(plan, room_at(plan->rooms, i), mw_json_push_object(rooms));
    report_links(plan->links, connections);
    for (guint i = 0; i < plan->levels->len; i++)
        report_links(((const Level *)plan->levels->pdata[i])->added, connections);
}
