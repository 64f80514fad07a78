/* The routes that start, list, retry and cancel workflows, and that report a source's change. */
#include "jobs/workflows.h"

#include "base/text.h"
#include "jobs/attempt.h"
#include "jobs/changes.h"
#include "jobs/quota.h"
#include "jobs/results.h"
#include "store/queue/wakeup.h"
#include "web/answer/earlier.h"
#include "web/fields.h"
#include "web/paging.h"
#include "web/quota.h"
#include "web/reply.h"
#include "web/viewer.h"
#include "web/workflows/handlers.h"

#define KEY_MAX_BYTES 255

static gboolean
send_job(Request *request, int status, const char *id, GError **error)
{
    json_object *job = queue_get(request->services->store, viewer_of(request), id, error);
    g_autoptr(Rights) rights = answers_rights(request);
    if (job != NULL)
        results_show_job(rights, job);
    return reply_result(request, status, job);
}

static gboolean
send_accepted(Request *request, const char *id, GError **error)
{
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *location = g_strconcat(prefix, "/api/v1/workflows/", id, NULL);
    reply_add_header(request, "Location", location);
    return send_job(request, 202, id, error);
}

static gboolean
read_key(const Request *request, const char **key, GError **error)
{
    const char *header = request_variable(request, "HTTP_IDEMPOTENCY_KEY");
    *key = *header != '\0' ? header : NULL;
    return (strlen(header) <= KEY_MAX_BYTES && g_utf8_validate(header, -1, NULL)) ||
           fail_with(error, ERROR_BAD_REQUEST, "an Idempotency-Key is UTF-8 text of at most %d bytes",
                     KEY_MAX_BYTES);
}

static gboolean
has_ended(const Request *request, const char *id)
{
    return queue_state(request->services->store, viewer_of(request), id, NULL) > JOB_RUNNING;
}

static char *
add_within_quota(Services *services, const NewJob *job, gboolean *repeated, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(services->store, error);
    g_autofree char *id = transaction != NULL ? quota_add_job(services, job, repeated, error) : NULL;
    if (id == NULL || !store_commit(transaction, error))
        return NULL;
    /* Wake the runner again: the first wakeup came before the commit. */
    wakeup_send(services->store);
    return g_steal_pointer(&id);
}

static gboolean
start_workflow(Request *request, GError **error)
{
    Services *services = request->services;
    g_autoptr(json_object) no_input = json_object_new_object();
    json_object *input = no_input;
    gboolean wait = FALSE;
    const char *trace = request_variable(request, "HTTP_TRACEPARENT");
    NewJob job = { .owner = request->user.name,
                   .traceparent = *trace != '\0' && g_str_is_ascii(trace) ? trace : NULL };
    const Field fields[] = {
        { "workflow", .text = &job.workflow, .required = TRUE },
        { "input", .object = &input },
        { "wait", .flag = &wait },
        { NULL },
    };
    if (!fields_read(request, fields, error) || !read_key(request, &job.key, error))
        return FALSE;
    const Workflow *workflow = workflow_admit(services, viewer_of(request), job.workflow, input, error);
    if (workflow == NULL)
        return FALSE;
    job.workflow = workflow->name;
    job.input = json_text(input);

    gboolean repeated = FALSE;
    g_autofree char *id = wait ? attempt_at_once(services, &job, request->deadline, &repeated, error)
                               : add_within_quota(services, &job, &repeated, error);
    if (id == NULL)
        return FALSE;
    return repeated || (wait && has_ended(request, id)) ? send_job(request, 200, id, error)
                                                        : send_accepted(request, id, error);
}

gboolean
api_workflow_start(Request *request, GError **error)
{
    gboolean started = start_workflow(request, error);
    quota_record_refusal(request, "workflow", *error);
    return started;
}

gboolean
api_workflows(Request *request, GError **error)
{
    g_autofree char *state = request_query(request, "state");
    g_autofree char *after = request_query(request, "after");
    int chosen = state != NULL ? text_choice(state, job_state_names) : -1;
    if (state != NULL && chosen < 0) {
        g_autofree char *states = g_strjoinv(", ", (GStrv)job_state_names);
        return fail_with(error, ERROR_BAD_REQUEST, "\"state\" must be one of %s", states);
    }
    guint limit = paging_limit(request);
    json_object *jobs = queue_list(request->services->store, viewer_of(request),
                                   chosen < 0 ? NULL : job_state_names[chosen], after, limit + 1, error);
    if (jobs == NULL)
        return FALSE;
    json_object *page = json_object_new_object();
    json_set(page, "workflows", jobs);
    gboolean more = json_length(jobs) > limit;
    if (more)
        json_object_array_del_idx(jobs, limit, 1);
    json_set_string(page, "next", more ? json_get_string(json_at(jobs, limit - 1), "id") : NULL);
    return reply_result(request, 200, page);
}

gboolean
api_workflow(Request *request, GError **error)
{
    return send_job(request, 200, request->argument, error);
}

static gboolean
retry_within_quota(Request *request, GError **error)
{
    Store *store = request->services->store;
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL && queue_retry(store, viewer_of(request), request->argument, error) &&
           quota_check(request->services, request->user.name, error) && store_commit(transaction, error);
}

gboolean
api_workflow_retry(Request *request, GError **error)
{
    if (!retry_within_quota(request, error)) {
        quota_record_refusal(request, "workflow", *error);
        return FALSE;
    }
    wakeup_send(request->services->store);
    return send_accepted(request, request->argument, error);
}

gboolean
api_workflow_cancel(Request *request, GError **error)
{
    return queue_cancel(request->services->store, viewer_of(request), request->argument, error) &&
           send_job(request, 200, request->argument, error);
}

gboolean
page_workflow_retry(Request *request, GError **error)
{
    if (!queue_retry(request->services->store, viewer_of(request), request->argument, error))
        return FALSE;
    reply_redirect(request, "/operator");
    return TRUE;
}

gboolean
api_source_changed(Request *request, GError **error)
{
    Source *source = catalog_find_configured(request->services->catalog, request->argument, error);
    g_autofree char *id =
        source != NULL ? changes_report(request->services, source, request->user.name, error) : NULL;
    return id != NULL && send_accepted(request, id, error);
}
