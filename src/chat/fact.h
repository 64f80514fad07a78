/*
 * One thing that a user has told Rowsay to remember, parsed far enough to tell which questions it bears on.
 */
#pragma once

#include <glib.h>

#define FACT_MAX_CHARS 300

typedef enum {
    FACT_ALIAS,      /* "by my region I mean north": bears on questions with that phrase */
    FACT_DEFINITION, /* "big orders are those over 500": on questions with all of its subject */
    FACT_CALENDAR,   /* "our fiscal year starts in April": on years and quarters */
    FACT_PERSONAL,   /* "I manage the north depot": on questions in the first person */
    FACT_STANDING,   /* "always round to cents": on every question */
    FACT_RULE,       /* "revenue excludes refunds": on questions with any of its topics */
} FactKind;

typedef struct {
    char *text;
    FactKind kind;
    char *subject;     /* two facts with one subject repeat or contradict each other */
    GPtrArray *topics; /* what a question must mention */
    char *phrase;      /* of an alias, or NULL */
    char *meaning;     /* what an alias stands for, or NULL */
} Fact;

/* Never fails: text that fits no other kind is a FACT_RULE. */
Fact *fact_read(const char *text);
void fact_free(Fact *fact);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fact, fact_free)

/* Whether the fact is relevant to `question`. `topics` are topics_of() the question. */
gboolean fact_bears_on(const Fact *fact, const char *question, const GPtrArray *topics);

/* `question` with an alias's meaning in place of its phrase, or NULL if that is not in it word for word. */
char *fact_apply(const Fact *fact, const char *question);
