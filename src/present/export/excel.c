#include "present/export/excel.h"

#include <math.h>

#include "base/regex.h"
#include "base/text.h"

#define MOST_DIGITS 15
#define LARGEST 1e307
#define SECONDS_A_DAY 86400.0
#define DAY_ZERO 693594   /* 30 December 1899, as GDate counts days */
#define FIRST_TRUE_DAY 61 /* Excel takes 1900 for a leap year, so its days before March are off by one */
#define ESCAPE_LENGTH 7   /* _x000D_ */

static gsize
significant_digits(const char *number)
{
    gsize count = 0;
    gsize zeros = 0;
    for (const char *at = number + strspn(number, "-+0."); *at == '.' || g_ascii_isdigit(*at); at++) {
        if (*at == '0') {
            zeros++;
        } else if (*at != '.') {
            count += zeros + 1;
            zeros = 0;
        }
    }
    return count;
}

static gboolean
read_number(const Cell *cell, ExcelNumber *number)
{
    static const char *const formats[] = { "0", "0.0", "0.00", "0.000", "0.0000", "0.00000", "0.000000" };
    if (!text_is_number(cell->text))
        return FALSE;
    gsize digits = significant_digits(cell->text);
    const char *point = strchr(cell->text, '.');
    gsize places = point == NULL ? 0 : strlen(point + 1);
    gboolean exact = cell->type != TYPE_FLOAT;
    number->value = g_ascii_strtod(cell->text, NULL);
    number->format = exact && places < G_N_ELEMENTS(formats) ? formats[places] : NULL;
    double size = fabs(number->value);
    if (size > LARGEST || (digits > 0 && size < 1 / LARGEST))
        return FALSE;
    return !exact || (digits <= MOST_DIGITS && size < pow(10, MOST_DIGITS));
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
        number->format = formats[strchr(clock, '.') != NULL][strpbrk(clock, "Zz+") != NULL];
    }
    return number->value >= FIRST_TRUE_DAY;
}

static gboolean
read_time(const char *text, ExcelNumber *number)
{
    static Regex shape = REGEX("\\A" CLOCK "\\z");
    if (!regex_matches(&shape, text))
        return FALSE;
    *number = (ExcelNumber){ read_clock(text), strchr(text, '.') != NULL ? "hh:mm:ss.000" : "hh:mm:ss" };
    return TRUE;
}

gboolean
excel_number(const Cell *cell, ExcelNumber *number)
{
    if (value_type_is_number(cell->type))
        return read_number(cell, number);
    if (cell->type == TYPE_DATE || cell->type == TYPE_TIMESTAMP)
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
