#include "jobs/tutor.h"

#include "store/teaching/askings.h"
#include "store/teaching/regression_table.h"
#include "teach/fixes/fixes.h"
#include "teach/regression/regression.h"

#define ROUND_SECONDS 1.0
#define CHECK_SECONDS 30.0
#define PAUSE_SECONDS 30.0 /* after a failure */
#define RECURRING_EVERY_SECONDS 3600.0
#define ABANDONED_MS (2L * REGRESSION_SECONDS * 1000)

/* What this process knows of one source. */
typedef struct {
    char *version;       /* of the registry for which a run is known to have ended; or NULL */
    gboolean has_failed; /* in a turn of its own, which it may then take again at once */
    Deadline pause;
    Deadline recurring;
} TutorState;

/* Each machine acts only on a change that it has seen itself, as two may never have the same index. */
static gboolean
check_examples(const Teacher *teacher, TutorState *state, GError **error)
{
    Store *store = teacher->services->store;
    const char *source = source_name(teacher->source);
    RegressionTurn turn;
    /* Other threads of the runner report a store that is down. */
    if (!regression_turn_read(store, source, &turn, NULL) || !turn.is_taught)
        return TRUE;
    Deadline check = deadline_within(teacher->deadline, CHECK_SECONDS);
    g_autoptr(Registry) known = source_registry(teacher->source, check, error);
    if (known == NULL)
        return FALSE;
    g_autoptr(Registry) newer = turn.is_wanted ? source_recheck(teacher->source, known, check) : NULL;
    const char *version = (newer != NULL ? newer : known)->version;
    if (!turn.is_wanted && turn.finished_at != 0 && g_strcmp0(version, state->version) == 0)
        return TRUE;
    gboolean is_abandoned = state->has_failed || turn.started_at < store_now() - ABANDONED_MS;
    if (!turn.is_wanted && turn.finished_at == 0 && !is_abandoned)
        return TRUE;
    gboolean is_ours = FALSE;
    if (!regression_turn_claim(store, source, version, turn.started_at + 1, &is_ours, error))
        return FALSE;
    state->has_failed =
        is_ours && !(regression_run(teacher, error) && regression_turn_finish(store, source, version, error));
    if (state->has_failed && deadline_cancelled(teacher->deadline))
        regression_turn_request(store, source, NULL);
    g_free(state->version);
    state->version = g_strdup(version);
    return !state->has_failed;
}

static gboolean
propose_recurring(const Teacher *teacher, TutorState *state, GError **error)
{
    if (!deadline_passed(state->recurring))
        return TRUE;
    state->recurring = deadline_within(DEADLINE_NONE, RECURRING_EVERY_SECONDS);
    g_autoptr(StoreRows) newest =
        askings_by_models(teacher->services->store, source_name(teacher->source), 1, error);
    if (newest == NULL || !store_next(newest) ||
        runs_id_time(asking_row(newest).id) < store_now() - (gint64)(2 * RECURRING_EVERY_SECONDS * 1000))
        return newest != NULL;
    g_autoptr(Lesson) lesson = fixes_propose_recurring(teacher, error);
    return lesson != NULL;
}

void
tutor_run(Services *services, Deadline lifetime)
{
    const GPtrArray *sources = catalog_sources_unrestricted(services->catalog);
    g_autofree TutorState *states = g_new0(TutorState, sources->len);
    for (guint i = 0; i < sources->len; i++)
        states[i].recurring = deadline_within(DEADLINE_NONE, RECURRING_EVERY_SECONDS);
    while (deadline_sleep(lifetime, ROUND_SECONDS) == WAIT_READY) {
        for (guint i = 0; i < sources->len; i++) {
            const Teacher teacher = {
                services, { 0 }, sources->pdata[i], deadline_in_background(lifetime, NULL)
            };
            g_autoptr(GError) error = NULL;
            if (!deadline_passed(states[i].pause) ||
                (check_examples(&teacher, &states[i], &error) &&
                 propose_recurring(&teacher, &states[i], &error)) ||
                deadline_cancelled(lifetime))
                continue;
            states[i].pause = deadline_within(DEADLINE_NONE, PAUSE_SECONDS);
            log_warning("cannot try the examples of source %s, and will try again in %.0f s: %s",
                        source_name(teacher.source), PAUSE_SECONDS, error_kind(error)->code);
        }
    }
    for (guint i = 0; i < sources->len; i++)
        g_free(states[i].version);
}
