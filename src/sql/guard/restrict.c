#include "sql/guard/restrict.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "sql/guard/grouping.h"
#include "sql/guard/headings.h"
#include "sql/guard/redact_error.h"
#include "sql/guard/row_filter.h"
#include "sql/wordlist.h"

#define CTE_NAME_FORMAT " rowsay_with_%u "

/*
 * No engine merges a derived table that has a limit, or pushes a condition into it. So the query's own
 * expressions never meet a row that the filter drops, and cannot quote one in an error.
 */
static const char *const fences[] = {
    [SQL_POSTGRESQL] = "OFFSET 0",
    [SQL_MYSQL] = "LIMIT 18446744073709551615",
    [SQL_SQLITE] = "LIMIT -1 OFFSET 0",
};

/* Keywords of SQLite that an alias never follows. Not LIKE, which may be a column's name. */
static const char before_operand[] =
    " and between case distinct else from having is not on or select then when where ";

/* `edits` has a place for each token: the text to write instead, or NULL. */
static void
replace(GPtrArray *edits, guint first, guint end, const char *text)
{
    for (guint i = first; i < end; i++) {
        g_free(edits->pdata[i]);
        edits->pdata[i] = g_strdup(i == first ? text : "");
    }
}

/*
 * PostgreSQL's planner sees through the fence, and tries the query's operators on the values in a column's
 * statistics, which are of all rows. LIKE can fail on one, and so spell it out. An expression has no
 * statistics. Numbers and times keep theirs for the sake of joins: nothing that compares them fails.
 */
static gboolean
must_hide_statistics(const Dialect *dialect, const Column *column)
{
    ValueType type = column->type;
    return dialect == &dialect_postgresql && column->table->row_filter != NULL &&
           (type == TYPE_TEXT || type == TYPE_JSON || type == TYPE_BYTES || type == TYPE_OTHER);
}

static void
append_column(GString *sql, const Dialect *dialect, const Column *column)
{
    g_autoptr(GString) name = g_string_new(NULL);
    sql_append_identifier(name, dialect, column->name);
    if (must_hide_statistics(dialect, column))
        g_string_append_printf(sql, "COALESCE(%s, %s) AS ", name->str, name->str);
    g_string_append(sql, name->str);
}

/* MariaDB 10.11 can give a window function wrong values from derived tables that it has merged. */
static gboolean
must_not_merge(const Inspection *inspection)
{
    return inspection->dialect == &dialect_mysql && inspection_has_word(inspection, "over");
}

static void
append_derived_table(GString *sql, const Inspection *inspection, const Reference *reference)
{
    const SqlScope *scope = inspection->scope;
    const Dialect *dialect = scope->schema->dialect;
    const Table *table = reference->table;
    if (table->row_filter != NULL && dialect != &dialect_postgresql)
        g_string_append(sql, " " REDACTION_MARK);
    const char *separator = "(SELECT ";
    FOR_EACH (const Column, column, table->columns) {
        append_column(g_string_append(sql, separator), dialect, column);
        separator = ", ";
    }
    if (table->columns->len == 0)
        g_string_append(sql, "(SELECT NULL AS no_columns");

    g_string_append(sql, reference->only ? " FROM ONLY " : " FROM ");
    sql_append_table_in_full(sql, dialect, table);
    if (table->row_filter != NULL)
        row_filter_append(sql, dialect, table->row_filter, scope->user);
    if (table->row_filter != NULL || must_not_merge(inspection))
        g_string_append(g_string_append_c(sql, ' '), fences[dialect->engine]);
    g_string_append(sql, ") ");
}

/* What stands in is given the name that the query used, so that `name.column` still holds. */
static void
replace_reference(const Inspection *inspection, GPtrArray *edits, const Reference *reference)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (reference->cte != NULL)
        g_string_printf(text, CTE_NAME_FORMAT, reference->cte->number);
    else
        append_derived_table(text, inspection, reference);

    guint before = reference->first - 1;
    if (!reference->has_alias && !inspection_token_is(inspection, before, "in")) {
        g_string_append(text, "AS ");
        sql_append_identifier(text, inspection->dialect, reference->name);
        g_string_append_c(text, ' ');
    }
    if (inspection_token_is(inspection, before, "table"))
        replace(edits, before, reference->first, " SELECT * FROM ");
    replace(edits, reference->first, reference->end, text->str);
    replace(edits, reference->hints_first, reference->hints_end, " ");
}

