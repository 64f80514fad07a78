/* Compiles conditions. Negations are pushed down to single tests, which let a missing value pass. */
#include "base/array.h"
#include "base/text.h"
#include "semantic/compiler.h"
#include "semantic/terms.h"
#include "sql/tree/like.h"

static const Profile *
profile_in(Scope *scope, const Formula *formula)
{
    const Formula *column = scope_plain_column(scope, formula);
    return column != NULL ? profile_of(scope->compiler->context->registry, column->column) : NULL;
}

static Expr *
bare_column(Scope *scope, const Formula *formula)
{
    const Formula *column = scope_plain_column(scope, formula);
    return scope_column(scope, column->entity, column->column, NULL);
}

static gboolean
is_literal(const Formula *formula)
{
    return formula->op == OP_NUMBER || formula->op == OP_TEXT;
}

static Expr *
compile_search(Scope *scope, Expr *text, const char *before, const char *sought, const char *after)
{
    g_autoptr(GString) pattern = g_string_new(before);
    like_append_text(pattern, sought);
    return sql_like(scope->compiler->tree, text, g_string_append(pattern, after)->str);
}

static Expr *
compile_text(Scope *scope, const Formula *formula)
{
    const Formula *column = scope_plain_column(scope, formula);
    Expr *value = column != NULL ? bare_column(scope, column) : compile_value(scope, formula);
    /* An enumeration is no text to PostgreSQL. */
    gboolean is_text = column != NULL && (strcasestr(column->column->base_type, "text") != NULL ||
                                          strcasestr(column->column->base_type, "char") != NULL);
    return is_text
               ? value
               : sql_template(scope->compiler->tree, scope->compiler->dialect->values.to_text, value, NULL);
}

static Expr *
compile_has_item(Scope *scope, const Formula *test)
{
    Compiler *compiler = scope->compiler;
    const DialectValues *values = &compiler->dialect->values;
    const Profile *profile = profile_in(scope, formula_arg(test, 0));
    const char *item = formula_arg(test, 1)->text;
    if (profile == NULL || profile->list == LIST_NONE)
        return compiler_fail(compiler, "only a column of lists can be tested for an item");
    Expr *text = compile_text(scope, formula_arg(test, 0));
    if (profile->list == LIST_JSON)
        return compile_search(scope, text, "%\"", item, "\"%");
    if (profile->list == LIST_ARRAY)
        return sql_template(compiler->tree, values->array_has, bare_column(scope, formula_arg(test, 0)),
                            sql_string(compiler->tree, item), NULL);
    Expr *enclosed = sql_template(compiler->tree, values->enclose, text,
                                  sql_string(compiler->tree, profile->separator), NULL);
    return compile_search(scope, enclosed, arena_printf(compiler->arena, "%%%s", profile->separator), item,
                          arena_printf(compiler->arena, "%s%%", profile->separator));
}

static Expr *
compile_missing(Scope *scope, const Formula *value, gboolean negated)
{
    SqlTree *tree = scope->compiler->tree;
    const Profile *profile = profile_in(scope, value);
    if (profile != NULL && profile->text_is_missing)
        return sql_is_null(tree, compile_stored(scope, scope_plain_column(scope, value)), negated);
    Expr *stored = profile != NULL ? bare_column(scope, value) : compile_value(scope, value);
    Expr *is_null = sql_is_null(tree, stored, negated);
    if (profile == NULL || profile->missing == NULL)
        return is_null;
    Expr *is_blank = sql_operator(tree, negated ? "<>" : "=", stored,
                                  compile_missing_value(scope, scope_plain_column(scope, value)), NULL);
    return negated ? is_blank : sql_or(tree, is_null, is_blank);
}

static Expr *
compile_is_true(Scope *scope, const Formula *flag)
{
    SqlTree *tree = scope->compiler->tree;
    const Profile *profile = profile_in(scope, flag);
    if (profile == NULL || profile->type != TYPE_BOOLEAN)
        return compiler_fail(scope->compiler, "only a column of flags can be tested for being true");
    if (profile->yes == NULL)
        return bare_column(scope, flag);
    gboolean is_number =
        scope_plain_column(scope, flag)->column->type != TYPE_TEXT && text_is_number(profile->yes);
    return sql_operator(tree, "=", bare_column(scope, flag),
                        (is_number ? sql_number : sql_string)(tree, profile->yes), NULL);
}

