/* The turns of phrase in app-schema.md and in comments. Text may hold the marks of markdown.h. */
#pragma once

#include <glib.h>

/* Without marks, and trimmed. */
char *phrases_plain(const char *text);

/* Adds `text` to `*description`, which may be NULL, as a further sentence; unless it says nothing new. */
void phrases_append(char **description, const char *text);

/* The same for plain text, or NULL, which is added as it stands. */
void phrases_join(char **description, const char *sentence);

/* Splits "name: rest" or "**name** - rest". Without a separator or a marked name, `*rest` is NULL. */
char *phrases_split_entry(const char *text, char **rest);

/* Each returns what is left of its text. The arrays hold char *. */
char *phrases_take_synonyms(const char *text, GPtrArray *synonyms); /* "Also called: a, b" */
char *phrases_take_names(const char *name, GPtrArray *synonyms);    /* "revenue / sales (REV)" */
char *phrases_take_roles(const char *text, GPtrArray *roles);       /* "(label, hidden)", "Role: hidden" */

/* Takes the code span that defines a term, if there is one: not a span in the midst of a sentence. */
char *phrases_take_sql(const char *text, char **sql);

/* All the code spans of `text`, run together. */
char *phrases_code(const char *text);
