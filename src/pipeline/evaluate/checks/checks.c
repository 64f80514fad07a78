#include "pipeline/evaluate/checks/checks.h"

#include "pipeline/evaluate/checks/subject.h"

static const struct {
    const char *name;
    Test *run;
    gboolean needs_tree;
} tests[] = {
    { "The question's values are used", test_values_used, TRUE },
    { "Each value is looked for in its column", test_values_in_their_columns, TRUE },
    { "No value is guessed at", test_no_guessed_value, TRUE },
    { "The question's numbers are used", test_numbers_used, FALSE },
    { "Business terms are honoured", test_terms_honoured, TRUE },
    { "Joins follow keys", test_joins_follow_keys, TRUE },
    { "No accidental cross join", test_no_cross_join, TRUE },
    { "No sum is inflated by a join", test_no_inflated_sum, TRUE },
    { "No bare column beside an aggregate", test_no_bare_column, TRUE },
    { "A count is given", test_gives_a_count, FALSE },
    { "One figure only where one is asked for", test_gives_groups, TRUE },
    { "As many rows as asked for", test_gives_top_n, FALSE },
    { "Sorted the way asked for", test_sort_direction, TRUE },
    { "The rows to search are given", test_gives_texts, FALSE },
    { "Not every value is NULL", test_not_all_null, FALSE },
    { "Some row matches", test_not_empty, FALSE },
};

void
tests_run(Run *run, Candidate *candidate, const SqlTree *tree)
{
    const Subject subject = { .run = run,
                              .question = run->question_asked->question,
                              .link = run->link,
                              .sql = candidate->sql,
                              .tree = tree,
                              .rows = candidate->rows };
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
        char *failure = NULL;
        if ((tree != NULL || !tests[i].needs_tree) && tests[i].run(&subject, &failure))
            candidate_add_test(candidate, tests[i].name, 1, failure);
    }
}
