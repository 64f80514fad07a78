#include "base/format.h"

#include "base/currency.h"
#include "base/error.h"
#include "base/regex.h"
#include "base/text.h"

#define MOST_DECIMALS 12

static const char *const kind_names[] = { "text",       "plain",    "number", "count", "currency",
                                          "percentage", "duration", "period", "part",  "bin",
                                          "date",       "flag",     NULL };
static const char *const duration_names[] = { "seconds", "minutes",  "hours", "days", "weeks",
                                              "months",  "quarters", "years", NULL };

static const struct {
    const char *word;
    FormatKind kind;
    int shift;
} other_names[] = {
    { "money", FORMAT_CURRENCY },      { "percent", FORMAT_PERCENT },           { "%", FORMAT_PERCENT },
    { "fraction", FORMAT_PERCENT, 2 }, { "milliseconds", FORMAT_DURATION, -3 }, { "id", FORMAT_PLAIN },
};

/* The words that a format starts with. Returns how many it took, or 0. */
static guint
read_kind(char **words, Format *format)
{
    for (gsize i = 0; i < G_N_ELEMENTS(other_names); i++) {
        if (g_ascii_strcasecmp(words[0], other_names[i].word) == 0) {
            *format = (Format){ other_names[i].kind, .shift = other_names[i].shift };
            return 1;
        }
    }
    int unit = text_choice(words[0], duration_names);
    const char *currency = currency_find(words[0]);
    if (unit >= 0 || currency != NULL) {
        *format = (Format){ unit >= 0 ? FORMAT_DURATION : FORMAT_CURRENCY, currency, MAX(unit, 0) };
        return 1;
    }
    int kind = text_choice(words[0], kind_names);
    const char *next = words[1] != NULL ? words[1] : "";
    *format = (Format){ MAX(kind, 0) };
    switch (kind) {
    case FORMAT_DURATION:
        return words[1] != NULL && read_kind(words + 1, format) == 1 && format->kind == FORMAT_DURATION ? 2
                                                                                                        : 0;
    case FORMAT_PERIOD:
        format->unit = MAX(text_choice(next, time_unit_names), 0);
        return format->unit >= UNIT_DAY ? 2 : 0;
    case FORMAT_PART:
        format->part = MAX(text_choice(next, date_part_names), 0);
        return text_choice(next, date_part_names) >= 0 ? 2 : 0;
    case FORMAT_BIN:
        format->width = text_is_number(next) ? g_ascii_strtod(next, NULL) : 0;
        return format->width > 0 ? 2 : 0;
    default:
        return kind >= 0;
    }
}

/* Likewise, for what may follow. */
static guint
read_detail(char **words, Format *format)
{
    gboolean is_money = format->kind == FORMAT_CURRENCY || format->kind == FORMAT_BIN;
    guint64 count = 0;
    if (words[1] != NULL && text_choice(words[1], (const char *[]){ "decimals", "decimal", NULL }) >= 0 &&
        g_ascii_string_to_unsigned(words[0], 10, 0, MOST_DECIMALS, &count, NULL)) {
        format->decimals = (int)count;
        format->has_decimals = TRUE;
        return 2;
    }
    if (is_money && format->currency == NULL && currency_find(words[0]) != NULL)
        format->currency = currency_find(words[0]);
    else if (is_money && g_ascii_strcasecmp(words[0], "cents") == 0)
        format->shift = -2;
    else if (g_ascii_strcasecmp(words[0], "signed") == 0)
        format->is_signed = TRUE;
    else if (format->kind == FORMAT_PERIOD && g_ascii_strcasecmp(words[0], "fiscal") == 0)
        format->is_fiscal = TRUE;
    else
        return 0;
    return 1;
}

gboolean
format_parse(const char *text, Format *format, GError **error)
{
    static Regex word = REGEX("(?:^|[\\s,])(?!(?:in|with)\\b)([^\\s,]+)");
    g_autoptr(GPtrArray) found = regex_capture_all(&word, text);
    g_ptr_array_add(found, NULL);
    char **words = (char **)found->pdata;
    Format read = { 0 };
    guint taken = words[0] != NULL ? read_kind(words, &read) : 0;
    for (words += taken; taken > 0 && words[0] != NULL; words += taken)
        taken = read_detail(words, &read);
    if (taken == 0)
        return fail_with(
            error, ERROR_BAD_REQUEST,
            "\"%s\" is not a format: write one such as currency EUR, percentage, fraction, hours, "
            "count, plain, or number with 3 decimals",
            text);
    *format = read;
    return TRUE;
}

char *
format_stated_in(const char *prose)
{
    static Regex stated = REGEX("(?:^|[.;(] ?)format: *([^.;)\\n]+)");
    return prose != NULL ? regex_capture(&stated, prose) : NULL;
}

static const char *
name_of_kind(const Format *format)
{
    for (gsize i = 0; format->shift != 0 && i < G_N_ELEMENTS(other_names); i++) {
        if (other_names[i].kind == format->kind && other_names[i].shift == format->shift)
            return other_names[i].word;
    }
    return format->kind == FORMAT_DURATION ? duration_names[format->unit] : kind_names[format->kind];
}

char *
format_to_text(const Format *format)
{
    GString *text = g_string_new(name_of_kind(format));
    char width[G_ASCII_DTOSTR_BUF_SIZE];
    if (format->kind == FORMAT_PERIOD)
        g_string_append_printf(text, " %s%s", time_unit_names[format->unit],
                               format->is_fiscal ? " fiscal" : "");
    if (format->kind == FORMAT_PART)
        g_string_append_printf(text, " %s", date_part_names[format->part]);
    if (format->kind == FORMAT_BIN)
        g_string_append_printf(text, " %s", g_ascii_formatd(width, sizeof width, "%.15g", format->width));
    if (format->kind == FORMAT_CURRENCY || format->kind == FORMAT_BIN)
        g_string_append_printf(text, "%s%s%s", format->currency != NULL ? " " : "",
                               format->currency != NULL ? format->currency : "",
                               format->shift == -2 ? " in cents" : "");
    if (format->is_signed)
        g_string_append(text, ", signed");
    if (format->has_decimals)
        g_string_append_printf(text, ", %d decimals", format->decimals);
    return g_string_free(text, FALSE);
}

gboolean
format_read_stated(const char *stated, const char *description, Format *format)
{
    g_autofree char *described = stated == NULL ? format_stated_in(description) : NULL;
    return (stated != NULL || described != NULL) &&
           format_parse(stated != NULL ? stated : described, format, NULL);
}
