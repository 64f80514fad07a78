/* What the words of a question call for, where a query's tree cannot tell a slip from the intent. */
#pragma once

#include "pipeline/run.h"

/* Whether the question, those before it, its hint, its facts or its terms have this number. */
gboolean asked_number(const Run *run, guint64 number);

/* Whether a query may keep only its first `limit` rows: the question gives that number, ranks or samples. */
gboolean asked_for_limit(const Run *run, guint64 limit, gboolean is_sorted);

/* As in "how many full boxes". */
gboolean asked_for_whole_numbers(const Run *run);

/* Keeps what the proofs must know of the question, since a pin or a link may have only a title. */
void asked_keep_with_standing(Run *run);
