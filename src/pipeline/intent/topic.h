/* Takes a question about texts apart: "What do | Spanish customers | say about | the kettle's lid?" */
#pragma once

#include "pipeline/schema/link.h"

typedef struct {
    gboolean asks;       /* it is worded as a question about what texts say */
    gboolean of_opinion; /* by a word such as "think" or "complaints", which needs no table's name */
    char *subject;       /* whose texts, or which: "Spanish customers"; may be empty */
    char *matter;        /* what follows; with no such wording, the whole question */
} Wording;

Wording wording_read(const char *question);
void wording_clear(Wording *wording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wording, wording_clear)

/* Whether it asks how many, for an average or the like: only SQL can say. */
gboolean wording_wants_figures(const char *question);

/* Whether `text` has the words of `phrase`, or of a table's name or synonym, singular or plural. */
gboolean text_has_phrase(const char *text, const char *phrase);
gboolean text_names_table(const char *text, const Table *table);

/* The same for one of its searchable columns. */
gboolean text_names_texts(const char *text, const Table *table);

/*
 * Adds to `conditions` each phrase that narrows the rows of `table`, as char *, and to `topic` the words
 * to rank by. With NULL `conditions`, all is topic. `link` is that of the whole question.
 */
void topic_separate(const Wording *wording, const Link *link, const Table *table, GPtrArray *conditions,
                    GString *topic);
