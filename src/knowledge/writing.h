/* Writes the pieces of app-schema.md. */
#pragma once

#include <glib.h>

/* Takes NULL. */
void markdown_append_prose(GString *out, const char *text);
void markdown_append_code(GString *out, const char *code);

/* The same in a table's row. */
void markdown_append_code_cell(GString *out, const char *code);

/* `description` may be NULL, and `synonyms`, of char *, empty. */
void markdown_append_description(GString *out, const char *description, const GPtrArray *synonyms);

/* The role that references a "table.column". */
void markdown_append_reference(GString *out, const char *name);

/* Ends the sentence that was begun at `start`, if one was, so that another can follow. */
void markdown_end_sentence(GString *out, gsize start);
