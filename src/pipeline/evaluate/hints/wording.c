/* Whether the SQL takes up what the question says. */

#include <math.h>

#include "base/array.h"
#include "base/regex.h"
#include "english/numbers.h"
#include "english/periods.h"
#include "english/words.h"
#include "pipeline/evaluate/hints/subject.h"
#include "sql/scan/constants.h"

#define LAST_DAY_OF_A_MONTH 31

static gboolean
overlaps(const char *folded, const char *other)
{
    g_autofree char *part = text_fold(other);
    return strstr(folded, part) != NULL || (strlen(folded) >= 3 && strstr(part, folded) != NULL);
}

static gboolean
has_string_like(const SqlTree *tree, const char *text)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->kind != EXPR_STRING)
            continue;
        g_autofree char *bare = g_strdelimit(g_strdup(expr->text), "%", ' ');
        g_autofree char *folded = text_fold(bare);
        if (overlaps(folded, text))
            return TRUE;
    }
    return FALSE;
}

/* Many a plain word is also some stored value. Capitals or quotes show that the value is meant. */
static gboolean
is_marked_as_value(const char *question, const char *phrase)
{
    g_autofree char *escaped = g_regex_escape_string(phrase, -1);
    g_autofree char *marked =
        g_strdup_printf("['\"“‘]%s['\"”’]|[^.?!] (?=(?-i:\\p{Lu}))%s\\b", escaped, escaped);
    return g_regex_match_simple(marked, question, G_REGEX_CASELESS, 0);
}

static gboolean
uses_column(const SqlTree *tree, const Column *column)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->column == column)
            return TRUE;
    }
    return FALSE;
}

static gboolean
reads_table(const SqlTree *tree, const Table *table)
{
    FOR_EACH (const Select, select, tree->selects) {
        FOR_EACH (const Relation, relation, select->relations) {
            if (relation->table == table)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_ignored_category(const Subject *subject, const LinkedValue *value)
{
    const Column *column = value->match.column;
    return (column->examples->len > 0 || (column->roles & ROLE_LABEL)) && strlen(value->phrase) > 3 &&
           reads_table(subject->tree, column->table) && !uses_column(subject->tree, column);
}

/* The query may know the value by a code, in another table: LAX for Los Angeles. */
static gboolean
may_be_coded(const Subject *subject, const LinkedValue *value)
{
    return !reads_table(subject->tree, value->match.column->table) && strchr(subject->sql, '\'') != NULL;
}

static gboolean
is_taken_up(const Subject *subject, const LinkedValue *value)
{
    g_autofree char *sql = text_fold(subject->sql);
    g_autofree char *phrase = text_fold(value->phrase);
    g_autofree char *stem = word_stem(phrase);
    g_strdelimit(sql, "_", ' ');
    return has_string_like(subject->tree, phrase) || has_string_like(subject->tree, value->match.value) ||
           strstr(sql, phrase) != NULL || strstr(sql, stem) != NULL;
}

/* "June" may be somebody's name too, but the query will have made dates of it. */
static gboolean
names_a_period(const Subject *subject, const char *phrase)
{
    Period period;
    return period_parse(phrase, &subject->run->question_asked->clock, &period);
}

gboolean
test_values_used(const Subject *subject, char **failure)
{
    gboolean applies = FALSE;
    FOR_EACH (const LinkedValue, value, subject->link->values) {
        if (value->match.score < 1 || text_is_number(value->phrase) ||
            strstr(subject->question, value->phrase) == NULL || names_a_period(subject, value->phrase))
            continue;
        gboolean used = is_taken_up(subject, value);
        applies = applies || used;
        if (!used &&
            (is_ignored_category(subject, value) ||
             (is_marked_as_value(subject->question, value->phrase) && !may_be_coded(subject, value)))) {
            *failure = g_strdup_printf("The question names “%s”, but the query does not filter by it.",
                                       value->phrase);
            return TRUE;
        }
    }
    return applies;
}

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

gboolean
test_numbers_used(const Subject *subject, char **failure)
{
    static Regex written = REGEX("(\\d+(?:\\.\\d+)?(?:e\\d+)?)");
    g_autoptr(GPtrArray) in_sql = regex_capture_all(&written, subject->sql);
    const Utterance *words = subject->run->question_asked->utterance;
    gboolean applies = FALSE;
    for (guint at = 0, period_end = 0; *failure == NULL && at < words->count; at++) {
        Number number;
        Period period;
        period_end = MAX(period_end, period_read(words, at, &subject->run->question_asked->clock, &period));
        guint end = number_read(words, at, &number);
        if (end == 0 || !must_be_in_sql(words, at, end, &number))
            continue;
        /* A period that ends on "31 May" has June's first as its bound. */
        if (at < period_end && number_as_int(&number) <= LAST_DAY_OF_A_MONTH)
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

static gboolean
honours(const Subject *subject, const Term *term)
{
    FOR_EACH (const Column, column, term->columns) {
        if (!column_is_key(column) && !uses_column(subject->tree, column))
            return FALSE;
    }
    g_autoptr(GPtrArray) strings = sql_strings(subject->link->registry->schema->dialect, term->sql);
    FOR_EACH (const char, value, strings) {
        if (!has_string_like(subject->tree, value))
            return FALSE;
    }
    return TRUE;
}

gboolean
test_terms_honoured(const Subject *subject, char **failure)
{
    /* A follow-up or a hint may set a term aside. */
    if (subject->run->question_asked->earlier != NULL || subject->run->question_asked->hint != NULL)
        return FALSE;
    gboolean applies = FALSE;
    FOR_EACH (const Term, term, subject->link->named_terms) {
        applies = applies || term->sql != NULL;
        if (term->sql != NULL && !honours(subject, term)) {
            *failure = g_strdup_printf("The query does not follow the definition of “%s”.", term->name);
            break;
        }
    }
    return applies;
}
