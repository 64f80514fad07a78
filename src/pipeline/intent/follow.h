/* The one judge of follow-ups. */
#pragma once

#include "english/utterance.h"
#include "semantic/query.h"

/*
 * Whether `question` leans on the turn before it ("and in the south?"), rather than standing alone. Where the
 * planner can read it beside that turn's query, `before`, the planner decides; otherwise its wording does.
 */
gboolean follows_up(QueryContext *context, const Utterance *question, const Query *before);

/* The part of that which needs no source: whether it opens as only a follow-up does, as with "what about". */
gboolean opens_as_follow_up(const char *question);
