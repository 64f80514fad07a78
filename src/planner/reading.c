/* Says a query in plain words, so that whoever asked can see how the question was read. */
#include "planner/query.h"

#include "base/array.h"
#include "base/text.h"
#include "english/words.h"
#include "planner/columns.h"
#include "planner/english.h"
#include "planner/lexicon.h"
#include "planner/names.h"

static gboolean
has_namesake(const Schema *schema, const Table *table)
{
    FOR_EACH (const Table, other, schema->tables)
        if (other != table && g_ascii_strcasecmp(other->name, table->name) == 0)
            return TRUE;
    return FALSE;
}

/* Several schemas may have such a table. */
static char *
rows_in_words(const Query *query, const Table *table)
{
    g_autofree char *rows = name_in_plural(table->name);
    return table->needs_schema && has_namesake(query->registry->schema, table)
               ? g_strdup_printf("%s (%s)", rows, table->display)
               : g_steal_pointer(&rows);
}

static void
say_rows(GString *out, const Query *query, const Table *table)
{
    g_autofree char *rows = rows_in_words(query, table);
    g_string_append(out, rows);
}

static void
say_one(GString *out, const Table *table)
{
    g_autofree char *words = name_in_words(table->name);
    g_autofree char *singular = word_singular(words);
    g_string_append(out, singular);
}

/* Another table's column goes with that table's name: "customer country". */
static void
say_column(GString *out, const Query *query, const Column *column)
{
    g_autoptr(GString) owner = g_string_new(NULL);
    g_autofree char *words = name_in_words(column->name);
    say_one(owner, column->table);
    if (query->tree.count > 1 && !g_str_has_prefix(words, owner->str))
        g_string_append_printf(out, "%s ", owner->str);
    g_string_append(out, words);
}

static void
say_operand(GString *out, const Query *query, const Operand *operand)
{
    static const char *const aggregates[] = {
        "", "number of ", "sum of ", "average ", "lowest ", "highest "
    };
    g_string_append(out, aggregates[operand->aggregate]);
    g_string_append(out, operand->distinct ? "different " : "");
    if (operand->grain != GRAIN_NONE)
        g_string_append(out, grain_name(operand->grain));
    else if (operand->term != NULL)
        g_string_append(out, operand->term->name);
    else if (operand->column != NULL)
        say_column(out, query, operand->column);
    else
        say_rows(out, query, operand->table);
    g_string_append(out, operand->distinct ? " values" : "");
}

static void
say_list(GString *out, GPtrArray *items, const char *conjunction)
{
    g_autofree char *list = text_list(items, conjunction);
    g_string_append(out, list);
}

static void
say_operands(GString *out, const Query *query, const Operands *operands)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    FOR_ITEMS (const Operand, operand, operands->items, operands->count) {
        GString *item = g_string_new(NULL);
        say_operand(item, query, operand);
        g_ptr_array_add(items, g_string_free(item, FALSE));
    }
    say_list(out, items, "and");
}

static void
say_values(GString *out, const Filter *filter)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < filter->value_count; i++)
        g_ptr_array_add(items, g_strdup_printf(filter->numeric ? "%s" : "“%s”", filter->values[i]));
    say_list(out, items, filter->comparison == COMPARE_BETWEEN ? "and" : "or");
}

static void
say_period(GString *out, const Period *period)
{
    guint32 first = period->from != 0 ? period->from : period->until;
    if (period_is_whole_years(period) && period->from != 0 && period->until != 0 &&
        day_year(period->until - 1) == day_year(first)) {
        g_string_append_printf(out, "in %u", day_year(first));
        return;
    }
    gboolean one_day = period->until == period->from + 1;
    g_string_append(out, period->from == 0    ? "before "
                         : period->until == 0 ? "on or after "
                         : one_day            ? "on "
                                              : "from ");
    day_append(out, first);
    if (period->from != 0 && period->until != 0 && !one_day) {
        g_string_append(out, " to ");
        day_append(out, period->until - 1);
    }
}

