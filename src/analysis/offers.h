/* What a piece of a reading can be changed to with one click. */
#pragma once

#include "analysis/pieces.h"

#define MOST_OFFERS 80
#define WHY_OFFER "Why did it change?"

typedef struct {
    const char *heading;  /* shared by the offers of one kind, which stand together */
    const char *name;     /* no other under that heading has it */
    Query query;          /* it compiles, and differs from the one that is edited */
    gboolean is_question; /* its name is asked of that query, as “Why did it change?” is */
} Offer;

/* Offers, the likeliest first under each heading. */
List offers_for(QueryContext *context, const Query *query, const Piece *piece);

/* For a query of one period: the Offer to ask why its first figure changed. Else NULL. */
const Offer *offer_why(QueryContext *context, const Query *query);

/* Appends an Offer, unless its name is taken, or its query is `before`, does not compile or misdates a
 * balance.
 */
List offers_add(QueryContext *context, List offers, const Query *before, Offer offer);

/* The OP_COLUMNs with dates that each of the query's rows has one of, its own first. */
List times_reached(QueryContext *context, const Query *query);

/* The same for amounts, with the terms that are values. */
List quantities_reached(QueryContext *context, const Query *query);
