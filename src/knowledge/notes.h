/* What app-schema.md says. It is read against the database, whose names tell a table from a title. */
#pragma once

#include "knowledge/diagnostics.h"
#include "knowledge/markdown.h"
#include "knowledge/record.h"

/* One thing said of a table, or of its column. Texts here may hold the marks of markdown.h. */
typedef struct {
    guint line;
    const Table *table;
    const Column *column; /* or NULL */
    char *text;
    guint roles;              /* ColumnRole */
    const Column *references; /* or NULL */
    gboolean is_key;          /* the column is the primary key, or a part of it */
    gboolean is_required;     /* it is never NULL */
} Remark;

typedef struct {
    guint line;
    char *name;
    char *text;
    char *sql; /* from a code block or a cell of its own; if NULL, `text` may hold it */
} TermNote;

typedef struct {
    guint line;
    char *question;
    char *sql;     /* or NULL */
    char *meaning; /* of an approved one; or NULL */
} ExampleNote;

void example_note_free(gpointer data);

/* What a file says in a form that leaves nothing to be read again, such as a row of its join paths. */
typedef struct {
    guint line;
    Record *record;
} RecordNote;

/* A line that hides something which the database does not have. */
typedef struct {
    guint line;
    const Table *table; /* that lacks the column; NULL if the table is not known either */
} MissedHiding;

typedef struct {
    char *title;         /* or NULL */
    char *description;   /* or NULL */
    GPtrArray *remarks;  /* Remark */
    GHashTable *hidden;  /* a set of Tables and Columns */
    GPtrArray *missed;   /* MissedHiding */
    GPtrArray *terms;    /* TermNote */
    GPtrArray *examples; /* ExampleNote */
    GPtrArray *records;  /* RecordNote */
} Notes;

/* The Tables and Columns in the result are borrowed from `schema`. */
Notes *notes_read(const GPtrArray *blocks, const Schema *schema, Diagnostics *diagnostics);
void notes_free(Notes *notes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Notes, notes_free)
