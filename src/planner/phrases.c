#include "planner/phrases.h"

#include <string.h>

#include "planner/columns.h"

#define LOOKAHEAD 6

#define GLUE_CLAUSE (GLUE_STOP | GLUE_COMMA | GLUE_AND | GLUE_ALSO | GLUE_AGAIN)

/* A sentence that ends in "were paid" says something of its own with that verb. */
static gboolean
lacks_object(guint lead)
{
    return (lead & GLUE_TRANSITIVE) && (lead & (GLUE_IS | GLUE_THAT | GLUE_WITH)) && !(lead & GLUE_THOSE);
}

/* Adds one span's glue to `lead`. `previous` is the glue just before it, if any. */
static gboolean
add_glue(guint *lead, const Span *span, guint previous, gboolean first)
{
    guint glue = span->argument;
    gboolean opens = first || (*lead & GLUE_CLAUSE);
    if (glue & GLUE_WHICH)
        glue = first || (*lead & GLUE_STOP) ? GLUE_ASK | GLUE_WHICH : GLUE_THAT | (glue & GLUE_IS);

    /* A command opens a clause. In "the published books" and "by make", the verb is no verb. */
    if (((glue & GLUE_ASK) && span->cost > 0 && !opens) ||
        ((glue & GLUE_VERB) && span->cost > 0 &&
         (previous & (GLUE_ASK | GLUE_OF | GLUE_THE | GLUE_EACH | GLUE_BY | GLUE_PER))))
        return FALSE;
    if ((glue & GLUE_STOP) && lacks_object(*lead))
        return FALSE;
    if (glue & (GLUE_ASK | GLUE_STOP | GLUE_COMMA))
        *lead &= GLUE_CLAUSE;
    if ((glue & GLUE_AND) && (*lead & (GLUE_VERB | GLUE_IS | GLUE_IN | GLUE_TO)))
        *lead &= GLUE_CLAUSE;
    *lead |= glue;
    return TRUE;
}

static gboolean
fold_glue(const Span *const *spans, guint count, Item *items, guint *item_count)
{
    static const Span end = { SPAN_END };
    guint lead = 0;
    guint previous = 0;
    guint used = 0;
    for (guint i = 0; i < count; i++) {
        const Span *span = spans[i];
        if (span->kind == SPAN_GLUE) {
            if (!add_glue(&lead, span, previous, used == 0))
                return FALSE;
            previous = span->argument;
            continue;
        }
        if (used + 2 + LOOKAHEAD > PHRASES_MAX_ITEMS)
            return FALSE;
        gboolean has_noun = span->kind == SPAN_TERM && span->names_table;
        items[used++] = (Item){ has_noun ? SPAN_TABLE : span->kind, span, lead };
        if (has_noun)
            items[used++] = (Item){ SPAN_TERM, span, .modifier = TRUE };
        lead = previous = 0;
    }
    for (guint i = 0; i < LOOKAHEAD; i++)
        items[used + i] = (Item){ SPAN_END, &end, i == 0 ? lead : 0 };
    *item_count = used;
    return used > 0 && !lacks_object(lead);
}

static gboolean
is_attached(const Item *item)
{
    return (item->lead & ~GLUE_OWNS) == 0;
}

static gboolean
is_noun_table(const Item *item)
{
    return item->kind == SPAN_TABLE && !item->span->verb;
}

/* Makes one item of "customer name" and of "customer's name". */
static void
attach_owners(Item *items, guint *count)
{
    for (guint i = 0; i + 1 < *count; i++) {
        Item *column = &items[i + 1];
        const Span *table = items[i].span;
        if (!is_noun_table(&items[i]) || column->span->verb || column->kind != SPAN_COLUMN ||
            !is_attached(column) || column->span->argument != AGGREGATE_NONE ||
            (table->plural && column->lead == 0 && column[1].kind == SPAN_COMPARE))
            continue;
        column->owner = table->table;
        column->lead |= items[i].lead;
        memmove(&items[i], column, (*count - i - 1 + LOOKAHEAD) * sizeof(Item));
        (*count)--;
    }
}

/* How many items, from this one on, make one modifier; perhaps 0. */
static guint
modifier_length(const Registry *registry, const Item *item)
{
    const Span *span = item->span;
    const Item *next = item + 1;
    gboolean has_unit = next->kind == SPAN_COLUMN && next->lead == 0;
    if (item->modifier)
        return 0;
    switch (item->kind) {
    case SPAN_VALUE:
        return has_unit && next->span->column == span->column ? 2 : 1;
    case SPAN_NUMBER:
        if (has_unit && !next->span->plural && is_noun_table(next + 1))
            return 2;
        return span->period.from != 0 && !(item->lead & GLUE_WITH) && !has_unit;
    case SPAN_TERM:
        return span->term->kind == TERM_CONDITION;
    case SPAN_COLUMN:
        return column_truth(registry, span->column) != NULL;
    case SPAN_TABLE:
        return !span->plural && !span->verb && span->term == NULL && is_noun_table(next) && next->lead == 0;
    default:
        return item->kind == SPAN_PERIOD;
    }
}

static gboolean
takes_modifiers(const Item *noun, const Item *first, const Item *before)
{
    if (!is_attached(noun) && noun->owner == NULL)
        return FALSE;
    if (noun->kind != SPAN_COLUMN)
        return is_noun_table(noun) || (noun->kind == SPAN_TERM && noun->span->term->kind != TERM_CONDITION);
    return is_attached(noun) && !noun->span->verb &&
           (before == NULL || before->kind == SPAN_AGGREGATE || (first->lead & GLUE_ASK) || noun->lead != 0);
}

/* Turns "active Spanish customers" into "customers active Spanish". */
static void
move_modifiers(const Registry *registry, Item *items, guint count)
{
    for (guint start = 0; start < count; start++) {
        const Item *before = start > 0 ? &items[start - 1] : NULL;
        if (before != NULL && before->kind == SPAN_COMPARE)
            continue;
        guint end = start;
        for (guint length; (length = modifier_length(registry, &items[end])) > 0;) {
            gboolean listed = end > start && items[end].kind == SPAN_VALUE &&
                              items[end - 1].kind == SPAN_VALUE &&
                              (items[end].lead & ~(GLUE_AND | GLUE_OR | GLUE_COMMA)) == 0;
            if (end > start && items[end].lead != 0 && !listed)
                break;
            end += length;
        }
        if (end == start || !is_attached(&items[end]) || !takes_modifiers(&items[end], &items[start], before))
            continue;
        Item noun = items[end];
        noun.lead = items[start].lead;
        items[start].lead = 0;
        memmove(&items[start + 1], &items[start], (end - start) * sizeof(Item));
        items[start] = noun;
        for (guint i = start + 1; i <= end; i++) {
            items[i].modifier = TRUE;
            items[i].noun = noun.span->table;
        }
        start = end;
    }
}

gboolean
phrases_build(const Registry *registry, const Span *const *spans, guint count, Item *items)
{
    guint item_count = 0;
    if (!fold_glue(spans, count, items, &item_count))
        return FALSE;
    attach_owners(items, &item_count);
    move_modifiers(registry, items, item_count);
    return TRUE;
}
