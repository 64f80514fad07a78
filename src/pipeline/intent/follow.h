/* The one judge of follow-ups. */
#pragma once

#include "english/utterance.h"
#include "semantic/query.h"

/*
 * Whether `question` leans on the turn before it ("and in the south?"), rather than standing alone. Where the
 * planner can read it beside that turn's query, `before`, the planner decides; otherwise its wording does.
 */
gboolean follows_up(QueryContext *context, const Utterance *question, const Query *before);

/*
 * For a question that does not follow up by that test: whether it still might, as "which vet did the most?"
 * does. A model is then shown the conversation, and decides.
 */
gboolean may_follow_up(QueryContext *context, const Utterance *question);

/* The part of follows_up() that needs no source: whether it opens like one, as with "what about". */
gboolean opens_as_follow_up(const char *question);
