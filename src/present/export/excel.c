#include "present/export/excel.h"

#include "base/currency.h"
#include "base/regex.h"
#include "base/text.h"
#include "present/display.h"

#define MOST_DIGITS 15
#define LARGEST_EXPONENT 307
#define SECONDS_A_DAY 86400.0
#define DAY_ZERO 693594   /* 30 December 1899, as GDate counts days */
#define FIRST_TRUE_DAY 61 /* Excel takes 1900 for a leap year, so its days before March are off by one */
#define ESCAPE_LENGTH 7   /* _x000D_ */

/* As in #,##0.00 or "€"#,##0.00;-"€"#,##0.00. */
static void
write_amount_code(const Format *format, int places, ExcelNumber *number)
{
    g_autoptr(GString) code = g_string_new(NULL);
    if (format->currency != NULL)
        g_string_append_printf(code, "\"%s\"", currency_sign(format->currency));
    g_string_append_printf(code, "#,##0%.*s", places > 0 ? places + 1 : 0, ".000000000000000");
    if (format->kind == FORMAT_PERCENT)
        g_string_append_c(code, '%');
    if (format->kind == FORMAT_DURATION)
        g_string_append_printf(code, "\" %ss\"", format->shift == -3 ? "m" : time_unit_names[format->unit]);
    if (format->is_signed)
        g_snprintf(number->code, sizeof number->code, "+%s;-%s;%s", code->str, code->str, code->str);
    else
        g_strlcpy(number->code, code->str, sizeof number->code);
}

static gboolean
read_number(const Cell *cell, const Format *format, ExcelNumber *number)
{
    Decimal value;
    if (!decimal_read(cell->text, &value))
        return FALSE;
    gboolean exact = cell->type != TYPE_FLOAT;
    gboolean is_zero = value.digits[0] == '\0';
    if (ABS(value.exponent) > LARGEST_EXPONENT ||
        (exact && MAX((int)strlen(value.digits), value.exponent) > MOST_DIGITS))
        return FALSE;
    int shift = format_is_amount(format) && format->kind != FORMAT_DURATION ? format->shift : 0;
    int written = MAX((int)strlen(strchrnul(cell->text, '.')) - 1 - shift, 0);
    value.exponent += is_zero ? 0 : shift;

    *number = (ExcelNumber){ 0 };
    int places = format_places(format, &value);
    if (decimal_places(&value) == 0 && !format->has_decimals && format->kind != FORMAT_CURRENCY &&
        format->kind != FORMAT_PERCENT)
        places = 0;
    if (exact && format->kind == FORMAT_NUMBER && !format->has_decimals && written <= MOST_STORED_DECIMALS)
        places = written;
    if (format_is_amount(format) && places <= MOST_DIGITS && value.exponent <= MOST_DIGITS)
        write_amount_code(format, places, number);
    else if (exact && written <= MOST_STORED_DECIMALS)
        g_snprintf(number->code, sizeof number->code, "0%.*s", written > 0 ? written + 1 : 0, ".000000");
    value.exponent -= format->kind == FORMAT_PERCENT && !is_zero ? 2 : 0;
    number->value = decimal_to_double(&value);
    return TRUE;
}

