/* Compares the expressions of logged queries, writes them as terms, and keeps people's values out of them. */
#include "base/array.h"
#include "catalog/values/categories.h"
#include "english/words.h"
#include "knowledge/record_names.h"
#include "sql/scan/log.h"
#include "sql/tree/fragment.h"
#include "teach/mine/miner.h"

#define MAX_CODES 12 /* different numbers in a column, for one of them to be a code */
#define LEAST_ROWS_A_CODE 5

const Expr *
mined_without_casts(const Expr *expr)
{
    while (expr != NULL && expr->type_name != NULL && expr->args->len == 1)
        expr = expr_arg(expr, 0);
    return expr;
}

const Column *
mined_column(const Expr *expr)
{
    expr = mined_without_casts(expr);
    return expr != NULL && expr->kind == EXPR_COLUMN && expr->relation != NULL &&
                   expr->relation->table != NULL
               ? expr->column
               : NULL;
}

static void
add_conjuncts(GPtrArray *conditions, const Expr *expr)
{
    if (expr == NULL)
        return;
    if (!expr_is(expr, "and")) {
        g_ptr_array_add(conditions, (gpointer)expr);
        return;
    }
    FOR_EACH (const Expr, arg, expr->args)
        add_conjuncts(conditions, arg);
}

GPtrArray *
mined_conditions(const Select *select, gboolean of_outer_joins)
{
    GPtrArray *conditions = g_ptr_array_new();
    add_conjuncts(conditions, select->where);
    FOR_EACH (const Relation, relation, select->relations)
        add_conjuncts(conditions, of_outer_joins || relation->join != JOIN_OUTER ? relation->on : NULL);
    return conditions;
}

gboolean
mined_value_is_safe(const Miner *miner, const Column *column, const Expr *literal)
{
    const Profile *profile = profile_of(miner->registry, column);
    if (literal->kind == EXPR_KEYWORD || (profile->type == TYPE_BOOLEAN && strlen(literal->text) == 1))
        return !g_str_equal(literal->text, SQL_UNKNOWN_VALUE);
    if (literal->kind == EXPR_NUMBER)
        return g_str_equal(literal->text, "0") ||
               (!column_is_key(column) && strlen(literal->text) <= 2 && profile->sample.distinct > 0 &&
                profile->sample.distinct <= MAX_CODES &&
                profile->sample.sampled >= profile->sample.distinct * LEAST_ROWS_A_CODE);
    return literal->kind == EXPR_STRING && categories_include(miner->registry->values, column, literal->text);
}

static const Column *
first_column(const Expr *expr)
{
    const Column *column = mined_column(expr);
    FOR_EACH (const Expr, arg, expr->args)
        column = column != NULL ? column : first_column(arg);
    return column;
}

/* A literal is a value of the column in the nearest test around it. Outside a test, a number is a factor. */
static gboolean
literal_can_be_kept(const Miner *miner, const Expr *literal)
{
    const Expr *test = literal->parent;
    while (test != NULL && !expr_is_condition(test) && !expr_is(test, "case") && !expr_is(test, "nullif"))
        test = test->parent;
    const Column *column =
        test != NULL && (!expr_is(test, "case") || test->has_operand) ? first_column(test) : NULL;
    if (literal->kind == EXPR_NUMBER &&
        (column == NULL || (test->has_operand && g_str_equal(literal->text, "1"))))
        return strlen(literal->text) <= strlen("1000000");
    return (column != NULL && mined_value_is_safe(miner, column, literal)) ||
           (literal->kind == EXPR_STRING &&
            words_have("epoch|second|minute|hour|day|week|month|quarter|year", literal->text));
}

