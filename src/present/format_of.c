/* The format of a formula: what app-schema.md states, or else what follows from its parts. */
#include "base/array.h"
#include "base/currency.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "present/display.h"
#include "present/format_guess.h"
#include "present/heading.h"
#include "semantic/terms.h"

static const Format plain_number = { FORMAT_NUMBER };

static gboolean
is_unitless(const Format *format)
{
    return format->kind == FORMAT_NUMBER || format->kind == FORMAT_COUNT;
}

static gboolean
has_own_currency(const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        if (name_has_word(column->name, "currency|ccy"))
            return TRUE;
    }
    return FALSE;
}

/* The source's currency does not hold for rows that each name their own. */
static const char *
currency_of(const Registry *registry, const Column *column)
{
    const char *own = column != NULL ? currency_stated_in(column->description) : NULL;
    if (own != NULL || (column != NULL && has_own_currency(column->table)))
        return own;
    own = column != NULL ? currency_stated_in(column->table->description) : NULL;
    return own != NULL                  ? own
           : registry->currency != NULL ? registry->currency
                                        : currency_stated_in(registry->description);
}

/* "Total" and "amount" may be of anything, so they need more evidence. */
static gboolean
holds_money(const Registry *registry, const Column *column)
{
    static Regex two_decimals = REGEX(", ?2\\)");
    if (profile_of(registry, column)->scale > 1 || g_strcmp0(column->base_type, "money") == 0 ||
        currency_stated_in(column->description) != NULL)
        return TRUE;
    return name_ends_in(column->name, "total|subtotal|amount|balance|tax|refund|payment|paid|charge") &&
           (regex_matches(&two_decimals, column->type_name) ||
            (column->type != TYPE_INTEGER && currency_of(registry, column) != NULL));
}

static Format
format_of_column(const Registry *registry, const Column *column, gboolean as_stored)
{
    const Profile *profile = profile_of(registry, column);
    Format format = { FORMAT_TEXT };
    if (column->format == NULL || !format_parse(column->format, &format, NULL)) {
        if (profile->dates != DATES_NONE)
            return (Format){ profile->dates == DATES_YEAR ? FORMAT_PLAIN : FORMAT_DATE };
        if (!value_type_is_number(profile->type))
            return (Format){ profile->type == TYPE_BOOLEAN ? FORMAT_FLAG : FORMAT_TEXT };
        if (!column_is_quantity(registry, column) || heading_names_no_amount(column->name))
            return (Format){ FORMAT_PLAIN };
        format = format_of_name(column->name);
        /* A stored 0.2 may be 20%, whatever its column is called. */
        if (format.kind == FORMAT_PERCENT && column->type != TYPE_INTEGER &&
            profile->sample.shape.greatest <= 1)
            format = plain_number;
        else if (format.kind == FORMAT_NUMBER && holds_money(registry, column))
            format.kind = FORMAT_CURRENCY;
    }
    if (format.kind == FORMAT_CURRENCY && format.currency == NULL)
        format.currency = currency_of(registry, column);
    if (format.kind == FORMAT_CURRENCY && profile->scale > 1)
        format.shift = as_stored ? -2 : 0;
    return format;
}

static gboolean
have_same_unit(const Format *a, const Format *b)
{
    return a->kind == b->kind && a->unit == b->unit && a->shift == b->shift &&
           g_strcmp0(a->currency, b->currency) == 0;
}

static double
constant_of(const Formula *formula)
{
    return formula->op == OP_NUMBER ? g_ascii_strtod(formula->text, NULL) : 0;
}

/* A power of ten changes the unit, as from cents, and so does any constant that a duration is scaled by. */
static Format
scaled(Format format, double factor)
{
    gboolean leaves_cents = format.kind == FORMAT_CURRENCY && format.shift == -2 && factor == 0.01;
    if (leaves_cents || (format.kind == FORMAT_PERCENT && format.shift == 2 && factor == 100))
        return (Format){ format.kind, format.currency };
    if (factor == 1 || (format.kind == FORMAT_CURRENCY && factor > 0.01 && factor < 100))
        return format;
    return plain_number;
}

static Format
format_of_product(QueryContext *context, const Formula *first, const Formula *second)
{
    if (first->op == OP_NUMBER || second->op == OP_NUMBER)
        return first->op == OP_NUMBER ? scaled(format_of(context, second), constant_of(first))
                                      : scaled(format_of(context, first), constant_of(second));
    Format a = format_of(context, first);
    Format b = format_of(context, second);
    if ((a.kind == FORMAT_CURRENCY) != (b.kind == FORMAT_CURRENCY))
        return a.kind == FORMAT_CURRENCY ? a : b;
    return plain_number;
}

static Format
format_of_quotient(QueryContext *context, const Formula *dividend, const Formula *divisor)
{
    Format a = format_of(context, dividend);
    Format b = format_of(context, divisor);
    if (divisor->op == OP_NUMBER)
        return constant_of(divisor) != 0 ? scaled(a, 1 / constant_of(divisor)) : plain_number;
    if (dividend->op == OP_MULTIPLY &&
        (constant_of(formula_arg(dividend, 0)) == 100 || constant_of(formula_arg(dividend, 1)) == 100)) {
        Format part = format_of(context, formula_arg(dividend, constant_of(formula_arg(dividend, 0)) == 100));
        if (have_same_unit(&part, &b) || (is_unitless(&part) && is_unitless(&b)))
            return (Format){ FORMAT_PERCENT };
    }
    a.has_decimals = FALSE;
    gboolean keeps_unit = a.kind == FORMAT_CURRENCY ? b.kind != FORMAT_CURRENCY
                                                    : a.kind == FORMAT_DURATION && b.kind == FORMAT_COUNT;
    return keeps_unit ? a : plain_number;
}

