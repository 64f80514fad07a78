#include "base/array.h"
#include "sql/tree/parse.h"

static gboolean
same_name(const char *a, const char *b)
{
    return a != NULL && b != NULL && g_ascii_strcasecmp(a, b) == 0;
}

const Expr *
select_find_item(const Select *select, const char *name)
{
    FOR_EACH (const Expr, item, select->items) {
        if (same_name(item->alias != NULL || item->kind != EXPR_COLUMN ? item->alias : item->text, name))
            return item;
    }
    return NULL;
}

static gboolean
names_have(const GPtrArray *names, const char *name)
{
    FOR_EACH (const Expr, each, names) {
        if (same_name(each->text, name))
            return TRUE;
    }
    return FALSE;
}

/* Columns that are renamed are not followed. */
static gboolean
relation_offers(const Relation *relation, const char *name, const Column **column)
{
    if (relation->columns->len > 0)
        return names_have(relation->columns, name);
    if (relation->with != NULL && relation->with->columns->len > 0)
        return names_have(relation->with->columns, name);
    if (relation->table != NULL) {
        *column = table_find_column(relation->table, name);
        return *column != NULL;
    }
    const Select *query = relation->query != NULL ? select_naming_columns(relation->query) : NULL;
    if (query == NULL)
        return FALSE;

    const Expr *item = select_find_item(query, name);
    if (item != NULL) {
        *column = relation->query->next == NULL && query->next == NULL ? item->column : NULL;
        return TRUE;
    }
    FOR_EACH (const Expr, star, query->items) {
        FOR_EACH (const Relation, inner, query->relations) {
            if (star->kind == EXPR_STAR && inner->table != NULL && relation_offers(inner, name, column))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
resolve_in(Expr *expr, const Select *select)
{
    FOR_EACH (const Relation, relation, select->relations) {
        gboolean named = same_name(expr->qualifier, relation->name);
        if (expr->qualifier != NULL && !named)
            continue;
        if (relation_offers(relation, expr->text, &expr->column) || named) {
            expr->relation = relation;
            return TRUE;
        }
    }
    return FALSE;
}

static void
resolve_column(Expr *expr)
{
    const Expr *item = expr->qualifier == NULL && expr->clause >= CLAUSE_GROUP
                           ? select_find_item(expr->select, expr->text)
                           : NULL;
    if (item != NULL && item->alias != NULL && expr->clause == CLAUSE_ORDER && expr->parent == NULL) {
        expr->item = item;
        return;
    }
    for (const Select *select = expr->select; select != NULL; select = select->outer) {
        if (resolve_in(expr, select))
            return;
    }
    expr->item = item;
}

static void
resolve_positions(const Select *select, const GPtrArray *list)
{
    FOR_EACH (Expr, expr, list) {
        guint64 position = 0;
        if (expr->kind == EXPR_NUMBER &&
            g_ascii_string_to_unsigned(expr->text, 10, 1, G_MAXINT, &position, NULL) &&
            position <= select->items->len)
            expr->item = select->items->pdata[position - 1];
    }
}

static void
resolve_table(const Schema *schema, Relation *relation)
{
    QualifiedName source = relation->source;
    if (source.name == NULL || relation->table != NULL || relation->with != NULL || relation->call != NULL)
        return;
    g_autofree char *schema_name = token_schema(source.name, relation->first, schema->dialect);
    g_autofree char *name = token_value(source.name, schema->dialect);
    relation->table = schema_find_table(schema, schema_name, name);
    relation->unknown = relation->table == NULL && schema_name == NULL ? source.name : NULL;
}

/* A subquery in FROM stands after the names that use it, and a WITH query before them: hence both ways. */
void
sql_tree_resolve(SqlTree *tree)
{
    FOR_EACH (Relation, relation, tree->relations)
        resolve_table(tree->schema, relation);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < tree->exprs->len; i++) {
            Expr *expr = tree->exprs->pdata[pass == 0 ? tree->exprs->len - 1 - i : i];
            if (expr->kind == EXPR_COLUMN)
                resolve_column(expr);
        }
    }
    FOR_EACH (const Select, select, tree->selects) {
        resolve_positions(select, select->group_by);
        resolve_positions(select, select->order_by);
    }
}
