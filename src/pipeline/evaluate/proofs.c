#include "pipeline/evaluate/proofs.h"

#include "base/array.h"
#include "pipeline/evaluate/asked.h"
#include "pipeline/evaluate/compare.h"
#include "pipeline/evaluate/execute.h"
#include "sql/faults/faults.h"
#include "sql/faults/limits.h"

/* Each mend changes the SQL, which is then searched anew. */
#define MOST_MENDS_OF_A_KIND 6

static gboolean
ran(G_GNUC_UNUSED const Run *run, const Candidate *candidate, G_GNUC_UNUSED const SqlTree *tree)
{
    return candidate->rows != NULL;
}

static gboolean
failed(G_GNUC_UNUSED const Run *run, const Candidate *candidate, G_GNUC_UNUSED const SqlTree *tree)
{
    return candidate->rows == NULL;
}

static gboolean
wants_fractions(const Run *run, const Candidate *candidate, G_GNUC_UNUSED const SqlTree *tree)
{
    return candidate->rows != NULL && !asked_for_whole_numbers(run);
}

static gboolean
is_cut_unasked(const Run *run, const Candidate *candidate, const SqlTree *tree)
{
    guint64 limit = select_row_limit(tree->root);
    return candidate->rows != NULL && run->link != NULL && limit > 0 && candidate->rows->row_count == limit &&
           !asked_for_limit(run, limit, tree->root->order_by->len > 0);
}

static const struct {
    const char *name;
    SqlFaultFinder *find;
    gboolean (*applies)(const Run *, const Candidate *, const SqlTree *); /* NULL for always */
} proofs[] = {
    { "Unsigned numbers may give a negative difference", sql_find_unsigned_subtraction, failed },
    { "Texts are not joined by OR", sql_find_bars_for_or, NULL },
    { "No NULL empties a NOT IN", sql_find_not_in_null, ran },
    { "No bare column beside an aggregate", sql_find_bare_columns, NULL },
    { "No join repeats what is added up", sql_find_repeated_rows, ran },
    { "Division keeps the fraction", sql_find_whole_division, wants_fractions },
    { "No limit that was not asked for", sql_find_limit, is_cut_unasked },
};

typedef enum { PROOF_CLEAR, PROOF_UNKNOWN, PROOF_PROVEN, PROOF_MENDED } ProofOutcome;

static ProofOutcome
differs(const Run *run, const Candidate *candidate, const Rows *other)
{
    /* If the engine refuses the changed query, its values were not of the type that was suspected. */
    if (other == NULL)
        return run->probe_timed_out ? PROOF_UNKNOWN : PROOF_CLEAR;
    return rows_agree(candidate->rows, other, COMPARE_PLAIN) ? PROOF_CLEAR : PROOF_PROVEN;
}

static ProofOutcome
ask_the_data(Run *run, const Candidate *candidate, const SqlSuspect *suspect)
{
    if (suspect->is_certain)
        return PROOF_PROVEN;
    if (suspect->control != NULL)
        return differs(run, candidate, execute_probe(run, suspect->control));
    if (suspect->probe != NULL) {
        const Rows *rows = execute_probe(run, suspect->probe);
        if (rows == NULL || rows->row_count == 0)
            return rows == NULL ? PROOF_UNKNOWN : PROOF_CLEAR;
    }
    const Rows *mended = suspect->mended != NULL ? execute_probe(run, suspect->mended) : NULL;
    if (mended == NULL && suspect->probe != NULL)
        return PROOF_PROVEN;
    /* The rows beyond those that were fetched may differ, and an export would have them. */
    return mended != NULL && mended->truncated && !suspect->may_be_meant ? PROOF_PROVEN
                                                                         : differs(run, candidate, mended);
}

static ProofOutcome
examine(Run *run, Candidate *candidate, const SqlSuspect *suspect)
{
    ProofOutcome outcome = candidate->rows != NULL ? ask_the_data(run, candidate, suspect) : PROOF_PROVEN;
    if (outcome != PROOF_PROVEN || suspect->may_be_meant)
        return outcome;
    const Rows *rows = suspect->mended != NULL ? execute_probe(run, suspect->mended) : NULL;
    if (rows == NULL)
        return candidate->rows != NULL ? PROOF_PROVEN : PROOF_CLEAR;

    g_free(candidate->sql);
    candidate->sql = g_strdup(suspect->mended);
    candidate->rows = rows;
    g_clear_error(&candidate->rejection);
    if (!array_has_text(candidate->repairs, suspect->remedy))
        g_ptr_array_add(candidate->repairs, g_strdup(suspect->remedy));
    return PROOF_MENDED;
}

/* Returns TRUE once it has mended one, as the others are then out of date. */
static gboolean
examine_all(Run *run, Candidate *candidate, const char *name, const GPtrArray *suspects)
{
    g_autofree char *hint = NULL;
    FOR_EACH (const SqlSuspect, suspect, suspects) {
        /* A saved query has had its hints answered. */
        ProofOutcome outcome =
            suspect->may_be_meant && run->link == NULL ? PROOF_CLEAR : examine(run, candidate, suspect);
        if (outcome == PROOF_MENDED)
            return TRUE;
        if (outcome == PROOF_PROVEN && !suspect->may_be_meant) {
            candidate_add_test(candidate, name, EVIDENCE_PROOF, g_strdup(suspect->fault));
            return FALSE;
        }
        if (outcome != PROOF_CLEAR && hint == NULL)
            hint = g_strconcat(outcome == PROOF_UNKNOWN ? "This could not be ruled out: " : "",
                               suspect->fault, NULL);
    }
    if (suspects->len > 0 && candidate->rows != NULL)
        candidate_add_test(candidate, name, EVIDENCE_HINT, g_steal_pointer(&hint));
    return FALSE;
}

void
proofs_check(Run *run, Candidate *candidate)
{
    if (candidate->rows == NULL && !error_is(candidate->rejection, ERROR_SQL))
        return;
    for (gsize i = 0, mends = 0; i < G_N_ELEMENTS(proofs);) {
        const SqlTree *tree = run_parse(run, run->registry, candidate->sql);
        g_autoptr(GPtrArray) suspects = sql_suspects_new();
        if (tree != NULL && (proofs[i].applies == NULL || proofs[i].applies(run, candidate, tree)))
            proofs[i].find(tree, suspects);
        FOR_EACH (SqlSuspect, suspect, suspects) {
            if (mends == MOST_MENDS_OF_A_KIND)
                g_clear_pointer(&suspect->mended, g_free);
        }
        mends = examine_all(run, candidate, proofs[i].name, suspects) ? mends + 1 : 0;
        i += mends == 0;
    }
}

gboolean
proofs_hold(Run *run, Candidate *candidate)
{
    proofs_check(run, candidate);
    return candidate->repairs->len == 0 && candidate_has_vote(candidate);
}

gboolean
proofs_check_again(Run *run, Candidate *candidate, GError **error)
{
    asked_keep_with_standing(run);
    proofs_check(run, candidate);
    g_autofree char *faults = candidate_failures(candidate, EVIDENCE_PROOF);
    if (faults != NULL)
        return fail_with(error, ERROR_CONFLICT,
                         "its query is wrong on today's data; ask the question again. %s", faults);
    FOR_EACH (const char, repair, candidate->repairs) {
        run_note(run, "%s", repair);
        json_push_string(json_get(run->standing, "notes"), repair);
    }
    return TRUE;
}
