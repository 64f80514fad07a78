/*
 * All that one user may know of a source at one moment: its catalog, its comments, app-schema.md and its
 * records, merged. It never changes, so threads share it freely; a change in the source makes a new one.
 */
#pragma once

#include "base/settings.h"
#include "catalog/hiding/hiding.h"
#include "catalog/values/values.h"
#include "sql/guard/guard.h"

typedef enum {
    TERM_PROSE,      /* words only, or SQL that no longer fits the database */
    TERM_CONDITION,  /* customers.status = 'active' */
    TERM_METRIC,     /* SUM(order_items.quantity * order_items.unit_price) */
    TERM_EXPRESSION, /* products.price - products.cost */
    TERM_FRAGMENT,   /* other SQL, which only a model can place: a whole query, COUNT(orders.id) > 5 */
} TermKind;

/* The aggregates in a part of a term's SQL go by this time, unless a query names another. */
typedef struct {
    gsize start; /* in bytes */
    gsize end;
    const Column *column;
} TermTime;

typedef struct {
    char *name;
    GPtrArray *synonyms; /* char * */
    char *meaning;       /* or NULL */
    char *format;        /* see base/format.h; or NULL */
    TermKind kind;
    char *sql;          /* with every column written as table.column; NULL for TERM_PROSE */
    GPtrArray *tables;  /* Table, borrowed: those that `sql` needs in FROM, so not a subquery's own */
    GPtrArray *columns; /* Column, borrowed: all that `sql` names, in subqueries too */
    guint line;         /* in app-schema.md; for a record's, see catalog/taught/taught.h */
    const Column *time; /* that a measure is stated to go by; or NULL */
    GArray *times;      /* TermTime: that one, or else those of the terms that it is built from; or NULL */
} Term;

typedef struct {
    char *question;
    char *sql;         /* the guard admits it */
    GPtrArray *tables; /* Table, borrowed */
    gboolean approved; /* from feedback, not from app-schema.md: its values are stored values */
    guint line;        /* in app-schema.md */
    char *meaning;     /* if the dates in `sql` are stale, what to run instead: see pipeline/saved.h */
} Example;

typedef struct Registry {
    const SourceSettings *source;
    char *version;     /* a digest of all below; the same in every process that sees the same */
    char *title;       /* or NULL */
    char *description; /* or NULL */
    /* Where app-schema.md names none, a table's label and timestamp columns are inferred. */
    Schema *schema;
    SqlScope scope;
    GPtrArray *terms;       /* Term */
    GPtrArray *examples;    /* Example */
    GHashTable *lessons;    /* a Column to its ColumnLesson, if it has one: see taught/column_lessons.h */
    GPtrArray *hidden;      /* Hidden: what is hidden from everyone; empty in a role's */
    char *closed_by;        /* see Hiding; such a registry has no tables, and is handed to nobody */
    ValueIndex *values;     /* NULL until the index has been built */
    struct Registry *whole; /* in a role's, the source's own, of which nothing may be shown; else NULL */
    struct RegistryAttachments *attachments; /* private */
    struct Registry
        *shared; /* private: the one that it is a copy of, which owns all but `version` and `values` */
} Registry;

/* A copy for one question, whose `values`, which must not be NULL, include `found`. Takes `found`. */
Registry *registry_with_looked_up(Registry *registry, LookedUp *found);

Registry *registry_ref(Registry *registry);
void registry_unref(Registry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Registry, registry_unref)

/* Something costly that other code derives from a registry, such as a word index. Declare it static. */
typedef struct {
    gpointer (*build)(const Registry *registry);
    GDestroyNotify free;
} Attachment;

/* Builds it on first use, once for all threads and a role's users. Builds may nest. The registry owns it. */
gpointer registry_attachment(const Registry *registry, const Attachment *attachment);
