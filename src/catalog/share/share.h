/*
 * What each level of the setting `share` lets a model see. No code outside this folder compares levels, and
 * every call to a model is put together by call.h.
 */
#pragma once

#include "catalog/registry.h"

/* What a piece of text holds. */
typedef enum {
    CONTENT_WORDS,      /* the user's, the model's or Rowsay's own; names, types and app-schema.md */
    CONTENT_SQL,        /* a query of this conversation, whose literals may be stored values */
    CONTENT_VALUES,     /* categories, values that the question names, and the size of a result */
    CONTENT_DATA_ERROR, /* an engine's message that may quote any row */
    CONTENT_ROWS,       /* results and passages */
} Content;

/* Whether a model may see it as it is. */
gboolean share_allows(Share level, Content content);

/* A new source shows a model no more than the default, or the strictest of `others`, which may be NULL. */
Share share_of_new_source(const Settings *others);

/* What a model may see of `text`: all of it, a redacted copy, or NULL. The caller frees it. */
char *share_text(Share level, Content content, const Dialect *dialect, const char *text);

/* The example values of `column` that a model may see, as char * that the registry owns. */
GPtrArray *share_categories(Share level, const Registry *registry, const Column *column);

/*
 * An example's question and its SQL as a model may see them. One that was approved or taught may hold
 * what another user asked about, so below `share = rows` its stored values are taken out, except categories.
 * The caller frees them.
 */
char *share_example_question(Share level, const Registry *registry, const Example *example);
char *share_example_sql(Share level, const Registry *registry, const Example *example);
