#include "jobs/attempt.h"

#include "jobs/hooks.h"
#include "jobs/lease_keeper.h"
#include "jobs/quota.h"
#include "jobs/workflows.h"
#include "pipeline/failure.h"

#define LONGEST_PAUSE_SECONDS 3600

typedef struct {
    Services *services;
    const Job *job;
    Deadline outer;
    gboolean awaited; /* someone is waiting for it */
    const Workflow *workflow;
    char *result;
    GError *failure;
    gboolean interrupted;
    JobOutcome outcome;
    json_object *description; /* for hooks and the log */
    Job *next;
} Attempt;

/* This happens only if a runner died during the job's last attempt. The job may be what killed it. */
static gboolean
is_past_its_attempts(const Attempt *attempt)
{
    return attempt->job->attempts > attempt->services->settings->jobs.attempts;
}

static char *
perform(Attempt *attempt, GError **error)
{
    const Settings *settings = attempt->services->settings;
    const Job *job = attempt->job;
    if (attempt->workflow == NULL)
        return fail_null(error, ERROR_INTERNAL, "this version of Rowsay has no workflow %s", job->workflow);
    if (is_past_its_attempts(attempt))
        return fail_null(error, ERROR_INTERNAL, "its runner stopped without a word during the last attempt");

    g_autoptr(Account) owner = work_find_owner(attempt->services->store, job->owner, error);
    if (owner == NULL)
        return NULL;
    g_autoptr(json_object) input = json_parse(job->input, strlen(job->input), JOB_INPUT_DEPTH, error);
    double grace = attempt->awaited ? 0 : settings->server.drain;
    g_autoptr(LeaseKeeper) keeper =
        input != NULL ? lease_keeper_start(attempt->services, job, attempt->outer, grace, error) : NULL;
    if (keeper == NULL)
        return NULL;
    Deadline deadline = deadline_in_background(lease_keeper_deadline(keeper), job->owner);
    const Work work = { attempt->services,
                        job,
                        account_user(owner),
                        input,
                        deadline,
                        .last_chance = attempt->awaited || job->attempts == settings->jobs.attempts,
                        .time_zone = job->time_zone };
    CatalogUse use;
    catalog_begin_use(attempt->services->catalog, &use);
    char *result = attempt->workflow->run(&work, error);
    catalog_end_use(attempt->services->catalog, &use);
    attempt->interrupted = result == NULL && deadline_cancelled(work.deadline);
    return result;
}

static JobOutcome
outcome_of(const Attempt *attempt, json_object *failure)
{
    const JobSettings *settings = &attempt->services->settings->jobs;
    if (attempt->result != NULL)
        return (JobOutcome){ JOB_SUCCEEDED, .result = attempt->result };
    if (attempt->interrupted)
        return (JobOutcome){ JOB_QUEUED, .uncounted = TRUE };
    /*
     * A job over its owner's token budget waits for the next day. A scheduled job dies instead, because those
     * of later times would pile up behind it.
     */
    guint wait = error_retry_after(attempt->failure);
    if (wait > 0 && attempt->job->schedule == NULL)
        return (JobOutcome){ JOB_QUEUED, .uncounted = TRUE, .pause = wait, .error = json_text(failure) };
    if (wait > 0 || attempt->job->attempts >= settings->attempts || !work_may_recover(attempt->failure))
        return (JobOutcome){ JOB_DEAD, .uncounted = is_past_its_attempts(attempt),
                             .error = json_text(failure) };
    double pause = backoff_seconds(attempt->job->attempts, settings->backoff, LONGEST_PAUSE_SECONDS);
    return (JobOutcome){ JOB_QUEUED, .pause = pause, .error = json_text(failure) };
}

static json_object *
describe(const Job *job, const JobOutcome *outcome, json_object *failure)
{
    json_object *description = json_object_new_object();
    json_set_string(description, "id", job->id);
    json_set_string(description, "workflow", job->workflow);
    json_set_string(description, "owner", job->owner);
    json_set_string(description, "state", job_state_names[outcome->state]);
    json_set_int(description, "attempts", job->attempts - (outcome->uncounted ? 1 : 0));
    json_set_string(description, "schedule", job->schedule);
    json_set(description, "error", json_object_get(failure));
    return description;
}

