#include "jobs/attempt.h"

#include "jobs/hooks.h"
#include "jobs/minder.h"
#include "jobs/workflows.h"

#define LONGEST_PAUSE_SECONDS 3600

typedef struct {
    Services *services;
    const Job *job;
    gboolean awaited; /* someone is waiting for it */
    const Workflow *workflow;
    char *result;
    GError *failure;
    gboolean interrupted;
} Attempt;

/* Only a runner that died can have left a job so, and the job may be what killed it. */
static gboolean
is_past_its_attempts(const Attempt *attempt)
{
    return attempt->job->attempts > attempt->services->settings->jobs.attempts;
}

static char *
perform(Attempt *attempt, Deadline outer, GError **error)
{
    const Settings *settings = attempt->services->settings;
    const Job *job = attempt->job;
    if (attempt->workflow == NULL)
        return fail_null(error, ERROR_INTERNAL, "this version of Rowsay has no workflow %s", job->workflow);
    if (is_past_its_attempts(attempt))
        return fail_null(error, ERROR_INTERNAL, "its runner stopped without a word during the last attempt");

    g_autoptr(json_object) input = json_parse(job->input, strlen(job->input), JOB_INPUT_DEPTH, error);
    double grace = attempt->awaited ? 0 : settings->server.drain;
    g_autoptr(Minder) minder =
        input != NULL ? minder_start(attempt->services, job, outer, grace, error) : NULL;
    if (minder == NULL)
        return NULL;
    const Work work = { attempt->services, job, input, minder_deadline(minder),
                        .last_chance = attempt->awaited || job->attempts == settings->jobs.attempts };
    char *result = attempt->workflow->run(&work, error);
    attempt->interrupted = result == NULL && deadline_cancelled(work.deadline);
    return result;
}

static JobOutcome
judge(const Attempt *attempt, json_object *failure)
{
    const JobSettings *settings = &attempt->services->settings->jobs;
    if (attempt->result != NULL)
        return (JobOutcome){ JOB_SUCCEEDED, .result = attempt->result };
    if (attempt->interrupted)
        return (JobOutcome){ JOB_QUEUED, .uncounted = TRUE };
    if (attempt->job->attempts >= settings->attempts || !work_may_recover(attempt->failure))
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
announce(const Attempt *attempt, JobState state, json_object *description, GError **error)
{
    if (state == JOB_QUEUED)
        return TRUE;
    if (!hooks_announce(attempt->services, state == JOB_DEAD ? HOOK_DEAD : HOOK_SUCCEEDED, description,
                        error))
        return FALSE;
    if (state == JOB_DEAD || attempt->job->schedule == NULL || attempt->workflow->kind != WORKFLOW_QUESTION)
        return TRUE;
    json_set(description, "result", json_new_raw(g_strdup(attempt->result)));
    gboolean announced = hooks_announce(attempt->services, HOOK_SCHEDULED_ANSWER, description, error);
    json_object_object_del(description, "result");
    return announced;
}

/* No hook hears of a chore, so a delivery that dies cannot cause another. */
static gboolean
record(const Attempt *attempt, const JobOutcome *outcome, json_object *description, GError **error)
{
    Store *store = attempt->services->store;
    if (attempt->workflow == NULL || attempt->workflow->kind == WORKFLOW_CHORE)
        return outcome->state == JOB_SUCCEEDED ? lease_discard(store, attempt->job, error)
                                               : lease_settle(store, attempt->job, outcome, error);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL && lease_settle(store, attempt->job, outcome, error) &&
           announce(attempt, outcome->state, description, error) && store_commit(transaction, error);
}

static void
make_attempt(Services *services, const Job *job, Deadline outer, gboolean awaited)
{
    gint64 began = g_get_monotonic_time();
    Attempt attempt = { services, job, awaited, workflow_find(job->workflow) };
    attempt.result = perform(&attempt, outer, &attempt.failure);

    g_autoptr(json_object) failure = attempt.result == NULL ? work_describe_failure(attempt.failure) : NULL;
    JobOutcome outcome = judge(&attempt, failure);
    g_autoptr(json_object) description = describe(job, &outcome, failure);
    g_autoptr(GError) error = NULL;
    if (record(&attempt, &outcome, description, &error)) {
        json_set_rounded(description, "ms", elapsed_ms(began));
        log_fields(outcome.state == JOB_DEAD ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO, "job", description);
    } else {
        log_printf(error_is(error, ERROR_CANCELLED) ? LOG_LEVEL_INFO : LOG_LEVEL_ERROR,
                   "the attempt at job %s is not recorded: %s", job->id, error->message);
    }
    g_free(attempt.result);
    g_clear_error(&attempt.failure);
}

void
attempt_in_background(Services *services, const Job *job, Deadline lifetime)
{
    make_attempt(services, job, lifetime, FALSE);
}

/* It is added and claimed in one transaction, so that no runner gets there first. */
char *
attempt_at_once(Services *services, const NewJob *new_job, Deadline caller, gboolean *repeated,
                GError **error)
{
    Store *store = services->store;
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autofree char *id = transaction != NULL ? queue_add(store, new_job, repeated, error) : NULL;
    if (id == NULL)
        return NULL;
    g_autoptr(Job) job = *repeated ? NULL : lease_claim(store, id, services->settings->jobs.lease, NULL);
    if (!store_commit(transaction, error))
        return NULL;
    if (job != NULL)
        make_attempt(services, job, caller, TRUE);
    return g_steal_pointer(&id);
}