gboolean
mined_can_be_kept(const Miner *miner, const Expr *expr)
{
    if (expr->window != NULL || expr->kind == EXPR_QUERY)
        return FALSE;
    if (expr->kind == EXPR_COLUMN)
        return mined_column(expr) != NULL && expr->relation->select == expr->select;
    if (expr->kind == EXPR_STRING || expr->kind == EXPR_NUMBER)
        return literal_can_be_kept(miner, expr);
    FOR_EACH (const Expr, arg, expr->args) {
        if (!mined_can_be_kept(miner, arg))
            return FALSE;
    }
    return TRUE;
}

static int
compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static char *
key_of(const Expr *expr)
{
    expr = mined_without_casts(expr);
    if (mined_column(expr) != NULL)
        return column_full_name(expr->column);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(2, g_free, TRUE);
    FOR_EACH (const Expr, arg, expr->args)
        g_ptr_array_add(parts, key_of(arg));
    if (expr_is(expr, "*") || expr_is(expr, "+") || expr_is(expr, "="))
        g_ptr_array_sort(parts, compare_texts);
    g_autofree char *joined = g_strjoinv(",", (char **)parts->pdata);
    return g_strdup_printf("%s%s%s(%s)", expr->negated ? "!" : "", expr->text != NULL ? expr->text : "",
                           expr->distinct ? " distinct" : "", joined);
}

const char *
mined_key(Miner *miner, const Expr *expr)
{
    return arena_take(miner->arena, key_of(expr));
}

typedef struct {
    const Dialect *dialect;
    const char *condition;
    const Table *rows;
    GString *sql;
    const Token *next;
} TermWriter;

static void
add_text(TermWriter *writer, const char *text, gboolean is_tight)
{
    GString *sql = writer->sql;
    if (sql->len > 0 && !is_tight && strchr("(:", sql->str[sql->len - 1]) == NULL)
        g_string_append_c(sql, ' ');
    g_string_append(sql, text);
}

/* With keywords in upper case and the usual spaces, however the log had them. */
static void
copy_until(TermWriter *writer, const Token *end, const Expr *owner)
{
    for (; writer->next < end; writer->next++) {
        const Token *token = writer->next;
        g_autofree char *text = token->kind == TOKEN_WORD ? g_ascii_strup(token->start, (gssize)token->length)
                                                          : g_strndup(token->start, token->length);
        gboolean opens_call = token_is(token, "(") && owner->kind == EXPR_CALL && token - 1 == owner->name;
        add_text(writer, text,
                 opens_call || token_is(token, ")") || token_is(token, ",") || token_is(token, "::"));
    }
}

static void
write_expr(TermWriter *writer, const Expr *expr)
{
    if (expr->kind == EXPR_COLUMN || (expr->kind == EXPR_STAR && writer->rows != NULL)) {
        copy_until(writer, expr->kind == EXPR_COLUMN ? expr_name_start(expr) : expr->first, expr);
        g_autofree char *name = expr->kind == EXPR_COLUMN ? fragment_of_column(writer->dialect, expr->column)
                                                          : fragment_of_row(writer->dialect, writer->rows);
        add_text(writer, name, FALSE);
        writer->next = (expr->kind == EXPR_COLUMN ? expr->name : expr->last) + 1;
    }
    FOR_EACH (const Expr, arg, expr->args) {
        gboolean is_filtered =
            writer->condition != NULL && expr_is_aggregate(expr) && arg == expr_arg(expr, 0);
        copy_until(writer, arg->first, expr);
        g_autofree char *opening =
            is_filtered ? g_strdup_printf("CASE WHEN %s THEN", writer->condition) : NULL;
        if (is_filtered)
            add_text(writer, opening, FALSE);
        write_expr(writer, arg);
        if (is_filtered)
            add_text(writer, "END", FALSE);
    }
    copy_until(writer, expr->last + 1, expr);
}

const char *
mined_sql(Miner *miner, const Expr *expr, const char *condition, const Table *rows)
{
    TermWriter writer = { miner->registry->schema->dialect, condition, rows, g_string_new(NULL),
                          expr->first };
    write_expr(&writer, expr);
    return arena_take(miner->arena, g_string_free(writer.sql, FALSE));
}
