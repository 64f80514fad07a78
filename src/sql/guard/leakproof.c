#include "sql/guard/leakproof.h"

#include "base/array.h"
#include "base/calendar.h"
#include "base/regex.h"
#include "sql/guard/bounded.h"

#define MOST_WHOLE_DIGITS 19

static const Dialect *
dialect_of(const Expr *expr)
{
    return expr->select->tree->schema->dialect;
}

/* A view's column may be an expression, which can fail. */
static gboolean
reads_stored_table(const Relation *relation)
{
    const Table *table = relation->table;
    return table != NULL && relation->columns->len == 0 && relation->call == NULL &&
           (table->overlap != OVERLAP_ANY || table->kind == TABLE_MATERIALIZED_VIEW);
}

/* The resolver ignores letter case and schemas. Here the engine must surely read the name as it does. */
static gboolean
is_surely_resolved(const Expr *expr)
{
    const Schema *schema = expr->select->tree->schema;
    g_autofree char *name = token_name(expr->name, schema->dialect);
    if (schema->dialect->folds_names && !g_str_equal(name, expr->column->name))
        return FALSE;
    if (expr->qualifier == NULL)
        return TRUE;
    g_autofree char *qualifier = token_name(expr->name - 2, schema->dialect);
    g_autofree char *called = token_name(expr->relation->called, schema->dialect);
    return expr_name_start(expr) == expr->name - 2 &&
           (schema->table_names_ignore_case || g_str_equal(qualifier, called));
}

/*
 * The stored column that it names, if that is of a type whose values always compare; or NULL. A generated
 * column may be worked out as it is read. PostgreSQL casts a number to compare it with an oid.
 */
static const Column *
plain_column(const Expr *expr)
{
    const Column *column = expr->column;
    if (expr->kind != EXPR_COLUMN || column == NULL || !reads_stored_table(expr->relation) ||
        !is_surely_resolved(expr) || column->generated || g_str_equal(column->base_type, "oid"))
        return NULL;
    gboolean compares = column->type != TYPE_JSON && column->type != TYPE_BYTES && column->type != TYPE_OTHER;
    return compares || g_str_equal(column->base_type, "uuid") ? column : NULL;
}

/* Of at most MOST_WHOLE_DIGITS before the point, and few enough after it for any integer to be cast to it. */
static gboolean
is_number(const Expr *expr)
{
    static Regex digits = REGEX("^\\d{1," G_STRINGIFY(MOST_WHOLE_DIGITS) "}(\\.\\d{1,9})?$");
    if (expr_is(expr, "-") && expr->args->len == 1)
        expr = expr_arg(expr, 0);
    return expr->kind == EXPR_NUMBER && regex_matches(&digits, expr->text);
}

/* Trino casts both to one decimal type. If that would need more digits than it has, a large value fails. */
static gboolean
shares_decimal_type(const Expr *number, const Column *column)
{
    static Regex sizes = REGEX("\\((\\d+), ?(\\d+)\\)");
    gint64 most = dialect_of(number)->guard.max_decimal_digits;
    if (most == 0 || column->type != TYPE_DECIMAL)
        return TRUE;
    g_auto(GStrv) declared = regex_groups(&sizes, column->type_name);
    if (declared == NULL)
        return FALSE;
    gint64 scale = g_ascii_strtoll(declared[2], NULL, 10);
    gint64 whole = g_ascii_strtoll(declared[1], NULL, 10) - scale;
    const char *point = strchr(expr_is(number, "-") ? expr_arg(number, 0)->text : number->text, '.');
    gint64 places = point != NULL ? (gint64)strlen(point + 1) : 0;
    return MAX(whole, MOST_WHOLE_DIGITS) + MAX(scale, places) <= most;
}

static gboolean
is_truth(const Expr *expr)
{
    return expr->kind == EXPR_KEYWORD && (expr_is(expr, "true") || expr_is(expr, "false")) &&
           !dialect_of(expr)->guard.aliases_hide_truth;
}

static gboolean
is_string(const Expr *expr)
{
    return expr->kind == EXPR_STRING && expr->args->len == 0;
}

/* MySQL may reject a bad date only when a row reaches the test, which would tell that one did. */
static gboolean
is_moment(const Expr *expr)
{
    static Regex moment = REGEX("^\\d{4}-\\d\\d-\\d\\d([ T]([01]\\d|2[0-3])(:[0-5]\\d){2}(\\.\\d{1,6})?)?$");
    static Regex type = REGEX("^(date|timestamp|timestamptz)$");
    if (expr->type_name != NULL && !regex_matches(&type, expr->type_name))
        return FALSE;
    if (expr_is(expr, "cast") && expr->args->len == 1)
        return is_moment(expr_arg(expr, 0));
    if (expr_is(expr, "at time zone"))
        return is_moment(expr_arg(expr, 0)) && is_string(expr_arg(expr, 1)) &&
               g_str_equal(expr_arg(expr, 1)->text, "UTC");
    return is_string(expr) && regex_matches(&moment, expr->text) && day_parse(expr->text) != 0;
}

