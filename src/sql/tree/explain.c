#include "sql/tree/explain.h"

#include "base/array.h"
#include "base/text.h"
#include "sql/tree/tree.h"

#define LONGEST_EXPLANATION 900

static void tell_expr(GString *out, const Expr *expr);
static void tell_query(GString *out, const Select *select);

/* $1 to $3 stand for the arguments, and $* for a list of all but the first. */
static const struct {
    const char *name;
    guint args; /* 0 for any number */
    const char *plain;
    const char *negated;
} wordings[] = {
    { "=", 2, "$1 is $2" },
    { "<>", 2, "$1 is not $2" },
    { "<", 2, "$1 is below $2" },
    { "<=", 2, "$1 is at most $2" },
    { ">", 2, "$1 is above $2" },
    { ">=", 2, "$1 is at least $2" },
    { "is", 2, "$1 is $2", "$1 is not $2" },
    { "in", 0, "$1 is one of $*", "$1 is none of $*" },
    { "between", 3, "$1 is between $2 and $3", "$1 is not between $2 and $3" },
    { "like", 2, "$1 matches $2", "$1 does not match $2" },
    { "ilike", 2, "$1 matches $2 in any case", "$1 does not match $2 in any case" },
    { "and", 2, "$1 and $2" },
    { "or", 2, "either $1 or $2" },
    { "not", 1, "it is not so that $1" },
    { "exists", 1, "there is any row in $1" },
    { "*", 2, "$1 × $2" },
    { "/", 2, "$1 ÷ $2" },
    { "+", 2, "$1 + $2" },
    { "-", 2, "$1 − $2" },
    { "sum", 1, "the sum of $1" },
    { "avg", 1, "the average of $1" },
    { "min", 1, "the lowest $1" },
    { "max", 1, "the highest $1" },
    { "count", 1, "the number of $1 values" },
    { "cast", 1, "$1" },
    { "round", 0, "$1, rounded" },
    { "lower", 1, "$1 in lower case" },
    { "upper", 1, "$1 in capitals" },
    { "coalesce", 2, "$1 (or else $2)" },
    { "ifnull", 2, "$1 (or else $2)" },
    { "extract", 2, "the $1 of $2" },
};

static void
tell_name(GString *out, const char *name)
{
    g_autofree char *words = g_strdelimit(g_strdup(name), "_", ' ');
    g_string_append(out, words);
}

static void
tell_list(GString *out, const GPtrArray *exprs, guint first)
{
    for (guint i = first; i < exprs->len; i++) {
        g_string_append(out, i == first ? "" : i + 1 == exprs->len ? " and " : ", ");
        tell_expr(out, exprs->pdata[i]);
    }
}

static void
tell_argument(GString *out, const Expr *arg)
{
    gboolean bracketed = arg->kind == EXPR_OPERATOR && token_is(arg->first, "(") && token_is(arg->last, ")");
    g_string_append(out, arg->parent->distinct ? "different " : bracketed ? "(" : "");
    tell_expr(out, arg);
    g_string_append(out, bracketed && !arg->parent->distinct ? ")" : "");
}

static void
tell_operation(GString *out, const Expr *expr)
{
    for (gsize i = 0; i < G_N_ELEMENTS(wordings) && expr->window == NULL && expr->args->len > 0; i++) {
        if (!expr_is(expr, wordings[i].name) ||
            (wordings[i].args != 0 && wordings[i].args != expr->args->len))
            continue;
        for (const char *c = expr->negated && wordings[i].negated ? wordings[i].negated : wordings[i].plain;
             *c != '\0'; c++) {
            if (*c != '$')
                g_string_append_c(out, *c);
            else if (*++c == '*')
                tell_list(out, expr->args, 1);
            else
                tell_argument(out, expr_arg(expr, *c - '1'));
        }
        return;
    }
    expr_append_source(out, expr);
}

