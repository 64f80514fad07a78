/* All engines' functions of dates, in one table: no name has different meanings in two engines. */
#include <math.h>

#include "base/text.h"
#include "semantic/lift/dates/scalar.h"
#include "sql/wordlist.h"

#define JULIAN_DAY_OF_EPOCH 2440587.5

static const Scalar unknown = { SCALAR_UNKNOWN };

static Scalar
as_time(Scalar value, gboolean is_date)
{
    value = scalar_to_time(value);
    return value.kind == SCALAR_TIME ? scalar_time(value.number, is_date) : unknown;
}

static Scalar
read_clock(const ScalarCall *call)
{
    return as_time(call->now, expr_is(call->expr, "current_date") || expr_is(call->expr, "curdate"));
}

static Scalar
compute(const ScalarCall *call)
{
    return scalar_compute(call->dialect, *call->expr->text,
                          call->count == 1 ? scalar_number(0, TRUE) : call->args[0],
                          call->args[call->count == 1 ? 0 : 1]);
}

static Scalar
concatenate(const ScalarCall *call)
{
    Scalar whole = scalar_text("");
    for (guint i = 0; i < call->count; i++) {
        Scalar part = scalar_to_text(call->args[i]);
        if (part.kind != SCALAR_TEXT ||
            g_strlcat(whole.text, part.text, sizeof whole.text) >= sizeof whole.text)
            return unknown;
    }
    return whole;
}

static Scalar
substring(const ScalarCall *call)
{
    gboolean is_left = expr_is(call->expr, "left");
    Scalar text = scalar_to_text(call->args[0]);
    Scalar start = is_left ? scalar_number(1, TRUE) : call->args[1];
    Scalar length = call->args[is_left ? 1 : 2];
    if (text.kind != SCALAR_TEXT || start.kind != SCALAR_NUMBER || length.kind != SCALAR_NUMBER ||
        start.number < 1 || length.number < 0 || start.number + length.number > sizeof text.text)
        return unknown;
    text.text[(int)(start.number + length.number) - 1] = '\0';
    return scalar_text(text.text + MIN((gsize)start.number - 1, strlen(text.text)));
}

static Scalar
trim(const ScalarCall *call)
{
    Scalar text = call->count == 1 ? scalar_to_text(call->args[0]) : unknown;
    g_strstrip(text.text);
    return text;
}

static Scalar
round_off(const ScalarCall *call)
{
    Scalar value = scalar_to_number(call->args[0]);
    value.number = expr_is(call->expr, "floor") ? floor(value.number) : ceil(value.number);
    return value;
}

/* "3 months", "-1 year", "1 month - 1 day". */
static Scalar
read_span(const Dialect *dialect, const char *text)
{
    Scalar span = scalar_span(0, "day");
    while (*text != '\0' && span.kind == SCALAR_SPAN) {
        char sign = text[0] == '-' ? '-' : '+';
        char *rest = NULL;
        text += strspn(text, "+- ");
        double count = g_ascii_strtod(text, &rest);
        const char *word = rest + strspn(rest, " ");
        g_autofree char *unit = g_strndup(word, strcspn(word, " "));
        span = rest > text ? scalar_compute(dialect, sign, span, scalar_span(count, unit)) : unknown;
        text = word + strlen(unit);
        text += strspn(text, " ");
    }
    return span;
}

static Scalar
interval(const ScalarCall *call)
{
    Scalar count = scalar_to_number(call->args[0]);
    if (call->count == 1)
        return call->args[0].kind == SCALAR_TEXT ? read_span(call->dialect, call->args[0].text) : unknown;
    return count.kind == SCALAR_NUMBER ? scalar_span(count.number, call->args[1].text) : unknown;
}

