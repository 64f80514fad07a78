#include "catalog/access/trial.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "catalog/patterns.h"
#include "sql/guard/row_filter.h"
#include "sql/tree/tree.h"

typedef struct {
    SqlScope scope;
    DbPool *pool;
    Deadline deadline;
    Diagnostics *diagnostics;
} FilterTrial;

static void
check_quoted_user(const FilterTrial *trial, const RowRule *rule)
{
    static Regex placeholder = REGEX("(?<![\\w:]):user\\b");
    g_autoptr(GArray) tokens = sql_lex(trial->scope.schema->dialect, rule->condition);
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        g_autofree char *value = token_value(token, trial->scope.schema->dialect);
        if (token->kind == TOKEN_STRING && regex_matches(&placeholder, value)) {
            diagnostic_add(trial->diagnostics, rule->line,
                           "write :user without quotes: in them it is not the user's name");
            return;
        }
    }
}

static gboolean
selects_outer_column(const Expr *expr)
{
    if (expr->kind != EXPR_COLUMN || expr->qualifier != NULL || expr->relation == NULL ||
        !array_has(expr->select->items, expr))
        return FALSE;
    FOR_EACH (const Relation, relation, expr->select->relations) {
        if (relation == expr->relation || relation->table == NULL)
            return FALSE;
    }
    return expr->select->relations->len > 0;
}

/* If orders has no order_id, `order_id IN (SELECT order_id FROM orders …)` runs, and keeps every row. */
static void
check_subqueries(const FilterTrial *trial, const RowRule *rule, const char *probe)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(trial->scope.schema, probe);
    for (guint i = 0; tree != NULL && i < tree->exprs->len; i++) {
        const Expr *expr = tree->exprs->pdata[i];
        if (selects_outer_column(expr))
            diagnostic_add(trial->diagnostics, rule->line,
                           "a subquery of the filter selects \"%s\", which its own tables do not have; "
                           "if you mean the outer row's, write %s.%s",
                           expr->text, expr->relation->name, expr->text);
    }
}

static gboolean
try_filter(const FilterTrial *trial, const Table *table, const RowRule *rule, GError **error)
{
    g_autofree char *probe = row_filter_probe(trial->scope.schema->dialect, table, rule->condition);
    g_autoptr(GError) failure = NULL;
    g_autoptr(CheckedSql) sql = guard_check(&trial->scope, probe, &failure);
    if (sql != NULL && db_validate(trial->pool, sql, trial->deadline, &failure)) {
        check_subqueries(trial, rule, probe);
        return TRUE;
    }
    if (!db_rejects_sql(failure)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    g_autofree char *reason = text_squeeze(failure->message);
    diagnostic_add(trial->diagnostics, rule->line, "the filter on %s does not run: %s", table->display,
                   reason);
    return TRUE;
}

gboolean
trial_of_filters(const Restriction *restriction, GStrv functions, DbPool *pool, Deadline deadline,
                 Diagnostics *diagnostics, GError **error)
{
    const Schema *readable = restriction->own != NULL ? restriction->own : restriction->described;
    const FilterTrial trial = { { readable, functions }, pool, deadline, diagnostics };
    FOR_EACH (const RowRule, rule, restriction->access->rows) {
        check_quoted_user(&trial, rule);
        FOR_EACH (const Table, table, restriction->described->tables) {
            /* A hidden table's filter counts too: it reaches the rows that depend on it. */
            gboolean applies = table_matches(table, rule->table) &&
                               schema_find_exact_table(readable, table->schema, table->name) != NULL;
            if (applies && !try_filter(&trial, table, rule, error))
                return FALSE;
        }
    }
    return TRUE;
}
