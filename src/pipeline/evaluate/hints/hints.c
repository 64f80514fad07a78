#include "pipeline/evaluate/hints/hints.h"

#include "pipeline/evaluate/hints/subject.h"

static const struct {
    const char *name;
    Test *run;
    EvidenceKind kind;
} tests[] = {
    { "The question's values are used", test_values_used, EVIDENCE_HINT },
    { "Each value is looked for in its column", test_values_in_their_columns, EVIDENCE_HINT },
    { "No value is guessed at", test_no_guessed_value, EVIDENCE_HINT },
    { "An empty result is no matter of spelling", test_nothing_missed, EVIDENCE_HINT },
    { "The question's numbers are used", test_numbers_used, EVIDENCE_HINT },
    { "Business terms are honoured", test_terms_honoured, EVIDENCE_HINT },
    { "Joins follow keys", test_joins_follow_keys, EVIDENCE_HINT },
    { "No accidental cross join", test_no_cross_join, EVIDENCE_HINT },
    { "Not every value is NULL", test_not_all_null, EVIDENCE_HINT },
    { "Some row matches", test_not_empty, EVIDENCE_HINT },
    /* The retrieve stage could do nothing with such a query, so standing by it is of no use. */
    { "The rows to search are given", test_gives_texts, EVIDENCE_PROOF },
};

void
hints_check(Run *run, Candidate *candidate)
{
    const SqlTree *tree = run_parse(run, run->linked_registry, candidate->sql);
    const Subject subject = { .run = run,
                              .question = run->question_asked->question,
                              .link = run->link,
                              .sql = candidate->sql,
                              .tree = tree,
                              .rows = candidate->rows };
    for (gsize i = 0; tree != NULL && i < G_N_ELEMENTS(tests); i++) {
        char *failure = NULL;
        if (tests[i].run(&subject, &failure))
            candidate_add_test(candidate, tests[i].name, tests[i].kind, failure);
    }
}
