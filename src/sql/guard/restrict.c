#include "sql/guard/restrict.h"

#include "base/array.h"
#include "base/error.h"
#include "sql/guard/grouping.h"
#include "sql/guard/headings.h"
#include "sql/guard/leakproof.h"
#include "sql/guard/redact_error.h"
#include "sql/guard/row_filter.h"
#include "sql/tree/parse.h"

#define WITH_NAME_FORMAT " rowsay_with_%u "

/*
 * PostgreSQL's planner sees through the fence, and tries the query's operators on the values in a column's
 * statistics, which are of all rows. LIKE can fail on one, and so spell it out. An expression has no
 * statistics. Numbers and times keep theirs for the sake of joins: nothing that compares them fails.
 */
static gboolean
must_hide_statistics(const Dialect *dialect, const Column *column)
{
    ValueType type = column->type;
    return dialect->guard.tries_statistics &&
           (type == TYPE_TEXT || type == TYPE_JSON || type == TYPE_BYTES || type == TYPE_OTHER);
}

static void
append_column(GString *sql, const Dialect *dialect, const Column *column, gboolean fenced)
{
    g_autoptr(GString) name = g_string_new(NULL);
    sql_append_identifier(name, dialect, column->name);
    if (fenced && must_hide_statistics(dialect, column))
        g_string_append_printf(sql, "COALESCE(%s, %s) AS ", name->str, name->str);
    g_string_append(sql, name->str);
}

static gboolean
must_not_merge(const Inspection *inspection)
{
    if (!inspection->dialect->guard.merging_breaks_windows)
        return FALSE;
    FOR_EACH (const Expr, expr, inspection->tree->exprs) {
        if (expr->window != NULL)
            return TRUE;
    }
    return FALSE;
}

/* Behind the fence, the query's own expressions never meet a hidden row, which an error could quote. */
static void
append_derived_table(GString *sql, const Inspection *inspection, const Relation *relation, gboolean may_leak)
{
    const Dialect *dialect = inspection->dialect;
    const Table *table = relation->table;
    gboolean fenced = table->row_filter != NULL && may_leak;
    if (table->row_filter != NULL && dialect->guard.names_columns_by_text)
        g_string_append(sql, " " REDACTION_MARK);
    const char *separator = "(SELECT ";
    FOR_EACH (const Column, column, table->columns) {
        append_column(g_string_append(sql, separator), dialect, column, fenced);
        separator = ", ";
    }
    if (table->columns->len == 0)
        g_string_append(sql, "(SELECT NULL AS no_columns");

    g_string_append(sql, relation->only ? " FROM ONLY " : " FROM ");
    sql_append_table_in_full(sql, dialect, table);
    if (table->row_filter != NULL)
        row_filter_append(sql, dialect, table->row_filter, inspection->scope->user);
    if (fenced)
        leakproof_append_tests(sql, relation);
    if (fenced || must_not_merge(inspection))
        g_string_append(g_string_append_c(sql, ' '), dialect->guard.fence);
    g_string_append(sql, ") ");
}

/* What stands in is given the name that the query used, so that `name.column` still holds. */
static void
replace_relation(const Inspection *inspection, TokenEdits *edits, const Relation *relation, gboolean may_leak)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (relation->with != NULL)
        g_string_printf(text, WITH_NAME_FORMAT, relation->with->number);
    else
        append_derived_table(text, inspection, relation, may_leak);

    const Token *before = relation->first - 1;
    gboolean is_alone = relation->select->form == SELECT_TABLE;
    if (!relation->has_alias && !(is_alone && token_is(before, "in"))) {
        g_autofree char *name = inspection_name(inspection, relation->source.name);
        sql_append_identifier(g_string_append(text, "AS "), inspection->dialect, name);
        g_string_append_c(text, ' ');
    }
    if (is_alone && token_is(before, "table"))
        token_edits_replace(edits, before, before, " SELECT * FROM ");
    token_edits_replace(edits, relation->first, relation->last, text->str);
    FOR_EACH (const Expr, hint, relation->hints)
        token_edits_replace(edits, hint->first, hint->last, " ");
}

/* The engine would look a short name up in the session's catalog, which need not be the table's. */
static void
name_in_full(const Inspection *inspection, TokenEdits *edits, const Relation *relation)
{
    g_autoptr(GString) name = g_string_new(" ");
    sql_append_table_in_full(name, inspection->dialect, relation->table);
    token_edits_replace(edits, relation->first, relation->last, g_string_append_c(name, ' ')->str);
}

