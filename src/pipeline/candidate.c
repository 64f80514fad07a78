#include "pipeline/candidate.h"

#include "base/array.h"

const char *const origin_names[] = { "model", "planner", "verified", "user", NULL };
const char *const evidence_names[] = { "hint", "proof" };

static void
test_outcome_free(gpointer data)
{
    TestOutcome *test = data;
    g_free(test->name);
    g_free(test->detail);
    g_free(test);
}

Candidate *
candidate_new(Origin origin, const char *sql)
{
    Candidate *candidate = g_new0(Candidate, 1);
    candidate->origin = origin;
    candidate->stance = sql != NULL ? STANCE_SQL : STANCE_NOTHING;
    candidate->written = g_strdup(sql);
    candidate->choices = g_ptr_array_new_with_free_func(g_free);
    candidate->assumptions = g_ptr_array_new_with_free_func(g_free);
    candidate->repairs = g_ptr_array_new_with_free_func(g_free);
    candidate->tests = g_ptr_array_new_with_free_func(test_outcome_free);
    return candidate;
}

void
candidate_free(Candidate *candidate)
{
    g_free(candidate->written);
    g_free(candidate->remark);
    g_free(candidate->sql);
    g_clear_error(&candidate->rejection);
    g_ptr_array_unref(candidate->choices);
    g_ptr_array_unref(candidate->assumptions);
    g_ptr_array_unref(candidate->repairs);
    g_ptr_array_unref(candidate->tests);
    g_free(candidate);
}

void
candidate_add_test(Candidate *candidate, const char *name, EvidenceKind kind, char *failure)
{
    TestOutcome *test = g_new(TestOutcome, 1);
    *test =
        (TestOutcome){ .name = g_strdup(name), .passed = failure == NULL, .detail = failure, .kind = kind };
    g_ptr_array_add(candidate->tests, test);
}

guint
candidate_count_failures(const Candidate *candidate, EvidenceKind kind)
{
    guint count = 0;
    FOR_EACH (const TestOutcome, test, candidate->tests)
        count += !test->passed && test->kind == kind;
    return count;
}

char *
candidate_failures(const Candidate *candidate, EvidenceKind kind)
{
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (const TestOutcome, test, candidate->tests) {
        if (!test->passed && test->kind == kind)
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", test->detail);
    }
    return text->len > 0 ? g_strdup(text->str) : NULL;
}

gboolean
candidate_has_vote(const Candidate *candidate)
{
    return candidate->rows != NULL && !candidate->withdrawn && !candidate->overruled &&
           candidate_count_failures(candidate, EVIDENCE_PROOF) == 0;
}

gboolean
candidate_same_author(const Candidate *a, const Candidate *b)
{
    if (a->model == NULL || b->model == NULL)
        return a->origin == b->origin;
    return g_str_equal(a->model->name, b->model->name);
}
