#include "planner/expression.h"

#include <string.h>

#include "base/array.h"
#include "planner/columns.h"
#include "sql/lexer.h"

enum { SQL_POSTGRESQL, SQL_MYSQL, SQL_SQLITE };
#define engine_of(query)                                                                                     \
    (dialect_of(query) == &dialect_postgresql ? SQL_POSTGRESQL                                               \
     : dialect_of(query) == &dialect_mysql    ? SQL_MYSQL                                                    \
                                              : SQL_SQLITE)

/* For each dialect and grain; "@" stands for the date. All give text that sorts in time's order. */
static const char *const grain_patterns[][GRAIN_YEAR + 1] = {
    [SQL_POSTGRESQL] = { NULL, "CAST(@ AS DATE)", "CAST(date_trunc('week', @) AS DATE)",
                         "to_char(@, 'YYYY-MM')", "to_char(@, 'YYYY-\"Q\"Q')", "to_char(@, 'YYYY')" },
    [SQL_MYSQL] = { NULL, "DATE(@)", "DATE(@ - INTERVAL WEEKDAY(@) DAY)", "DATE_FORMAT(@, '%Y-%m')",
                    "CONCAT(YEAR(@), '-Q', QUARTER(@))", "DATE_FORMAT(@, '%Y')" },
    [SQL_SQLITE] = { NULL, "date(@)", "date(@, '-6 days', 'weekday 1')", "strftime('%Y-%m', @)",
                     "strftime('%Y-Q', @) || ((strftime('%m', @) + 2) / 3)", "strftime('%Y', @)" },
};

static const char *const number_types[] = {
    [SQL_POSTGRESQL] = "NUMERIC", [SQL_MYSQL] = "DECIMAL(38, 10)", [SQL_SQLITE] = "NUMERIC"
};

static const Dialect *
dialect_of(const Query *query)
{
    return query->registry->schema->dialect;
}

/* A term's SQL names the table of each column, so the rest of the query had better too. */
static gboolean
uses_terms(const Frame *frame)
{
    gboolean uses = FALSE;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        uses |= filter->operand.term != NULL;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        uses |= output->term != NULL;
    return uses;
}

void
expression_column(GString *sql, const Query *query, const Column *column)
{
    if (query->tree.count > 1 || uses_terms(&query->frame)) {
        sql_append_table(sql, dialect_of(query), column->table);
        g_string_append_c(sql, '.');
    }
    sql_append_identifier(sql, dialect_of(query), column->name);
}

/* Blank text is a missing value, and no number or date. */
static void
append_cast(GString *sql, const Query *query, const Column *column, const char *type)
{
    g_string_append(sql, "CAST(NULLIF(");
    expression_column(sql, query, column);
    g_string_append_printf(sql, ", '') AS %s)", type);
}

static void
append_grain(GString *sql, const Query *query, const Operand *operand)
{
    for (const char *at = grain_patterns[engine_of(query)][operand->grain]; *at != '\0'; at++) {
        if (*at != '@')
            g_string_append_c(sql, *at);
        else if (dialect_of(query) == &dialect_postgresql && operand->column->type == TYPE_TEXT)
            append_cast(sql, query, operand->column, "TIMESTAMP");
        else
            expression_column(sql, query, operand->column);
    }
}

/* Whether a term has, outside any parentheses, an operator that binds less tightly than what goes round it.
 */
static gboolean
needs_parentheses(const Query *query, const Term *term)
{
    g_autoptr(GArray) tokens = sql_lex(dialect_of(query), term->sql);
    int depth = 0;
    for (const Token *token = (Token *)tokens->data; token->kind != TOKEN_END; token++) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0 && (token_is(token, "or") || token_is(token, "xor") || token_is(token, "||")))
            return TRUE;
    }
    return FALSE;
}

static void
append_value(GString *sql, const Query *query, const Operand *operand, gboolean as_number)
{
    const Column *column = operand->column;
    if (operand->term != NULL)
        g_string_append_printf(sql, needs_parentheses(query, operand->term) ? "(%s)" : "%s",
                               operand->term->sql);
    else if (operand->grain != GRAIN_NONE)
        append_grain(sql, query, operand);
    else if (as_number && column->type == TYPE_TEXT && column_holds_numbers(query->registry, column))
        append_cast(sql, query, column, number_types[engine_of(query)]);
    else
        expression_column(sql, query, column);
}

