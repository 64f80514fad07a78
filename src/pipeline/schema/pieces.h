/* All that a prompt could say of a Link, in pieces ordered by worth. A prompt shows the first so many. */
#pragma once

#include "pipeline/schema/ddl.h"
#include "pipeline/schema/link.h"

/* What a prompt shows. Values, terms and examples are shown from the start of the Link's lists. */
typedef struct {
    TableView *views; /* for each of the Link's tables */
    guint values, terms, examples;
} Selection;

/* Selects everything that `level` allows. */
void selection_init(Selection *selection, const Link *link, Share level);
void selection_clear(Selection *selection, const Link *link);

/* The first piece is a column of the best table, which must exist. `selection` is still whole. */
GArray *pieces_list(const Link *link, const Selection *selection);

/* Selects the first `count` pieces only. */
void pieces_select(const GArray *pieces, guint count, const Link *link, Selection *selection);