static int
integer_at(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

/* A fraction of a day, from "14:30" or "14:30:05.25". */
static double
read_clock(const char *text)
{
    double seconds = text[strlen("14:30")] == ':' ? g_ascii_strtod(text + strlen("14:30:"), NULL) : 0;
    return (integer_at(text) * 3600 + integer_at(text + strlen("14:")) * 60 + seconds) / SECONDS_A_DAY;
}

/*
 * Excel keeps milliseconds and no zone. A time in UTC gets a format that says so; those in other zones stay
 * text.
 */
#define CLOCK "(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\\.[0-9]{1,3}0*)?)?"

static gboolean
read_date(const char *text, ExcelNumber *number)
{
    static Regex shape = REGEX("\\A[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T]" CLOCK "(?:Z|\\+00(?::00)?)?)?\\z");
    static const char *const formats[2][2] = {
        { "yyyy-mm-dd hh:mm:ss", "yyyy-mm-dd hh:mm:ss \"UTC\"" },
        { "yyyy-mm-dd hh:mm:ss.000", "yyyy-mm-dd hh:mm:ss.000 \"UTC\"" },
    };
    if (!regex_matches(&shape, text))
        return FALSE;
    GDateYear year = integer_at(text);
    GDateMonth month = integer_at(text + strlen("2024-"));
    GDateDay day = integer_at(text + strlen("2024-03-"));
    if (!g_date_valid_dmy(day, month, year))
        return FALSE;
    GDate date = { 0 };
    g_date_set_dmy(&date, day, month, year);
    *number = (ExcelNumber){ (double)g_date_get_julian(&date) - DAY_ZERO, "yyyy-mm-dd" };
    const char *clock = text + strlen("2024-03-05");
    if (*clock != '\0') {
        number->value += read_clock(clock + 1);
        g_strlcpy(number->code, formats[strchr(clock, '.') != NULL][strpbrk(clock, "Zz+") != NULL],
                  sizeof number->code);
    }
    return number->value >= FIRST_TRUE_DAY;
}

static gboolean
read_time(const char *text, ExcelNumber *number)
{
    static Regex shape = REGEX("\\A" CLOCK "\\z");
    if (!regex_matches(&shape, text))
        return FALSE;
    *number = (ExcelNumber){ read_clock(text) };
    g_strlcpy(number->code, strchr(text, '.') != NULL ? "hh:mm:ss.000" : "hh:mm:ss", sizeof number->code);
    return TRUE;
}

/* "2025-03" is its first day, so that Excel sorts and charts it as a time. */
static gboolean
read_month(const char *text, ExcelNumber *number)
{
    g_autofree char *day = g_strdup_printf("%.7s-01", text);
    if (!read_date(day, number))
        return FALSE;
    g_strlcpy(number->code, "mmm yyyy", sizeof number->code);
    return TRUE;
}

gboolean
excel_number(const Cell *cell, const Format *format, ExcelNumber *number)
{
    if (value_type_is_number(cell->type))
        return read_number(cell, format, number);
    if (format->kind == FORMAT_PERIOD && format->unit >= UNIT_MONTH)
        return format->unit == UNIT_MONTH && read_month(cell->text, number);
    if (cell->type == TYPE_DATE || cell->type == TYPE_TIMESTAMP || format->kind == FORMAT_PERIOD ||
        format->kind == FORMAT_DATE)
        return strlen(cell->text) == cell->length && read_date(cell->text, number);
    return cell->type == TYPE_TIME && strlen(cell->text) == cell->length && read_time(cell->text, number);
}

/* XML cannot hold it, or would change it, or Excel would read it as the start of an escape. */
static gboolean
needs_escape(const char *at, gunichar character)
{
    if (character == '_' && at[1] == 'x')
        return g_ascii_isxdigit(at[2]) && g_ascii_isxdigit(at[3]) && g_ascii_isxdigit(at[4]) &&
               g_ascii_isxdigit(at[5]) && !g_ascii_isalnum(at[6]);
    return (character < ' ' && character != '\t' && character != '\n') || character == 0xFFFE ||
           character == 0xFFFF;
}

const char *
excel_take_text(const char *start, const char *end, gsize max_chars, GString *piece)
{
    g_string_truncate(piece, 0);
    const char *at = start;
    for (gsize chars = 0; at < end; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean escaped = needs_escape(at, character);
        chars += escaped ? ESCAPE_LENGTH : character > 0xFFFF ? 2 : 1; /* Excel counts in UTF-16 */
        if (chars > max_chars)
            break;
        if (escaped)
            g_string_append_printf(piece, "_x%04X_", character);
        else if (character < 0x80)
            g_string_append_c(piece, (char)character);
        else
            g_string_append_unichar(piece, character);
    }
    return at;
}
