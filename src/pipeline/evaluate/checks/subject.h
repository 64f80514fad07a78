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
Test test_values_used, test_numbers_used, test_terms_honoured;
/* literals.c */
Test test_values_in_their_columns, test_no_guessed_value;
/* joins.c */
Test test_joins_follow_keys, test_no_cross_join, test_no_inflated_sum;
/* grouping.c */
Test test_no_bare_column;
/* filter.c */
Test test_gives_texts;
/* shape.c */
Test test_gives_a_count, test_gives_groups, test_gives_top_n, test_sort_direction, test_not_all_null,
    test_not_empty;

/* Whether `expr` is `a = b` for columns of two different relations; if so, sets `sides`. */
gboolean is_join_condition(const Expr *expr, const Expr *sides[2]);
