#include "pipeline/evaluate/repair.h"

#include "base/array.h"
#include "pipeline/evaluate/escalation.h"
#include "pipeline/evaluate/execute.h"
#include "pipeline/generate/prompt.h"

#define MOST_REPAIRS 2

/* The same SQL is not sent for repair twice: it would get the same reply. */
static gboolean
may_repair(const Run *run, const Candidate *candidate)
{
    if (candidate->origin != ORIGIN_MODEL || candidate->stance != STANCE_SQL ||
        !model_is_up(run, candidate->model))
        return FALSE;
    FOR_EACH (const Candidate, other, run->candidates) {
        if (other->sent_for_repair && g_str_equal(other->sql, candidate->sql))
            return FALSE;
    }
    return TRUE;
}

Candidate *
repair_choose(const Run *run)
{
    if (run->search.repairs >= MOST_REPAIRS || !escalation_may_ask_again(run) || !escalation_lacks_query(run))
        return NULL;
    for (guint i = run->candidates->len; i-- > 0;) {
        if (may_repair(run, run->candidates->pdata[i]))
            return run->candidates->pdata[i];
    }
    return NULL;
}

gboolean
repair_candidate(Run *run, Candidate *faulty, GError **error)
{
    g_autoptr(Call) call = prompt_for_repair(run, faulty->model, faulty);
    call_make(run, call);
    run->search.repairs++;
    faulty->sent_for_repair = TRUE;
    if (error_is(call->model_call.error, ERROR_CANCELLED))
        return fail_cancelled(error);
    if (!model_is_up(run, faulty->model))
        return TRUE;

    Candidate *repaired = prompt_read_reply(run, call, "repair");
    g_ptr_array_add(run->candidates, repaired);
    if (!execute_candidate(run, repaired, error))
        return FALSE;
    if (error_is(repaired->rejection, ERROR_SQL_COSTLY) && faulty->rows == NULL &&
        g_strcmp0(repaired->sql, faulty->sql) == 0) {
        repaired->withdrawn = TRUE;
        return execute_despite_estimate(run, faulty->sql, error);
    }
    faulty->withdrawn = TRUE;
    return TRUE;
}
