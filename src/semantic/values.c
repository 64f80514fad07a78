/* Compiles values: columns as their profiles say that they are meant, terms, arithmetic and other queries. */
#include "base/array.h"
#include "base/text.h"
#include "semantic/compiler.h"
#include "semantic/headings.h"
#include "semantic/tables.h"
#include "semantic/terms.h"
#include "sql/wordlist.h"

static const Profile *
profile_in(const Scope *scope, const Formula *column)
{
    return profile_of(scope->compiler->context->registry, column->column);
}

const Formula *
scope_plain_column(Scope *scope, const Formula *formula)
{
    if (formula->op == OP_TIME && scope->root != NULL) {
        const Formula *time =
            scope->time != NULL ? scope->time : time_of_table(scope->compiler->context, scope->root->table);
        if (scope->time == NULL && time != NULL)
            compiler_note_inferred(scope->compiler, "time", time->column);
        return time != NULL && time->op == OP_COLUMN ? time : NULL;
    }
    return formula->op == OP_COLUMN && !formula->as_stored && scope->root != NULL ? formula : NULL;
}

gboolean
scope_may_be_null(Scope *scope, const Formula *formula)
{
    if (formula->op == OP_GRAIN || formula->op == OP_PART)
        return scope_may_be_null(scope, formula_arg(formula, 0));
    const Formula *column = scope_plain_column(scope, formula);
    gboolean may_be_null = formula->op != OP_NUMBER && formula->op != OP_TEXT && formula->op != OP_TODAY &&
                           formula->op != OP_COUNT && formula->op != OP_COUNT_DISTINCT;
    if (column != NULL)
        scope_column(scope, column->entity, column->column, &may_be_null);
    return may_be_null || (column != NULL && profile_in(scope, column)->missing != NULL);
}

static Expr *
widened(const Scope *scope, const Column *column, Expr *value)
{
    const DialectValues *values = &scope->compiler->dialect->values;
    gboolean is_rounded = wordlist_has(values->rounded_types, column->base_type, strlen(column->base_type));
    return is_rounded ? sql_template(scope->compiler->tree, values->widen, value, NULL) : value;
}

Expr *
compile_missing_value(const Scope *scope, const Formula *column)
{
    return sql_value_of(scope->compiler->tree, column->column, profile_in(scope, column)->missing);
}

Expr *
compile_stored(Scope *scope, const Formula *column)
{
    Expr *value = scope_column(scope, column->entity, column->column, NULL);
    const Profile *profile = profile_in(scope, column);
    if (profile->text_is_missing)
        value =
            sql_template(scope->compiler->tree, scope->compiler->dialect->values.unless_text, value, NULL);
    if (profile->missing == NULL || (profile->text_is_missing && *profile->missing == '\0'))
        return value;
    return sql_call(scope->compiler->tree, "nullif", value, compile_missing_value(scope, column), NULL);
}

Expr *
compile_unscaled(Scope *scope, const Formula *column)
{
    SqlTree *tree = scope->compiler->tree;
    const Profile *profile = profile_in(scope, column);
    Expr *value = scope_column(scope, column->entity, column->column, NULL);
    if (column->as_stored)
        return widened(scope, column->column, value);
    const DialectValues *values = &scope->compiler->dialect->values;
    if (column->column->type == TYPE_TEXT && profile->type == TYPE_INTEGER && !profile->is_code)
        return sql_template(tree, values->make_signed, sql_template(tree, values->from_text, value, NULL),
                            NULL);
    if (column->column->type == TYPE_TEXT && value_type_is_number(profile->type) && !profile->is_code)
        return sql_template(tree, scope->compiler->dialect->values.from_text,
                            g_strcmp0(profile->missing, "") == 0 ? value : compile_stored(scope, column),
                            NULL);
    return widened(scope, column->column, compile_stored(scope, column));
}

Expr *
compile_unrounded(const Compiler *compiler, Expr *value)
{
    const DialectValues *values = &compiler->dialect->values;
    return values->division_rounds_decimals ? sql_template(compiler->tree, values->keep_fraction, value, NULL)
                                            : value;
}

Expr *
compile_quotient(Compiler *compiler, Expr *dividend, Expr *divisor)
{
    SqlTree *tree = compiler->tree;
    gboolean is_constant = divisor->kind == EXPR_NUMBER && g_ascii_strtod(divisor->text, NULL) != 0;
    return sql_operator(
        tree, "/", sql_template(tree, compiler->dialect->values.keep_fraction, dividend, NULL),
        is_constant ? divisor : sql_call(tree, "nullif", divisor, sql_integer(tree, 0), NULL), NULL);
}

static Expr *
compile_column(Scope *scope, const Formula *column)
{
    const Profile *profile = profile_in(scope, column);
    gboolean is_as_read =
        profile->dates == DATES_YEAR || (profile->missing == NULL && profile->dates <= DATES_TEXT);
    if (scope_plain_column(scope, column) != NULL && profile->dates != DATES_NONE && !is_as_read)
        return compile_time(scope, column);
    Expr *value = compile_unscaled(scope, column);
    if (column->as_stored || profile->scale == 1)
        return value;
    return compile_quotient(scope->compiler, value, sql_integer(scope->compiler->tree, profile->scale));
}

