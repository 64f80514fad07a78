/* The second phase: the cheapest ways to cover every word with items that do not overlap. */
#pragma once

#include "planner/tag/tag.h"

typedef struct {
    List items; /* Item */
    int cost;
} Cover;

/* Covers, the cheapest first. Each further table that one touches adds to its cost. */
List covers_find(const Tagging *tagging);
