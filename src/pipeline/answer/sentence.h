/* Rowsay's own words on a result. They say nothing that the rows do not bear out. */
#pragma once

#include "present/display.h"
#include "sql/tree/tree.h"

typedef struct {
    const char *question; /* "" for typed SQL */
    const Rows *rows;
    const Display *display;
    json_object *phrases;   /* in the asker's language, or NULL for English */
    QueryContext *context;  /* may be NULL, if the next three are unset */
    const Query *query;     /* what the rows mean, or NULL */
    gboolean has_other_sql; /* the SQL that gave them is not the query's own */
    const SqlTree *tree;    /* of that SQL; NULL if it cannot be parsed */
    gboolean is_tied;       /* a limit left out rows that tie with the last */
} Outcome;

/* Whether it sets a sum or a count against that of a period which is longer, or more complete. */
gboolean outcome_is_uneven(const Outcome *outcome);

/* The caller frees it. */
char *sentence_for(const Outcome *outcome);
