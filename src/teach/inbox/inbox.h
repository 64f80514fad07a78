/*
 * A source's declined and disputed questions, grouped by what is missing. Nothing of it is stored: it is read
 * from the runs and the feedback, and each question is planned anew with the teacher's rights.
 */
#pragma once

#include "teach/rehearsal.h"

#define INBOX_MAX_ASKINGS 2000 /* the newest that were declined, and as many that were disputed */
#define INBOX_SECONDS 5        /* for planning them */
#define INBOX_LEAST_PEOPLE 2   /* who must have used the same words before a curator may read them */

typedef enum {
    GAP_WORDS,  /* that nothing in the source matches */
    GAP_WAY,    /* between two tables, where there are several */
    GAP_TERM,   /* whose figure is disputed */
    GAP_CAUSE,  /* another objection of the planner's */
    GAP_ANSWER, /* a disputed one that rests on no term; its name is the question */
} GapKind;

extern const char *const gap_kind_names[];

typedef struct {
    GapKind kind;
    const char *name;
} InboxGap;

/* One wording, however often it was asked. */
typedef struct {
    const char *text;
    const char *stems;
    GPtrArray *ids;    /* char *: of its answers, the newest first */
    GPtrArray *owners; /* char *: of the same */
    gboolean stands_alone;
    gboolean was_declined;
    gboolean is_disputed;
    gboolean is_readable;     /* by this teacher; otherwise it may only be counted */
    const char *disputed_sql; /* or NULL */
    gint64 disputed_at;
    gboolean was_by_model; /* that SQL */

    const Plan *plan;
    const char *sql;    /* that would answer it now with no model; or NULL */
    const Query *query; /* of that SQL; or NULL */
    gboolean is_mended; /* it has such SQL, and that is not what was disputed */
    List gaps;          /* InboxGap: what is missing or, once it is mended, the ways and terms that it uses */
} InboxQuestion;

typedef struct {
    InboxGap gap;
    List questions; /* InboxQuestion, the commonest first */
    guint people;
    guint times;
    gint64 last_at;
} InboxTopic;

/* All that it gives lives in its context's arena. */
typedef struct {
    const Teacher *teacher;
    Registry *registry;
    QueryContext *context;
    gboolean is_admin;
    GPtrArray *questions; /* InboxQuestion, the newest first */
    gboolean is_cut;      /* older ones were left out, for their number or for the time */
} Inbox;

/* `teacher` must outlive it. */
Inbox *inbox_open(const Teacher *teacher, GError **error);
void inbox_free(Inbox *inbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inbox, inbox_free)

/* How many people asked these InboxQuestions. Where nobody signs in, it is 1. */
guint inbox_count_people(List questions);

/* The InboxTopics that are not mended and that the teacher may read: those of the most people first. */
List inbox_topics(const Inbox *inbox);

/* The questions about any of these InboxGaps, mended or not. It has none if the teacher may not read it. */
InboxTopic inbox_topic(const Inbox *inbox, List gaps);

/* All the questions that are mended. */
InboxTopic inbox_mended(const Inbox *inbox);

/* The InboxGaps that a record may fill. */
List inbox_gaps_of_record(Arena *arena, const Record *record);

/* Whether one of those is `gap`, or has its words, as "overdue invoice" has "overdue". */
gboolean inbox_record_may_fill(Arena *arena, const Record *record, const InboxGap *gap);

/* Takes its questions out of the inbox. They come back if they are asked again. */
gboolean inbox_set_aside(const Inbox *inbox, const InboxTopic *topic, GError **error);
