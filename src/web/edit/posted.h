/* Reads what a reading's or a menu's form posts, as the question that it comes to. */
#pragma once

#include "pipeline/pipeline.h"
#include "web/edit/editing.h"

/* Owns what posted_edit_read() puts in a Question. */
typedef struct {
    Editing *editing; /* NULL if the answer could not be opened */
    MenuTarget target;
    char *meaning;
    char *standing;
} PostedEdit;

/* Whether the request's parsed fields are those of such a form. */
gboolean request_posts_edit(const Request *request);

gboolean posted_edit_read(Request *request, PostedEdit *edit, Question *question, GError **error);

void posted_edit_clear(PostedEdit *edit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PostedEdit, posted_edit_clear)
