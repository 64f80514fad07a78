/* What has been read of one column. */
#pragma once

#include "catalog/hiding/evidence.h"
#include "catalog/values/values.h"
#include "search/dictionary.h"

typedef struct {
    const Column *column;
    gsize *spent; /* bytes of index that the whole build has claimed so far */
    gsize claimed;
    gboolean is_secret; /* so its values count only as evidence of credentials */
    CredentialEvidence evidence;
    gboolean was_sampled;
    gboolean missed_some; /* rows were not read, or values not kept */
    gsize rows;
    gsize nulls;
    guint shapes; /* a bit for each ValueType that a value looked like */
    ValueShape shape;
    gboolean may_hold_lists;
    Dictionary values;
    GArray *counts; /* guint32, for each of `values` */
} Tally;

Tally *tally_new(const Column *column, gsize *spent);
void tally_free(Tally *tally);

/* Whether the type is text, or something that may read like text, such as an enumeration. */
gboolean column_is_textual(const Column *column);

/* The bytes of index that a value of `length` bytes counts for. */
gsize tally_cost(gsize length);

void tally_add(Tally *tally, const Cell *cell);

ColumnSample tally_sample(const Tally *tally);

/* Whether its values go in the index. If not, it subtracts their bytes from `spent`. */
gboolean tally_settle(Tally *tally);

/* Whether a value stands in two rows or more, on average. */
gboolean tally_repeats(const Tally *tally);

/* The numbers in `values`, as guint32, of those that may serve as examples: the commonest first. */
GArray *tally_examples(const Tally *tally);