static Expr *
compile_exists(Scope *scope, const Formula *exists)
{
    SqlTree *tree = scope->compiler->tree;
    Scope related = scope_of_related(scope, scope_reach(scope, exists->entity), exists->related);
    select_add_item(related.select, sql_integer(tree, 1), NULL);
    if (exists->args.len > 0)
        select_where(related.select, compile_condition(&related, formula_arg(exists, 0), FALSE));
    List formulas = query_formulas(scope->compiler->arena, scope->query);
    select_where(related.select, compile_unmarked(&related, query_marks(scope->compiler, scope->query,
                                                                        exists->related.table, formulas)));
    return sql_call(tree, "exists", sql_subquery(related.select), NULL);
}

static Expr *
compile_test(Scope *scope, const Formula *test)
{
    const Formula *first = formula_arg(test, 0);
    switch (test->op) {
    case OP_CONTAINS:
    case OP_STARTS_WITH:
    case OP_ENDS_WITH:
        return compile_search(scope, compile_text(scope, first), test->op != OP_STARTS_WITH ? "%" : "",
                              formula_arg(test, 1)->text, test->op != OP_ENDS_WITH ? "%" : "");
    case OP_HAS_ITEM:
        return compile_has_item(scope, test);
    case OP_MISSING:
        return compile_missing(scope, first, FALSE);
    case OP_IS_TRUE:
        return compile_is_true(scope, first);
    case OP_DURING:
        return compile_during(scope, first, period_days(&test->period, &scope->compiler->context->clock));
    case OP_EXISTS:
        return compile_exists(scope, test);
    case OP_TERM:
        return compile_value(scope, term_expand(scope->compiler->context, test));
    case OP_SQL:
    case OP_COLUMN:
        return compile_value(scope, test);
    default:
        return formula_is_condition(test)
                   ? compile_comparison(scope, test)
                   : compiler_fail(scope->compiler, "a value stands where a condition is needed");
    }
}

/* `sql` is the test as compiled. The plainer spellings are for people who read the SQL. */
static Expr *
negate(Scope *scope, const Formula *test, Expr *sql)
{
    SqlTree *tree = scope->compiler->tree;
    if (expr_is(sql, "exists"))
        return sql_operator(tree, "not", sql, NULL);
    if (test->op == OP_MISSING)
        return compile_missing(scope, formula_arg(test, 0), TRUE);
    gboolean has_literals = (expr_is(sql, "=") || expr_is(sql, "in")) &&
                            (test->op == OP_EQUAL || test->op == OP_IN || test->op == OP_IS_TRUE);
    for (guint i = 1; i < test->args.len; i++)
        has_literals = has_literals && is_literal(formula_arg(test, i));
    if (!has_literals) {
        Expr *untrue = sql_operator(tree, "is", sql, sql_keyword(tree, "true"), NULL);
        untrue->negated = TRUE;
        return untrue;
    }
    Expr *left = expr_arg(sql, 0);
    if (expr_is(sql, "="))
        sql = sql_operator(tree, "<>", left, expr_arg(sql, 1), NULL);
    else
        sql->negated = TRUE;
    return scope_may_be_null(scope, formula_arg(test, 0)) ? sql_or(tree, sql, sql_is_null(tree, left, FALSE))
                                                          : sql;
}

Expr *
compile_condition(Scope *scope, const Formula *condition, gboolean negated)
{
    SqlTree *tree = scope->compiler->tree;
    if (!compiler_take_step(scope->compiler))
        return sql_keyword(tree, "null");
    if (condition->op == OP_NOT)
        return compile_condition(scope, formula_arg(condition, 0), !negated);
    if (condition->op == OP_AND || condition->op == OP_OR) {
        Expr *all = NULL;
        FOR_EACH (const Formula, operand, &condition->args)
            all = ((condition->op == OP_AND) != negated ? sql_and : sql_or)(
                tree, all, compile_condition(scope, operand, negated));
        return all;
    }
    /* A test inside another, as of a missing date, is about the same rows. */
    ManyRows outer = scope->many;
    scope->many = MANY_TESTED;
    Expr *test = compile_test(scope, condition);
    if (outer != MANY_TESTED)
        test = scope_end_test(scope, test);
    scope->many = outer;
    return negated ? negate(scope, condition, test) : test;
}