/* Against a constant of another type, the engine would cast the column, and that can fail. */
static gboolean
is_constant_for(const Expr *expr, const Column *column)
{
    if (!dialect_of(expr)->enforces_types)
        return is_string(expr) || is_number(expr);
    if (value_type_is_number(column->type) || column->type == TYPE_BOOLEAN)
        return (is_number(expr) && shares_decimal_type(expr, column)) || is_truth(expr);
    if (column->type == TYPE_DATE || column->type == TYPE_TIMESTAMP)
        return is_moment(expr);
    return is_string(expr) && expr->type_name == NULL && column->type != TYPE_TIME;
}

/* The column that `test` compares with constants; or NULL. */
static const Expr *
column_against_constants(const Expr *test)
{
    if (!expr_is_one_of(test, " < <= <> = > >= between in ") || test->args->len < 2)
        return NULL;
    gboolean is_reversed = test->args->len == 2 && expr_arg(test, 0)->kind != EXPR_COLUMN;
    const Expr *subject = expr_arg(test, is_reversed ? 1 : 0);
    const Column *column = plain_column(subject);
    FOR_EACH (const Expr, arg, test->args) {
        if (column == NULL || (arg != subject && !is_constant_for(arg, column)))
            return NULL;
    }
    return subject;
}

static gboolean
refers_to(const Column *from, const Column *to)
{
    FOR_EACH (const ForeignKey, key, from->table->keys) {
        if (key->origin == KEY_DECLARED && key->from_columns->pdata[0] == from &&
            key->to_columns->pdata[0] == to)
            return TRUE;
    }
    return FALSE;
}

/* PostgreSQL fails on the first row that it compares under two collations. Even a key may have two. */
static gboolean
collations_conflict(const Column *a, const Column *b)
{
    return a->collation != 0 && b->collation != 0 && a->collation != b->collation;
}

/* Other texts than a key's may be of types or character sets that do not convert. */
static gboolean
columns_compare(const Expr *left, const Expr *right)
{
    if (right->kind == EXPR_QUERY)
        right = right->query->items->len == 1 ? right->query->items->pdata[0] : right;
    const Column *a = plain_column(left), *b = plain_column(right);
    return a != NULL && b != NULL && a->type == b->type && !collations_conflict(a, b) &&
           (a->type != TYPE_TEXT || refers_to(a, b) || refers_to(b, a));
}

static gboolean is_leakproof(const Expr *expr);

static gboolean
all_are_leakproof(const GPtrArray *exprs)
{
    FOR_EACH (const Expr, expr, exprs) {
        if (!is_leakproof(expr))
            return FALSE;
    }
    return TRUE;
}

/* A sum of constants can overflow at will. */
static gboolean
is_plain_aggregate(const Expr *call)
{
    const Expr *arg = expr_arg(call, 0);
    return expr_is_one_of(call, " avg count max min sum ") && call->window == NULL && call->args->len == 1 &&
           (plain_column(arg) != NULL || (expr_is(call, "count") && is_leakproof(arg)));
}

/* A subquery's own parts are looked at with the other selects. */
static gboolean
is_leakproof(const Expr *expr)
{
    const Expr *first = expr_arg(expr, 0), *second = expr_arg(expr, 1);
    if (expr_is_one_of(expr, " and not or "))
        return all_are_leakproof(expr->args);
    if (expr_is(expr, "exists"))
        return first != NULL && first->kind == EXPR_QUERY;
    if (expr_is(expr, "is"))
        return is_leakproof(first) && (expr_is(second, "null") || is_truth(second));
    /* A scalar subquery fails if it gives several rows. */
    if (expr_is_one_of(expr, " < <= <> = > >= in ") && expr->args->len == 2 &&
        (second->kind != EXPR_QUERY || expr_is(expr, "in")) && columns_compare(first, second))
        return TRUE;
    return expr->kind == EXPR_STAR || is_number(expr) || is_truth(expr) || plain_column(expr) != NULL ||
           is_plain_aggregate(expr) || column_against_constants(expr) != NULL;
}

