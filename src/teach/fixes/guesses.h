/* What unknown words may mean, going by the query that answered their question. For this folder alone. */
#pragma once

#include "english/utterance.h"
#include "knowledge/record.h"
#include "semantic/query.h"

#define FIX_ORIGIN "fix"

typedef struct {
    QueryContext *context;
    const Utterance *question;
    const char *sql;
    const Query *query; /* what the SQL stands for; or NULL */
} FixClues;

/* Records, of which at most one is right. Those that would teach the most come first. */
GPtrArray *guesses_for_words(const FixClues *clues, const char *words);

/*
 * The same where the planner has a meaning for every word. `planned` is its wrong query, or NULL if it made
 * none.
 */
GPtrArray *guesses_for_misreading(const FixClues *clues, const Query *planned);
