#include "planner/sense.h"

#include "base/array.h"
#include "english/words.h"
#include "planner/columns.h"
#include "planner/english.h"
#include "planner/names.h"

/* "How much is the wok" asks for a price; "how much did we sell" does not. */
static gboolean
may_ask_price(const Reading *reading, const Span *how_much)
{
    gboolean named = FALSE;
    for (guint i = 0; i < reading->span_count; i++) {
        const Span *span = reading->spans[i];
        if (span->kind == SPAN_GLUE ? (span->argument & GLUE_VERB) && span->cost > 0
                                    : span->kind == SPAN_TABLE && span->verb)
            return FALSE;
        named |= span != how_much && span->column == how_much->column;
    }
    return named || reading->query.tree.count == 1;
}

/* What was "spent on knives" is only a part of the totals of the orders that have knives. */
static gboolean
may_mean_total(const Reading *reading, const Table *table)
{
    const Query *query = &reading->query;
    for (guint i = 0; i < reading->span_count; i++)
        if (reading->spans[i]->kind == SPAN_TABLE && reading->spans[i]->table == table &&
            reading->spans[i]->plural)
            return TRUE;
    for (guint i = 0; i < query->tree.count; i++)
        if ((query->needed[0] & NODE(i)) && tree_fans_out(&query->tree, table, query->tree.nodes[i].table))
            return FALSE;
    return TRUE;
}

/* The "value" of units is money, and so no filler. */
static gboolean
speaks_of_units(const Reading *reading)
{
    for (guint i = 0; i < reading->span_count; i++)
        if (reading->spans[i]->column != NULL &&
            column_is_called(reading->spans[i]->column, english_class(WORDS_UNITS)))
            return TRUE;
    return FALSE;
}

/* "New customers this month" says no more than the period does, if that goes by their own time. */
static gboolean
new_is_implied(const Query *query, const Span *noun)
{
    gboolean dated = FALSE;
    FOR_ITEMS (const Filter, filter, query->frame.filters, query->frame.filter_count)
        dated |= filter->timed && !filter->negated && filter->period.from != 0;
    FOR_ITEMS (const Operand, group, query->frame.groups.items, query->frame.groups.count)
        dated |= group->grain != GRAIN_NONE;
    return dated && noun->kind == SPAN_TABLE && query->tree.count == 1 && query->time != NULL;
}

static gboolean
is_tested(const Frame *frame, const Column *column)
{
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter->operand.column == column && !filter_is_on_groups(filter))
            return TRUE;
    return FALSE;
}

/* A key to its own table holds an id, which is not who somebody's manager is, nor who they manage. */
static gboolean
shows_own_key(const Reading *reading, const Span *span, const Word *last)
{
    const ForeignKey *key = span->kind == SPAN_COLUMN ? column_foreign_key(span->column) : NULL;
    return key != NULL && key->to == key->from && !english_list_has("id|number|code", last->singular) &&
           !is_tested(&reading->frame, span->column);
}

static gboolean
share_word(const Question *question, const Span *a, const Span *b)
{
    for (guint i = a->start; i < a->end; i++)
        for (guint j = b->start; j < b->end; j++)
            if (g_str_equal(question->words[i].stem, question->words[j].stem))
                return TRUE;
    return FALSE;
}

/* "The routes with the most deliveries" speaks of two things, though both words are in one table's name. */
static gboolean
repeats_in_other_words(const Reading *reading, guint index, const Question *question)
{
    const Span *span = reading->spans[index];
    if (span->verb ||
        !(span->kind == SPAN_TABLE || (span->kind == SPAN_COLUMN && span->column->type == TYPE_TEXT)))
        return FALSE;
    for (guint i = 0; i < index; i++) {
        const Span *other = reading->spans[i];
        if (other->kind == span->kind && other->table == span->table && other->column == span->column &&
            !other->verb && other->end < span->start && MAX(other->cost, span->cost) > SPAN_COST + 1 &&
            !table_holds_people(span->table) && !share_word(question, other, span))
            return TRUE;
    }
    return FALSE;
}

static gboolean
has_column_called(const Table *table, const char *modifier, const char *noun)
{
    FOR_EACH (Column, column, table->columns)
        if (column_is_called(column, modifier) && column_is_called(column, noun))
            return TRUE;
    return FALSE;
}

/* In "the billing city and country", the country is the billing one, if there is such a column. */
static gboolean
ignores_shared_modifier(const Reading *reading, guint index, const Question *question)
{
    const Span *span = reading->spans[index];
    const Span *before = reading->spans[index - MIN(index, 2)];
    if (span->kind != SPAN_COLUMN || before->kind != SPAN_COLUMN || span->end > span->start + 1 ||
        before->end < before->start + 2 || !g_str_equal(question_word(question, before->end), "and"))
        return FALSE;
    const char *modifier = question->words[before->start].singular;
    const char *noun = question->words[span->start].singular;
    const ForeignKey *key = column_foreign_key(before->column);
    return !column_is_called(span->column, modifier) && !name_has_word(span->table->name, modifier) &&
           (has_column_called(before->table, modifier, noun) ||
            (key != NULL && has_column_called(key->to, modifier, noun)));
}

