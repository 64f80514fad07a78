/* The ways to say a source's measures, tables, terms and dimensions, and the common periods. */
#pragma once

#include "link/complete/complete.h"

typedef struct {
    CompletionKind kind;
    const char *label;
    const char *folded;
    const Table *table;   /* or NULL */
    const Column *column; /* or NULL */
    gboolean groups;      /* it may follow "by" */
    gboolean is_synonym;
} CompletionOffer;

/* CompletionOffers. They are made on first use, and live as long as the registry. */
const GPtrArray *offers_of(const Registry *registry);