static void
append_row_count(GString *sql, const Query *query, const Table *table)
{
    guint node = tree_find(&query->tree, table);
    if (!query_keeps_rows_single(query, table)) {
        g_string_append(sql, "DISTINCT ");
        expression_column(sql, query, table->primary_key->pdata[0]);
    } else if (query->optional & NODE(node)) {
        /* The key that it was joined by is NULL just where the LEFT JOIN found nothing. */
        guint path = tree_path(&query->tree, query->root, table);
        const ForeignKey *key = NULL;
        for (guint i = 0; key == NULL; i++)
            key = (path & NODE(i)) ? tree_key(&query->tree, node, i) : NULL;
        expression_column(sql, query, (key->from == table ? key->from_columns : key->to_columns)->pdata[0]);
    } else {
        g_string_append_c(sql, '*');
    }
}

static guint
declared_scale(const Column *column)
{
    const char *comma = column->type == TYPE_DECIMAL ? strchr(column->type_name, ',') : NULL;
    return comma != NULL ? g_ascii_strtoull(comma + 1, NULL, 10) : 0;
}

/* SQLite adds decimals up as floats. Returns the places that the exact sum has, or 0 to leave it alone. */
static guint
places_of_sum(const Query *query, const Operand *operand)
{
    if (dialect_of(query) != &dialect_sqlite || !operand_adds_up(operand) ||
        operand->aggregate == AGGREGATE_COUNT)
        return 0;
    if (operand->term == NULL)
        return declared_scale(operand->column);
    /* A quotient, a constant or a function may give any number of places. */
    const char *sql = operand->term->sql;
    if (strpbrk(sql + (operand->aggregate == AGGREGATE_NONE ? strlen("SUM(") : 0), "/(0123456789") != NULL)
        return 0;
    guint places = 0;
    FOR_EACH (Column, column, operand->term->columns) {
        if (column->type != TYPE_INTEGER && declared_scale(column) == 0)
            return 0;
        places += declared_scale(column);
    }
    return places;
}

void
expression_operand(GString *sql, const Query *query, const Operand *operand)
{
    static const char *const functions[] = { NULL, "COUNT", "SUM", "AVG", "MIN", "MAX" };
    gboolean may_be_empty = operand_adds_up(operand) && operand->aggregate != AGGREGATE_COUNT &&
                            (query->optional & NODE(tree_find(&query->tree, operand->table)));
    guint places = places_of_sum(query, operand);
    g_string_append(sql, may_be_empty ? "COALESCE(" : "");
    g_string_append(sql, places > 0 ? "ROUND(" : "");
    if (operand->aggregate == AGGREGATE_NONE) {
        append_value(sql, query, operand, FALSE);
    } else {
        g_string_append_printf(sql, "%s(%s", functions[operand->aggregate],
                               operand->distinct ? "DISTINCT " : "");
        if (operand->column == NULL && operand->term == NULL)
            append_row_count(sql, query, operand->table);
        else
            append_value(sql, query, operand, operand->aggregate != AGGREGATE_COUNT);
        g_string_append_c(sql, ')');
    }
    if (places > 0)
        g_string_append_printf(sql, ", %u)", places);
    g_string_append(sql, may_be_empty ? ", 0)" : "");
}

void
expression_comparable(GString *sql, const Query *query, const Operand *operand)
{
    if (operand_is_aggregate(operand))
        expression_operand(sql, query, operand);
    else
        append_value(sql, query, operand, TRUE);
}

static void
append_literal(GString *sql, const Query *query, const Filter *filter, guint index)
{
    if (filter->numeric)
        g_string_append(sql, filter->values[index]);
    else
        sql_append_string(sql, dialect_of(query), filter->values[index]);
}

static void
append_equality(GString *sql, const Query *query, const Filter *filter, gboolean negated)
{
    if (filter->value_count == 1)
        g_string_append(sql, negated ? " <> " : " = ");
    else
        g_string_append(sql, negated ? " NOT IN (" : " IN (");
    for (guint i = 0; i < filter->value_count; i++) {
        g_string_append(sql, i > 0 ? ", " : "");
        append_literal(sql, query, filter, i);
    }
    g_string_append(sql, filter->value_count > 1 ? ")" : "");
}

static void
append_bound(GString *sql, const Query *query, const Operand *operand, const char *sign, guint32 day)
{
    expression_comparable(sql, query, operand);
    if (!column_holds_dates(query->registry, operand->column)) {
        g_string_append_printf(sql, " %s %u", sign, day_year(day));
        return;
    }
    g_string_append_printf(sql, " %s '", sign);
    day_append(sql, day);
    g_string_append_c(sql, '\'');
}

