/* Conversions, arithmetic and comparisons of Scalars. */
#include "semantic/lift/dates/scalar.h"

#include <math.h>

#include "base/text.h"

/* From the year 1000 to the year 9000, which keeps every step within what a Day and an int can hold. */
#define FIRST_SECOND (-3.06e10)
#define LAST_SECOND 2.21e11

Scalar
scalar_number(double number, gboolean is_whole)
{
    return fabs(number) < 1e15 ? (Scalar){ SCALAR_NUMBER, number, .is_whole = is_whole } : (Scalar){ 0 };
}

Scalar
scalar_text(const char *text)
{
    Scalar value = { SCALAR_TEXT };
    return g_strlcpy(value.text, text, sizeof value.text) < sizeof value.text ? value : (Scalar){ 0 };
}

Scalar
scalar_time(double seconds, gboolean is_date)
{
    if (!(seconds > FIRST_SECOND && seconds < LAST_SECOND))
        return (Scalar){ 0 };
    return (Scalar){ SCALAR_TIME, is_date ? seconds_of_day(day_of_seconds(seconds)) : seconds,
                     .is_whole = is_date };
}

static Scalar
span_of(double months, double seconds)
{
    gboolean fits = months == floor(months) && fabs(months) < 1e5 && fabs(seconds) < LAST_SECOND;
    return fits ? (Scalar){ SCALAR_SPAN, seconds, (int)months } : (Scalar){ 0 };
}

Scalar
scalar_span(double count, const char *unit)
{
    char singular[16];
    gsize length = g_strlcpy(singular, unit, sizeof singular);
    if (length > 0 && length < sizeof singular && g_ascii_tolower(singular[length - 1]) == 's')
        singular[length - 1] = '\0';
    if (g_ascii_strcasecmp(singular, "millisecond") == 0)
        return span_of(0, count / 1000);
    int found = text_choice(singular, time_unit_names);
    if (found < 0)
        return (Scalar){ 0 };
    int months = time_unit_months(found);
    return span_of(count * months, months > 0 ? 0 : count * (double)time_unit_seconds(found));
}

double
seconds_of_day(Day day)
{
    return ((double)day - DAY_OF_EPOCH) * SECONDS_A_DAY;
}

Day
day_of_seconds(double seconds)
{
    return (Day)(floor(seconds / SECONDS_A_DAY) + DAY_OF_EPOCH);
}

Scalar
scalar_to_number(Scalar value)
{
    if (value.kind == SCALAR_TEXT && text_is_number(value.text))
        return scalar_number(g_ascii_strtod(value.text, NULL), strpbrk(value.text, ".eE") == NULL);
    return value.kind == SCALAR_NUMBER ? value : (Scalar){ 0 };
}

Scalar
scalar_to_text(Scalar value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (value.kind == SCALAR_NUMBER)
        return scalar_text(g_ascii_formatd(text, sizeof text, "%.15g", value.number));
    if (value.kind == SCALAR_TIME)
        return time_format(value, value.is_whole ? "%Y-%m-%d" : "%Y-%m-%d %H:%M:%S", FALSE);
    return value.kind == SCALAR_TEXT ? value : (Scalar){ 0 };
}

Scalar
scalar_to_time(Scalar value)
{
    Day day = value.kind == SCALAR_TEXT ? day_parse(value.text) : 0;
    if (day == 0)
        return value.kind == SCALAR_TIME ? value : (Scalar){ 0 };
    double seconds = seconds_of_day(day);
    char *rest = value.text + DAY_TEXT_SIZE - 1;
    gboolean is_date = *rest == '\0';
    for (int length = 3600; length > 0 && *rest != '\0' && strchr(" T:", *rest) != NULL; length /= 60)
        seconds += length * g_ascii_strtod(rest + 1, &rest);
    return *rest == '\0' || g_str_equal(rest, "Z") ? scalar_time(seconds, is_date) : (Scalar){ 0 };
}

