/* Decides what of a database is hidden from everyone, and why. A rule that does not fit hides more. */
#pragma once

#include "base/json.h"
#include "base/settings.h"
#include "knowledge/notes.h"

typedef enum {
    HIDDEN_BY_RULE,       /* `exclude`, or "hidden" in app-schema.md */
    HIDDEN_CREDENTIAL,    /* unless `show` names it */
    HIDDEN_DERIVED,       /* made from something hidden, unless `show` names it */
    HIDDEN_BY_UNFIT_RULE, /* a rule does not fit, and may have meant this */
} HiddenCause;

/* It borrows nothing, so that a registry can keep it. */
typedef struct {
    char *table;  /* as it is displayed */
    char *column; /* NULL for all of the table */
    HiddenCause cause;
    char *reason; /* goes on from "it is hidden because" */
} Hidden;

typedef struct {
    GHashTable *removed; /* every Table and Column to leave out, also for `include` */
    GPtrArray *hidden;   /* Hidden */
    char *closed_by;     /* a rule that does not fit and may have meant any table, in words; or NULL */
} Hiding;

/* `findings` are those of findings.h, or NULL. */
Hiding hiding_decide(const SourceSettings *source, const Schema *described, const Notes *notes,
                     json_object *findings);
void hiding_clear(Hiding *hiding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hiding, hiding_clear)

/* Adds a diagnostic for each entry of `include`, `exclude` and `show` that names nothing and is no glob. */
void hiding_check_settings(const SourceSettings *source, const Schema *described, Diagnostics *diagnostics);

/* Whether `show` names this column, so that its values are not masked either. */
gboolean hiding_shows_column(const SourceSettings *source, const Column *column);

/* Whether `show` names this view, so that it is served whatever it reads. */
gboolean hiding_shows_table(const SourceSettings *source, const Table *table);

/* "table" or "table.column". */
char *hidden_name(const Hidden *hidden);