/* A derived table is in no schema, so `public.orders.id` becomes `orders.id`. */
static void
unqualify_columns(const Inspection *inspection, TokenEdits *edits)
{
    FOR_EACH (const Expr, expr, inspection->tree->exprs) {
        if ((expr->kind != EXPR_COLUMN && expr->kind != EXPR_STAR) || expr->name - expr_name_start(expr) < 4)
            continue;
        g_autofree char *schema_name =
            token_schema(expr->name - 2, expr_name_start(expr), inspection->dialect);
        g_autofree char *name = inspection_name(inspection, expr->name - 2);
        const Table *table = inspection_find_table(inspection, schema_name, name);
        if (table != NULL && table->restricted)
            token_edits_replace(edits, expr_name_start(expr), expr->name - 3, " ");
    }
}

static gboolean
is_truth_value(const char *name)
{
    return name != NULL && (g_ascii_strcasecmp(name, "true") == 0 || g_ascii_strcasecmp(name, "false") == 0);
}

static gboolean
names_truth_value(const Dialect *dialect, const char *filter)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, filter);
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        g_autofree char *value = token_value(token, dialect);
        if (is_truth_value(value))
            return TRUE;
    }
    return FALSE;
}

/* SQLite looks for an alias called true, even in an outer query, before it takes a filter's TRUE for 1. */
static gboolean
could_redefine_truth(const Inspection *inspection, const char *filter)
{
    if (!inspection->dialect->guard.aliases_hide_truth || !names_truth_value(inspection->dialect, filter))
        return FALSE;
    FOR_EACH (const Expr, expr, inspection->tree->exprs) {
        if (is_truth_value(expr->alias))
            return TRUE;
    }
    FOR_EACH (const Relation, relation, inspection->tree->relations) {
        if (is_truth_value(relation->name))
            return TRUE;
    }
    return FALSE;
}

/* After LATERAL, a derived table's filter would see the columns of the user's other tables. */
static gboolean
check_replaceable(const Inspection *inspection, const Relation *relation)
{
    if (relation->options->len > 0 || relation->call != NULL || relation->lateral) {
        g_autofree char *name = inspection_name(inspection, relation->source.name);
        return fail_with(inspection->error, ERROR_SQL,
                         "\"%s\" can be read only by its plain name here: with no sample, partition, period "
                         "or arguments",
                         name);
    }
    const char *filter = relation->table != NULL ? relation->table->row_filter : NULL;
    if (filter != NULL && could_redefine_truth(inspection, filter))
        return inspection_refuse(inspection, "an alias called true or false");
    return TRUE;
}

static gboolean
reads_filtered_table(const SqlTree *tree)
{
    FOR_EACH (const Relation, relation, tree->relations) {
        if (relation->table != NULL && relation->table->row_filter != NULL)
            return TRUE;
    }
    return FALSE;
}

/*
 * A WITH query must not pose as a table that a filter reads. Nor must an engine that loses sight of one read
 * a hidden table of the same name. Names that no table has settle both.
 */
static void
rename_with_queries(const SqlTree *tree, TokenEdits *edits)
{
    FOR_EACH (const WithQuery, with, tree->named_queries) {
        g_autofree char *name = g_strdup_printf(WITH_NAME_FORMAT, with->number);
        token_edits_replace(edits, with->name, with->name, name);
    }
}

char *
restrict_render(const Inspection *inspection)
{
    SqlTree *tree = inspection->tree;
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    gboolean filtered = reads_filtered_table(tree);
    gboolean regroups = grouping_may_need_columns(tree);
    if (filtered || regroups)
        sql_tree_resolve(tree);
    gboolean may_leak = filtered && !leakproof_query(tree);
    gboolean renames = filtered || inspection->dialect->guard.loses_with_queries;
    if (renames)
        rename_with_queries(tree, edits);

    FOR_EACH (const Relation, relation, tree->relations) {
        if (relation->table != NULL && inspection->dialect->has_catalogs)
            name_in_full(inspection, edits, relation);
        if (relation->with != NULL ? !renames : relation->table == NULL || !relation->table->restricted)
            continue;
        if (!check_replaceable(inspection, relation))
            return NULL;
        replace_relation(inspection, edits, relation, may_leak);
    }
    unqualify_columns(inspection, edits);
    if (regroups)
        grouping_complete(tree, edits);
    if (inspection->dialect->guard.names_columns_by_text)
        headings_keep(tree, edits);
    return token_edits_apply(edits);
}
