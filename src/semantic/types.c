/* Tells what kind of value a formula gives, since some engines add up text or dates if asked to. */
#include "base/array.h"
#include "semantic/compiler.h"
#include "semantic/headings.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

/* Where a formula stands. Either pointer after the first may be NULL. */
typedef struct {
    const Query *query;
    const Table *table;
    const Formula *time;
} TypePlace;

/* The formula whose values this one passes on, or NULL. Moves `place` to where that one stands. */
static const Formula *
passed_on(QueryContext *context, const Formula *formula, TypePlace *place)
{
    const Query *inner = formula->op == OP_RESULT ? place->query->from : formula->query;
    if (inner != NULL) {
        *place = (TypePlace){ inner, inner->table, inner->time };
        Arena *arena = context->arena;
        return list_at(list_concat(arena, query_outputs(arena, inner), inner->unshown), formula->count);
    }
    if (formula->measure != NULL) {
        place->time = formula->measure->time;
        return formula->measure->aggregate;
    }
    switch (formula->op) {
    case OP_TERM:
        return formula_is_condition(formula) ? NULL : term_expand(context, formula);
    case OP_TIME:
        if (place->time != NULL)
            return g_steal_pointer(&place->time);
        return place->table != NULL ? time_of_table(context, place->table) : NULL;
    case OP_ROLLUP:
    case OP_TIMED:
        place->time = formula_arg(formula, 1);
        return formula_arg(formula, 0);
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_NTH:
        place->table = formula->entity.table;
        return formula_arg(formula, 0);
    case OP_WHERE:
    case OP_EARLIER:
        return formula_arg(formula, 0);
    default:
        return NULL;
    }
}

static const Formula *
source_of(const Scope *scope, const Formula *formula)
{
    TypePlace place = { scope->query, scope->root != NULL ? scope->root->table : NULL, scope->time };
    for (const Formula *next = formula; next != NULL;
         next = passed_on(scope->compiler->context, next, &place))
        formula = next;
    return formula;
}

const Formula *
scope_source_column(const Scope *scope, const Formula *formula)
{
    const Formula *source = source_of(scope, formula);
    return source->op == OP_COLUMN ? source : NULL;
}

static ValueType
column_type(const Scope *scope, const Formula *column)
{
    const Profile *profile = profile_of(scope->compiler->context->registry, column->column);
    if (column->as_stored)
        return column->column->type == TYPE_TEXT ? TYPE_OTHER : column->column->type;
    if (profile->type == TYPE_BOOLEAN)
        return column->column->type;
    return profile->is_code && profile->dates == DATES_NONE && column->column->type == TYPE_TEXT
               ? TYPE_TEXT
               : profile->type;
}

ValueType
scope_type(const Scope *scope, const Formula *formula)
{
    const Formula *source = source_of(scope, formula);
    switch (source->op) {
    case OP_COLUMN:
        return column_type(scope, source);
    case OP_TODAY:
        return TYPE_DATE;
    case OP_GRAIN:
        return source->unit <= UNIT_WEEK ? TYPE_DATE : TYPE_TEXT;
    case OP_TEXT:
    case OP_BUCKET:
        return TYPE_TEXT;
    case OP_COUNT:
    case OP_COUNT_DISTINCT:
    case OP_PART:
        return TYPE_INTEGER;
    case OP_NUMBER:
    case OP_SUM:
    case OP_AVERAGE:
    case OP_PERCENTILE:
    case OP_DURATION:
    case OP_BIN:
        return TYPE_DECIMAL;
    default:
        return formula_is_condition(source)                          ? TYPE_TEXT
               : source->op >= OP_ADD && source->op <= OP_PERCENT_OF ? TYPE_DECIMAL
                                                                     : TYPE_OTHER;
    }
}

void
scope_require_number(const Scope *scope, const Formula *formula, const char *use)
{
    ValueType type = scope_type(scope, formula);
    if (type == TYPE_TEXT || type == TYPE_DATE || type == TYPE_TIMESTAMP || type == TYPE_JSON)
        compiler_fail(scope->compiler, "%s is no number, so it cannot %s",
                      formula->op == OP_TEXT
                          ? "a string"
                          : formula_heading(scope->compiler->context, source_of(scope, formula)),
                      use);
}
