#include "pipeline/saved.h"

#include "catalog/dated_sql.h"
#include "pipeline/planning.h"
#include "semantic/compile.h"
#include "semantic/json.h"

#define QUERY_TAG "query "
#define DAY_TAG "day "
#define TIME_TAG "time "
/* saved_check() tries a day this far ahead: every period has moved, and the weekday and date differ. */
#define TRIAL_DAYS 400

char *
saved_meaning_of_query(json_object *query)
{
    return g_strconcat(QUERY_TAG, json_text(query), NULL);
}

char *
saved_meaning_of_words(const char *words, gint64 asked_at)
{
    g_autofree char *of_time = words_of_time(words);
    return g_strdup_printf(TIME_TAG "%" G_GINT64_FORMAT " %s", asked_at, of_time);
}

char *
saved_meaning_of_run(const Run *run)
{
    const Candidate *planned = planning_winner(run);
    if (planned != NULL) {
        g_autoptr(json_object) query = query_to_json(planned->query);
        const char *inferred = planned->compiled.inferred;
        return inferred != NULL ? g_strconcat(QUERY_TAG, json_text(query), "\n", inferred, NULL)
                                : saved_meaning_of_query(query);
    }
    if (run->winner == NULL || !sql_has_dates(run->registry->schema->dialect, run->winner->sql))
        return NULL;
    g_autofree char *whole = run_whole_question(run);
    g_autofree char *of_time = words_of_time(run->winner->dated_by != NULL ? run->winner->dated_by : whole);
    char day[DAY_TEXT_SIZE];
    return g_strdup_printf(DAY_TAG "%s %s", day_format(run->question_asked->clock.today, day), of_time);
}

char *
saved_meaning_trim(const char *meaning)
{
    if (meaning == NULL || !g_str_has_prefix(meaning, TIME_TAG))
        return g_strdup(meaning);
    char *words = NULL;
    gint64 asked_at = g_ascii_strtoll(meaning + strlen(TIME_TAG), &words, 10);
    return saved_meaning_of_words(words, asked_at);
}

gboolean
saved_meaning_is_query(const char *meaning)
{
    return meaning != NULL && g_str_has_prefix(meaning, QUERY_TAG);
}

const Query *
saved_query(QueryContext *context, const char *meaning, GError **error)
{
    const char *json = meaning + strlen(QUERY_TAG);
    return planning_read_query(context, arena_strndup(context->arena, json, strcspn(json, "\n")), error);
}

static DatedSql
read_dated(const ServerSettings *server, const Dialect *dialect, const char *meaning, const char *sql)
{
    DatedSql dated = { dialect, sql, "", { 0, server->zone, (int)server->fiscal_year_start } };
    const char *when = strchr(meaning, ' ');
    const char *words = when != NULL ? strchr(when + 1, ' ') : NULL;
    if (words == NULL)
        return dated;
    dated.words = words + 1;
    if (g_str_has_prefix(meaning, DAY_TAG)) {
        dated.clock.today = day_parse(when + 1);
    } else {
        gint64 seconds = g_ascii_strtoll(when + 1, NULL, 10) / 1000;
        dated.clock.today = clock_day_at(&dated.clock, seconds);
    }
    return dated;
}

gboolean
saved_meaning_matters(const ServerSettings *server, const Dialect *dialect, const char *meaning,
                      const char *sql)
{
    if (meaning == NULL || saved_meaning_is_query(meaning))
        return meaning != NULL;
    DatedSql dated = read_dated(server, dialect, meaning, sql);
    return dated_sql_goes_stale(&dated);
}

gboolean
saved_check(const ServerSettings *server, const Dialect *dialect, const char *meaning, const char *sql,
            GError **error)
{
    if (meaning == NULL || saved_meaning_is_query(meaning))
        return TRUE;
    DatedSql dated = read_dated(server, dialect, meaning, sql);
    Clock later = dated.clock;
    later.today += TRIAL_DAYS;
    g_autofree char *moved = dated_sql_move(&dated, &later);
    return moved != NULL ||
           fail_with(
               error, ERROR_CONFLICT,
               "the question's period moves with today's date, but the SQL's dates are fixed and would go "
               "stale; name the period in the question, or work it out in the SQL");
}

gboolean
saved_query_today(QueryContext *context, const char *meaning, const char *sql, const Query **query,
                  GError **error)
{
    *query = NULL;
    if (!saved_meaning_is_query(meaning))
        return TRUE;
    g_autoptr(GError) failure = NULL;
    const Query *read = saved_query(context, meaning, &failure);
    CompiledQuery compiled;
    if (read != NULL && query_compile(context, read, &compiled, &failure)) {
        const char *line_end = strchr(meaning, '\n');
        *query = read;
        return line_end == NULL || g_str_equal(compiled.inferred, line_end + 1) ||
               fail_with(
                   error, ERROR_CONFLICT,
                   "it would no longer mean the same: a column that dates, links or leaves out its rows "
                   "has changed, or is hidden from you; ask the question again");
    }
    if (sql == NULL) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return !sql_has_dates(context->registry->schema->dialect, sql) ||
           fail_with(error, ERROR_CONFLICT,
                     "its query names something that is gone, or hidden from you; ask the question again");
}

static Candidate *
query_candidate(Run *run, Origin origin, const char *meaning, const char *sql, GError **error)
{
    const Query *query = NULL;
    if (!saved_query_today(planning_context(run), meaning, sql, &query, error))
        return NULL;
    return query != NULL ? planning_candidate(run, origin, query, error) : candidate_new(origin, sql);
}

Candidate *
saved_candidate(Run *run, Origin origin, const char *meaning, const char *sql, GError **error)
{
    if (meaning == NULL)
        return candidate_new(origin, sql);
    if (saved_meaning_is_query(meaning))
        return query_candidate(run, origin, meaning, sql, error);

    DatedSql dated =
        read_dated(&run->services->settings->server, run->registry->schema->dialect, meaning, sql);
    g_autofree char *moved = dated_sql_move(&dated, &run->question_asked->clock);
    if (moved == NULL)
        return fail_null(
            error, ERROR_CONFLICT,
            "its period has moved on since it was saved, and the dates in its SQL cannot follow; "
            "ask the question again, and save that answer");
    Candidate *candidate = candidate_new(origin, moved);
    candidate->dated_by = dated.words;
    return candidate;
}
