/*
 * A turn that asks for a view: of the last answer, or of the one that it is about to get. It calls no model.
 */
#pragma once

#include "chat/view_wish.h"
#include "pipeline/pipeline.h"
#include "store/chat/turns.h"

/* Owns what viewing_begin() puts in a Question. Start with all zeros. */
typedef struct {
    gboolean is_wished;
    gboolean repeats; /* it shows the last answer again, and so leaves the history as it is */
    ViewWish wish;
    StoredTurn last;
    char *meaning;
    char *standing;
} Viewing;

/*
 * If the question's text wishes for a view, has `question` ask for what is to be shown in it. Where that view
 * cannot be had, it makes the text NULL, says why in `reply`, and adds what could be said instead.
 */
gboolean viewing_begin(Viewing *viewing, Services *services, json_object *history, Question *question,
                       GString *reply, GPtrArray *suggestions, GError **error);

/* Gives the answer its `view`, or a note on why that does not fit. */
void viewing_end(const Viewing *viewing, json_object *answer);

void viewing_clear(Viewing *viewing);
