/* What app-schema.md says, as Records. */
#pragma once

#include "knowledge/notes.h"

/*
 * One for each thing, with the origin "markdown" and a place such as "line 12". What the notes hide has none.
 * They are not yet tidy.
 */
GPtrArray *notes_records(const Notes *notes);

/* `*code`, for the caller to free, gets the code spans that are left in its description. */
Record *term_note_record(const TermNote *note, char **code);