static char *
name_at(const Inspection *inspection, guint index)
{
    const Token *token = inspection_token(inspection, index);
    if (inspection->dialect == &dialect_postgresql && token->kind == TOKEN_WORD)
        return g_ascii_strdown(token->start, token->length);
    return token_value(token, inspection->dialect);
}

/* A derived table is in no schema, so `public.orders.id` becomes `orders.id`. */
static void
unqualify_columns(const Inspection *inspection, GPtrArray *edits)
{
    for (guint i = 0; i < edits->len; i++) {
        if (edits->pdata[i] != NULL || !inspection_token_is(inspection, i + 1, ".") ||
            !inspection_token_is(inspection, i + 3, "."))
            continue;
        g_autofree char *schema_name = name_at(inspection, i);
        g_autofree char *name = name_at(inspection, i + 2);
        const Table *table = inspection_find_table(inspection, schema_name, name);
        if (table != NULL && table->restricted)
            replace(edits, i, i + 2, " ");
    }
}

static gboolean
is_truth_value(const Token *token)
{
    g_autofree char *value = token_value(token, &dialect_sqlite);
    return wordlist_has(" false true ", value, strlen(value));
}

/* SQLite looks for an alias called true, even in an outer query, before it takes a filter's TRUE for 1. */
static gboolean
could_redefine_truth(const Inspection *inspection, const char *filter)
{
    g_autoptr(GArray) filter_tokens = sql_lex(&dialect_sqlite, filter);
    gboolean matters = FALSE;
    for (guint i = 0; i < filter_tokens->len; i++)
        matters |= is_truth_value(&g_array_index(filter_tokens, Token, i));

    for (guint i = 1; matters && i < inspection->tokens->len; i++) {
        const Token *before = inspection_token(inspection, i - 1);
        gboolean is_operand = (before->kind == TOKEN_SYMBOL && !token_is(before, ")")) ||
                              inspection_token_in(inspection, i - 1, before_operand);
        if (!is_operand && is_truth_value(inspection_token(inspection, i)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
check_replaceable(const Inspection *inspection, const Reference *reference)
{
    if (reference->has_options)
        return fail_with(inspection->error, ERROR_SQL,
                         "\"%s\" can be read only by its plain name here: with no sample, partition, period "
                         "or arguments",
                         reference->name);
    const char *filter = reference->table != NULL ? reference->table->row_filter : NULL;
    if (inspection->dialect == &dialect_sqlite && filter != NULL && could_redefine_truth(inspection, filter))
        return inspection_refuse(inspection, "an alias called true or false");
    return TRUE;
}

static gboolean
reads_filtered_table(const Inspection *inspection)
{
    FOR_EACH (const Reference, reference, inspection->references) {
        if (reference->table != NULL && reference->table->row_filter != NULL)
            return TRUE;
    }
    return FALSE;
}

static char *
render(const Inspection *inspection, const GPtrArray *edits)
{
    GString *sql = g_string_new(NULL);
    const char *copied_to = inspection_token(inspection, 0)->start;
    for (guint i = 0; i < edits->len; i++) {
        const Token *token = inspection_token(inspection, i);
        if (edits->pdata[i] == NULL)
            continue;
        g_string_append_len(sql, copied_to, token->start - copied_to);
        g_string_append(sql, edits->pdata[i]);
        copied_to = token->start + token->length;
    }
    g_string_append_len(sql, copied_to, inspection_token(inspection, G_MAXUINT)->start - copied_to);
    return g_string_free(sql, FALSE);
}

char *
restrict_render(const Inspection *inspection)
{
    /*
     * A WITH query must not pose as a table that a filter reads. And MariaDB cannot see some of those that
     * MySQL can, and would read a hidden table of the same name. Names that no table has settle both.
     */
    gboolean rename_ctes = reads_filtered_table(inspection) || inspection->dialect == &dialect_mysql;
    g_autoptr(GPtrArray) edits = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(edits, inspection->tokens->len);
    FOR_EACH (const Cte, cte, inspection->ctes) {
        if (rename_ctes)
            edits->pdata[cte->token] = g_strdup_printf(CTE_NAME_FORMAT, cte->number);
    }

    FOR_EACH (const Reference, reference, inspection->references) {
        if (reference->cte != NULL ? !rename_ctes : !reference->table->restricted)
            continue;
        if (!check_replaceable(inspection, reference))
            return NULL;
        replace_reference(inspection, edits, reference);
    }
    unqualify_columns(inspection, edits);
    if (inspection->dialect == &dialect_postgresql)
        grouping_complete(inspection, edits);
    else
        headings_keep(inspection, edits);
    return render(inspection, edits);
}
