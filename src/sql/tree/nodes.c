#include "sql/tree/nodes.h"

Window *
window_new(void)
{
    Window *window = g_new(Window, 1);
    *window = (Window){ g_ptr_array_new(), g_ptr_array_new(), .bounds = g_ptr_array_new() };
    return window;
}

static void
window_free(gpointer data)
{
    Window *window = data;
    g_ptr_array_unref(window->bounds);
    g_ptr_array_unref(window->partition_by);
    g_ptr_array_unref(window->order_by);
    g_free(window->frame);
    g_free(window);
}

Expr *
sql_tree_add_expr(SqlTree *tree, ExprKind kind, char *text)
{
    Expr *expr = g_new(Expr, 1);
    *expr = (Expr){ .kind = kind, .text = text, .args = g_ptr_array_new() };
    g_ptr_array_add(tree->exprs, expr);
    return expr;
}

static void
expr_free(gpointer data)
{
    Expr *expr = data;
    g_free(expr->text);
    g_free(expr->qualifier);
    g_free(expr->alias);
    g_free(expr->type_name);
    g_ptr_array_unref(expr->args);
    g_clear_pointer(&expr->window, window_free);
    g_free(expr);
}

Relation *
select_add_relation(Select *select)
{
    Relation *relation = g_new(Relation, 1);
    *relation = (Relation){ .select = select,
                            .group_size = 1,
                            .columns = g_ptr_array_new(),
                            .options = g_ptr_array_new(),
                            .hints = g_ptr_array_new() };
    g_ptr_array_add(select->relations, relation);
    return relation;
}

static void
relation_free(gpointer data)
{
    Relation *relation = data;
    g_ptr_array_unref(relation->columns);
    g_ptr_array_unref(relation->options);
    g_ptr_array_unref(relation->hints);
    g_free(relation->join_words);
    g_free(relation->name);
    g_free(relation);
}

WithQuery *
sql_tree_add_with_query(SqlTree *tree)
{
    WithQuery *with = g_new(WithQuery, 1);
    *with = (WithQuery){ .number = tree->named_queries->len + 1,
                         .columns = g_ptr_array_new(),
                         .options = g_ptr_array_new() };
    g_ptr_array_add(tree->named_queries, with);
    return with;
}

static void
with_query_free(gpointer data)
{
    WithQuery *with = data;
    g_ptr_array_unref(with->columns);
    g_ptr_array_unref(with->options);
    g_free(with);
}

Select *
sql_tree_add_select(SqlTree *tree, Select *outer)
{
    Select *select = g_new(Select, 1);
    *select = (Select){ .tree = tree,
                        .items = g_ptr_array_new(),
                        .relations = g_ptr_array_new_with_free_func(relation_free),
                        .group_by = g_ptr_array_new(),
                        .order_by = g_ptr_array_new(),
                        .outer = outer,
                        .with = g_ptr_array_new(),
                        .rows = g_ptr_array_new(),
                        .windows = g_ptr_array_new_with_free_func(window_free),
                        .options = g_ptr_array_new() };
    g_ptr_array_add(tree->selects, select);
    return select;
}

static void
select_free(gpointer data)
{
    Select *select = data;
    g_ptr_array_unref(select->items);
    g_ptr_array_unref(select->relations);
    g_ptr_array_unref(select->group_by);
    g_ptr_array_unref(select->order_by);
    g_ptr_array_unref(select->with);
    g_ptr_array_unref(select->rows);
    g_ptr_array_unref(select->windows);
    g_ptr_array_unref(select->options);
    g_free(select->with_name);
    g_free(select->set_operator);
    g_free(select);
}

SqlTree *
sql_tree_new(const Schema *schema)
{
    SqlTree *tree = g_new(SqlTree, 1);
    *tree = (SqlTree){ .schema = schema,
                       .with_queries = g_ptr_array_new(),
                       .selects = g_ptr_array_new_with_free_func(select_free),
                       .exprs = g_ptr_array_new_with_free_func(expr_free),
                       .relations = g_ptr_array_new(),
                       .named_queries = g_ptr_array_new_with_free_func(with_query_free),
                       .routines = g_array_new(FALSE, FALSE, sizeof(RoutineUse)) };
    return tree;
}

void
sql_tree_free(SqlTree *tree)
{
    g_ptr_array_unref(tree->with_queries);
    g_ptr_array_unref(tree->selects);
    g_ptr_array_unref(tree->exprs);
    g_ptr_array_unref(tree->relations);
    g_ptr_array_unref(tree->named_queries);
    g_array_unref(tree->routines);
    g_clear_pointer(&tree->tokens, g_array_unref);
    g_free(tree);
}
