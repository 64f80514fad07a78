/* One question on its way through the stages. Each reads what earlier ones wrote, and writes its own part. */
#pragma once

#include "english/why.h"
#include "pipeline/candidate.h"
#include "pipeline/pipeline.h"
#include "pipeline/retrieve/retrieval.h"
#include "pipeline/schema/link.h"
#include "pipeline/telemetry/trace.h"
#include "pipeline/telemetry/traceparent.h"
#include "planner/planner.h"
#include "sql/tree/tree.h"

/* A Question once it has been validated. */
typedef struct {
    const Question *asked; /* as the caller gave it */
    char id[ID_LENGTH + 1];
    char traceparent[TRACEPARENT_LENGTH + 1]; /* for its calls, or "" */
    char *question;                           /* with its spacing normalised */
    char *hint;                               /* or NULL */
    const GPtrArray *earlier;                 /* EarlierTurn; NULL unless it is a follow-up to them */
    const GPtrArray *history; /* the same, but also if it only might be one: what a model is shown */
    Level level;
    Strategy strategy;
    Stage last_stage;
    Deadline deadline;
    Clock clock;                /* it holds a reference to its zone */
    const Utterance *utterance; /* NULL until valid_question_read_words(); it has an arena of its own */
    const WhyWording *why;      /* likewise, and NULL unless it asks why */
} ValidQuestion;

typedef enum {
    INTENT_DATA,
    INTENT_FOLLOW_UP,
    INTENT_SMALL_TALK,
    INTENT_HELP,
    INTENT_SCHEMA,
    INTENT_WRITE
} IntentType;

typedef struct {
    IntentType type;
    double confidence;
    const char *details;
} Intent;

/* How far the search for good SQL has come. */
typedef struct {
    Level level;
    guint spent; /* candidates asked for at this level so far */
    guint turn;  /* whose turn it is among the level's models */
    guint wave;  /* how many candidates to ask for next */
    guint repairs;
    guint reviews;
    guint shrinks;      /* how often a prompt proved too large; each halves the schema's room */
    const char *why;    /* the reason for the last escalation, or NULL */
    gboolean started;   /* examples and the planner have had their turn */
    gboolean left_open; /* a review decided nothing */
    gboolean restarted; /* after the schema changed under the run; only once */
} CandidateSearch;

/* The models that have failed during this run, which it does not call again. */
typedef struct {
    GPtrArray *down; /* ModelSettings that failed in transport */
    GError *failure; /* of the first of them */
} Outage;

typedef struct {
    Services *services;
    ValidQuestion *question_asked;
    const PipelineSettings *settings;
    Trace trace;
    Outage outage;
    Stage next; /* stages_run() goes on here; a stage may set an earlier one */

    /* intent */
    Intent intent;
    Source *source;
    Registry *registry;
    gboolean knows_all_words; /* no word may be a value that the index lacks or spells otherwise */
    Retrieval *retrieval;     /* NULL for sql_only; the retrieve stage adds to it */

    /* schema */
    Link *link; /* the tables, values and terms for prompts; it borrows from `linked_registry` */
    Registry *linked_registry;
    json_object *phrases;   /* sentences with blanks in the asker's language, or NULL for English */
    gboolean speaks_of_now; /* prompts give today's date only then, as some models use it unasked */

    /* generate */
    QueryContext *context;      /* see planning.h; the plans and the candidates' queries live in it */
    Registry *planned_registry; /* the context's, which `registry` may have replaced since */
    const Plan *lone_plan;      /* see planning_alone() */
    const Plan *plan;           /* the one that the stage used; NULL if it did not ask the planner */
    CandidateSearch search;
    GPtrArray *candidates;      /* Candidate */
    ValidQuestion as_follow_up; /* see run_take_as_follow_up() */
    json_object *looks;         /* what models asked to see: see look/look.h */
    GPtrArray *looked_at;       /* Table: those that the looks name, from `linked_registry` */
    GPtrArray *probes;          /* char *: the SQL that they ran */

    /* evaluate */
    GHashTable *executions;     /* so that no SQL runs twice */
    GPtrArray *parsed;          /* see run_parse() */
    GError *timeout;            /* of the query that ran out of time, or NULL; no other runs after it */
    gboolean probe_timed_out;   /* see execute_probe() */
    gboolean ignores_estimates; /* see execute_despite_estimate() */
    GPtrArray *groups;          /* VoteGroup, the leader first */
    GPtrArray *answered_hints;  /* char *: those that a model has been shown, and has answered */
    Candidate *winner;
    Grade grade;
    json_object *display;  /* how the winner's rows are shown: see present/display.h */
    json_object *why;      /* where a change lies, if that was asked: see answer/why.h */
    json_object *standing; /* the winner's: see standing.h. NULL for SQL that a user typed */

    /* Any stage may conclude the run. */
    gboolean concluded;
    AnswerStatus status;
    char *text;
    const char *view;       /* to open the answer with: a name from present/views.h; or NULL */
    GPtrArray *notes;       /* char * */
    GPtrArray *suggestions; /* char * */
    json_object *choices;
} Run;

Run *run_new(Services *services, ValidQuestion *question_asked);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Ends the run with this status and text: no further stage runs. */
void run_conclude(Run *run, AnswerStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a remark for whoever asked, unless it is there already. */
void run_note(Run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Offers `question`, on `source`, as a way to go on. */
void run_add_choice(Run *run, const char *label, const char *question, const Source *source);

/* Suggests questions that the planner can answer: near `question`, unless it is NULL. */
void run_suggest(Run *run, const char *question);

/* Tells the listener, if there is one. */
void run_tell(const Run *run, const char *event, json_object *data);

/* The questions that it follows up, then this one and the hint, in one text for the caller to free. */
char *run_whole_question(const Run *run);

/* Makes the question a follow-up to its `history`, once a model has read it so. */
void run_take_as_follow_up(Run *run);

/* The Tables that were linked or looked at. The caller frees the array. */
GPtrArray *run_tables_considered(const Run *run);

/* As sql_tree_parse(), but once for all the steps that read the same SQL. The run owns the tree. */
const SqlTree *run_parse(Run *run, Registry *registry, const char *sql);

/* For when the question is linked anew. */
void run_forget_looks(Run *run);

/* Whether it came with a hint or facts, which only a model can follow. */
gboolean run_is_advised(const Run *run);

/* How much of the source a model may see: its `share`, or less if the answer goes to an assistant. */
Share run_share(const Run *run);
