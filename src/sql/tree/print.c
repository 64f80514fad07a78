#include "sql/tree/print.h"

#include "base/array.h"
#include "sql/tree/precedence.h"

typedef struct {
    GString *out;
    const Dialect *dialect;
    const Select *select; /* the one being written */
    guint depth;
    gboolean qualifies; /* every column, as a template's own subquery may have one of the same name */
    gboolean in_groups; /* past the GROUP BY and in no aggregate, if the engine does not match expressions */
} Printer;

static void print_expr(Printer *printer, const Expr *expr, Precedence least);
static void print_query(Printer *printer, const Select *select);

static void
new_line(const Printer *printer, const char *text)
{
    g_string_append_printf(printer->out, "\n%*s%s", (int)printer->depth * 4, "", text);
}

static void
append_upper(GString *out, const char *text)
{
    for (; *text != '\0'; text++)
        g_string_append_c(out, g_ascii_toupper(*text));
}

static void
print_list(Printer *printer, const GPtrArray *list, guint first)
{
    for (guint i = first; i < list->len; i++) {
        g_string_append(printer->out, i > first ? ", " : "");
        print_expr(printer, list->pdata[i], PRECEDENCE_OR);
    }
}

/* Engines differ on whether a bare name means the column or the result's item of that name. */
static gboolean
needs_qualifier(const Printer *printer, const Expr *column)
{
    const Select *select = printer->select;
    if (printer->qualifies || select->outer != NULL || select->relations->len > 1)
        return TRUE;
    FOR_EACH (const Expr, item, select->items) {
        if (item->alias != NULL && g_ascii_strcasecmp(item->alias, column->text) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
needs_other_name(const Printer *printer, const Relation *relation)
{
    return printer->dialect->aliases_hide_tables && relation->select->order_by->len > 0 &&
           select_find_item(relation->select, relation->name) != NULL;
}

static void
print_relation_name(const Printer *printer, const Relation *relation)
{
    g_autofree char *other =
        needs_other_name(printer, relation) ? g_strconcat(relation->name, "_table", NULL) : NULL;
    sql_append_identifier(printer->out, printer->dialect, other != NULL ? other : relation->name);
}

static void
print_column(const Printer *printer, const Expr *expr)
{
    if (expr->relation != NULL && needs_qualifier(printer, expr)) {
        print_relation_name(printer, expr->relation);
        g_string_append_c(printer->out, '.');
    }
    if (expr->kind == EXPR_STAR)
        g_string_append_c(printer->out, '*');
    else
        sql_append_identifier(printer->out, printer->dialect, expr->text);
}

static void
print_subquery(Printer *printer, const Select *query)
{
    Printer inner = { printer->out, printer->dialect, query, printer->depth + 1 };
    g_string_append_c(printer->out, '(');
    new_line(&inner, "");
    print_query(&inner, query);
    new_line(printer, ")");
}

/* Where the select list first has this expression, counting from 1; or 0. */
static guint
position_of(const Select *select, const Expr *expr)
{
    for (guint i = 0; i < select->items->len; i++) {
        if (((const Expr *)select->items->pdata[i])->item == expr)
            return i + 1;
    }
    return 0;
}

/*
 * Whether it is a key of GROUP BY, or a copy of one, that the engine may not know again. Such a key is
 * grouped by its position. Elsewhere it is written as its own minimum, as any aggregate is taken.
 */
static gboolean
is_unmatched_key(const Printer *printer, const Expr *expr)
{
    const GPtrArray *keys = printer->select->group_by;
    return printer->in_groups && expr->kind != EXPR_COLUMN &&
           (array_has(keys, expr) || array_has(keys, expr->item));
}

static void
print_for_rows(const Printer *printer, const Expr *expr)
{
    Printer inner = *printer;
    inner.in_groups = FALSE;
    print_expr(&inner, expr, PRECEDENCE_OR);
}

static const char *
alias_of(const Select *select, const Expr *key)
{
    FOR_EACH (const Expr, item, select->items) {
        if (item->item == key->item && item->alias != NULL)
            return item->alias;
    }
    return NULL;
}

static void
print_sort_keys(Printer *printer, const GPtrArray *keys, gboolean may_use_aliases)
{
    const char *separator = "ORDER BY ";
    FOR_EACH (const Expr, key, keys) {
        g_string_append(printer->out, separator);
        separator = ", ";
        gboolean moves_nulls = key->nulls_last && key->descending == printer->dialect->sorts_nulls_high;
        if (moves_nulls && !printer->dialect->has_nulls_last) {
            print_expr(printer, key, PRECEDENCE_SUM);
            g_string_append(printer->out, " IS NULL, ");
        }
        const char *alias = may_use_aliases ? alias_of(printer->select, key) : NULL;
        if (alias != NULL)
            sql_append_identifier(printer->out, printer->dialect, alias);
        else
            print_expr(printer, key, PRECEDENCE_OR);
        g_string_append(printer->out, key->descending ? " DESC" : "");
        g_string_append(printer->out, moves_nulls && printer->dialect->has_nulls_last ? " NULLS LAST" : "");
    }
}

static void
print_window(Printer *printer, const Window *window)
{
    g_string_append(printer->out, window->partition_by->len > 0 ? " OVER (PARTITION BY " : " OVER (");
    print_list(printer, window->partition_by, 0);
    g_string_append(printer->out, window->partition_by->len > 0 && window->order_by->len > 0 ? " " : "");
    print_sort_keys(printer, window->order_by, FALSE);
    if (window->frame != NULL)
        g_string_append_printf(printer->out, " %s", window->frame);
    g_string_append_c(printer->out, ')');
}

static void
print_case(Printer *printer, const Expr *expr)
{
    g_string_append(printer->out, "CASE");
    for (guint i = 0; i < expr->args->len; i++) {
        g_string_append(printer->out, i % 2 == 1 ? " THEN " : i + 1 < expr->args->len ? " WHEN " : " ELSE ");
        print_expr(printer, expr_arg(expr, i), PRECEDENCE_OR);
    }
    g_string_append(printer->out, " END");
}

static void
print_call(Printer *printer, const Expr *call)
{
    append_upper(printer->out, call->text);
    if (expr_is(call, "exists")) {
        g_string_append_c(printer->out, ' ');
        print_subquery(printer, expr_arg(call, 0)->query);
        return;
    }
    g_string_append(printer->out, call->distinct ? "(DISTINCT " : "(");
    Printer inner = *printer;
    inner.in_groups = printer->in_groups && !expr_is_aggregate(call);
    print_list(&inner, call->args, 0);
    g_string_append_c(printer->out, ')');
    if (call->window != NULL)
        print_window(printer, call->window);
}

static void
print_parenthesized_list(Printer *printer, const Expr *expr, guint first)
{
    if (expr->args->len == first + 1 && expr_arg(expr, first)->kind == EXPR_QUERY) {
        print_subquery(printer, expr_arg(expr, first)->query);
        return;
    }
    g_string_append_c(printer->out, '(');
    print_list(printer, expr->args, first);
    g_string_append_c(printer->out, ')');
}

static const char *
words_after_is(const Printer *printer, const Expr *is)
{
    if (expr_is(expr_arg(is, 1), "null") || printer->dialect->has_is_true)
        return is->negated ? " NOT " : " ";
    return is->negated ? " DISTINCT FROM " : " NOT DISTINCT FROM ";
}

static void
print_operator(Printer *printer, const Expr *expr)
{
    Precedence own = expr_precedence(expr, printer->dialect);
    if (expr_is(expr, "not")) {
        g_string_append(printer->out, "NOT ");
        print_expr(printer, expr_arg(expr, 0), PRECEDENCE_ATOM);
        return;
    }
    Precedence right = own <= PRECEDENCE_AND ? own : own + 1;
    print_expr(printer, expr_arg(expr, 0), own == PRECEDENCE_COMPARISON ? right : own);
    for (guint i = 1; i < expr->args->len; i++) {
        g_string_append(printer->out, expr->negated && i == 1 && !expr_is(expr, "is") ? " NOT " : " ");
        append_upper(printer->out, expr_is(expr, "between") && i == 2 ? "and" : expr->text);
        g_string_append(printer->out, expr_is(expr, "is") ? words_after_is(printer, expr) : " ");
        if (expr_is(expr, "in")) {
            print_parenthesized_list(printer, expr, 1);
            return;
        }
        print_expr(printer, expr_arg(expr, i), right);
    }
}

/* Whether nothing beside the hole from `open` to `end` could take a part of its argument. */
static gboolean
is_enclosed(const char *text, const char *open, const char *end)
{
    while (open > text && open[-1] == ' ')
        open--;
    return open > text && strchr("(,", open[-1]) != NULL &&
           (*end == ')' || *end == ',' || g_str_has_prefix(end, " AS "));
}

static void
print_template(Printer *printer, const Expr *expr)
{
    Printer inner = *printer;
    inner.qualifies |= strcasestr(expr->text, "select") != NULL;
    for (const char *at = expr->text; *at != '\0'; at++) {
        if (*at != '{' || *++at == '{') {
            g_string_append_c(printer->out, *at);
            continue;
        }
        char *close = NULL;
        const Expr *arg = expr_arg(expr, g_ascii_strtoull(at, &close, 10));
        print_expr(&inner, arg, is_enclosed(expr->text, at - 1, close + 1) ? PRECEDENCE_OR : PRECEDENCE_ATOM);
        at = close;
    }
}

static void
print_tokens(const Printer *printer, const Token *first, const Token *last, gboolean encloses)
{
    g_autofree char *text = tokens_text(first, last);
    g_string_append_printf(printer->out, encloses ? "(%s)" : "%s", text);
}

static void
print_expr(Printer *printer, const Expr *expr, Precedence least)
{
    if (is_unmatched_key(printer, expr)) {
        g_string_append(printer->out, "MIN(");
        print_for_rows(printer, expr);
        g_string_append_c(printer->out, ')');
        return;
    }
    if (expr->first != NULL) {
        gboolean is_open = expr->kind == EXPR_OPERATOR && least > PRECEDENCE_OR;
        gboolean is_bare_query = expr->kind == EXPR_QUERY && expr->first == expr->query->first;
        print_tokens(printer, expr->first, expr->last, is_open || is_bare_query);
        return;
    }
    gboolean encloses = least > PRECEDENCE_OR && expr_precedence(expr, printer->dialect) < least;
    g_string_append(printer->out, encloses ? "(" : "");
    switch (expr->kind) {
    case EXPR_COLUMN:
    case EXPR_STAR:
        print_column(printer, expr);
        break;
    case EXPR_STRING:
        sql_append_string(printer->out, printer->dialect, expr->text);
        break;
    case EXPR_NUMBER:
        g_string_append(printer->out, expr->text);
        break;
    case EXPR_KEYWORD:
    case EXPR_NAME:
        append_upper(printer->out, expr->text);
        break;
    case EXPR_CALL:
        (expr_is(expr, "case") ? print_case : print_call)(printer, expr);
        break;
    case EXPR_OPERATOR:
        if (expr_is(expr, ","))
            print_parenthesized_list(printer, expr, 0);
        else
            print_operator(printer, expr);
        break;
    case EXPR_QUERY:
        print_subquery(printer, expr->query);
        break;
    case EXPR_TEMPLATE:
        print_template(printer, expr);
        break;
    }
    g_string_append(printer->out, encloses ? ")" : "");
}

static void
print_relation(Printer *printer, const Relation *relation)
{
    if (relation->written != NULL)
        print_expr(printer, relation->written, PRECEDENCE_OR);
    else if (relation->table != NULL)
        sql_append_table(printer->out, printer->dialect, relation->table);
    else if (relation->query->with_name != NULL)
        sql_append_identifier(printer->out, printer->dialect, relation->query->with_name);
    else
        print_subquery(printer, relation->query);
    if (relation->has_alias || needs_other_name(printer, relation)) {
        g_string_append(printer->out, " AS ");
        print_relation_name(printer, relation);
    }
    if (relation->suffix != NULL) {
        g_string_append_c(printer->out, ' ');
        print_expr(printer, relation->suffix, PRECEDENCE_OR);
    }
    if (relation->on != NULL) {
        g_string_append(printer->out, " ON ");
        print_expr(printer, relation->on, PRECEDENCE_OR);
    }
}

static void
print_clause(Printer *printer, const char *keyword, const Expr *expr)
{
    if (expr == NULL)
        return;
    new_line(printer, keyword);
    print_expr(printer, expr, PRECEDENCE_OR);
}

static void
print_items(Printer *printer, const Select *select)
{
    g_string_append(printer->out, select->distinct ? "SELECT DISTINCT " : "SELECT ");
    for (guint i = 0; i < select->items->len; i++) {
        const Expr *item = select->items->pdata[i];
        g_string_append(printer->out, i > 0 ? ", " : "");
        if (is_unmatched_key(printer, item) && position_of(select, item->item) == i + 1)
            print_for_rows(printer, item);
        else
            print_expr(printer, item, PRECEDENCE_OR);
        if (item->alias != NULL)
            sql_append_identifier(g_string_append(printer->out, " AS "), printer->dialect, item->alias);
    }
}

static void
print_group_keys(const Printer *printer, const Select *select)
{
    FOR_EACH (const Expr, key, select->group_by) {
        if (key == select->group_by->pdata[0])
            new_line(printer, "GROUP BY ");
        else
            g_string_append(printer->out, ", ");
        guint position = is_unmatched_key(printer, key) ? position_of(select, key) : 0;
        if (position > 0)
            g_string_append_printf(printer->out, "%u", position);
        else
            print_for_rows(printer, key);
    }
}

static void
print_select(Printer *printer, const Select *select)
{
    static const char *const joins[] = { [JOIN_COMMA] = "CROSS JOIN ",
                                         [JOIN_INNER] = "JOIN ",
                                         [JOIN_OUTER] = "LEFT JOIN ",
                                         [JOIN_CROSS] = "CROSS JOIN " };
    printer->select = select;
    printer->in_groups = !printer->dialect->matches_expressions;
    print_items(printer, select);
    Printer rows = *printer;
    rows.in_groups = FALSE;
    FOR_EACH (const Relation, relation, select->relations) {
        new_line(printer, relation == select->relations->pdata[0] ? "FROM " : joins[relation->join]);
        print_relation(&rows, relation);
    }
    print_clause(&rows, "WHERE ", select->where);
    print_group_keys(printer, select);
    print_clause(printer, "HAVING ", select->having);
}

static void
print_query(Printer *printer, const Select *select)
{
    if (select->first != NULL) {
        print_tokens(printer, select->first, select->last, FALSE);
        return;
    }
    print_select(printer, select);
    for (const Select *last = select; last->next != NULL; last = last->next) {
        new_line(printer, "");
        append_upper(printer->out, last->set_operator);
        new_line(printer, "");
        print_select(printer, last->next);
    }
    printer->select = select;
    if (select->order_by->len > 0) {
        new_line(printer, "");
        print_sort_keys(printer, select->order_by, TRUE);
    }
    gboolean offset_is_first = printer->dialect->offset_comes_first;
    print_clause(printer, "OFFSET ", offset_is_first ? select->offset : NULL);
    print_clause(printer, "LIMIT ", select->limit);
    if (select->offset != NULL && !offset_is_first) {
        g_string_append(printer->out, " OFFSET ");
        print_expr(printer, select->offset, PRECEDENCE_OR);
    }
}

char *
select_print(const Select *root)
{
    Printer printer = { g_string_new(NULL), root->tree->schema->dialect, root };
    const char *separator = "WITH ";
    FOR_EACH (const Select, query, root->tree->with_queries) {
        sql_append_identifier(g_string_append(printer.out, separator), printer.dialect, query->with_name);
        separator = ", ";
        g_string_append(printer.out, " AS ");
        print_subquery(&printer, query);
    }
    g_string_append(printer.out, printer.out->len > 0 ? "\n" : "");
    print_query(&printer, root);
    return g_string_free(printer.out, FALSE);
}

char *
expr_to_template(const Expr *expr, const GPtrArray *holes)
{
    GString *text = g_string_new(NULL);
    for (const Token *token = expr->first; token <= expr->last; token++) {
        if (token > expr->first && token->start > token[-1].start + token[-1].length)
            g_string_append_c(text, ' ');
        guint hole = 0;
        while (hole < holes->len && ((const Expr *)holes->pdata[hole])->first != token)
            hole++;
        if (hole < holes->len) {
            g_string_append_printf(text, "{%u}", hole);
            token = ((const Expr *)holes->pdata[hole])->last;
            continue;
        }
        for (gsize i = 0; i < token->length; i++)
            g_string_append_len(g_string_append(text, token->start[i] == '{' ? "{" : ""), token->start + i,
                                1);
    }
    return g_string_free(text, FALSE);
}
