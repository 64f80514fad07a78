#include "pipeline/memo.h"

#include "base/regex.h"
#include "pipeline/evaluate/execute.h"

#define MEMO_DEPTH 16

CacheKey
memo_key(const Services *services, const Inquiry *inquiry, const Registry *registry, MemoKind kind)
{
    const char flags[] = { (char)('0' + kind), (char)('0' + inquiry->level),
                           inquiry->asked->summary ? 's' : '-', '\0' };
    const char *const parts[] = {
        flags,
        services->settings->version,
        registry != NULL ? registry->source->head.name : inquiry->asked->source,
        registry != NULL ? registry->version : NULL,
        inquiry->question,
        inquiry->hint,
    };
    return cache_key(services->shm, parts, G_N_ELEMENTS(parts));
}

Source *
memo_source(const Services *services, const Inquiry *inquiry)
{
    g_autoptr(GString) name = g_string_new(NULL);
    if (!cache_get(services->shm, memo_key(services, inquiry, NULL, MEMO_SOURCE), name))
        return NULL;
    return catalog_find(services->catalog, name->str, NULL);
}

static double
seconds_until_tomorrow(const GDate *today)
{
    GDate tomorrow = *today;
    struct tm midnight;
    g_date_add_days(&tomorrow, 1);
    g_date_to_struct_tm(&tomorrow, &midnight);
    return MAX(0, difftime(mktime(&midnight), time(NULL)));
}

/* A model does not say whether it worked a date out from today's, so any sign of that counts. */
static gboolean
depends_on_today(const Run *run)
{
    static Regex relative = REGEX("\\b(today|yesterday|tomorrow|now|ago|last|past|this|next|recent\\w*|"
                                  "current\\w*|since|so far|[ymq]td)\\b");
    static Regex dated = REGEX("\\b(19|20)\\d\\d-\\d\\d|\\b1\\d{9}(\\d{3})?\\b");
    if (run->winner->origin != ORIGIN_MODEL)
        return run->winner->origin == ORIGIN_PLANNER && run->plan->uses_today;

    g_autofree char *year = g_strdup_printf("%d", g_date_get_year(&run->today));
    return run->phrases != NULL || regex_matches(&relative, run->inquiry->question) ||
           regex_matches(&dated, run->winner->sql) || strstr(run->winner->sql, year) != NULL;
}

static gboolean
is_worth_keeping(const Run *run)
{
    return run->status == ANSWER_ANSWERED && run->inquiry->last_stage == STAGE_ANSWER &&
           run->outage.failure == NULL && run->registry->values != NULL;
}

static void
keep(const Run *run, MemoKind kind, const char *value, gsize length, double seconds)
{
    const Registry *registry = kind == MEMO_SOURCE ? NULL : run->registry;
    cache_put(run->services->shm, memo_key(run->services, run->inquiry, registry, kind), value, length,
              seconds);
}

void
memo_keep_answer(const Run *run, const GString *answer)
{
    if (is_worth_keeping(run))
        keep(run, MEMO_ANSWER, answer->str, answer->len,
             MIN(source_settings(run->source)->cache_ttl, seconds_until_tomorrow(&run->today)));
}

void
memo_keep_sql(const Run *run, json_object *workings)
{
    if (!is_worth_keeping(run) || run->grade == GRADE_BRONZE)
        return;
    double seconds = run->settings->sql_ttl;
    if (depends_on_today(run))
        seconds = MIN(seconds, seconds_until_tomorrow(&run->today));

    g_autoptr(json_object) memo = json_object_new_object();
    json_set_string(memo, "sql", run->winner->sql);
    json_set(memo, "workings", json_object_get(workings));
    json_set(memo, "phrases", json_object_get(run->phrases));
    const char *text = json_text(memo);
    keep(run, MEMO_SQL, text, strlen(text), seconds);

    const char *name = source_name(run->source);
    if (run->inquiry->asked->source == NULL && catalog_sources(run->services->catalog)->len > 1)
        keep(run, MEMO_SOURCE, name, strlen(name), MAX(seconds, source_settings(run->source)->cache_ttl));
}

json_object *
memo_recall_sql(Run *run)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!cache_get(run->services->shm, memo_key(run->services, run->inquiry, run->registry, MEMO_SQL), text))
        return NULL;
    g_autoptr(json_object) memo = json_parse(text->str, text->len, MEMO_DEPTH, NULL);
    json_object *workings = json_get(memo, "workings");

    gint64 began = g_get_monotonic_time();
    g_autoptr(Candidate) recalled = candidate_new(
        text_choice(json_get_string(workings, "origin"), origin_names), json_get_string(memo, "sql"));
    recalled->sql = g_strdup(recalled->written);
    recalled->rows = execute_sql(run, recalled->sql, NULL);
    if (recalled->rows == NULL)
        return NULL;

    run->trace.current = STAGE_CACHE;
    run->trace.stages[STAGE_CACHE] = (StageTrace){ .ran = TRUE, .ms = elapsed_ms(began) };
    trace_note(&run->trace, "The SQL was remembered, and run again.");
    run->phrases = json_object_get(json_get(memo, "phrases"));
    run->winner = recalled;
    g_ptr_array_add(run->candidates, g_steal_pointer(&recalled));
    return json_object_get(workings);
}
