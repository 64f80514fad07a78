/* Writes values as people read them. */
#include <math.h>

#include "base/currency.h"
#include "base/text.h"
#include "present/decimal.h"
#include "present/display.h"

#define LONGEST_PLAIN 40  /* digits before the point; a larger number keeps its exponent */
#define SMALLEST_PLAIN 12 /* zeros after it; likewise */

int
format_usual_places(const Format *format)
{
    if (format->kind == FORMAT_CURRENCY)
        return currency_decimals(format->currency);
    return format->kind == FORMAT_PERCENT || format->kind == FORMAT_DURATION ? 1 : 2;
}

/* A value that would show one digit or none gets two, so that it is not taken for 0 or for twice itself. */
int
format_places(const Format *format, const Decimal *number)
{
    int usual = format->has_decimals ? format->decimals : format_usual_places(format);
    int shown = number->exponent + usual;
    if (number->digits[0] != '\0' && shown < (format->kind == FORMAT_NUMBER && usual == 2 ? 2 : 1))
        return 2 - number->exponent;
    /* 99.97% is not all, though 99.9999999% is what a float makes of it. */
    for (int places = usual; format->kind == FORMAT_PERCENT && number->exponent == 2 && places <= 5;
         places++) {
        if (decimal_round(*number, places).exponent == 2)
            return places;
    }
    return usual;
}

static char *
write_digits(const Format *format, Decimal size)
{
    if (size.exponent > LONGEST_PLAIN || size.exponent < -SMALLEST_PLAIN) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        return g_strdup(g_ascii_formatd(text, sizeof text, "%.6g", decimal_to_double(&size)));
    }
    size = decimal_round(size, format_places(format, &size));
    gboolean has_cents = format->kind == FORMAT_CURRENCY && decimal_places(&size) > 0;
    int least = format->has_decimals ? format->decimals : has_cents ? currency_decimals(format->currency) : 0;
    g_autofree char *digits = decimal_to_text(&size, least);
    return text_group_digits(digits);
}

/* "3 min 25 s", "1 h 2 min". */
static char *
write_clock(double seconds)
{
    if (round(seconds) < 3600)
        return g_strdup_printf("%d min %d s", (int)round(seconds) / 60, (int)round(seconds) % 60);
    gint64 minutes = (gint64)round(seconds / 60);
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, minutes / 60);
    g_autofree char *hours = text_group_digits(digits);
    return g_strdup_printf("%s h %d min", hours, (int)(minutes % 60));
}

static char *
with_unit(const Format *format, const Decimal *number, const char *digits)
{
    const char *sign = number->is_negative ? "-" : format->is_signed && number->digits[0] != '\0' ? "+" : "";
    if (format->kind == FORMAT_DURATION && format->unit == UNIT_SECOND)
        return g_strconcat(sign, digits, g_ascii_isdigit(digits[strlen(digits) - 1]) ? " s" : "", NULL);
    if (format->kind == FORMAT_DURATION)
        return g_strconcat(sign, digits, " ", time_unit_names[format->unit],
                           g_str_equal(digits, "1") ? "" : "s", NULL);
    return g_strconcat(sign, format->currency != NULL ? currency_sign(format->currency) : "", digits,
                       format->kind == FORMAT_PERCENT ? "%" : "", NULL);
}

static Decimal
size_of(const Format *format, Decimal number)
{
    number.is_negative = FALSE;
    number.exponent += number.digits[0] != '\0' ? format->shift : 0;
    return number;
}

static char *
write_amount(const Format *format, const Decimal *number)
{
    Decimal size = size_of(format, *number);
    double seconds =
        format->kind == FORMAT_DURATION && format->unit == UNIT_SECOND ? decimal_to_double(&size) : 0;
    g_autofree char *digits =
        seconds >= 60 && seconds < 1e15 ? write_clock(seconds) : write_digits(format, size);
    return with_unit(format, number, digits);
}

static char *
write_band(const Format *format, const Decimal *start)
{
    Format edge = { FORMAT_NUMBER, format->currency, .shift = format->shift };
    g_autofree char *from = write_amount(&edge, start);
    g_autofree char *to = format_number(&edge, decimal_to_double(start) + format->width);
    return g_strdup_printf("%s to under %s", from, to);
}

/* NULL for text that is no such time. A zone stays as it is written. */
static char *
write_date(const char *text)
{
    Day day = day_parse(text);
    const char *time = day != 0 ? text + strlen("2025-03-31") : NULL;
    if (day == 0 || (*time != '\0' && (strchr(" T", *time) == NULL || !value_starts_like(time + 1, "99:99"))))
        return NULL;
    GDate date = day_date(day);
    GString *shown = g_string_new(NULL);
    g_string_printf(shown, "%d %.3s %d", g_date_get_day(&date), month_names[day_month(day) - 1],
                    day_year(day));
    if (*time == '\0')
        return g_string_free(shown, FALSE);
    gsize length = strspn(++time, "0123456789:");
    const char *rest = time + length + strspn(time + length, ".0123456789");
    if (strspn(time, "0:.") < (gsize)(rest - time) || *rest != '\0')
        g_string_append_printf(shown, " %.*s%s",
                               (int)(length == 8 && value_starts_like(time + 5, ":00") ? 5 : length), time,
                               g_str_equal(rest, "Z") || g_str_equal(rest, "+00") ? " UTC" : rest);
    return g_string_free(shown, FALSE);
}

