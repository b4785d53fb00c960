/* The lines of campaign.changed. Each is made once, however many subscribers get it. */
#include "campaign-thread.h"

/* About how much of the log is read for a subscriber at a time. */
#define PAGE_BYTES (256 << 10)

typedef struct {
    Audience audience;
    const MwCampaign *campaign;
    gint64 revision;
    /* NULL for players, and for a snapshot. */
    const Entry *entry;
    gboolean snapshot;
} Heading;

/* Returns how many bytes it added. */
static gsize
add_lines(Task *task, Heading heading, const MwDelta *delta)
{
    g_autoptr(GPtrArray) lists = mw_delta_to_json(heading.campaign, delta);
    GPtrArray **lines = &task->lines[heading.audience];
    gsize bytes = 0;

    if (!*lines)
        *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < lists->len; i++) {
        GString *line = g_string_new(
            "{\"jsonrpc\":\"2.0\",\"method\":\"campaign.changed\",\"params\":{\"campaign\":");

        mw_json_append_string(line, task->thread->id);
        g_string_append_printf(line, ",\"revision\":%" G_GINT64_FORMAT, heading.revision);
        if (heading.entry)
            entry_describe(heading.entry, line);
        if (heading.entry == &task->entry && task->for_gm && i + 1 == lists->len)
            g_string_append(line, task->for_gm);
        if (heading.snapshot && i == 0)
            g_string_append(line, ",\"snapshot\":true");
        if (i + 1 < lists->len)
            g_string_append(line, ",\"more\":true");
        g_string_append(g_string_append(line, ",\"changes\":"), lists->pdata[i]);
        bytes += g_string_append(line, "}}")->len;
        g_ptr_array_add(*lines, g_string_free_to_bytes(line));
    }
    return bytes;
}

void
notifications_announce(Task *task, const MwDelta *delta, const MwDelta *seen)
{
    CampaignThread *thread = task->thread;
    const MwCampaign *truth = thread->store->campaign;
    const MwCampaign *known = players_view_get(thread);

    task->revisions[AUDIENCE_GM] = truth->revision;
    task->revisions[AUDIENCE_PLAYERS] = seen ? known->revision : 0;
    if (g_atomic_int_get(&thread->listening[AUDIENCE_GM]))
        add_lines(task, (Heading){AUDIENCE_GM, truth, truth->revision, &task->entry}, delta);
    if (seen && g_atomic_int_get(&thread->listening[AUDIENCE_PLAYERS]))
        add_lines(task, (Heading){AUDIENCE_PLAYERS, known, known->revision}, seen);
}

typedef struct {
    Task *task;
    gint64 last_old_revision;
    gsize bytes;
} Page;

static gboolean
add_entry(const Entry *entry, const MwDelta *delta, gpointer user)
{
    Page *page = user;
    Task *task = page->task;
    g_autoptr(MwDelta) sight = entry->revision == page->last_old_revision
                                   ? store_sight_at(task->store, entry->revision)
                                   : NULL;
    g_autoptr(MwDelta) changes = g_ptr_array_new();

    g_ptr_array_extend(changes, (MwDelta *)delta, NULL, NULL);
    if (sight)
        g_ptr_array_extend(changes, sight, NULL, NULL);
    task->revisions[AUDIENCE_GM] = entry->revision;
    page->bytes +=
        add_lines(task, (Heading){AUDIENCE_GM, task->campaign, entry->revision, entry}, changes);
    return page->bytes < PAGE_BYTES;
}

/* Players get no replay, which could show them what has since been hidden again. */
gboolean
notifications_catch_up(Task *task, GError **error G_GNUC_UNUSED)
{
    gint64 since = mw_json_peek_int(task->params, "since", -1);
    gint64 latest = task->campaign->revision;
    gint64 *reached = &task->revisions[task->audience];

    *reached = since;
    if (task->store && since >= task->store->oldest - 1 && since < latest) {
        store_replay(task->store, since, add_entry,
                     &(Page){task, store_last_old_revision(task->store)});
        /* Where the log is damaged, a snapshot does as well. */
        db_check(task->store->db, NULL);
    }
    if (*reached == since && since != latest) {
        g_autoptr(MwDelta) all = mw_campaign_snapshot(task->campaign);

        *reached = latest;
        add_lines(task, (Heading){task->audience, task->campaign, latest, NULL, TRUE}, all);
    }
    task->current = *reached == latest;
    return TRUE;
}
