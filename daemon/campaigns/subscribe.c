/* The methods of subscribing and of presence. */
#include "requests.h"

static void
drop_earlier(const Task *task)
{
    Subscription *earlier = subscription_find(((Request *)task->user)->client, task->thread);

    if (earlier && !task->error)
        subscription_end(earlier, NULL);
}

static void
on_subscribed(Task *task)
{
    Request *request = task->user;
    Client *client = request->client;

    if (!task->error && client->role != request->role)
        mw_error_set(&task->error, MW_ERROR_FORBIDDEN, "the role has changed; subscribe again");
    drop_earlier(task);

    gboolean made =
        !task->error && client->channel && subscription_new(client, task, request->params);

    task_answer(task);
    /* This also feeds it, now that the reply has gone ahead. */
    if (made)
        presence_announce(task->thread, TRUE);
}

void
handle_subscribe(Request *request)
{
    request_start_task(request, TASK_READ, on_subscribed);
}

static void
on_unsubscribed(Task *task)
{
    drop_earlier(task);
    task_answer(task);
}

void
handle_unsubscribe(Request *request)
{
    request_start_task(request, TASK_READ, on_unsubscribed);
}

static void
on_node_found(Task *task)
{
    Subscription *own = subscription_find(((Request *)task->user)->client, task->thread);

    if (!task->error && (!own || own->audience != task->audience))
        mw_error_set(&task->error, MW_ERROR_INVALID_INPUT, "subscribe to the campaign first");
    if (own && !task->error && g_strcmp0(own->node, task->label) != 0) {
        mw_set_string(&own->node, task->label);
        presence_announce(task->thread, presence_is_public(own));
    }
    task_answer(task);
}

void
handle_presence_set(Request *request)
{
    request_start_task(request, TASK_READ, on_node_found);
}

static void
on_ready_to_list(Task *task)
{
    if (task->error)
        task_answer(task);
    else
        request_succeed(task->user,
                        presence_describe(task->thread, ((Request *)task->user)->client));
}

void
handle_presence_list(Request *request)
{
    request_start_task(request, TASK_READ, on_ready_to_list);
}
