#pragma once

#include "pipeline/run.h"
#include "sql/tree/tree.h"

typedef struct {
    Run *run;
    const char *question;
    const Link *link;
    const char *sql;
    const SqlTree *tree;
    const Rows *rows;
} Subject;

/*
 * A test returns FALSE if it does not apply. Otherwise it has passed, unless it sets `*failure` to a sentence
 * on what is wrong. That sentence goes to models, so it may quote the question and names but no stored value.
 */
typedef gboolean Test(const Subject *subject, char **failure);

/* wording.c */
Test test_values_used, test_terms_honoured;
/* numbers.c */
Test test_numbers_used;
/* literals.c */
Test test_values_in_their_columns, test_no_guessed_value, test_nothing_missed;
/* joins.c */
Test test_joins_follow_keys, test_no_cross_join;
/* result.c */
Test test_not_all_null, test_not_empty, test_gives_texts;