static void
append_period(GString *sql, const Query *query, const Filter *filter)
{
    const Period *period = &filter->period;
    g_string_append(sql, filter->negated ? "NOT (" : "");
    if (period->from != 0 && period->until != 0 &&
        !column_holds_dates(query->registry, filter->operand.column) &&
        day_year(period->from) + 1 == day_year(period->until)) {
        append_bound(sql, query, &filter->operand, "=", period->from);
    } else {
        if (period->from != 0)
            append_bound(sql, query, &filter->operand, ">=", period->from);
        g_string_append(sql, period->from != 0 && period->until != 0 ? " AND " : "");
        if (period->until != 0)
            append_bound(sql, query, &filter->operand, "<", period->until);
    }
    g_string_append(sql, filter->negated ? ")" : "");
}

static void
append_search(GString *sql, const Query *query, const Filter *filter)
{
    const Dialect *dialect = dialect_of(query);
    g_autofree char *text =
        dialect == &dialect_mysql ? g_utf8_strdown(filter->values[0], -1) : g_strdup(filter->values[0]);
    gboolean escapes = strpbrk(text, "%_\\") != NULL;
    g_autoptr(GString) pattern = g_string_new(filter->comparison != COMPARE_STARTS ? "%" : "");
    for (const char *at = text; *at != '\0'; at++) {
        g_string_append(pattern, escapes && strchr("%_!", *at) != NULL ? "!" : "");
        g_string_append_c(pattern, *at);
    }
    g_string_append(pattern, filter->comparison != COMPARE_ENDS ? "%" : "");

    g_string_append(sql, dialect == &dialect_mysql ? "LOWER(" : "");
    expression_column(sql, query, filter->operand.column);
    g_string_append_printf(sql, "%s%s %s ", dialect == &dialect_mysql ? ")" : "",
                           filter->negated ? " NOT" : "", dialect == &dialect_postgresql ? "ILIKE" : "LIKE");
    sql_append_string(sql, dialect, pattern->str);
    g_string_append(sql, escapes ? " ESCAPE '!'" : "");
}

static void
append_benchmark(GString *sql, const Query *query, const Filter *filter)
{
    Operand benchmark = filter->operand;
    benchmark.aggregate = filter->benchmark;
    g_string_append(sql, "(SELECT ");
    expression_operand(sql, query, &benchmark);
    g_string_append(sql, " FROM ");
    sql_append_table(sql, dialect_of(query), benchmark.table);
    if (filter->sample != NULL) {
        g_string_append(sql, " WHERE ");
        expression_column(sql, query, filter->sample);
        append_equality(sql, query, filter, FALSE);
    }
    g_string_append_c(sql, ')');
}

static void
append_comparison(GString *sql, const Query *query, const Filter *filter)
{
    static const char *const signs[][2] = {
        [COMPARE_LESS] = { " < ", " >= " },
        [COMPARE_AT_MOST] = { " <= ", " > " },
        [COMPARE_GREATER] = { " > ", " <= " },
        [COMPARE_AT_LEAST] = { " >= ", " < " },
        [COMPARE_BETWEEN] = { " BETWEEN ", " NOT BETWEEN " },
    };
    expression_comparable(sql, query, &filter->operand);
    g_string_append(sql, signs[filter->comparison][filter->negated]);
    if (filter->benchmark != AGGREGATE_NONE)
        append_benchmark(sql, query, filter);
    else
        append_literal(sql, query, filter, 0);
    if (filter->comparison == COMPARE_BETWEEN) {
        g_string_append(sql, " AND ");
        append_literal(sql, query, filter, 1);
    }
}

void
expression_filter(GString *sql, const Query *query, const Filter *filter)
{
    g_string_append(sql, filter->some_row ? "COUNT(CASE WHEN " : "");
    if (filter->timed) {
        append_period(sql, query, filter);
    } else if (filter->comparison == COMPARE_HOLDS && filter->negated) {
        g_string_append_printf(sql, "NOT (%s)", filter->operand.term->sql);
    } else if (filter->comparison == COMPARE_HOLDS) {
        expression_operand(sql, query, &filter->operand);
    } else if (filter->comparison == COMPARE_MISSING) {
        expression_operand(sql, query, &filter->operand);
        g_string_append(sql, filter->negated ? " IS NOT NULL" : " IS NULL");
    } else if (filter->comparison == COMPARE_EQUAL) {
        expression_operand(sql, query, &filter->operand);
        append_equality(sql, query, filter, filter->negated);
    } else if (filter->comparison >= COMPARE_CONTAINS) {
        append_search(sql, query, filter);
    } else {
        append_comparison(sql, query, filter);
    }
    g_string_append(sql, filter->some_row ? " THEN 1 END) > 0" : "");
}
