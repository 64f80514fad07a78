/* Answers a question. Pages, the API and the command line all come through here. */
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "pipeline/rights/footprint.h"

#define QUESTION_MAX_CHARS 4000

typedef enum {
    ANSWER_ANSWERED,
    ANSWER_UNANSWERED,
    ANSWER_CLARIFY,
    ANSWER_REFUSED,
    ANSWER_REPLY
} AnswerStatus;

/*
 * Is told of a run's progress, on the asking thread. `data` is JSON on one line. The events:
 *   stage  {stage, state: "started"}, then {stage, state: "done", ms}
 *   rows   {sql, columns, rows, truncated}, ahead of any prose
 */
typedef struct {
    void (*notify)(gpointer context, const char *event, const char *data);
    gpointer context;
} Listener;

/* An answered turn of the same conversation. */
typedef struct {
    const char *question;
    const char *sql;
    const char *id;            /* of its answer, or NULL */
    const char *query;         /* as JSON; NULL where there was only SQL */
    gboolean predates_queries; /* it was stored before turns kept their queries */
} EarlierTurn;

/* The pipeline validates all of it. Any string but `text` may be NULL. */
typedef struct {
    const char *text;
    const char *source;
    const char *level;
    const char *hint;
    const char *strategy;
    const char *stop_after;
    const char *time_zone;
    gboolean summary;
    gboolean skip_cache;
    gboolean with_prompts; /* the trace then holds what went to the models, and their replies */
    User user;
    gboolean for_assistant;  /* the answer goes to a model: see catalog/share/assistant.h */
    const char *kind;        /* for its record: "chat" or a workflow's name; NULL is "ask" */
    const char *origins;     /* for its record: the ids that its words came from; see forgetting.h */
    const char *traceparent; /* the header as it came, in any bytes */
    /* EarlierTurn, oldest first: the last question that stood alone, and its follow-ups. Needs `source`. */
    const GPtrArray *earlier;
    const GPtrArray *facts; /* char *: what this user has said that bears on the question; may be NULL */
    /* Runs this SQL for the question, with no model and no cache: a query that was edited or saved. */
    const char *sql;
    const char *meaning;  /* see saved.h: a Query to run in place of `sql`, or how to move its dates */
    const char *standing; /* see standing.h: the grade and the notes that were saved with `sql` */
    const char *view;     /* only with `sql` or `meaning`: the answer's, a name from present/views.h */
    const char *attempt;  /* only in a conversation: the id of an attempt that a choice offered */
    Deadline deadline;
    Listener listener;
} Question;

typedef struct {
    char id[ID_LENGTH + 1];
    AnswerStatus status;
    GString *json; /* the answer as docs/api.md describes it, on one line */
    Footprints footprints;
    char *meaning;  /* see saved.h; or NULL */
    char *standing; /* see standing.h; or NULL */
} Answer;

/* Fails where there is no answer of any status to give: a bad request, a source or a model that is down. */
Answer *pipeline_ask(Services *services, const Question *question, GError **error);

/* Its JSON as a tree. */
json_object *answer_parse(const Answer *answer);

void answer_free(Answer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_free)
