/* The format of a formula: what app-schema.md states, or else what follows from its parts. */
#include "base/array.h"
#include "base/currency.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "catalog/terms.h"
#include "english/names.h"
#include "present/format_guess.h"
#include "present/format_sql.h"
#include "present/heading.h"

static const Format plain_number = { FORMAT_NUMBER };

static gboolean
is_unitless(const Format *format)
{
    return format->kind == FORMAT_NUMBER || format->kind == FORMAT_COUNT;
}

/* As in "Time to the first reply, in hours" or "In euros". */
static gboolean
read_described_unit(const char *description, Format *format)
{
    static Regex unit = REGEX("(?:^|[,.(] ?|(?:time|length|duration|age|wait|delay) )in "
                              "((?:milli)?seconds|minutes|hours|days|weeks|months|years|percent)\\b");
    g_autofree char *word = description != NULL ? regex_capture(&unit, description) : NULL;
    if (word != NULL)
        return format_parse(word, format, NULL);
    const char *currency = currency_stated_in(description);
    if (currency != NULL)
        *format = (Format){ FORMAT_CURRENCY, currency };
    return currency != NULL;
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
    return own != NULL ? own : currency_stated_in(registry->description);
}

/* "Total" and "amount" may be of anything, so they need more evidence. */
static gboolean
holds_money(const Registry *registry, const Column *column)
{
    static Regex two_decimals = REGEX(", ?2\\)");
    if (profile_of(registry, column)->scale > 1 || g_strcmp0(column->base_type, "money") == 0)
        return TRUE;
    return name_ends_in(column->name, "total|subtotal|amount|balance|tax|refund|payment|paid|charge") &&
           (regex_matches(&two_decimals, column->type_name) ||
            (column->type != TYPE_INTEGER && currency_of(registry, column) != NULL));
}

static Format
format_of_quantity(const Registry *registry, const Column *column)
{
    Format format = format_of_name(column->name);
    /* A stored 0.2 may be 20%, whatever its column is called. */
    if (format.kind == FORMAT_PERCENT && column->type != TYPE_INTEGER &&
        profile_of(registry, column)->sample.shape.greatest <= 1)
        return plain_number;
    return format.kind == FORMAT_NUMBER && holds_money(registry, column) ? (Format){ FORMAT_CURRENCY }
                                                                         : format;
}

static Format
format_of_column(const Registry *registry, const Column *column, gboolean as_stored)
{
    const Profile *profile = profile_of(registry, column);
    Format format = { FORMAT_TEXT };
    if (!format_read_stated(column->format, column->description, &format)) {
        if (profile->dates != DATES_NONE)
            return (Format){ profile->dates == DATES_YEAR ? FORMAT_PLAIN : FORMAT_DATE };
        if (!value_type_is_number(profile->type))
            return (Format){ profile->type == TYPE_BOOLEAN ? FORMAT_FLAG : FORMAT_TEXT };
        if (!column_is_quantity(registry, column) || heading_names_no_amount(column->name))
            return (Format){ FORMAT_PLAIN };
        if (!read_described_unit(column->description, &format))
            format = format_of_quantity(registry, column);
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

/* Whether one of them can be a part of the other. */
static gboolean
are_alike(QueryContext *context, const Formula *part, const Formula *whole)
{
    Format a = format_of(context, part);
    Format b = format_of(context, whole);
    return whole->op != OP_NUMBER && (have_same_unit(&a, &b) || (is_unitless(&a) && is_unitless(&b)));
}

static Format
format_of_product(QueryContext *context, const Formula *first, const Formula *second)
{
    const Formula *other = constant_of(first) == 100 ? second : first;
    if ((constant_of(first) == 100 || constant_of(second) == 100) && other->op == OP_DIVIDE &&
        are_alike(context, formula_arg(other, 0), formula_arg(other, 1)))
        return (Format){ FORMAT_PERCENT };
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
    for (guint i = 0; dividend->op == OP_MULTIPLY && i < 2; i++) {
        if (constant_of(formula_arg(dividend, i)) == 100 &&
            are_alike(context, formula_arg(dividend, 1 - i), divisor))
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

/* The compiler keeps much of a term as plain SQL, so its format is read from that SQL. */
static Format
infer_from_term(QueryContext *context, const Term *term)
{
    g_autofree char *probe = term_probe(term, context->registry->schema->dialect);
    g_autoptr(SqlTree) tree = sql_tree_parse(context->registry->schema, probe);
    Format format = plain_number;
    if (tree != NULL && tree->root->items->len == 1)
        format_of_expr(context, tree->root->items->pdata[0], term->name, &format);
    gboolean may_be_cents = FALSE;
    FOR_EACH (const Column, column, term->columns)
        may_be_cents |= profile_of(context->registry, column)->scale > 1;
    if (format.kind != FORMAT_NUMBER || may_be_cents || read_described_unit(term->meaning, &format))
        return format;
    Format named = format_of_name(term->name);
    return named.kind != FORMAT_PERCENT ? named : format;
}

static Format
format_of_term(QueryContext *context, const Term *term)
{
    if (term->kind == TERM_CONDITION)
        return (Format){ FORMAT_FLAG };
    Format inferred = infer_from_term(context, term);
    Format format = inferred;
    format_read_stated(term->format, term->meaning, &format);
    if (format.kind != FORMAT_CURRENCY)
        return format;
    if (inferred.kind == FORMAT_CURRENCY && format.shift == 0)
        format.shift = inferred.shift;
    gboolean is_mixed = FALSE;
    FOR_EACH (const Column, column, term->columns)
        is_mixed |= has_own_currency(column->table);
    const char *currencies[] = { format.currency, inferred.currency, currency_stated_in(term->meaning),
                                 is_mixed ? NULL : currency_of(context->registry, NULL) };
    for (gsize i = G_N_ELEMENTS(currencies); i-- > 0;)
        format.currency = currencies[i] != NULL ? currencies[i] : format.currency;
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
    case OP_SQL:
    case OP_RESULT:
        return plain_number;
    case OP_TODAY:
    case OP_TIME:
        return (Format){ FORMAT_DATE };
    case OP_COLUMN:
        return format_of_column(context->registry, formula->column, formula->as_stored);
    case OP_TERM:
        return format_of_term(context, formula->term);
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
