/* Finds the sentences of a description that say which rows count. It knows English, but no schema. */
#pragma once

#include <glib.h>

typedef struct {
    char *rows;  /* "cancelled and refunded orders" */
    char *scope; /* the figures that it holds for, as in " from the export"; NULL for all */
    gboolean keeps;
    gboolean opens_with_scope; /* as "order counts = paid only" does, whose rows then need no noun */
} RuleSentence;

/* RuleSentences. `text` may be NULL. */
GArray *rule_sentences_read(const char *text);

/* As char *, all the sentences that speak of leaving rows out, whether or not they can be read. */
GPtrArray *rule_sentences_suspect(const char *text);
