/* Makes up questions from the schema, and keeps those that the planner answers. */
#include "planner/planner.h"

#include <string.h>

#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/words.h"
#include "link/schemas.h"
#include "planner/nearest.h"
#include "planner/tag/tag.h"
#include "planner/traits.h"

#define MAX_TABLES 8
#define MAX_STARTERS 8
#define MAX_NEAREST 2

typedef enum {
    BLANK_CATEGORY,
    BLANK_MEASURE,
    BLANK_VALUE,
    BLANK_CHILDREN,
    BLANK_METRIC,
    BLANK_NONE
} BlankKind;

/* {rows} and {row} are the table's name, and {blank} is what the row's blank finds in that table. */
static const struct {
    BlankKind blank;
    const char *text;
} patterns[] = {
    { BLANK_METRIC, "What is the {blank} per month?" },
    { BLANK_CHILDREN, "Which 5 {rows} have the most {blank}?" },
    { BLANK_CATEGORY, "How many {rows} are there per {blank}?" },
    { BLANK_MEASURE, "Which {row} has the highest {blank}?" },
    { BLANK_NONE, "How many {rows} were there last month?" },
    { BLANK_CHILDREN, "Which {rows} have no {blank}?" },
    { BLANK_MEASURE, "What is the average {blank} of {rows}?" },
    { BLANK_VALUE, "Show the {rows} whose {blank}" },
    { BLANK_METRIC, "What was the {blank} last year?" },
    { BLANK_NONE, "How many {rows} are there?" },
};

/* People ask about things, which have names, and events, which have times; hardly about what links them. */
static gboolean
is_notable(const Table *table)
{
    return table_column_with_role(table, ROLE_LABEL | ROLE_TIMESTAMP) != NULL || table->keys->len < 2;
}

static char *
column_blank(const Registry *registry, const Table *table, BlankKind blank)
{
    const Column *money = table_quantity_called(registry, table, MONEY_WORDS);
    FOR_EACH (Column, column, table->columns) {
        gboolean categorical = column->examples->len > 1 && column->type == TYPE_TEXT &&
                               !column_identifies_rows(column) && !column_is_key(column);
        gboolean amount = money != NULL ? column == money : column_is_quantity(registry, column);
        if (blank == BLANK_MEASURE ? !amount : !categorical)
            continue;
        g_autofree char *name = name_in_words(column->name);
        return blank == BLANK_VALUE ? g_strdup_printf("%s is %s", name, (char *)column->examples->pdata[0])
                                    : g_steal_pointer(&name);
    }
    return NULL;
}

/* NULL if the table has nothing for it. */
static char *
fill_blank(const Registry *registry, const Table *table, BlankKind blank)
{
    if (blank == BLANK_NONE)
        return g_strdup("");
    if (blank == BLANK_METRIC) {
        FOR_EACH (Term, term, registry->terms)
            if (term->kind == TERM_METRIC && array_has(term->tables, table))
                return g_strdup(term->name);
        return NULL;
    }
    if (blank != BLANK_CHILDREN)
        return column_blank(registry, table, blank);
    FOR_EACH (ForeignKey, key, table->keys)
        if (key->from != table && table_column_with_role(table, ROLE_LABEL) != NULL && is_notable(key->from))
            return name_in_plural(key->from->name);
    return NULL;
}

/* A file called "Spending" or "Book1" holds no "spendings", and its table is also called "rows". */
static char *
name_of_rows(const Table *table)
{
    g_autofree char *words = name_in_words(table->name);
    g_autofree char *singular = name_in_singular(table->name);
    gboolean is_plural = !g_str_equal(words, singular) && !g_str_has_suffix(words, " records");
    return !is_plural && g_ptr_array_find_with_equal_func(table->synonyms, "rows", g_str_equal, NULL)
               ? g_strdup("rows")
               : name_in_plural(table->name);
}

