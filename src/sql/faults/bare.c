/* Some engines take a column that is neither grouped by nor aggregated from any row of the group. */
#include "base/array.h"
#include "base/text.h"
#include "sql/faults/number_rows.h"

static gboolean
is_group_key(const Select *select, const Expr *expr)
{
    FOR_EACH (const Expr, key, select->group_by) {
        const Expr *alias = key->kind == EXPR_COLUMN && key->qualifier == NULL && key->relation == NULL
                                ? select_find_item(select, key->text)
                                : NULL;
        if (exprs_are_alike(alias != NULL ? alias : expr_meaning(key), expr))
            return TRUE;
    }
    return FALSE;
}

/* Whether a group has one row of the relation, because a unique column of it is a key. */
static gboolean
is_settled(const Select *select, const Relation *relation)
{
    FOR_EACH (const Expr, key, select->group_by) {
        const Expr *meaning = expr_meaning(key);
        if (meaning->relation == relation && relation->table != NULL && meaning->column != NULL &&
            meaning->column->unique)
            return TRUE;
    }
    return FALSE;
}

static gboolean
may_vary(const Select *select, const Expr *expr)
{
    if (is_group_key(select, expr) || expr_is_aggregate(expr))
        return FALSE;
    FOR_EACH (const Expr, arg, expr->args) {
        if (may_vary(select, arg))
            return TRUE;
    }
    return expr->kind == EXPR_COLUMN && expr->relation != NULL && expr->relation->select == select &&
           !is_settled(select, expr->relation);
}

static gboolean
spans_rows(const Expr *expr)
{
    return expr_is_aggregate(expr) || expr->window != NULL || expr->is_option;
}

/* The largest parts with no aggregate, since a month's name is the same all month though the date is not. */
static void
collect_bare(const Select *select, const Expr *expr, GPtrArray *bare)
{
    if (!may_vary(select, expr))
        return;
    if (!expr_holds(expr, spans_rows)) {
        g_ptr_array_add(bare, (gpointer)expr);
        return;
    }
    FOR_EACH (const Expr, arg, expr->args)
        collect_bare(select, arg, bare);
}

/* Counts its aggregates. `*extreme` is set if they are all one MIN or MAX. */
static guint
count_aggregates(const Select *select, const Expr **extreme)
{
    guint count = 0;
    FOR_EACH (const Expr, expr, select->tree->exprs) {
        if (expr->select != select || !expr_is_aggregate(expr))
            continue;
        if (count++ == 0 && (expr_is(expr, "min") || expr_is(expr, "max")) && expr->args->len == 1)
            *extreme = expr;
        else if (*extreme != NULL && !exprs_are_alike(*extreme, expr))
            *extreme = NULL;
    }
    return count;
}

/* The same query, but with a NULL for each value that differs within its group. */
static char *
blank_what_varies(const Select *select, const GPtrArray *bare)
{
    g_autoptr(TokenEdits) edits = token_edits_new(select->tree->tokens);
    FOR_EACH (const Expr, expr, bare) {
        g_autofree char *value = tokens_text(expr->first, expr->last);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "CASE WHEN MIN(%s) = MAX(%s) THEN %s END", value, value, value);
        if (expr->kind == EXPR_COLUMN && expr->parent == NULL && expr->alias == NULL)
            sql_append_identifier(g_string_append(text, " AS "), select->tree->schema->dialect, expr->text);
        token_edits_replace(edits, expr->first, expr->last, text->str);
    }
    return token_edits_apply(edits);
}

/* Keeps only the rows that hold their group's extreme, and gives each of them if they tie. */
static char *
keep_rows_of_extreme(const Select *select, const Expr *extreme, const GPtrArray *bare)
{
    g_autofree char *value = tokens_text(expr_arg(extreme, 0)->first, expr_arg(extreme, 0)->last);
    g_autoptr(GString) place =
        g_string_new(select->group_by->len > 0 ? "RANK() OVER (PARTITION BY " : "RANK() OVER (");
    select_append_keys(place, select);
    g_string_append_printf(place, "%sORDER BY (%s) IS NULL, %s%s) AS place_in_group",
                           select->group_by->len > 0 ? " " : "", value, value,
                           expr_is(extreme, "max") ? " DESC" : "");
    g_autoptr(GString) keys = g_string_new(NULL);
    FOR_EACH (const Expr, expr, bare) {
        guint position = 0;
        if (!g_ptr_array_find(select->items, expr, &position))
            return NULL;
        g_string_append_printf(keys, ", %u", position + 1);
    }

    g_autoptr(TokenEdits) edits = token_edits_new(select->tree->tokens);
    g_autofree char *after = g_strconcat(
        "\nWHERE place_in_group = 1", select->group_by->len > 0 ? NULL : "\nGROUP BY", keys->str + 1, NULL);
    if (!select_number_rows(edits, select, place->str, after))
        return NULL;
    if (select->group_by->len > 0)
        token_edits_append(edits, ((const Expr *)select->group_by->pdata[select->group_by->len - 1])->last,
                           keys->str);
    return token_edits_apply(edits);
}

static void
add_bare_columns(const Select *select, GPtrArray *suspects)
{
    const Expr *extreme = NULL;
    if (count_aggregates(select, &extreme) == 0 && select->group_by->len == 0)
        return;
    g_autoptr(GPtrArray) bare = g_ptr_array_new();
    FOR_EACH (const Expr, item, select->items)
        collect_bare(select, item, bare);
    if (bare->len == 0)
        return;

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Expr, expr, bare) {
        if (expr->kind == EXPR_COLUMN)
            g_ptr_array_add(names, expr->text);
    }
    g_autofree char *listed = names->len == bare->len ? text_list(names, "or") : g_strdup("A value");
    SqlSuspect *suspect = suspect_add(
        suspects,
        "%s is neither grouped by nor aggregated, and differs within a group, so its value is arbitrary.",
        listed);
    suspect->mended = extreme != NULL ? keep_rows_of_extreme(select, extreme, bare) : NULL;
    if (suspect->mended != NULL)
        suspect->remedy = g_strdup_printf("The query was changed to give each row that has the %s value, and "
                                          "not just any row.",
                                          expr_is(extreme, "max") ? "highest" : "lowest");
    else if (extreme != NULL && select->tree->schema->dialect->bare_columns == BARE_COLUMNS_OF_EXTREME)
        g_ptr_array_remove(suspects, suspect);
    else
        suspect->control = blank_what_varies(select, bare);
}

void
sql_find_bare_columns(const SqlTree *tree, GPtrArray *suspects)
{
    FOR_EACH (const Select, select, tree->selects) {
        gboolean feeds_exists =
            select->first > (const Token *)tree->tokens->data + 1 && token_is(select->first - 2, "exists");
        if (tree->schema->dialect->bare_columns != BARE_COLUMNS_REFUSED && !feeds_exists)
            add_bare_columns(select, suspects);
    }
}
