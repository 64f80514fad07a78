/* Whether the SQL takes up the question's numbers. */
#include "english/numbers.h"

#include <math.h>

#include "base/array.h"
#include "base/regex.h"
#include "english/periods.h"
#include "pipeline/evaluate/hints/subject.h"

#define LAST_DAY_OF_A_MONTH 31

/* A bound may be moved by one ("after 2020" as ">= 2021"), or be put in another unit. */
static gboolean
stands_for(double written, double asked)
{
    static const double units[] = { 1,    7,    12,    24,  60,          100,   365, 1000,
                                    1024, 3600, 60000, 1e6, 1024 * 1024, 3.6e6, 1e9 };
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        if (fabs(written - asked * units[i]) < 1e-9 || fabs(written * units[i] - asked) < 1e-9)
            return TRUE;
    }
    return fabs(written - asked) == 1 || fabs(fabs(written - 1) * 100 - asked) < 1e-9;
}

static gboolean
has_number(const GPtrArray *written, double number)
{
    FOR_EACH (const char, each, written) {
        if (stands_for(g_ascii_strtod(each, NULL), number))
            return TRUE;
    }
    return FALSE;
}

/* A span or a time of day may have become a date, and 1 is said in many ways. So are parts of "3/4". */
static gboolean
must_be_in_sql(const Utterance *words, guint at, guint end, const Number *number)
{
    const Word *word = &words->words[at];
    TimeUnit unit;
    gboolean is_time =
        (time_unit_read(words, end, &unit) && unit >= UNIT_HOUR && !utterance_has(words, end + 1, "old")) ||
        utterance_has(words, end, "am|pm");
    char after = words->text[word->end];
    gboolean is_part = (after != '\0' && strchr(":/-", after) != NULL) ||
                       (word->start > 0 && strchr(".,:/-", words->text[word->start - 1]) != NULL);
    return word->kind == WORD_NUMBER && !number->is_ordinal && !is_time && !is_part && *number->text != '-' &&
           !g_str_equal(number->text, "0") && !g_str_equal(number->text, "1");
}

static gboolean
is_in_period(const ValidQuestion *question, guint at)
{
    for (guint start = 0; start <= at; start++) {
        if (period_read(question->utterance, start, &question->clock, &(Period){ 0 }) > at)
            return TRUE;
    }
    return FALSE;
}

gboolean
test_numbers_used(const Subject *subject, char **failure)
{
    static Regex written = REGEX("(\\d+(?:\\.\\d+)?(?:e\\d+)?)");
    g_autoptr(GPtrArray) in_sql = regex_capture_all(&written, subject->sql);
    const Utterance *words = subject->run->question_asked->utterance;
    gboolean applies = FALSE;
    for (guint at = 0; *failure == NULL && at < words->count; at++) {
        Number number;
        guint end = number_read(words, at, &number);
        if (end == 0 || !must_be_in_sql(words, at, end, &number))
            continue;
        /* A period that ends on "31 May" has June's first as its bound. */
        if (number_as_int(&number) <= LAST_DAY_OF_A_MONTH && is_in_period(subject->run->question_asked, at))
            continue;
        applies = TRUE;
        double value = g_ascii_strtod(number.text, NULL);
        /* "The 3 colours" may only say how many there are. */
        if (!has_number(in_sql, value) && value != (double)subject->rows->row_count)
            *failure = g_strdup_printf("The question says %s, but the query does not use that number.",
                                       utterance_excerpt(words, at, end));
    }
    return applies;
}