static void
tell_column(GString *out, const Expr *expr)
{
    gboolean among_others = expr->select->relations->len > 1 || expr->select->outer != NULL;
    if (among_others && expr->column != NULL) {
        tell_name(out, expr->column->table->name);
        g_string_append(out, g_str_has_suffix(out->str, "s") ? "’ " : "’s ");
    }
    tell_name(out, expr->text);
}

static void
tell_expr(GString *out, const Expr *expr)
{
    /* A position tells its item again, so each level of subqueries can multiply the length. */
    if (out->len > LONGEST_EXPLANATION)
        return;
    expr = expr_meaning(expr);
    if (expr->kind == EXPR_COLUMN) {
        tell_column(out, expr);
    } else if (expr->kind == EXPR_STAR) {
        g_string_append(out, "every column");
    } else if (expr->kind == EXPR_STRING) {
        g_string_append_printf(out, "“%s”", expr->text);
    } else if (expr->kind == EXPR_NUMBER || expr->kind == EXPR_KEYWORD || expr->kind == EXPR_NAME) {
        tell_name(out, expr_is(expr, "null") ? "missing" : expr->text);
    } else if (expr->kind == EXPR_QUERY) {
        tell_query(g_string_append_c(out, '('), expr->query);
        g_string_append_c(out, ')');
    } else if (expr_is(expr, "count") && expr->window == NULL && expr->args->len == 1 &&
               expr_arg(expr, 0)->kind == EXPR_STAR) {
        g_string_append(out, "the number of rows");
    } else {
        tell_operation(out, expr);
    }
}

static void
tell_relations(GString *out, const Select *select)
{
    for (guint i = 0; i < select->relations->len; i++) {
        const Relation *relation = select->relations->pdata[i];
        g_string_append(out, i == 0                         ? " from "
                             : relation->join == JOIN_OUTER ? " with any matching "
                                                            : " joined to ");
        if (relation->query != NULL && out->len < LONGEST_EXPLANATION) {
            tell_query(g_string_append_c(out, '('), relation->query);
            g_string_append_c(out, ')');
        } else {
            tell_name(out, relation->table != NULL  ? relation->table->name
                           : relation->name != NULL ? relation->name
                                                    : "a subquery");
        }
    }
}

static void
tell_select(GString *out, const Select *select)
{
    g_string_append(out, select->distinct ? "each different " : "");
    tell_list(out, select->items, 0);
    tell_relations(out, select);
    if (select->where != NULL)
        tell_expr(g_string_append(out, ", where "), select->where);
    if (select->group_by->len > 0)
        tell_list(g_string_append(out, ", for each "), select->group_by, 0);
    if (select->having != NULL)
        tell_expr(g_string_append(out, ", keeping those where "), select->having);
}

static void
tell_query(GString *out, const Select *select)
{
    tell_select(out, select);
    for (const Select *part = select; part->next != NULL; part = part->next) {
        g_string_append(out, g_str_has_prefix(part->set_operator, "union")    ? "; together with "
                             : g_str_has_prefix(part->set_operator, "except") ? "; leaving out "
                                                                              : "; if also in ");
        tell_select(out, part->next);
    }
    FOR_EACH (const Expr, key, select->order_by) {
        tell_expr(g_string_append(out, key == select->order_by->pdata[0] ? ", sorted by " : ", then by "),
                  key);
        g_string_append(out, key->descending ? " (highest first)" : "");
    }
    if (select->limit != NULL)
        tell_expr(g_string_append(out, ", limited to "), select->limit);
}

char *
sql_explain(const Schema *schema, const char *sql)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, sql);
    if (tree == NULL)
        return NULL;
    FOR_EACH (const Select, select, tree->selects) {
        if (select->form == SELECT_VALUES)
            return NULL;
    }
    g_autoptr(GString) sentence = g_string_new("Gives ");
    tell_query(sentence, tree->root);
    return sentence->len <= LONGEST_EXPLANATION ? text_squeeze(g_string_append_c(sentence, '.')->str) : NULL;
}
