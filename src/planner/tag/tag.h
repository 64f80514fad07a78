/* The first phase: finds all that each run of words may mean. */
#pragma once

#include "planner/tag/keywords.h"

typedef struct {
    QueryContext *context;
    const Utterance *utterance;
    GPtrArray *items; /* Item, in the order of their first words */
    List defining;    /* see Planning */
    List named;       /* Table: those that the question or the one before it names */
} Tagging;

/* `earlier` holds the Tables of the question before. */
Tagging *tag_question(QueryContext *context, const Utterance *utterance, List earlier, List defining);
void tagging_free(Tagging *tagging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tagging, tagging_free)

/* Whether any item holds the word. */
gboolean tagging_covers(const Tagging *tagging, guint at);

/* What in parentheses after its words rules out other meanings, such as "orders.status"; or NULL. */
char *item_pin(const Item *item);

/* What goes "from Leeds" does not have it as its destination, nor what goes "to Leeds" as its origin. */
gboolean is_wrong_end(const Utterance *utterance, const Mention *value);

/* For the files of this phase. */
enum { COST_NAME = 2 };
Item thing_of(Arena *arena, Item item, Entity entity);
gboolean is_keyword(const Tagging *tagging, const Mention *mention);
const Mention *table_at(List all, const Mention *mention,
                        const Table *table);                              /* on the same words; or NULL */
gboolean is_column_named(const Column *column, MentionKind by, List all); /* by its name or by a value */
void tag_value(Tagging *tagging, Item item, List all);
void tag_aside(Tagging *tagging);
void tag_purpose(Tagging *tagging, guint start);
void tag_term(Tagging *tagging, Item item, List all);
const char *tagging_read_as(const Tagging *tagging, guint start, guint end, const char *meant); /* a remark */
void tagging_add(Tagging *tagging, Item item);
void tag_mention(Tagging *tagging, const Mention *mention, List all);
void tag_keyword(Tagging *tagging, const Keyword *keyword, Item item);
