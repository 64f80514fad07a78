#include "shape.h"

#include "base/array.h"

static void add_expr(GString *out, const Expr *expr);
static void add_query(GString *out, const Select *query);

static void
add_word(GString *out, const char *label, const char *text)
{
    if (text != NULL)
        g_string_append_printf(out, " %s%s", label, text);
}

static void
add_token(GString *out, const char *label, const Token *token)
{
    if (token != NULL)
        g_string_append_printf(out, " %s%.*s", label, (int)token->length, token->start);
}

static void
add_part(GString *out, const char *label, const Expr *expr)
{
    if (expr != NULL)
        add_expr(g_string_append(g_string_append_c(out, ' '), label), expr);
}

static void
add_list(GString *out, const char *label, const GPtrArray *list)
{
    for (guint i = 0; i < list->len; i++) {
        const Expr *expr = list->pdata[i];
        add_part(out, i == 0 ? label : "", expr);
        add_word(out, "as:", expr->alias);
        add_word(out, "", expr->descending ? "desc" : NULL);
        add_word(out, "nulls:", expr->nulls_first ? "first" : expr->nulls_last ? "last" : NULL);
    }
}

static void
add_window(GString *out, const Window *window)
{
    add_token(out, "window:", window->name);
    add_token(out, "base:", window->base);
    add_list(out, "partition:", window->partition_by);
    add_list(out, "order:", window->order_by);
    add_list(out, "frame:", window->bounds);
}

static void
add_expr(GString *out, const Expr *expr)
{
    if (expr->kind == EXPR_QUERY) {
        add_query(out, expr->query);
        return;
    }
    gboolean is_list = expr->kind == EXPR_CALL || expr->kind == EXPR_OPERATOR || expr->type_name != NULL;
    g_string_append_printf(out, "%s%s%s", is_list ? "(" : "", expr->negated ? "!" : "",
                           expr->is_option ? ":" : "");
    if (expr->qualifier != NULL)
        g_string_append_printf(out, "%s.", expr->qualifier);
    g_string_append_printf(out, expr->kind == EXPR_STRING ? "'%s'" : "%s", expr->text);
    add_word(out, "", expr->distinct ? "distinct" : expr->has_operand ? "of" : NULL);
    add_list(out, "", expr->args);
    add_token(out, "", expr_is(expr, ".") ? expr->name : NULL);
    add_word(out, "type:", expr->type_name);
    if (expr->window != NULL)
        add_window(g_string_append(out, " over"), expr->window);
    g_string_append(out, is_list ? ")" : "");
}

static void
add_relation(GString *out, const Relation *relation)
{
    g_string_append_printf(out, " [%s", relation->join_words != NULL ? relation->join_words : "from");
    add_word(out, "", relation->lateral ? "lateral" : relation->only ? "only" : NULL);
    add_token(out, relation->with != NULL ? "with:" : "", relation->source.name);
    if (relation->with == NULL && relation->query != NULL)
        add_query(g_string_append_c(out, ' '), relation->query);
    add_part(out, "", relation->call);
    add_word(out, "as:", relation->has_alias ? relation->name : NULL);
    add_list(out, "columns:", relation->columns);
    add_list(out, "", relation->options);
    add_list(out, "", relation->hints);
    if (relation->group_size > 1)
        g_string_append_printf(out, " of:%u", relation->group_size);
    add_part(out, "on:", relation->on);
    add_part(out, "", relation->using);
    g_string_append_c(out, ']');
}

static void
add_select(GString *out, const Select *select)
{
    add_word(out, "", select->distinct ? "distinct" : NULL);
    add_list(out, "", select->form == SELECT_VALUES ? select->rows : select->items);
    FOR_EACH (const Relation, relation, select->relations)
        add_relation(out, relation);
    add_part(out, "where:", select->where);
    add_list(out, "group:", select->group_by);
    add_part(out, "having:", select->having);
    FOR_EACH (const Window, window, select->windows)
        add_window(out, window);
    add_list(out, "", select->options);
    add_word(out, "", select->set_operator);
}

static void
add_query(GString *out, const Select *query)
{
    g_string_append_c(out, '{');
    FOR_EACH (const WithQuery, with, query->with) {
        add_token(out, "with:", with->name);
        add_list(out, "columns:", with->columns);
        add_query(g_string_append_c(out, ' '), with->query);
        add_list(out, "", with->options);
    }
    for (const Select *select = query; select != NULL; select = select->next)
        add_select(out, select);
    add_list(out, "order:", query->order_by);
    add_part(out, "limit:", query->limit);
    add_part(out, "offset:", query->offset);
    g_string_append(out, " }");
}

char *
shape_of_expr(const Expr *expr)
{
    GString *out = g_string_new(NULL);
    add_expr(out, expr);
    return g_string_free(out, FALSE);
}

char *
shape_of_query(const Select *query)
{
    GString *out = g_string_new(NULL);
    add_query(out, query);
    return g_string_free(out, FALSE);
}