static Scalar
add_span(Scalar time, Scalar span, int sign)
{
    if (time.kind != SCALAR_TIME)
        return (Scalar){ 0 };
    Day day = day_of_seconds(time.number);
    double moved =
        time.number + seconds_of_day(day_add(day, UNIT_MONTH, sign * span.months)) - seconds_of_day(day);
    return scalar_time(moved + sign * span.number, time.is_whole && fmod(span.number, SECONDS_A_DAY) == 0);
}

static Scalar
compute_numbers(const Dialect *dialect, char sign, Scalar left, Scalar right)
{
    gboolean is_whole = left.is_whole && right.is_whole;
    if (left.kind != SCALAR_NUMBER || right.kind != SCALAR_NUMBER ||
        (strchr("/%", sign) != NULL && right.number == 0))
        return (Scalar){ 0 };
    switch (sign) {
    case '+':
        return scalar_number(left.number + right.number, is_whole);
    case '-':
        return scalar_number(left.number - right.number, is_whole);
    case '*':
        return scalar_number(left.number * right.number, is_whole);
    case '%':
        return scalar_number(fmod(left.number, right.number), is_whole);
    default:
        is_whole = is_whole && dialect->values.division_drops_fraction;
        return scalar_number(is_whole ? trunc(left.number / right.number) : left.number / right.number,
                             is_whole);
    }
}

static Scalar
compute_times(const Dialect *dialect, char sign, Scalar time, Scalar other)
{
    if (!dialect->dates.subtracts_dates || strchr("+-", sign) == NULL)
        return (Scalar){ 0 };
    if (other.kind == SCALAR_NUMBER)
        return scalar_time(time.number + (sign == '+' ? 1 : -1) * other.number * SECONDS_A_DAY,
                           time.is_whole);
    other = scalar_to_time(other);
    if (sign != '-' || other.kind != SCALAR_TIME)
        return (Scalar){ 0 };
    double seconds = time.number - other.number;
    return time.is_whole && other.is_whole ? scalar_number(seconds / SECONDS_A_DAY, TRUE)
                                           : span_of(0, seconds);
}

Scalar
scalar_compute(const Dialect *dialect, char sign, Scalar left, Scalar right)
{
    int direction = sign == '-' ? -1 : 1;
    if (left.kind == SCALAR_SPAN && right.kind != SCALAR_SPAN && strchr("+*", sign) != NULL)
        return scalar_compute(dialect, sign, right, left);
    if (right.kind == SCALAR_SPAN && sign == '*' && left.kind == SCALAR_NUMBER)
        return span_of(left.number * right.months, left.number * right.number);
    if (right.kind == SCALAR_SPAN && strchr("+-", sign) != NULL)
        return left.kind == SCALAR_SPAN
                   ? span_of(left.months + direction * right.months, left.number + direction * right.number)
                   : add_span(scalar_to_time(left), right, direction);
    if (left.kind == SCALAR_TIME)
        return compute_times(dialect, sign, left, right);
    return compute_numbers(dialect, sign, scalar_to_number(left), scalar_to_number(right));
}

gboolean
scalar_compare(const Dialect *dialect, Scalar left, Scalar right, int *order)
{
    Scalar (*convert)(Scalar) =
        left.kind == SCALAR_NUMBER || right.kind == SCALAR_NUMBER ? scalar_to_number
        : dialect->enforces_types && (left.kind == SCALAR_TIME || right.kind == SCALAR_TIME) ? scalar_to_time
                                                                                             : scalar_to_text;
    if (left.kind != SCALAR_SPAN || right.kind != SCALAR_SPAN) {
        left = convert(left);
        right = convert(right);
    }
    int of_texts = strcmp(left.text, right.text);
    *order = left.kind == SCALAR_TEXT ? CLAMP(of_texts, -1, 1)
                                      : (left.number > right.number) - (left.number < right.number);
    return left.kind != SCALAR_UNKNOWN && right.kind != SCALAR_UNKNOWN && left.months == right.months;
}
