#pragma once

#include "pipeline/candidate.h"

/*
 * Makes a candidate of a model's reply: its SQL, fenced or bare, with the assumptions that it states; or its
 * word that the data cannot answer, or that the question is ambiguous. Never returns NULL.
 */
Candidate *reply_read(const char *reply, const Dialect *dialect);

/* Whether the reply, which may be NULL, says that the question builds on the conversation. */
gboolean reply_follows_on(const char *reply);
