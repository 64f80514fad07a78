/* Makes up questions from the schema, and keeps those that the planner answers. */
#include "planner/planner.h"

#include <string.h>

#include "base/array.h"
#include "english/words.h"
#include "planner/columns.h"
#include "planner/english.h"
#include "planner/names.h"
#include "planner/tag.h"

#define MAX_TABLES 8
#define MAX_STARTERS 8

typedef enum { SLOT_CATEGORY, SLOT_MEASURE, SLOT_VALUE, SLOT_CHILDREN, SLOT_METRIC, SLOT_NONE } Slot;

/* {rows} and {row} are the table's name, and {slot} is what the row's slot finds in that table. */
static const struct {
    Slot slot;
    const char *text;
} patterns[] = {
    { SLOT_METRIC, "What is the {slot} per month?" },
    { SLOT_CHILDREN, "Which 5 {rows} have the most {slot}?" },
    { SLOT_CATEGORY, "How many {rows} are there per {slot}?" },
    { SLOT_MEASURE, "Which {row} has the highest {slot}?" },
    { SLOT_NONE, "How many {rows} were there last month?" },
    { SLOT_CHILDREN, "Which {rows} have no {slot}?" },
    { SLOT_MEASURE, "What is the average {slot} of {rows}?" },
    { SLOT_VALUE, "Show the {rows} whose {slot}" },
    { SLOT_METRIC, "What was the {slot} last year?" },
    { SLOT_NONE, "How many {rows} are there?" },
};

/* People ask about things, which have names, and events, which have times; hardly about what links them. */
static gboolean
is_notable(const Table *table)
{
    return table_column_with_role(table, ROLE_LABEL | ROLE_TIMESTAMP) != NULL || table->keys->len < 2;
}

static char *
column_slot(const Registry *registry, const Table *table, Slot slot)
{
    const Column *money = table_measure_called(registry, table, english_class(WORDS_MONEY));
    FOR_EACH (Column, column, table->columns) {
        gboolean categorical = column->examples->len > 1 && column->type == TYPE_TEXT &&
                               !column_identifies(column) && !column_is_key(column);
        /* Nobody wants an average year or postcode. */
        gboolean amount = money != NULL ? column == money
                                        : value_type_is_number(column->type) && !column_is_key(column) &&
                                              !name_ends_in(column->name, "year|id|code|number|no");
        if (slot == SLOT_MEASURE ? !amount : !categorical)
            continue;
        g_autofree char *name = name_in_words(column->name);
        return slot == SLOT_VALUE ? g_strdup_printf("%s is %s", name, (char *)column->examples->pdata[0])
                                  : g_steal_pointer(&name);
    }
    return NULL;
}

/* NULL if the table has nothing for it. */
static char *
fill_slot(const Registry *registry, const Table *table, Slot slot)
{
    if (slot == SLOT_NONE)
        return g_strdup("");
    if (slot == SLOT_METRIC) {
        FOR_EACH (Term, term, registry->terms)
            if (term->kind == TERM_METRIC && array_has(term->tables, table))
                return g_strdup(term->name);
        return NULL;
    }
    if (slot != SLOT_CHILDREN)
        return column_slot(registry, table, slot);
    FOR_EACH (ForeignKey, key, table->keys)
        if (key->from != table && table_column_with_role(table, ROLE_LABEL) != NULL && is_notable(key->from))
            return name_in_plural(key->from->name);
    return NULL;
}

static char *
make_question(const Registry *registry, const Table *table, guint pattern)
{
    g_autofree char *slot = fill_slot(registry, table, patterns[pattern].slot);
    if (slot == NULL || (patterns[pattern].slot != SLOT_METRIC && !is_notable(table)))
        return NULL;
    g_autofree char *rows = name_in_plural(table->name);
    g_autofree char *row = word_singular(rows);
    if (strstr(patterns[pattern].text, "{row}") != NULL && g_str_equal(row, rows))
        return NULL;
    /* "Last month" reads well of events, and badly of things. */
    if (strstr(patterns[pattern].text, "last month") != NULL &&
        table_column_with_role(table, ROLE_LABEL) != NULL)
        return NULL;
    GString *question = g_string_new(patterns[pattern].text);
    g_string_replace(question, "{rows}", rows, 1);
    g_string_replace(question, "{row}", row, 1);
    g_string_replace(question, "{slot}", slot, 1);
    return g_string_free(question, FALSE);
}

static int
compare_keys(gconstpointer a, gconstpointer b)
{
    return (int)(*(Table *const *)b)->keys->len - (int)(*(Table *const *)a)->keys->len;
}

static GPtrArray *
tables_touched(const Registry *registry, const char *text, const GDate *today)
{
    GPtrArray *tables = g_ptr_array_new();
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    Question question;
    if (text == NULL || !question_split(&question, text, strings))
        return tables;
    g_autoptr(Tagging) tagging = tag_question(registry, &question, today, NULL);
    g_ptr_array_extend(tables, tagging->named, NULL, NULL);
    for (guint i = 0; tagging->named->len == 0 && i < tagging->spans->len; i++)
        if (tagging_span(tagging, i)->table != NULL)
            array_add_once(tables, tagging_span(tagging, i)->table);
    return tables;
}

/* Each round takes every pattern once, and each pattern starts with another table. */
static GPtrArray *
suggest_from(const Registry *registry, GPtrArray *tables, const GDate *today, guint count)
{
    GPtrArray *out = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(tables, MIN(tables->len, MAX_TABLES));
    guint tried[G_N_ELEMENTS(patterns)] = { 0 };
    for (guint turn = 0; turn < tables->len * G_N_ELEMENTS(patterns) && out->len < count; turn++) {
        guint pattern = turn % G_N_ELEMENTS(patterns);
        for (guint before = out->len; out->len == before && tried[pattern] < tables->len;) {
            const Table *table = tables->pdata[(pattern + tried[pattern]++) % tables->len];
            g_autofree char *question = make_question(registry, table, pattern);
            if (question == NULL || g_ptr_array_find_with_equal_func(out, question, g_str_equal, NULL))
                continue;
            g_autoptr(Plan) plan = planner_plan(registry, question, NULL, today);
            if (plan->status == PLAN_READY)
                g_ptr_array_add(out, g_steal_pointer(&question));
        }
    }
    return out;
}

static GDate
date_today(void)
{
    GDate today = { 0 };
    g_date_set_time_t(&today, time(NULL));
    return today;
}

/* On the tables with the most keys, which matter most. They are kept, as each visit to the home page wants
 * them. */
static gpointer
build_starters(const Registry *registry)
{
    GDate today = date_today();
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_extend(tables, registry->schema->tables, NULL, NULL);
    g_ptr_array_sort(tables, compare_keys);
    return suggest_from(registry, tables, &today, MAX_STARTERS);
}

GPtrArray *
planner_suggest(const Registry *registry, const char *question, guint count)
{
    static const Attachment starters = { build_starters, (GDestroyNotify)g_ptr_array_unref };
    GDate today = date_today();
    g_autoptr(GPtrArray) tables = tables_touched(registry, question, &today);
    GPtrArray *questions = suggest_from(registry, tables, &today, count);
    if (questions->len == count)
        return questions;
    const GPtrArray *others = registry_attachment(registry, &starters);
    FOR_EACH (const char, other, others)
        if (questions->len < count && !g_ptr_array_find_with_equal_func(questions, other, g_str_equal, NULL))
            g_ptr_array_add(questions, g_strdup(other));
    return questions;
}