static void
say_filter(GString *out, const Query *query, const Filter *filter)
{
    static const char *const verbs[][2] = {
        [COMPARE_EQUAL] = { " is ", " is not " },
        [COMPARE_LESS] = { " is below ", " is at least " },
        [COMPARE_AT_MOST] = { " is at most ", " is above " },
        [COMPARE_GREATER] = { " is above ", " is at most " },
        [COMPARE_AT_LEAST] = { " is at least ", " is below " },
        [COMPARE_BETWEEN] = { " is between ", " is not between " },
        [COMPARE_CONTAINS] = { " contains ", " does not contain " },
        [COMPARE_STARTS] = { " starts with ", " does not start with " },
        [COMPARE_ENDS] = { " ends with ", " does not end with " },
        [COMPARE_MISSING] = { " is missing", " is known" },
        [COMPARE_HOLDS] = { "” applies", "” does not apply" },
    };
    g_string_append(out, filter->some_row ? "some " : filter->comparison == COMPARE_HOLDS ? "“" : "");
    say_operand(out, query, &filter->operand);
    g_string_append(out, verbs[filter->timed ? COMPARE_EQUAL : filter->comparison][filter->negated]);
    if (filter->benchmark != AGGREGATE_NONE)
        g_string_append(out, filter->sample != NULL ? "that of " : "the average of all");
    if (filter->timed)
        say_period(out, &filter->period);
    else if (filter->value_count > 0)
        say_values(out, filter);
}

static void
say_filters(GString *out, const Query *query, guint absence)
{
    const char *next = absence == 0 ? ", where " : " where ";
    FOR_ITEMS (const Filter, filter, query->frame.filters, query->frame.filter_count) {
        if (filter->absence != absence)
            continue;
        g_string_append(out, filter->alternative ? " or " : next);
        say_filter(out, query, filter);
        next = " and ";
    }
}

static void
say_tables(GString *out, const Query *query, const char *before, guint nodes)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < query->tree.count; i++)
        if (nodes & NODE(i))
            g_ptr_array_add(names, rows_in_words(query, query->tree.nodes[i].table));
    if (names->len > 0) {
        g_string_append(out, before);
        say_list(out, names, "and");
    }
}

static void
say_order(GString *out, const Query *query)
{
    const Frame *frame = &query->frame;
    if (frame->ranking != DIRECTION_UNSAID) {
        static const char *const ends[][2] = { { "lowest", "highest" }, { "earliest", "latest" } };
        const Operand *measure = &frame->orders[0].operand;
        gboolean dated = measure->column != NULL && !operand_adds_up(measure) &&
                         column_holds_dates(query->registry, measure->column);
        g_autofree char *count = frame->limit == 1 ? g_strdup("one") : g_strdup_printf("%u", frame->limit);
        g_string_append_printf(out, "; only the %s with the %s ", count,
                               ends[dated][frame->orders[0].direction == DIRECTION_DOWN]);
        say_operand(out, query, measure);
        return;
    }
    for (guint i = 0; i < frame->order_count; i++) {
        g_string_append(out, i == 0 ? ", sorted by " : ", then by ");
        say_operand(out, query, &frame->orders[i].operand);
        g_string_append(out, frame->orders[i].direction == DIRECTION_DOWN ? " from the highest" : "");
    }
    if (frame->limit > 0)
        g_string_append_printf(out, "; only the first %u", frame->limit);
}

/* What is shown, and then what it is shown for. */
static void
say_outputs(GString *out, const Query *query)
{
    const Frame *frame = &query->frame;
    Operands measures = { 0 };
    Operands things = { 0 };
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        operands_add(operand_is_aggregate(output) ? &measures : &things, *output);
    /* A lone label stands for its rows, and so does a person's whole name. */
    Operand *thing = &things.items[0];
    const Column *first = NULL;
    const Column *last = NULL;
    if (things.count == 2 && !frame->distinct && table_person_name(thing->table, &first, &last) &&
        thing->column == first && thing[1].column == last) {
        *thing = (Operand){ thing->table };
        things.count = 1;
    }
    if (measures.count == 0 && !frame->distinct && thing->column != NULL &&
        (thing->column->roles & ROLE_LABEL) && (things.count == 1 || operand_is_rows(thing + 1)))
        thing->column = NULL;
    if (query->counted.aggregate != AGGREGATE_NONE) {
        say_operand(out, query, &query->counted);
        return;
    }
    g_string_append(out, frame->distinct && measures.count == 0 ? "different values of " : "");
    say_operands(out, query, measures.count > 0 ? &measures : &things);
    if (query->tree.count == 1 && (measures.count > 0 ? measures : things).items[0].column != NULL)
        say_tables(out, query, " of ", NODE(0));
    if (measures.count > 0 && things.count > 0) {
        g_string_append(out, " for each ");
        if (things.count == 1 && operand_is_rows(thing))
            say_one(out, thing->table);
        else
            say_operands(out, query, &things);
    }
}