static char *
write_period(const Format *format, const char *text)
{
    const char *fiscal = format->is_fiscal ? "FY" : "";
    if (format->unit <= UNIT_WEEK)
        return write_date(text);
    if (!value_starts_like(text, "9999"))
        return NULL;
    if (format->unit == UNIT_YEAR)
        return g_strdup_printf("%s%.4s", fiscal, text);
    if (value_starts_like(text, "9999-Q9"))
        return g_strdup_printf("Q%c %s%.4s", text[strlen("9999-Q")], fiscal, text);
    int month =
        value_starts_like(text, "9999-99") ? (int)g_ascii_strtoll(text + strlen("9999-"), NULL, 10) : 0;
    if (month < 1 || month > 12)
        return NULL;
    return format->unit == UNIT_MONTH ? g_strdup_printf("%.3s %.4s", month_names[month - 1], text)
                                      : g_strdup_printf("Q%d %s%.4s", (month + 2) / 3, fiscal, text);
}

/* A weekday's number stays one, since engines count from different days. */
static char *
write_part(DatePart part, const char *text)
{
    double number = text_is_number(text) ? g_ascii_strtod(text, NULL) : -1;
    if (number < 0 || number > 23 || number != floor(number))
        return NULL;
    int whole = (int)number;
    if (part == PART_MONTH && whole >= 1 && whole <= 12)
        return g_strdup(month_names[whole - 1]);
    if (part == PART_QUARTER && whole >= 1 && whole <= 4)
        return g_strdup_printf("Q%d", whole);
    return part == PART_HOUR ? g_strdup_printf("%02d:00", whole) : NULL;
}

char *
format_text(const Format *format, const char *text)
{
    static const char *const flags[] = { "0", "1", "f", "t", "false", "true", "n", "y", NULL };
    if (text == NULL)
        return g_strdup(NO_VALUE);
    Decimal number;
    char *shown = NULL;
    if (format_is_amount(format) && decimal_read(text, &number))
        shown = write_amount(format, &number);
    else if (format->kind == FORMAT_BIN && decimal_read(text, &number))
        shown = write_band(format, &number);
    else if (format->kind == FORMAT_PERIOD)
        shown = write_period(format, text);
    else if (format->kind == FORMAT_PART)
        shown = write_part(format->part, text);
    else if (format->kind == FORMAT_DATE)
        shown = write_date(text);
    else if (format->kind == FORMAT_FLAG && text_choice(text, flags) >= 0)
        shown = g_strdup(text_choice(text, flags) % 2 == 1 ? "Yes" : "No");
    return shown != NULL ? shown : g_strdup(text);
}

char *
format_value(const Format *format, json_object *value)
{
    return format_text(format, json_object_get_string(value));
}

char *
format_number(const Format *format, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return format_text(format, isnan(number) ? NULL : g_ascii_formatd(text, sizeof text, "%.15g", number));
}

char *
format_neutral(const Format *format, const char *text)
{
    Decimal number;
    if (!format_is_amount(format) || !decimal_read(text, &number))
        return g_strdup(text);
    /* The sentence around it has the unit. */
    Format bare = *format;
    bare.shift = format->kind == FORMAT_CURRENCY || format->kind == FORMAT_PERCENT ? format->shift : 0;
    g_autofree char *digits = write_digits(&bare, size_of(&bare, number));
    GString *plain = g_string_new(number.is_negative ? "-" : "");
    g_string_replace(g_string_append(plain, digits), ",", "", 0);
    return g_string_free(plain, FALSE);
}

char *
format_short(const Format *format, double number)
{
    static const char *const scales[] = { "", "K", "M", "B", "T" };
    Format brief = *format;
    brief.kind = format->kind == FORMAT_BIN ? FORMAT_NUMBER : format->kind;
    brief.has_decimals = FALSE;
    Decimal value;
    if (!format_is_amount(&brief) || !decimal_of_double(number, &value))
        return format_number(format, number);

    Decimal size = size_of(&brief, value);
    size = decimal_round(size, 3 - size.exponent);
    int scale =
        format->kind == FORMAT_DURATION || format->kind == FORMAT_PERCENT ? 0 : MAX(size.exponent - 1, 0) / 3;
    if (scale >= (int)G_N_ELEMENTS(scales) || size.exponent < -SMALLEST_PLAIN ||
        size.exponent > LONGEST_PLAIN) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        return with_unit(&brief, &value,
                         g_ascii_formatd(text, sizeof text, "%.3g", decimal_to_double(&size)));
    }
    size.exponent -= 3 * scale;
    gboolean has_cents = brief.kind == FORMAT_CURRENCY && scale == 0 && decimal_places(&size) > 0;
    /* Money is never written with one decimal. */
    if (has_cents && size.exponent == 2)
        size = decimal_round(size_of(&brief, value), 2);
    g_autofree char *plain = decimal_to_text(&size, has_cents ? 2 : 0);
    g_autofree char *grouped = text_group_digits(plain);
    g_autofree char *digits = g_strconcat(grouped, scales[scale], NULL);
    return with_unit(&brief, &value, digits);
}