static char *
make_question(const Registry *registry, const Table *table, guint pattern)
{
    g_autofree char *blank = fill_blank(registry, table, patterns[pattern].blank);
    if (blank == NULL || (patterns[pattern].blank != BLANK_METRIC && !is_notable(table)))
        return NULL;
    g_autofree char *rows = name_of_rows(table);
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
    g_string_replace(question, "{blank}", blank, 1);
    if (table_is_in_like_schema(registry, table)) {
        g_autofree char *place = g_strconcat(" in ", table->schema, NULL);
        g_string_insert(question, (gssize)question->len - g_str_has_suffix(question->str, "?"), place);
    }
    return g_string_free(question, FALSE);
}

static int
compare_keys(gconstpointer a, gconstpointer b)
{
    return (int)(*(Table *const *)b)->keys->len - (int)(*(Table *const *)a)->keys->len;
}

static GPtrArray *
tables_touched(QueryContext *context, const char *text)
{
    GPtrArray *tables = g_ptr_array_new();
    const Utterance *question = utterance_read(context->arena, text != NULL ? text : "");
    if (question->count > PLANNER_MAX_WORDS)
        return tables;
    g_autoptr(Tagging) tagging = tag_question(context, question, (List){ 0 }, (List){ 0 });
    FOR_EACH (Table, table, &tagging->named)
        g_ptr_array_add(tables, table);
    return tables;
}

/* Each round takes every pattern once, and each pattern starts with another table. */
static GPtrArray *
suggest_from(QueryContext *context, GPtrArray *tables, guint count, GPtrArray *out)
{
    g_ptr_array_set_size(tables, MIN(tables->len, MAX_TABLES));
    guint tried[G_N_ELEMENTS(patterns)] = { 0 };
    for (guint turn = 0; turn < tables->len * G_N_ELEMENTS(patterns) && out->len < count; turn++) {
        guint pattern = turn % G_N_ELEMENTS(patterns);
        for (guint before = out->len; out->len == before && tried[pattern] < tables->len;) {
            const Table *table = tables->pdata[(pattern + tried[pattern]++) % tables->len];
            g_autofree char *question = make_question(context->registry, table, pattern);
            if (question == NULL || g_ptr_array_find_with_equal_func(out, question, g_str_equal, NULL))
                continue;
            if (planner_plan(context, utterance_read(context->arena, question), NULL)->status == PLAN_READY)
                g_ptr_array_add(out, g_steal_pointer(&question));
        }
    }
    return out;
}

/* On the tables with the most keys, which matter most. They are kept, as each visit to the home page wants
 * them. */
static gpointer
build_starters(const Registry *registry)
{
    g_autoptr(QueryContext) context = query_context_new(registry, clock_now(NULL, 0));
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_extend(tables, registry->schema->tables, NULL, NULL);
    g_ptr_array_sort(tables, compare_keys);
    return suggest_from(context, tables, MAX_STARTERS, g_ptr_array_new_with_free_func(g_free));
}

GPtrArray *
planner_suggest(const Registry *registry, const char *question, guint count)
{
    static const Attachment starters = { build_starters, (GDestroyNotify)g_ptr_array_unref };
    g_autoptr(QueryContext) context = query_context_new(registry, clock_now(NULL, 0));
    g_autoptr(GPtrArray) tables = tables_touched(context, question);
    GPtrArray *questions = g_ptr_array_new_with_free_func(g_free);
    if (question != NULL)
        nearest_questions(context, utterance_read(context->arena, question), MIN(count, MAX_NEAREST),
                          questions);
    if (suggest_from(context, tables, count, questions)->len == count)
        return questions;
    const GPtrArray *others = registry_attachment(registry, &starters);
    FOR_EACH (const char, other, others)
        if (questions->len < count && !g_ptr_array_find_with_equal_func(questions, other, g_str_equal, NULL))
            g_ptr_array_add(questions, g_strdup(other));
    return questions;
}