char *
query_reading(const Query *query)
{
    const Frame *frame = &query->frame;
    GString *out = g_string_new("The ");
    say_outputs(out, query);
    guint spoken = 0;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        spoken |= NODE(tree_find(&query->tree, output->table));
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        spoken |= filter->absence == 0 ? NODE(tree_find(&query->tree, filter->operand.table)) : 0;
    say_filters(out, query, 0);
    say_tables(out, query, ", by way of ", query->needed[0] & ~spoken);
    if (frame->via != NULL) {
        g_string_append(out, ", joined by ");
        say_column(out, query, frame->via->from_columns->pdata[0]);
    }
    for (guint place = 1; place <= frame->absence_count; place++) {
        if (query->needed[place] == 0)
            continue;
        g_string_append(out, frame->filter_count > 0 || place > 1 ? ", with no " : " with no ");
        say_rows(out, query, frame->absences[place - 1].target);
        say_filters(out, query, place);
    }
    say_order(out, query);
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}

/* A join drops the rows that have no partner, which matters where they would have been counted. */
static void
note_dropped_rows(const Query *query, GPtrArray *assumptions)
{
    const Frame *frame = &query->frame;
    const Operand *last = &frame->outputs.items[frame->outputs.count - 1];
    const Table *dropped = NULL;
    if (query->optional != 0 || !operand_is_aggregate(last))
        return;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count - 1)
        if ((operand_is_aggregate(output) || (frame->limit == 0 && output->grain == GRAIN_NONE)) &&
            tree_fans_out(&query->tree, output->table, last->table))
            dropped = output->table;
    if (dropped == NULL)
        return;
    g_autofree char *these = name_in_plural(dropped->name);
    g_autofree char *those = name_in_plural(last->table->name);
    g_ptr_array_add(assumptions, g_strdup_printf("Any %s with no %s are left out.", these, those));
}

static void
note_filter(const Query *query, const Filter *filter, GPtrArray *assumptions)
{
    const Column *column = filter->operand.column;
    if (filter->undated != NULL)
        g_ptr_array_add(
            assumptions,
            g_strdup_printf("No column says when a row became “%s”, so the period is that of %s.%s.",
                            filter->undated, column->table->display, column->name));
    if (column != NULL && !filter_is_on_groups(filter) && filter->absence == 0 &&
        column_is_called(column, english_class(WORDS_AVERAGED)) &&
        tree_fans_out(&query->tree, query->frame.subject, column->table))
        g_ptr_array_add(assumptions, g_strdup_printf("Each %s.%s is tested by itself, and not their average.",
                                                     column->table->display, column->name));
}

void
query_assumptions(const Query *query, GPtrArray *assumptions)
{
    const Frame *frame = &query->frame;
    if (query->time != NULL)
        g_ptr_array_add(assumptions, g_strdup_printf("Time goes by %s.%s.", query->time->table->display,
                                                     query->time->name));
    if (frame->limit_assumed)
        g_ptr_array_add(assumptions,
                        g_strdup_printf("No number was given, so these are the first %u.", frame->limit));
    if (frame->units_assumed && frame->outputs.items[frame->outputs.count - 1].aggregate == AGGREGATE_SUM) {
        g_autofree char *kinds = name_in_plural(frame->subject->name);
        g_ptr_array_add(assumptions,
                        g_strdup_printf("This counts the units in stock, and not different %s.", kinds));
    }
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        note_filter(query, filter, assumptions);
    note_dropped_rows(query, assumptions);
}
