#include "sql/tree/build.h"

#include "base/array.h"
#include "base/text.h"
#include "sql/tree/nodes.h"
#include "sql/wordlist.h"

/* PostgreSQL cuts a name at 63 bytes. This leaves room for a suffix. */
#define MAX_NAME_BYTES 56

typedef gboolean NameTest(const Select *select, const char *name);

static char *
free_name(const Select *select, const char *wanted, NameTest *is_taken)
{
    const char *end = NULL;
    g_utf8_validate_len(wanted, MIN(strlen(wanted), MAX_NAME_BYTES), &end);
    char *name = g_strndup(wanted, end - wanted);
    for (guint number = 2; is_taken(select, name); number++) {
        g_free(name);
        name = g_strdup_printf("%.*s_%u", (int)(end - wanted), wanted, number);
    }
    return name;
}

static gboolean
is_within(const Select *inner, const Select *outer)
{
    while (inner != NULL && inner != outer)
        inner = inner->outer;
    return inner != NULL;
}

/* A subquery's names count too, since they would hide a table that is joined to the outer query later. */
static gboolean
names_relation(const Select *select, const char *name)
{
    FOR_EACH (const Select, other, select->tree->selects) {
        if (!is_within(select, other) && !is_within(other, select))
            continue;
        FOR_EACH (const Relation, relation, other->relations) {
            if (relation->name != NULL && g_ascii_strcasecmp(relation->name, name) == 0)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
names_table(const Select *select, const char *name)
{
    FOR_EACH (const Select, query, select->tree->with_queries) {
        if (g_ascii_strcasecmp(query->with_name, name) == 0)
            return TRUE;
    }
    return schema_find_table(select->tree->schema, NULL, name) != NULL;
}

static gboolean
names_item(const Select *select, const char *name)
{
    FOR_EACH (const Expr, item, select->items) {
        if (g_ascii_strcasecmp(item->alias != NULL ? item->alias : item->text, name) == 0)
            return TRUE;
    }
    return FALSE;
}

Select *
select_new(SqlTree *tree, Select *outer)
{
    return sql_tree_add_select(tree, outer);
}

static Relation *
add_relation(Select *select, JoinKind join, const char *own_name, const char *alias)
{
    gboolean has_alias = own_name == NULL || names_relation(select, own_name);
    char *name =
        has_alias ? free_name(select, alias != NULL ? alias : own_name, names_relation) : g_strdup(own_name);
    Relation *relation = select_add_relation(select);
    relation->name = name;
    relation->has_alias = has_alias;
    relation->join = join;
    return relation;
}

Relation *
select_join_table(Select *select, JoinKind join, const Table *table, const char *alias)
{
    Relation *relation = add_relation(select, join, table->name, alias);
    relation->table = table;
    return relation;
}

Relation *
select_join_query(Select *select, JoinKind join, Select *query, const char *alias)
{
    Relation *relation = add_relation(select, join, query->with_name, alias);
    relation->query = query;
    return relation;
}

void
select_name(Select *query, const char *name)
{
    query->with_name = free_name(query, name, names_table);
    g_ptr_array_add(query->tree->with_queries, query);
}

/* An alias or a direction belongs to one use of an Expr, so that use gets a copy. */
static Expr *
copy_expr(SqlTree *tree, const Expr *expr)
{
    Expr *copy = sql_tree_add_expr(tree, expr->kind, g_strdup(expr->text));
    g_ptr_array_extend(copy->args, expr->args, NULL, NULL);
    copy->query = expr->query;
    copy->negated = expr->negated;
    copy->distinct = expr->distinct;
    copy->relation = expr->relation;
    copy->column = expr->column;
    if (expr->window != NULL) {
        g_ptr_array_extend(expr_over(copy)->partition_by, expr->window->partition_by, NULL, NULL);
        g_ptr_array_extend(copy->window->order_by, expr->window->order_by, NULL, NULL);
        copy->window->frame = g_strdup(expr->window->frame);
    }
    return copy;
}

const char *
select_add_item(Select *select, Expr *expr, const char *name)
{
    Expr *item = copy_expr(select->tree, expr);
    gboolean is_own_name = name != NULL && expr->kind == EXPR_COLUMN && g_str_equal(name, expr->text);
    if (name != NULL && (!is_own_name || names_item(select, name)))
        item->alias = free_name(select, name, names_item);
    item->item = expr;
    g_ptr_array_add(select->items, item);
    return item->alias != NULL ? item->alias : item->text;
}

void
select_where(Select *select, Expr *condition)
{
    select->where = sql_and(select->tree, select->where, condition);
}

void
select_having(Select *select, Expr *condition)
{
    select->having = sql_and(select->tree, select->having, condition);
}

void
select_group_by(Select *select, Expr *expr)
{
    array_add_once(select->group_by, expr->group_key != NULL ? expr->group_key : expr);
}

void
select_order_by(Select *select, Expr *sort_key)
{
    g_ptr_array_add(select->order_by, sort_key);
}

void
select_limit(Select *select, guint64 count, guint64 offset)
{
    select->limit = sql_integer(select->tree, (gint64)count);
    select->offset = offset > 0 ? sql_integer(select->tree, (gint64)offset) : NULL;
}

void
select_union_all(Select *select, Select *next)
{
    while (select->next != NULL)
        select = select->next;
    select->set_operator = g_strdup("union all");
    select->next = next;
}

Expr *
sql_column(const Relation *relation, const char *name)
{
    Expr *expr = sql_tree_add_expr(relation->select->tree, EXPR_COLUMN, g_strdup(name));
    expr->relation = relation;
    expr->column = relation->table != NULL ? table_find_column(relation->table, name) : NULL;
    return expr;
}

Expr *
sql_star(SqlTree *tree)
{
    return sql_tree_add_expr(tree, EXPR_STAR, g_strdup("*"));
}

Expr *
sql_string(SqlTree *tree, const char *text)
{
    return sql_tree_add_expr(tree, EXPR_STRING, g_strdup(text));
}

Expr *
sql_integer(SqlTree *tree, gint64 number)
{
    return sql_tree_add_expr(tree, EXPR_NUMBER, g_strdup_printf("%" G_GINT64_FORMAT, number));
}

Expr *
sql_number(SqlTree *tree, const char *text)
{
    return text_is_number(text) ? sql_tree_add_expr(tree, EXPR_NUMBER, g_strdup(text)) : NULL;
}

Expr *
sql_typed_string(SqlTree *tree, const char *text, const char *base_type)
{
    if (tree->schema->dialect->values.converts_strings)
        return sql_string(tree, text);
    g_autofree char *word = g_ascii_strup(base_type, (gssize)strspn(base_type, G_CSET_a_2_z));
    g_autofree char *literal = g_strconcat(word, " {0}", NULL);
    return sql_template(tree, literal, sql_string(tree, text), NULL);
}

Expr *
sql_value_of(SqlTree *tree, const Column *column, const char *text)
{
    Expr *number = value_type_is_number(column->type) ? sql_number(tree, text) : NULL;
    if (number != NULL)
        return number;
    return column->type == TYPE_TEXT ? sql_string(tree, text)
                                     : sql_typed_string(tree, text, column->base_type);
}

Expr *
sql_plain_text(const Relation *relation, const Column *column)
{
    SqlTree *tree = relation->select->tree;
    const DialectValues *values = &tree->schema->dialect->values;
    gboolean is_nested = wordlist_has(values->nested_types, column->base_type, strlen(column->base_type));
    return sql_template(tree, is_nested ? values->nested_to_text : values->as_plain_text,
                        sql_column(relation, column->name), NULL);
}

Expr *
sql_keyword(SqlTree *tree, const char *word)
{
    return sql_tree_add_expr(tree, EXPR_KEYWORD, g_strdup(word));
}

Expr *
sql_typed_null(SqlTree *tree, const char *type_name)
{
    if (!tree->schema->dialect->types_bare_null)
        return sql_keyword(tree, "null");
    g_autoptr(GString) name = g_string_new(type_name);
    g_string_replace(name, "{", "{{", 0);
    return sql_tree_add_expr(tree, EXPR_TEMPLATE, g_strdup_printf("CAST(NULL AS %s)", name->str));
}

Expr *
sql_subquery(Select *query)
{
    Expr *expr = sql_tree_add_expr(query->tree, EXPR_QUERY, g_strdup(""));
    expr->query = query;
    return expr;
}

void
expr_add_arg(Expr *expr, Expr *arg)
{
    g_ptr_array_add(expr->args, arg);
}

static Expr *
with_args(SqlTree *tree, ExprKind kind, const char *text, va_list args)
{
    Expr *expr = sql_tree_add_expr(tree, kind, g_strdup(text));
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the callers start it
    for (Expr *arg; (arg = va_arg(args, Expr *)) != NULL;)
        expr_add_arg(expr, arg);
    return expr;
}

Expr *
sql_call(SqlTree *tree, const char *function, ...)
{
    va_list args;
    va_start(args, function);
    Expr *expr = with_args(tree, EXPR_CALL, function, args);
    va_end(args);
    return expr;
}

Expr *
sql_operator(SqlTree *tree, const char *name, ...)
{
    va_list args;
    va_start(args, name);
    Expr *expr = with_args(tree, EXPR_OPERATOR, name, args);
    va_end(args);
    return expr;
}

Expr *
sql_template(SqlTree *tree, SqlTemplate text, ...)
{
    va_list args;
    va_start(args, text);
    Expr *expr = with_args(tree, EXPR_TEMPLATE, text, args);
    va_end(args);
    return g_str_equal(text, "{0}") && expr->args->len > 0 ? expr_arg(expr, 0) : expr;
}

Expr *
sql_and(SqlTree *tree, Expr *left, Expr *right)
{
    return left == NULL ? right : right == NULL ? left : sql_operator(tree, "and", left, right, NULL);
}

Expr *
sql_or(SqlTree *tree, Expr *left, Expr *right)
{
    return left == NULL ? right : right == NULL ? left : sql_operator(tree, "or", left, right, NULL);
}

Expr *
sql_is_null(SqlTree *tree, Expr *operand, gboolean negated)
{
    Expr *test = sql_operator(tree, "is", operand, sql_keyword(tree, "null"), NULL);
    test->negated = negated;
    return test;
}

Expr *
sql_case(SqlTree *tree, Expr *condition, Expr *result, Expr *otherwise)
{
    Expr *expr = sql_call(tree, "case", condition, result, NULL);
    if (expr_is(otherwise, "case"))
        g_ptr_array_extend(expr->args, otherwise->args, NULL, NULL);
    else if (otherwise != NULL)
        expr_add_arg(expr, otherwise);
    return expr;
}

Expr *
sql_switch(SqlTree *tree, Expr *value)
{
    return sql_template(tree, "CASE {0} END", value, NULL);
}

void
switch_add_case(Expr *choice, Expr *when, Expr *then)
{
    g_autofree char *before = choice->text;
    choice->text = g_strdup_printf("%.*sWHEN {%u} THEN {%u} END", (int)(strlen(before) - strlen("END")),
                                   before, choice->args->len, choice->args->len + 1);
    expr_add_arg(choice, when);
    expr_add_arg(choice, then);
}

Expr *
sql_sort_key(SqlTree *tree, Expr *expr, gboolean descending, gboolean may_be_null)
{
    Expr *key = copy_expr(tree, expr);
    key->item = expr;
    key->descending = descending;
    key->nulls_last = may_be_null;
    return key;
}

Window *
expr_over(Expr *call)
{
    return call->window = window_new();
}

void
window_reach_back(Window *window, guint distance)
{
    window->frame = g_strdup_printf("RANGE BETWEEN %u PRECEDING AND CURRENT ROW", distance);
}
