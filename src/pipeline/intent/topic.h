/* Tells the words of a question about texts that narrow the rows from those that the texts are ranked by. */
#pragma once

#include "pipeline/intent/wording.h"
#include "semantic/query.h"

/* Whether one of `names`, the question's Mentions, is of `table` and starts within `range`. */
gboolean range_names_table(WordRange range, List names, const Table *table);

/* The same for one of its searchable columns. */
gboolean range_names_texts(WordRange range, List names, const Table *table);

/*
 * Adds to `conditions` each phrase that narrows the rows of `table`, as char *, and to `topic` the words to
 * rank by. With NULL `conditions`, all is topic.
 */
void topic_separate(QueryContext *context, const Wording *wording, const Table *table, GPtrArray *conditions,
                    GString *topic);
