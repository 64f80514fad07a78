/* The choices that stand for a query which has been tried: a best attempt, or one of two readings. */
#pragma once

#include "pipeline/pipeline.h"

/* Owns what attempt_load() puts in a Question. */
typedef struct {
    json_object *turn;
    char *meaning;
    char *standing;
} OfferedAttempt;

/* Gives each such choice of a turn's answer the id by which it can be taken. */
void attempts_name(json_object *answer);

/*
 * Has `question` run the attempt of that id, with the grade and the notes that it was offered with. Fails
 * with ERROR_NOT_FOUND unless it was offered to this user, who may still see it.
 */
gboolean attempt_load(Services *services, const char *id, OfferedAttempt *attempt, Question *question,
                      GError **error);

void attempt_clear(OfferedAttempt *attempt);