/* "At least a price of 5" is no "some price of 5". */
static gboolean
hides_bound(const Reading *reading, guint index, const Question *question)
{
    const Span *span = reading->spans[index];
    const Span *next = reading->spans[MIN(index + 1, reading->span_count - 1)];
    return span->kind == SPAN_GLUE && span->argument == GLUE_A && span->end > span->start + 1 &&
           g_str_equal(question_word(question, span->end - 1), "a") && next->kind == SPAN_COLUMN;
}

/* In "publishers whose name contains…", with no table of publishers, the name is the publisher's own. */
static gboolean
takes_another_name(const Reading *reading, const Span *span, const Word *last)
{
    const Operand *shown = &reading->query.frame.outputs.items[0];
    return reading->query.of_category && span->kind == SPAN_COLUMN && span->end == span->start + 1 &&
           g_str_equal(last->singular, "name") && span->column != shown->column &&
           reading->spans[0] != span && reading->frame.filter_count > 0 &&
           reading->frame.filters[0].operand.column == span->column &&
           reading->frame.filters[0].comparison >= COMPARE_CONTAINS;
}

/* Where a table keeps its own "number of hosts", the hosts' rows may well be only some of them. */
static gboolean
has_stored_count(const Query *query, const Operand *count)
{
    if (count->aggregate != AGGREGATE_COUNT || count->column != NULL || count->table == NULL)
        return FALSE;
    g_autofree char *words = name_in_words(count->table->name);
    g_autofree char *noun = word_singular(words);
    FOR_ITEMS (const Node, node, query->tree.nodes, query->tree.count)
        FOR_EACH (Column, column, node->table->columns) {
            g_autofree char *name = name_in_words(column->name);
            gboolean counts = node->table == count->table
                                  ? g_str_equal(name, words) || g_str_equal(name, "count")
                                  : strstr(name, " of ") != NULL && name_ends_in(name, noun);
            if (counts && column_is_measure(query->registry, column))
                return TRUE;
        }
    return FALSE;
}

static gboolean
counts_rows_in_vain(const Query *query)
{
    const Frame *frame = &query->frame;
    gboolean found = FALSE;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        found |= has_stored_count(query, output);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        found |= has_stored_count(query, &filter->operand);
    return found;
}

/* A table of each day's balances has the same money once for every day. */
static gboolean
spans_snapshots(const Frame *frame, const Operand *level)
{
    if (level->column == NULL || !name_ends_in(level->column->name, "balance|stock|inventory|headcount") ||
        !(name_has_word(level->table->name, "hourly|daily|weekly|monthly|yearly") ||
          name_has_word(level->table->name, english_class(WORDS_PAST))))
        return FALSE;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter->timed && !filter->negated && filter->operand.table == level->table &&
            filter->period.until == filter->period.from + 1)
            return FALSE;
    FOR_ITEMS (const Operand, group, frame->groups.items, frame->groups.count)
        if (group->grain == GRAIN_DAY && group->table == level->table)
            return FALSE;
    return TRUE;
}

static gboolean
sums_snapshots(const Frame *frame, const Operand *operand)
{
    return operand->aggregate == AGGREGATE_SUM && spans_snapshots(frame, operand);
}

gboolean
reading_mixes_snapshots(const Reading *reading)
{
    const Frame *frame = &reading->query.frame;
    gboolean found = FALSE;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        found |= sums_snapshots(frame, output);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        found |= sums_snapshots(frame, &filter->operand);
    /* "The top accounts by balance" go by the present one, and not by each one's highest ever. */
    const Operand *ranked = &frame->orders[0].operand;
    return found || (frame->ranking != DIRECTION_UNSAID &&
                     ranked->aggregate != reading->frame.orders[0].operand.aggregate &&
                     spans_snapshots(frame, ranked));
}

static gboolean
span_makes_sense(const Reading *reading, guint index, const Question *question)
{
    const Span *span = reading->spans[index];
    const Word *last = &question->words[span->end - 1];
    if (shows_own_key(reading, span, last) || repeats_in_other_words(reading, index, question) ||
        ignores_shared_modifier(reading, index, question) || hides_bound(reading, index, question) ||
        takes_another_name(reading, span, last))
        return FALSE;
    gboolean value = g_str_equal(last->singular, "value");
    if (span->kind == SPAN_COLUMN &&
        (span->argument == AGGREGATE_SUM || (value && column_is_called(span->column, "total|amount"))))
        return may_mean_total(reading, span->table);
    if (span->kind == SPAN_COLUMN && g_str_equal(last->folded, "much"))
        return may_ask_price(reading, span);
    if (span->kind == SPAN_GLUE && value)
        return !speaks_of_units(reading);
    if (span->kind == SPAN_GLUE && g_str_equal(last->folded, "new"))
        return index + 1 < reading->span_count && new_is_implied(&reading->query, reading->spans[index + 1]);
    return TRUE;
}

gboolean
reading_makes_sense(const Reading *reading, const Question *question)
{
    for (guint i = 0; i < reading->span_count; i++)
        if (!span_makes_sense(reading, i, question))
            return FALSE;
    return !counts_rows_in_vain(&reading->query);
}