static gboolean
announce(const Attempt *attempt, GError **error)
{
    JobState state = attempt->outcome.state;
    json_object *data = attempt->description;
    if (state == JOB_QUEUED)
        return TRUE;
    if (!hooks_announce(attempt->services, state == JOB_DEAD ? HOOK_DEAD : HOOK_SUCCEEDED, data, error))
        return FALSE;
    if (state == JOB_DEAD || attempt->job->schedule == NULL || attempt->workflow->kind != WORKFLOW_QUESTION)
        return TRUE;
    json_set(data, "result", json_new_raw(g_strdup(attempt->result)));
    gboolean announced = hooks_announce(attempt->services, HOOK_SCHEDULED_ANSWER, data, error);
    json_object_object_del(data, "result");
    return announced;
}

/*
 * Records the outcome. No hook is told of an internal job, so a failed delivery cannot cause another
 * delivery.
 */
static gboolean
record_outcome(const Attempt *attempt, GError **error)
{
    Store *store = attempt->services->store;
    gboolean is_internal = attempt->workflow == NULL || attempt->workflow->kind == WORKFLOW_INTERNAL;
    if (is_internal && attempt->outcome.state == JOB_SUCCEEDED)
        return lease_discard(store, attempt->job, error);
    return lease_finish(store, attempt->job, &attempt->outcome, error) &&
           (is_internal || announce(attempt, error));
}

static gboolean
record_and_claim(gpointer data, GError **error)
{
    Attempt *attempt = data;
    const Services *services = attempt->services;
    g_clear_pointer(&attempt->next, job_free);
    if (!record_outcome(attempt, error))
        return FALSE;
    if (!attempt->awaited && !deadline_cancelled(attempt->outer))
        attempt->next = lease_claim(services->store, NULL, services->settings->jobs.lease, NULL);
    return TRUE;
}

static Job *
make_attempt(Attempt *attempt, WriteGroup *group)
{
    gint64 began = g_get_monotonic_time();
    attempt->workflow = workflow_find(attempt->job->workflow);
    g_autofree char *result = attempt->result = perform(attempt, &attempt->failure);
    g_autoptr(json_object) failure = result == NULL ? failure_describe(attempt->failure) : NULL;
    attempt->outcome = outcome_of(attempt, failure);
    g_clear_error(&attempt->failure);
    g_autoptr(json_object) description = attempt->description =
        describe(attempt->job, &attempt->outcome, failure);

    g_autoptr(GError) error = NULL;
    if (!group_write(group, record_and_claim, attempt, &error)) {
        log_printf(error_is(error, ERROR_CANCELLED) ? LOG_LEVEL_INFO : LOG_LEVEL_ERROR,
                   "the attempt at job %s is not recorded: %s", attempt->job->id, error->message);
        g_clear_pointer(&attempt->next, job_free);
        return NULL;
    }
    json_set_rounded(description, "ms", elapsed_ms(began));
    log_fields(attempt->outcome.state == JOB_DEAD ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO, "job", description);
    return attempt->next;
}

Job *
attempt_in_background(Services *services, const Job *job, Deadline lifetime, WriteGroup *group)
{
    return make_attempt(&(Attempt){ services, job, lifetime }, group);
}

/* The job is added and claimed in one transaction, so that no runner claims it first. */
char *
attempt_at_once(Services *services, const NewJob *new_job, Deadline caller, gboolean *repeated,
                GError **error)
{
    Store *store = services->store;
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autofree char *id = transaction != NULL ? quota_add_job(services, new_job, repeated, error) : NULL;
    if (id == NULL)
        return NULL;
    g_autoptr(Job) job = *repeated ? NULL : lease_claim(store, id, services->settings->jobs.lease, NULL);
    if (!store_commit(transaction, error))
        return NULL;
    if (job != NULL)
        make_attempt(&(Attempt){ services, job, caller, .awaited = TRUE }, &WRITE_GROUP(store));
    return g_steal_pointer(&id);
}
