/* The small phrases that sentences are made of. */
#include "base/regex.h"
#include "base/text.h"
#include "pipeline/answer/telling.h"

#define LONGEST_VALUE 120
#define LONGEST_NAME 60
/* Data is seldom dated on every day, so a period that lacks less than this part of itself counts as whole. */
#define TELLING_SHORTFALL 0.15

const char *
tell(const Telling *telling, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_take(telling->arena, words);
}

const char *
tell_capital(const Telling *telling, const char *words)
{
    return *words == '\0' ? words : tell(telling, "%c%s", g_ascii_toupper(*words), words + 1);
}

const char *
tell_count(const Telling *telling, gsize count)
{
    return arena_take(telling->arena, text_of_count((gint64)count));
}

static const char *
tell_day(const Telling *telling, Day day)
{
    char text[DAY_TEXT_SIZE];
    return arena_take(telling->arena, format_text(&(Format){ FORMAT_DATE }, day_format(day, text)));
}

static Regex singular_start = REGEX("^(?:number|count|total|average|median|lowest|highest|share|percent|"
                                    "change|first|last|sum|running|moving|\\d+\\w\\w percentile)\\b");

gboolean
tell_is_plural(const Telling *telling, guint column)
{
    static Regex plural = REGEX("(?-i)^(?:(?!per |of |in |to |\\()\\S+ )*?\\p{Ll}+[^\\Wsui]s\\b(?: "
                                "\\w+ed\\b| sold\\b| (?:per|of|in|to) | \\(|$)");
    const char *name = telling->subjects[column].name;
    return !regex_matches(&singular_start, name) && regex_matches(&plural, name);
}

const char *
tell_is(const Telling *telling, guint column, gboolean is_past)
{
    if (tell_is_plural(telling, column))
        return is_past ? "were" : "are";
    return is_past ? "was" : "is";
}

const char *
tell_scope(const Telling *telling, guint column)
{
    gboolean has_own = g_str_has_suffix(telling->subjects[column].name, ")");
    return has_own && *telling->scope != '\0' ? " among the matching rows" : telling->scope;
}

const char *
tell_subject(const Telling *telling, guint column)
{
    static Regex needs_article = REGEX("^(?!total \\w)|(?:rate|ratio)$");
    static Regex rate = REGEX("\\b(?:rate|ratio)$");
    const char *name = telling->subjects[column].name;
    gboolean has_article = (regex_matches(&singular_start, name) && regex_matches(&needs_article, name)) ||
                           regex_matches(&rate, name);
    return tell(telling, "%s%s%s", has_article ? "the " : "", name, tell_scope(telling, column));
}

const char *
tell_cell(const Telling *telling, gsize row, guint column)
{
    g_autofree char *text = table_cell(telling->display, telling->rows, row, column);
    if (text == NULL || *text == '\0')
        return text == NULL ? "none" : "empty";
    return arena_take(telling->arena, text_brief(text, LONGEST_VALUE));
}

const char *
tell_number(const Telling *telling, guint column, const Decimal *number)
{
    g_autofree char *exact = decimal_to_text(number, 0);
    return arena_take(telling->arena, format_text(&telling->display->columns[column].format, exact));
}

const char *
tell_percent(const Telling *telling, double percent)
{
    return arena_take(telling->arena, format_number(&(Format){ FORMAT_PERCENT }, percent));
}

/* A value that is no name comes with its heading, and one that could pass for a word is quoted. */
static const char *
name_by_cell(const Telling *telling, gsize row, guint column)
{
    const char *heading = telling->subjects[column].name;
    FormatKind kind = telling->display->columns[column].format.kind;
    g_autofree char *cell = table_cell(telling->display, telling->rows, row, column);
    if (cell == NULL || *cell == '\0')
        return tell(telling, "the group with no %s", heading);
    const char *text =
        arena_take(telling->arena, text_shorten(tell_cell(telling, row, column), LONGEST_NAME));
    if (kind == FORMAT_FLAG)
        return tell(telling, "“%s: %s”", heading, text);
    if (kind == FORMAT_BIN || g_str_has_suffix(heading, " band"))
        return tell(telling, "the band “%s”", text);
    if (kind != FORMAT_PERIOD && (format_is_amount(&telling->display->columns[column].format) ||
                                  text_is_number(text) || strlen(text) == 1))
        return tell(telling, "%s %s", heading, text);
    return g_unichar_islower(g_utf8_get_char(text)) ? tell(telling, "“%s”", text) : text;
}

const char *
tell_row_name(const Telling *telling, gsize row, int skipped)
{
    const char *name = NULL;
    const char *key = NULL;
    const char *within = "";
    for (guint i = 0; i < telling->display->count; i++) {
        const DisplayColumn *column = &telling->display->columns[i];
        if (column->use == USE_KEY && key == NULL)
            key = name_by_cell(telling, row, i);
        if (column->use == USE_DIMENSION && !column->continues && telling->subjects[i].is_within) {
            within = tell(telling, "%s (%s)", within, name_by_cell(telling, row, i));
            continue;
        }
        /* A list shows more of a row than its name. */
        if (column->use != USE_DIMENSION || column->continues || (int)i == skipped ||
            (name != NULL && telling->display->lists_rows))
            continue;
        const char *own = name_by_cell(telling, row, i);
        name = name == NULL ? own : tell(telling, "%s · %s", name, own);
    }
    name = name != NULL ? name : key;
    return name != NULL ? tell(telling, "%s%s", name, within) : NULL;
}

gboolean
telling_is_past(const Telling *telling)
{
    return telling->period.days.until != 0 && telling->period.days.until <= telling->today;
}

static gboolean
is_under_way(const Telling *telling, DayRange days)
{
    return days.from != 0 && days.from <= telling->today && telling->today < days.until;
}

const char *
tell_when(const Telling *telling)
{
    DayRange days = telling->period.days;
    gboolean has_days_left = is_under_way(telling, days) && days.until > telling->today + 1;
    return tell(telling, "%s%s", telling->period.words,
                has_days_left && telling->data.until <= telling->today + 1 ? " so far" : "");
}

const char *
tell_shortfall(const Telling *telling, DayRange days)
{
    if (days.from == 0 || days.until == 0)
        return NULL;
    if (is_under_way(telling, days))
        return "is not over yet";
    /* Figures that are kept by the month are all dated on the first. */
    DayRange data = telling->data;
    if (data.until != 0 && day_start_of(data.from, UNIT_MONTH) == data.from &&
        day_start_of(data.until - 1, UNIT_MONTH) == data.until - 1)
        data.until = day_add(data.until - 1,
                             day_start_of(data.from, UNIT_YEAR) == data.from &&
                                     day_start_of(data.until - 1, UNIT_YEAR) == data.until - 1
                                 ? UNIT_YEAR
                                 : UNIT_MONTH,
                             1);
    double slack = MAX(TELLING_SHORTFALL * (days.until - days.from), 2);
    if (data.until != 0 && data.until + slack < days.until)
        return tell(telling, "may be incomplete, as the dates end on %s",
                    tell_day(telling, telling->data.until - 1));
    if (data.from != 0 && data.from > days.from + slack)
        return tell(telling, "may be incomplete, as the dates start on %s", tell_day(telling, data.from));
    return NULL;
}
