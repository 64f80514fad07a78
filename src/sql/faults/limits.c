#include "sql/faults/limits.h"

#include "base/array.h"
#include "sql/faults/suspect.h"

static guint64
number_in(const Expr *expr)
{
    guint64 number = 0;
    if (expr != NULL && expr->kind == EXPR_NUMBER)
        g_ascii_string_to_unsigned(expr->text, 10, 0, G_MAXINT, &number, NULL);
    return number;
}

guint64
select_row_limit(const Select *select)
{
    FOR_EACH (const Expr, option, select->options) {
        if (expr_is(option, "with ties"))
            return 0;
    }
    return number_in(select->limit);
}

/* The first token of its LIMIT, OFFSET or FETCH. */
static const Token *
limit_start(const Select *select)
{
    const Token *token =
        select->offset != NULL ? MIN(select->limit->first, select->offset->first) : select->limit->first;
    while (!token_is_listed(token, " fetch limit offset "))
        token--;
    return token;
}

void
sql_find_limit(const SqlTree *tree, GPtrArray *suspects)
{
    const Select *root = tree->root;
    if (root->limit == NULL || root->offset != NULL)
        return;
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    const Token *last = root->last;
    while (token_is(last, ")"))
        last--;
    token_edits_replace(edits, limit_start(root), last, "");
    SqlSuspect *suspect = suspect_add(suspects, "Its LIMIT hides rows, and the question asks for none.");
    suspect->mended = g_strchomp(token_edits_apply(edits));
    suspect->remedy = g_strdup("A LIMIT that was not asked for hid rows, so it was dropped.");
}

/* A name or an id, which is sorted by only to make the order certain. */
static gboolean
only_names_a_row(const Expr *key)
{
    const Expr *meaning = key;
    for (const Expr *inner; (inner = expr_definition(meaning)) != NULL;)
        meaning = inner;
    if (meaning->column == NULL)
        return expr_is(meaning, "||") || expr_is(meaning, "concat");
    return column_is_key(meaning->column) ||
           (meaning->column->type == TYPE_TEXT &&
            !identifier_has_word(meaning->column->name, " at date day time "));
}

/* How many of the keys rank the rows. If the first is a name, the rows are only listed, and all do. */
static guint
count_ranking_keys(const GPtrArray *keys)
{
    guint count = keys->len;
    while (count > 1 && !only_names_a_row(keys->pdata[0]) && only_names_a_row(keys->pdata[count - 1]))
        count--;
    return count;
}

/* With nothing else to show, rows that tie look the same. */
static gboolean
shows_only_keys(const Select *select, guint key_count)
{
    FOR_EACH (const Expr, item, select->items) {
        gboolean is_key = FALSE;
        for (guint i = 0; i < key_count; i++)
            is_key |= exprs_are_alike(expr_meaning(select->order_by->pdata[i]), item);
        if (!is_key)
            return FALSE;
    }
    return TRUE;
}

/* Its text with the items for the aliases in it, which cannot stand among the items themselves. */
static void
append_with_aliases_expanded(GString *out, const Select *select, const Expr *key)
{
    g_autoptr(TokenEdits) edits = token_edits_new(select->tree->tokens);
    FOR_EACH (const Expr, expr, select->tree->exprs) {
        if (expr->item == NULL || expr->first < key->first || expr->last > key->last)
            continue;
        g_autofree char *item = tokens_text(expr->item->first, expr->item->last);
        token_edits_replace(edits, expr->first, expr->last, item);
        edits_wrap(edits, expr, "({0})");
    }
    g_autofree char *text = token_edits_apply_to(edits, key->first, key->last);
    g_string_append(out, text);
}

/*
 * Has each part of a set operation select the key again. There, a key is a name or a place among the items.
 */
static gboolean
select_key(TokenEdits *edits, const Select *select, const Expr *key, guint number)
{
    const Expr *item = key->item != NULL ? key->item : select_find_item(select, key->text);
    guint position = 0;
    if (select->next != NULL && !g_ptr_array_find(select->items, item, &position))
        return FALSE;
    for (const Select *part = select; part != NULL; part = part->next) {
        if (part->form != SELECT_PLAIN || part->from_first == NULL || position >= part->items->len)
            return FALSE;
        g_autoptr(GString) text = g_string_new(", ");
        append_with_aliases_expanded(text, part, select->next != NULL ? part->items->pdata[position] : key);
        g_string_append_printf(text, " AS tie_key_%u", number);
        token_edits_append(edits, part->from_first - 1, text->str);
    }
    return TRUE;
}

TieProbe
select_find_ties(const Select *select, guint more)
{
    const SqlTree *tree = select->tree;
    if (select->offset != NULL && select->offset->kind != EXPR_NUMBER)
        return (TieProbe){ 0 };
    guint key_count = count_ranking_keys(select->order_by);
    if (shows_only_keys(select, key_count))
        key_count = 0;
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    for (guint i = 0; i < key_count; i++) {
        if (!select_key(edits, select, select->order_by->pdata[i], i + 1))
            return (TieProbe){ NULL, key_count };
    }
    const Token *first = select->first;
    while (token_is(first, "(") && select->form == SELECT_PLAIN && select->next == NULL)
        first++;
    g_autofree char *sorted = token_edits_apply_to(edits, first, limit_start(select) - 1);
    GString *sql = select == tree->root || select->with->len > 0 ? g_string_new(NULL) : probe_begin(tree);
    guint64 offset = number_in(select->offset) + select_row_limit(select) - 1;
    if (tree->schema->dialect->offset_comes_first)
        g_string_append_printf(sql, "%s OFFSET %" G_GUINT64_FORMAT " LIMIT %u", sorted, offset, more + 1);
    else
        g_string_append_printf(sql, "%s LIMIT %u OFFSET %" G_GUINT64_FORMAT, sorted, more + 1, offset);
    return (TieProbe){ g_string_free(sql, FALSE), key_count };
}

static gboolean
is_filtered_by(const SqlTree *tree, const Expr *item)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->kind == EXPR_COLUMN && expr_definition(expr) == item && expr->parent != NULL &&
            expr_is_condition(expr->parent) && number_in(expr_arg(expr->parent, 1)) > 0)
            return TRUE;
    }
    return FALSE;
}

char *
sql_keep_ties_in_groups(const SqlTree *tree)
{
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    gboolean found = FALSE;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (!expr_is(expr, "row_number") || expr->window == NULL || expr->window->order_by->len == 0 ||
            !is_filtered_by(tree, expr))
            continue;
        const GPtrArray *keys = expr->window->order_by;
        guint count = count_ranking_keys(keys);
        token_edits_replace(edits, expr->name, expr->name, "RANK");
        if (count < keys->len) {
            const Token *last = ((const Expr *)keys->pdata[keys->len - 1])->last;
            while (token_is_listed(last + 1, " asc desc first last nulls "))
                last++;
            token_edits_replace(edits, ((const Expr *)keys->pdata[count])->first - 1, last, "");
        }
        found = TRUE;
    }
    return found ? token_edits_apply(edits) : NULL;
}
