/* Words for a turn that was made of a Query alone, as a click makes one. */
#pragma once

#include "pipeline/pipeline.h"
#include "semantic/query.h"

/* Its reading in brief, for the caller to free. */
char *query_as_heading(QueryContext *context, const Query *query);

typedef struct {
    char *in_full; /* for the user's own eyes */
    /*
     * Without its values. Those may come from rows, and so must not pass for words that the user typed, which
     * models, operators and the check of rights are all trusted with.
     */
    char *without_values;
} QueryWords;

/* Fails with ERROR_BAD_REQUEST if the question's `meaning` is no query of its source. */
gboolean query_words_find(Services *services, const Question *question, QueryWords *words, GError **error);

void query_words_clear(QueryWords *words);
