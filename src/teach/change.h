/* What one given Record comes to, beside what is stored. It asks no database. For this folder alone. */
#pragma once

#include "teach/shelf.h"

typedef struct Change {
    Record *after;        /* what would be active, or deleted; it has the id and version of `before` */
    const Record *before; /* or NULL */
    Record *suggestion; /* that is to be written: a new one in the place of `after`, or an accepted one beside
                           it */
    char *problem;      /* why it cannot be saved; or NULL */
    char *kept;         /* what a person's edit keeps from an import; or NULL */
    gboolean is_same;   /* it changes nothing */
    const struct Change *heir; /* a later one about the same thing, which saves what both say; or NULL */
} Change;

void change_free(gpointer data);

/* Each takes a tidy Record whose names are spelt. The first fails if that is not the stored version. */
Change *change_by_edit(const Shelf *shelf, const Record *given, GError **error);
Change *change_by_import(const Shelf *shelf, const Record *given, gboolean overwrites);
Change *change_by_suggestion(const Shelf *shelf, const Record *given);

/*
 * `earlier` is the Change of another suggestion about the same thing, which this one then builds on; or NULL.
 * One that `only_adds` has a problem if it would replace what has been taught.
 */
Change *change_by_accepting(const Shelf *shelf, const Record *suggestion, const Change *earlier,
                            gboolean only_adds);

/* "line 3: the term "revenue": " and the text. The caller frees it. */
char *record_say(const Record *record, const char *text);