static Expr *
compile_operand(Scope *scope, const Formula *formula)
{
    scope_require_number(scope, formula, "be computed with");
    Expr *value = compile_value(scope, formula);
    const Formula *column = formula->measure != NULL ? formula_arg(formula->measure->aggregate, 0) : formula;
    gboolean is_unsigned = column != NULL && column->op == OP_COLUMN && formula->op != OP_AVERAGE &&
                           formula->op != OP_PERCENTILE && column->column->type == TYPE_INTEGER &&
                           profile_in(scope, column)->scale == 1 &&
                           strstr(column->column->type_name, "unsigned") != NULL;
    return is_unsigned ? sql_template(scope->compiler->tree, scope->compiler->dialect->values.make_signed,
                                      value, NULL)
                       : value;
}

static Expr *
compile_arithmetic(Scope *scope, const Formula *formula)
{
    static const char *const signs[] = { "+", "-", "*" };
    SqlTree *tree = scope->compiler->tree;
    Expr *left = compile_operand(scope, formula_arg(formula, 0));
    Expr *right = compile_operand(scope, formula_arg(formula, 1));
    if (formula->op == OP_DIVIDE)
        return compile_quotient(scope->compiler, left, right);
    if (formula->op == OP_PERCENT_OF)
        return sql_operator(tree, "*", compile_quotient(scope->compiler, left, right), sql_integer(tree, 100),
                            NULL);
    return sql_operator(tree, signs[formula->op - OP_ADD], left, right, NULL);
}

static Expr *
compile_template(Scope *scope, const Formula *formula)
{
    if (g_str_equal(formula->text, "{0}"))
        return compile_value(scope, formula_arg(formula, 0));
    Expr *sql = sql_template(scope->compiler->tree, formula->text, NULL);
    FOR_EACH (const Formula, arg, &formula->args)
        expr_add_arg(sql, formula_is_condition(arg) ? compile_condition(scope, arg, FALSE)
                                                    : compile_value(scope, arg));
    return sql;
}

static const QueryOutput *
find_known(const Scope *scope, const Formula *formula)
{
    if (formula->op == OP_RESULT && scope->query->from != NULL && !scope->has_groups)
        return list_at(scope->known, formula->count);
    FOR_EACH (const QueryOutput, known, &scope->known) {
        if (scope->has_groups && formula_equal(known->formula, formula))
            return known;
    }
    return NULL;
}

/* A condition as a value has no third state. */
static Expr *
compile_truth(Scope *scope, const Formula *condition)
{
    SqlTree *tree = scope->compiler->tree;
    return sql_case(tree, compile_condition(scope, condition, FALSE), sql_string(tree, "yes"),
                    sql_string(tree, "no"));
}

Expr *
compile_value(Scope *scope, const Formula *formula)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    char day[DAY_TEXT_SIZE];
    if (!compiler_take_step(compiler))
        return sql_keyword(tree, "null");
    const QueryOutput *known = find_known(scope, formula);
    if (known != NULL)
        return output_value(known)->expr;
    if (formula->measure != NULL)
        return formula->measure->slot->expr;
    if (formula_is_condition(formula))
        return compile_truth(scope, formula);
    if (formula->op >= OP_ADD && formula->op <= OP_PERCENT_OF)
        return compile_arithmetic(scope, formula);

    switch (formula->op) {
    case OP_NUMBER:
        return sql_number(tree, formula->text);
    case OP_TEXT:
        return sql_string(tree, formula->text);
    case OP_TODAY:
        return sql_template(tree, compiler->dialect->dates.literal,
                            sql_string(tree, day_format(compiler->context->clock.today, day)), NULL);
    case OP_COLUMN:
        return compile_column(scope, formula);
    case OP_TIME:
        return compile_time(scope, formula);
    case OP_ROW:
        return table_identity(formula->entity.table)->len == 1
                   ? scope_column(scope, formula->entity, table_identity(formula->entity.table)->pdata[0],
                                  NULL)
                   : compiler_fail(compiler, "no one column tells the rows of %s apart",
                                   formula->entity.table->display);
    case OP_TERM:
        return compile_value(scope, term_expand(compiler->context, formula));
    case OP_SQL:
        return compile_template(scope, formula);
    case OP_QUERY:
        return compile_subquery(scope, formula->query, FALSE);
    case OP_ROLLUP:
        return compile_rollup(scope, formula);
    case OP_GRAIN:
        return compile_grain(scope, formula);
    case OP_PART:
        return compile_date_part(scope, formula);
    case OP_DURATION:
        return compile_duration(scope, formula);
    case OP_BUCKET:
    case OP_BIN:
        return output_value(compile_dimension(scope, formula))->expr;
    case OP_RESULT:
        return compiler_fail(compiler, "there is no output %d of an inner query here", formula->count);
    default:
        return compiler_fail(compiler, formula_is_aggregated(formula)
                                           ? "a measure stands where the value of one row is needed"
                                           : "a value of one row stands where a measure is needed");
    }
}

QueryOutput *
compile_output(Scope *scope, const Formula *formula)
{
    Compiler *compiler = scope->compiler;
    const QueryOutput *known = find_known(scope, formula);
    if (known != NULL) {
        QueryOutput same = { formula, known->keys, known->shown,
                             known->inner != NULL ? known->inner : known->formula };
        return arena_copy(compiler->arena, &same);
    }
    QueryOutput *output = compile_dimension(scope, formula);
    if (output != NULL)
        return output;
    Expr *value = compile_value(scope, formula);
    return output_of_slot(compiler, formula,
                          slot_new(compiler, value, formula_heading(compiler->context, formula),
                                   scope_may_be_null(scope, formula)));
}
