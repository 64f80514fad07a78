/* Builds the clauses of a query, and keeps the names in it apart. */
#include "base/array.h"
#include "sql/tree/build.h"
#include "sql/tree/nodes.h"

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

Expr *
sql_sort_key(SqlTree *tree, Expr *expr, gboolean descending, gboolean may_be_null)
{
    Expr *key = copy_expr(tree, expr);
    key->item = expr;
    key->descending = descending;
    key->nulls_last = may_be_null;
    return key;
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