static gboolean
has_plain_form(const Select *select)
{
    FOR_EACH (const Relation, relation, select->relations) {
        if (!reads_stored_table(relation) || relation->joins_by_name || relation->options->len > 0 ||
            (relation->on != NULL && !is_leakproof(relation->on)))
            return FALSE;
    }
    return select->next == NULL && select->with->len == 0 && select->options->len == 0 &&
           select->rows->len == 0 && select->having == NULL;
}

/*
 * Whether the engine might take `key` for `item`, whatever the resolver does. A star shifts the positions.
 * MariaDB prefers an alias to a column, drops its leading spaces, and folds more letters than ASCII's.
 */
static gboolean
may_stand_for(const Expr *key, const Expr *item)
{
    if (key->kind == EXPR_NUMBER)
        return item->kind == EXPR_STAR;
    if (key->kind != EXPR_COLUMN || key->qualifier != NULL || item->alias == NULL || is_leakproof(item))
        return FALSE;
    return !g_ascii_isgraph(*item->alias) || !g_str_is_ascii(item->alias) || !g_str_is_ascii(key->text) ||
           g_ascii_strcasecmp(item->alias, key->text) == 0;
}

/* An engine may sort or group one table's rows before it joins them to what a filter reads. */
static gboolean
keys_are_leakproof(const GPtrArray *keys)
{
    FOR_EACH (const Expr, key, keys) {
        const Expr *meaning = expr_meaning(key);
        if (meaning->kind == EXPR_STAR || is_number(meaning) || !is_leakproof(meaning))
            return FALSE;
        FOR_EACH (const Expr, item, key->select->items) {
            if (may_stand_for(key, item))
                return FALSE;
        }
    }
    return TRUE;
}

/* The outermost select list is worked out last, from visible rows; so is the order of its groups. */
static gboolean
select_is_leakproof(const Select *select)
{
    if (!has_plain_form(select) || (select->where != NULL && !is_leakproof(select->where)) ||
        !keys_are_leakproof(select->group_by))
        return FALSE;
    if (select != select->tree->root)
        return select->limit == NULL && select->offset == NULL && select->order_by->len == 0 &&
               all_are_leakproof(select->items);
    return (!select->distinct || all_are_leakproof(select->items)) &&
           (select->group_by->len > 0 || keys_are_leakproof(select->order_by));
}

/* With no indexes there is little to gain, and Trino works select lists out before joins. */
gboolean
leakproof_query(const SqlTree *tree)
{
    FOR_EACH (const Select, select, tree->selects) {
        if (!select_is_leakproof(select))
            return FALSE;
    }
    /* Aggregates, too, may be begun before a join. */
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->window != NULL || (expr_is_aggregate(expr) && !is_plain_aggregate(expr)))
            return FALSE;
    }
    return tree->schema->dialect->has_indexes && joins_are_bounded(tree);
}

/* Such a test is never true of the NULLs that an outer join adds, so it may come before any join. */
static gboolean
tests_only(const Expr *test, const Relation *relation)
{
    if (expr_is_one_of(test, " and or "))
        return tests_only(expr_arg(test, 0), relation) && tests_only(expr_arg(test, 1), relation);
    const Expr *column = column_against_constants(test);
    if (column == NULL || column->relation != relation)
        return FALSE;
    /* USING merges two tables' columns under the bare name. An alias for a whole join hides its tables. */
    FOR_EACH (const Relation, other, relation->select->relations) {
        gboolean names_join = other->source.name == NULL && other->query == NULL;
        if (names_join || (other->joins_by_name && column->qualifier == NULL))
            return FALSE;
    }
    return TRUE;
}

static void
append_unqualified(GString *sql, const Expr *expr, const char **copied_to)
{
    if (expr->kind == EXPR_COLUMN) {
        g_string_append_len(sql, *copied_to, expr_name_start(expr)->start - *copied_to);
        sql_append_identifier(g_string_append_c(sql, ' '), dialect_of(expr), expr->column->name);
        g_string_append_c(sql, ' ');
        *copied_to = expr->name->start + expr->name->length;
    }
    FOR_EACH (const Expr, arg, expr->args)
        append_unqualified(sql, arg, copied_to);
}

static void
append_tests(GString *sql, const Expr *test, const Relation *relation)
{
    if (expr_is(test, "and")) {
        FOR_EACH (const Expr, part, test->args)
            append_tests(sql, part, relation);
    } else if (tests_only(test, relation)) {
        const char *copied_to = test->first->start;
        append_unqualified(g_string_append(sql, " AND ("), test, &copied_to);
        g_string_append_len(sql, copied_to, test->last->start + test->last->length - copied_to);
        g_string_append(sql, ") ");
    }
}

void
leakproof_append_tests(GString *sql, const Relation *relation)
{
    if (relation->select->where != NULL)
        append_tests(sql, relation->select->where, relation);
}
