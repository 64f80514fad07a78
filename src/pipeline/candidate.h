/* One attempt at a question's SQL, and what came of it. */
#pragma once

#include "base/settings.h"
#include "db/rows.h"
#include "semantic/compile.h"

typedef enum { ORIGIN_MODEL, ORIGIN_PLANNER, ORIGIN_VERIFIED, ORIGIN_USER } Origin;
extern const char *const origin_names[];

/* What a model's reply holds: SQL, a refusal, a question back, or nothing of use. */
typedef enum { STANCE_SQL, STANCE_CANNOT, STANCE_CLARIFY, STANCE_NOTHING } Stance;

/* What a failed test is. See docs/accuracy.md. */
typedef enum { EVIDENCE_HINT, EVIDENCE_PROOF } EvidenceKind;
extern const char *const evidence_names[];

typedef struct {
    char *name;
    gboolean passed;
    char *detail; /* what is wrong; it holds no stored value, so a model may see it */
    EvidenceKind kind;
} TestOutcome;

typedef struct {
    Origin origin;
    const ModelSettings *model; /* NULL unless a model wrote it */
    const char *prompt;         /* the name of the prompt's style */
    Stance stance;
    char *written;          /* the SQL as its author wrote it */
    char *remark;           /* why it cannot answer, or what it asks back */
    GPtrArray *choices;     /* char *: for STANCE_CLARIFY */
    GPtrArray *assumptions; /* char * */
    const Query *query;     /* what its SQL was compiled from or stands for, or NULL; the run owns it */
    CompiledQuery compiled; /* of that query; likewise. Zeroed if it no longer compiles */
    const char *reading;    /* that query in words; likewise */
    const int *places;      /* if `sql` is not the query's own: see display_of_query(); likewise */
    const char *dated_by;   /* for saved SQL, the words that its dates stand for; borrowed */

    /* The evaluate stage sets the rest. */
    gboolean tried;     /* execute_candidate() has had it */
    char *sql;          /* after mechanical repairs */
    GPtrArray *repairs; /* char *: a sentence for each */
    /* A top-N query is run for one row more, so that finding no tie takes no second query. */
    struct {
        const Rows *rows; /* NULL if it was not run so */
        guint key_count;  /* its last columns are the sort keys */
    } with_next;
    const Rows *rows;  /* the run owns them; NULL if it did not run */
    GError *rejection; /* why not */
    GPtrArray *tests;  /* TestOutcome */
    gboolean sent_for_repair;
    gboolean withdrawn; /* it has no vote: a repair replaced it, or it is a review that changed nothing */
    gboolean overruled; /* likewise: a review chose another result */
} Candidate;

/* Copies `sql`, which may be NULL. */
Candidate *candidate_new(Origin origin, const char *sql);
void candidate_free(Candidate *candidate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_free)

/* Records a test. It passed if `failure`, which this takes, is NULL. */
void candidate_add_test(Candidate *candidate, const char *name, EvidenceKind kind, char *failure);

guint candidate_count_failures(const Candidate *candidate, EvidenceKind kind);

/* The details of those, as sentences in one text; NULL if there are none. */
char *candidate_failures(const Candidate *candidate, EvidenceKind kind);

/* Whether it ran, has no proven fault, and has not been put aside. */
gboolean candidate_has_vote(const Candidate *candidate);

/* Whether the same model, or both times the planner, wrote them. */
gboolean candidate_same_author(const Candidate *a, const Candidate *b);
