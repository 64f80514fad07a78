#include "sql/tree/nodes.h"

Window *
window_new(void)
{
    Window *window = g_new(Window, 1);
    *window = (Window){ g_ptr_array_new(), g_ptr_array_new() };
    return window;
}

static void
window_free(Window *window)
{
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
    g_ptr_array_unref(expr->args);
    g_clear_pointer(&expr->window, window_free);
    g_free(expr);
}

Relation *
select_add_relation(Select *select)
{
    Relation *relation = g_new0(Relation, 1);
    relation->select = select;
    g_ptr_array_add(select->relations, relation);
    return relation;
}

static void
relation_free(gpointer data)
{
    g_free(((Relation *)data)->name);
    g_free(data);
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
                        .outer = outer };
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
                       .exprs = g_ptr_array_new_with_free_func(expr_free) };
    return tree;
}

void
sql_tree_free(SqlTree *tree)
{
    g_ptr_array_unref(tree->with_queries);
    g_ptr_array_unref(tree->selects);
    g_ptr_array_unref(tree->exprs);
    g_clear_pointer(&tree->tokens, g_array_unref);
    g_free(tree);
}