static Format
format_of_sum(QueryContext *context, const Formula *first, const Formula *second)
{
    Format a = format_of(context, first);
    Format b = format_of(context, second);
    if (have_same_unit(&a, &b))
        return format_is_amount(&a) ? a : plain_number;
    if (a.kind == FORMAT_CURRENCY && b.kind == FORMAT_NUMBER)
        return a;
    return b.kind == FORMAT_CURRENCY && a.kind == FORMAT_NUMBER ? b : plain_number;
}

/* Only these functions are known to keep their argument's unit. */
static Format
format_of_sql(QueryContext *context, const Formula *formula)
{
    static Regex keeps_unit = REGEX("^(?:(?:round|abs|coalesce|ifnull|nullif|cast) ?\\()+\\{0\\}[^{*/+-]*$");
    return formula->args.len == 1 && regex_matches(&keeps_unit, formula->text)
               ? format_of(context, formula_arg(formula, 0))
               : plain_number;
}

static Format
format_of_term(QueryContext *context, const Formula *formula)
{
    const Term *term = formula->term;
    if (term->kind == TERM_CONDITION)
        return (Format){ FORMAT_FLAG };
    Format format;
    if (term->format == NULL || !format_parse(term->format, &format, NULL)) {
        format = format_of(context, term_expand(context, formula));
        Format named = format_of_name(term->name);
        gboolean may_be_cents = FALSE;
        FOR_EACH (const Column, column, term->columns)
            may_be_cents |= profile_of(context->registry, column)->scale > 1;
        if (format.kind == FORMAT_NUMBER && named.kind != FORMAT_PERCENT && !may_be_cents)
            format = named;
    }
    if (format.kind == FORMAT_CURRENCY && format.currency == NULL)
        format.currency = currency_stated_in(term->meaning);
    gboolean is_mixed = FALSE;
    FOR_EACH (const Column, column, term->columns)
        is_mixed |= has_own_currency(column->table);
    if (format.kind == FORMAT_CURRENCY && format.currency == NULL && !is_mixed)
        format.currency = currency_of(context->registry, NULL);
    return format;
}

/* An average of whole numbers has a fraction, and a sum of years is no year. */
static Format
format_of_aggregate(Op op, Format format)
{
    if (op != OP_SUM && op != OP_AVERAGE && op != OP_PERCENTILE)
        return format;
    if (op != OP_SUM && format.decimals == 0)
        format.has_decimals = FALSE;
    if (format.kind == FORMAT_PLAIN || format.kind == FORMAT_FLAG ||
        (format.kind == FORMAT_COUNT && op != OP_SUM) || (format.kind == FORMAT_TEXT && op != OP_PERCENTILE))
        return plain_number;
    return format;
}

Format
format_of(QueryContext *context, const Formula *formula)
{
    const Formula *first = formula_arg(formula, 0);
    const Formula *second = formula_arg(formula, 1);
    Format format = { FORMAT_TEXT };
    switch (formula->op) {
    case OP_NUMBER:
    case OP_RESULT:
        return plain_number;
    case OP_TODAY:
    case OP_TIME:
        return (Format){ FORMAT_DATE };
    case OP_COLUMN:
        return format_of_column(context->registry, formula->column, formula->as_stored);
    case OP_TERM:
        return format_of_term(context, formula);
    case OP_SQL:
        return format_of_sql(context, formula);
    case OP_QUERY:
        return format_of(context, list_at(query_outputs(context->arena, formula->query), 0));
    case OP_GRAIN:
        return (Format){ FORMAT_PERIOD, .unit = formula->unit,
                         .is_fiscal = formula->period.fiscal && formula->unit >= UNIT_QUARTER &&
                                      context->clock.fiscal_start > 1 };
    case OP_PART:
        return (Format){ FORMAT_PART, .part = formula->part };
    case OP_DURATION:
        return (Format){ FORMAT_DURATION, .unit = formula->unit };
    case OP_BIN:
        format = format_of(context, first);
        return constant_of(second) > 0 && format.kind != FORMAT_PLAIN
                   ? (Format){ FORMAT_BIN, format.currency, .width = constant_of(second),
                               .shift = format.kind == FORMAT_CURRENCY ? format.shift : 0 }
                   : (Format){ FORMAT_PLAIN };
    case OP_ADD:
    case OP_SUBTRACT:
        return format_of_sum(context, first, second);
    case OP_MULTIPLY:
        return format_of_product(context, first, second);
    case OP_DIVIDE:
        return format_of_quotient(context, first, second);
    case OP_PERCENT_OF:
    case OP_SHARE:
    case OP_GROWTH:
        return (Format){ FORMAT_PERCENT, .is_signed = formula->op == OP_GROWTH };
    case OP_COUNT:
    case OP_COUNT_DISTINCT:
        return (Format){ FORMAT_COUNT };
    case OP_SUM:
    case OP_AVERAGE:
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_PERCENTILE:
    case OP_NTH:
        return format_of_aggregate(formula->op, format_of(context, first));
    case OP_MOVING_AVERAGE:
        return format_of_aggregate(OP_AVERAGE, format_of(context, first));
    case OP_CHANGE:
        format = format_of(context, first);
        format.is_signed = TRUE;
        return format;
    case OP_ROLLUP:
    case OP_WHERE:
    case OP_TIMED:
    case OP_EARLIER:
    case OP_RUNNING_TOTAL:
        return format_of(context, first);
    default:
        return (Format){ formula->op >= OP_EQUAL ? FORMAT_FLAG : FORMAT_TEXT };
    }
}