/* Also for a string with a type before it. */
static Scalar
cast(const ScalarCall *call)
{
    Scalar value = call->args[0];
    Scalar number = scalar_to_number(value);
    if (expr_has_type(call->expr, " date datetime timestamp timestamptz "))
        return call->dialect->enforces_types ? as_time(value, expr_has_type(call->expr, " date ")) : unknown;
    if (expr_has_type(call->expr, " interval "))
        return interval(call);
    if (expr_has_type(call->expr, " char text varchar "))
        return strchr(call->expr->type_name, '(') == NULL ? scalar_to_text(value) : unknown;
    if (number.kind == SCALAR_NUMBER && expr_has_type(call->expr, whole_type_names))
        return scalar_number(call->dialect->enforces_types ? round(number.number) : trunc(number.number),
                             TRUE);
    number.is_whole = FALSE;
    return expr_has_type(call->expr, fraction_type_names) && strchr(call->expr->type_name, '(') == NULL
               ? number
               : unknown;
}

static Scalar
truncate_time(Scalar time, const char *unit_name)
{
    int unit = text_choice(unit_name, time_unit_names);
    time = scalar_to_time(time);
    if (time.kind != SCALAR_TIME || unit < UNIT_DAY)
        return unknown;
    return scalar_time(seconds_of_day(day_start_of(day_of_seconds(time.number), unit)), FALSE);
}

static Scalar
modify(const Dialect *dialect, Scalar time, const char *modifier)
{
    if (g_str_equal(modifier, "unixepoch"))
        return time.kind == SCALAR_NUMBER ? scalar_time(time.number, FALSE) : unknown;
    time = as_time(time, FALSE);
    if (g_str_equal(modifier, "localtime") || time.kind != SCALAR_TIME)
        return time;
    if (g_str_has_prefix(modifier, "start of "))
        return truncate_time(time, modifier + strlen("start of "));
    if (!g_str_has_prefix(modifier, "weekday "))
        return scalar_compute(dialect, '+', time, read_span(dialect, modifier));
    double wanted = g_ascii_strtod(modifier + strlen("weekday "), NULL);
    return scalar_time(time.number + fmod(wanted - time_field(time, "dow").number + 7, 7) * SECONDS_A_DAY,
                       FALSE);
}

/* The time that the argument at `first` gives, after the modifiers that follow it. */
static Scalar
modified(const ScalarCall *call, guint first)
{
    Scalar time = first >= call->count || g_ascii_strcasecmp(call->args[first].text, "now") == 0
                      ? call->now
                      : call->args[first];
    for (guint i = first + 1; i < call->count; i++)
        time = call->args[i].kind == SCALAR_TEXT ? modify(call->dialect, time, call->args[i].text) : unknown;
    return scalar_to_time(time);
}

static Scalar
date_or_time(const ScalarCall *call)
{
    return as_time(modified(call, 0), expr_is(call->expr, "date"));
}

static Scalar
julian_day(const ScalarCall *call)
{
    Scalar time = modified(call, 0);
    return time.kind == SCALAR_TIME ? scalar_number(time.number / SECONDS_A_DAY + JULIAN_DAY_OF_EPOCH, FALSE)
                                    : unknown;
}

static Scalar
to_epoch(const ScalarCall *call)
{
    return time_field(modified(call, 0), "epoch");
}

static Scalar
from_epoch(const ScalarCall *call)
{
    return call->count == 1 ? modify(call->dialect, call->args[0], "unixepoch") : unknown;
}

static Scalar
format(const ScalarCall *call)
{
    if (expr_is(call->expr, "strftime"))
        return time_format(modified(call, 1), call->args[0].text, FALSE);
    if (expr_is(call->expr, "to_char"))
        return time_to_char(call->args[0], call->args[1].text);
    return time_format(call->args[0],
                       expr_is(call->expr, "dayname")     ? "%W"
                       : expr_is(call->expr, "monthname") ? "%M"
                                                          : call->args[1].text,
                       TRUE);
}

static Scalar
extract(const ScalarCall *call)
{
    Scalar field = time_field(call->args[1], call->args[0].text);
    field.is_whole = FALSE;
    return field;
}

static Scalar
named_field(const ScalarCall *call)
{
    return time_field(call->args[0], expr_is(call->expr, "day_of_week") ? "isodow" : call->expr->text);
}

static Scalar
date_trunc(const ScalarCall *call)
{
    return call->count == 2 ? truncate_time(call->args[1], call->args[0].text) : unknown;
}

