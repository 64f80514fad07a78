/* Operators that do not do in every dialect what they do in most: || and the minus of unsigned numbers. */
#include "base/array.h"
#include "sql/faults/suspect.h"

/* A bound on following names into subqueries, which may use each column many times. */
#define MOST_HOPS 4

static gboolean
is_written_as_bars(const Expr *expr)
{
    return expr_is(expr, "or") && token_is(expr_arg(expr, 0)->last + 1, "||");
}

/* Whether it can only be meant as a value. A number may be a flag. */
static gboolean
is_no_condition(const Expr *expr)
{
    if (is_written_as_bars(expr))
        return is_no_condition(expr_arg(expr, 1));
    if (expr->column != NULL)
        return expr->column->type != TYPE_BOOLEAN && expr->column->type != TYPE_INTEGER;
    return expr->kind == EXPR_STRING || (expr->clause == CLAUSE_SELECT && expr->parent->parent == NULL &&
                                         !expr_is_condition(expr) && expr->kind != EXPR_NUMBER);
}

/* Parses the text again with || as the tightest operator, since as OR it has taken the wrong operands. */
static char *
bars_to_concat(const SqlTree *tree)
{
    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *level = tree->schema->dialect->grammar.operators; *level != NULL; level++) {
        GString *operators = g_string_new(*level);
        g_string_replace(operators, " || ", " ", 0);
        g_ptr_array_add(levels, g_string_free(operators, FALSE));
    }
    g_ptr_array_add(levels, g_strdup(" || "));
    g_ptr_array_add(levels, NULL);
    Dialect dialect = *tree->schema->dialect;
    dialect.grammar.operators = (const char *const *)levels->pdata;
    Schema schema = *tree->schema;
    schema.dialect = &dialect;

    g_autoptr(SqlTree) meant = sql_tree_parse(&schema, tree->text);
    if (meant == NULL)
        return NULL;
    g_autoptr(TokenEdits) edits = token_edits_new(meant->tokens);
    FOR_EACH (const Expr, expr, meant->exprs) {
        if (!expr_is(expr, "||"))
            continue;
        const Expr *left = expr_arg(expr, 0);
        token_edits_replace(edits, left->last + 1, left->last + 1, ",");
        if (expr_is(expr->parent, "||") && expr->first == left->first)
            continue;
        token_edits_prepend(edits, left->first, "CONCAT(");
        token_edits_append(edits, expr_arg(expr, 1)->last, ")");
    }
    return token_edits_apply(edits);
}

void
sql_find_bars_for_or(const SqlTree *tree, GPtrArray *suspects)
{
    gboolean joins_texts = FALSE;
    gboolean joins_conditions = FALSE;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (!is_written_as_bars(expr))
            continue;
        joins_texts |= is_no_condition(expr_arg(expr, 0)) || is_no_condition(expr_arg(expr, 1));
        joins_conditions |= !is_written_as_bars(expr_arg(expr, 0)) && expr_is_condition(expr_arg(expr, 0)) &&
                            expr_is_condition(expr_arg(expr, 1));
    }
    if (!joins_texts)
        return;
    const char *engine = tree->schema->dialect->name;
    SqlSuspect *suspect = suspect_add(suspects, "In %s, || means OR: CONCAT() joins texts.", engine);
    suspect->is_certain = TRUE;
    suspect->mended = joins_conditions ? NULL : bars_to_concat(tree);
    suspect->remedy = g_strdup_printf("In %s, || means OR, so the texts were joined with CONCAT.", engine);
}

/* Whether the engine works it out as an unsigned whole number. */
static gboolean
is_unsigned(const Expr *expr, guint hops)
{
    if (expr->column != NULL)
        return expr->column->type == TYPE_INTEGER &&
               identifier_has_word(expr->column->type_name, " unsigned ");
    if (expr->type_name != NULL)
        return identifier_has_word(expr->type_name, " unsigned ");
    const Expr *definition = expr_definition(expr);
    if (definition != NULL)
        return hops < MOST_HOPS && is_unsigned(definition, hops + 1);
    return expr_is(expr, "row_number") || expr_is(expr, "rank") || expr_is(expr, "dense_rank");
}

/* Casts the unsigned values themselves, as what is made of them may have a fraction. */
static gboolean
make_signed(TokenEdits *edits, const Expr *expr, SqlTemplate template)
{
    if (is_unsigned(expr, 0)) {
        edits_wrap(edits, expr, template);
        return TRUE;
    }
    gboolean found = FALSE;
    FOR_EACH (const Expr, arg, expr->args) {
        if (!expr_is(arg, "-")) /* that has its own turn */
            found |= make_signed(edits, arg, template);
    }
    return found;
}

void
sql_find_unsigned_subtraction(const SqlTree *tree, GPtrArray *suspects)
{
    SqlTemplate template = tree->schema->dialect->values.make_signed;
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    gboolean found = FALSE;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr_is(expr, "-") && !g_str_equal(template, "{0}"))
            found |= make_signed(edits, expr, template);
    }
    if (!found)
        return;
    SqlSuspect *suspect = suspect_add(suspects, "A difference of unsigned numbers cannot be below zero.");
    suspect->mended = token_edits_apply(edits);
    suspect->remedy = g_strdup("Unsigned numbers were made signed, so that a difference may be below zero.");
}