static Scalar
add_to_date(const ScalarCall *call)
{
    if (call->count == 3) /* the unit, how many, and the time */
        return call->args[1].kind != SCALAR_NUMBER
                   ? unknown
                   : scalar_compute(call->dialect, '+', scalar_to_time(call->args[2]),
                                    scalar_span(call->args[1].number, call->args[0].text));
    Scalar span =
        call->args[1].kind == SCALAR_NUMBER ? scalar_span(call->args[1].number, "day") : call->args[1];
    return scalar_compute(call->dialect, strstr(call->expr->text, "sub") != NULL ? '-' : '+',
                          scalar_to_time(call->args[0]), span);
}

static Scalar
last_day(const ScalarCall *call)
{
    Scalar next = scalar_compute(call->dialect, '+', truncate_time(call->args[0], "month"),
                                 read_span(call->dialect, "1 month - 1 day"));
    return as_time(next, TRUE);
}

/* Of a year and a day in it, or of a year, a month and a day. */
static Scalar
make_date(const ScalarCall *call)
{
    int parts[3] = { 0 };
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        parts[i] = (int)CLAMP(call->args[i].number, 0, 9000);
    Day day = call->count == 2 ? day_of(parts[0], 1, 1) + parts[1] - 1 : day_of(parts[0], parts[1], parts[2]);
    return parts[0] > 0 && parts[1] > 0 ? scalar_time(seconds_of_day(day), TRUE) : unknown;
}

static Scalar
difference(const ScalarCall *call)
{
    gboolean counts_days = expr_is(call->expr, "datediff");
    Scalar unit = scalar_span(1, counts_days ? "day" : call->args[0].text);
    Scalar from = as_time(call->args[1], counts_days);
    Scalar to = as_time(call->args[counts_days ? 0 : 2], counts_days);
    if (from.kind != SCALAR_TIME || to.kind != SCALAR_TIME || unit.number == 0)
        return unknown;
    return scalar_number(trunc((to.number - from.number) / unit.number), TRUE);
}

/* CASE x WHEN …, as for the names of weekdays. */
static Scalar
choose(const ScalarCall *call)
{
    for (guint i = 1; i + 1 < call->count; i += 2) {
        int order = 0;
        if (!scalar_compare(call->dialect, call->args[0], call->args[i], &order))
            return unknown;
        if (order == 0)
            return call->args[i + 1];
    }
    return call->count % 2 == 0 ? call->args[call->count - 1] : unknown;
}

ScalarFunction
scalar_function(const Expr *expr)
{
    static const struct {
        const char *names;
        ScalarFunction function;
    } functions[] = {
        { " curdate current_date current_timestamp localtimestamp now ", read_clock },
        { " + - * / % ", compute },
        { " || concat ", concatenate },
        { " left substr substring ", substring },
        { " trim ", trim },
        { " ceil ceiling floor ", round_off },
        { " interval ", interval },
        { " cast ", cast },
        { " date datetime ", date_or_time },
        { " julianday ", julian_day },
        { " unix_timestamp unixepoch ", to_epoch },
        { " from_unixtime to_timestamp ", from_epoch },
        { " date_format dayname monthname strftime to_char ", format },
        { " date_part extract ", extract },
        { " day day_of_week dayofmonth dayofweek hour month quarter weekday year ", named_field },
        { " date_trunc ", date_trunc },
        { " adddate date_add date_sub subdate ", add_to_date },
        { " last_day last_day_of_month ", last_day },
        { " make_date makedate ", make_date },
        { " date_diff datediff timestampdiff ", difference },
    };
    if (expr->kind == EXPR_STRING)
        return expr->type_name != NULL ? cast : NULL;
    if (expr_is(expr, "case"))
        return expr->has_operand ? choose : NULL;
    for (gsize i = 0; expr_is(expr, expr->text) && i < G_N_ELEMENTS(functions); i++) {
        if (wordlist_has(functions[i].names, expr->text, strlen(expr->text)))
            return functions[i].function;
    }
    return NULL;
}
