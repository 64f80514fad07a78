#include "pipeline/memo.h"

#include "pipeline/evaluate/execute.h"
#include "pipeline/intent/strategy.h"
#include "store/doubts.h"

#define MEMO_DEPTH 16

static void
add_conversation(const Inquiry *inquiry, GPtrArray *parts)
{
    const Question *asked = inquiry->asked;
    for (guint i = 0; asked->facts != NULL && i < asked->facts->len; i++)
        g_ptr_array_add(parts, asked->facts->pdata[i]);
    g_ptr_array_add(parts, NULL);
    for (guint i = 0; inquiry->earlier != NULL && i < inquiry->earlier->len; i++) {
        const EarlierTurn *turn = inquiry->earlier->pdata[i];
        g_ptr_array_add(parts, (gpointer)turn->question);
        g_ptr_array_add(parts, (gpointer)turn->sql);
    }
}

CacheKey
memo_key(const Services *services, const Inquiry *inquiry, const Registry *registry, MemoKind kind)
{
    char doubt[DOUBT_LENGTH + 1];
    doubt_of(services->shm, inquiry->question, doubt);
    const char *const own[] = {
        services->settings->version,
        registry != NULL ? registry->source->head.name : inquiry->asked->source,
        registry != NULL ? registry->version : NULL,
        inquiry->question,
        doubt,
        inquiry->hint,
        level_names[inquiry->level],
        strategy_names[inquiry->strategy],
        inquiry->asked->summary ? "summary" : NULL,
        /* A user must not wait for a job that is itself in line for a connection. */
        kind == MEMO_FLIGHT && inquiry->deadline.background_user != NULL ? "background" : NULL,
    };
    g_autoptr(GPtrArray) parts = g_ptr_array_sized_new(16);
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(parts, (gpointer)own[i]);
    /* A registry's version tells roles apart, and users where a filter names them. */
    if (registry == NULL)
        catalog_list_rights(services->catalog, inquiry->asked->user, inquiry->asked->source, parts);
    add_conversation(inquiry, parts);
    CacheKey key = cache_key(services->shm, (const char *const *)parts->pdata, parts->len);
    key.bytes[0] ^= kind;
    return key;
}

Source *
memo_source(const Services *services, const Inquiry *inquiry)
{
    g_autoptr(GString) name = g_string_new(NULL);
    if (!cache_get(services->shm, memo_key(services, inquiry, NULL, MEMO_SOURCE), name))
        return NULL;
    return catalog_open(services->catalog, inquiry->asked->user, name->str, NULL);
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

/* A model does not say whether it worked a date out from today's; but only one that was told it can have. */
static gboolean
depends_on_today(const Run *run)
{
    if (run->winner->origin == ORIGIN_MODEL)
        return run->speaks_of_now && strpbrk(run->winner->sql, G_CSET_DIGITS) != NULL;
    return run->winner->origin == ORIGIN_PLANNER && run->plan->uses_today;
}

static gboolean
is_worth_keeping(const Run *run)
{
    return run->status == ANSWER_ANSWERED && run->inquiry->last_stage == STAGE_ANSWER &&
           run->winner->origin != ORIGIN_USER && run->outage.failure == NULL && run->registry->values != NULL;
}

static void
keep(const Run *run, MemoKind kind, const char *value, gsize length, double seconds)
{
    const Registry *registry = kind == MEMO_SOURCE ? NULL : run->registry;
    cache_put(run->services->shm, memo_key(run->services, run->inquiry, registry, kind), value, length,
              seconds);
}

void
memo_keep_answer(const Run *run, GString *answer, gint64 began)
{
    if (!is_worth_keeping(run) || (run->retrieval != NULL && run->retrieval->fell_short))
        return;
    g_string_append_len(answer, (const char *)&began, sizeof began);
    keep(run, MEMO_ANSWER, answer->str, answer->len,
         MIN(source_settings(run->source)->cache_ttl, seconds_until_tomorrow(&run->today)));
    g_string_truncate(answer, answer->len - sizeof began);
}

gboolean
memo_recall_answer(const Services *services, const Source *source, CacheKey key, GString *answer)
{
    gint64 began = 0;
    if (!cache_get(services->shm, key, answer))
        return FALSE;
    memcpy(&began, answer->str + answer->len - sizeof began, sizeof began);
    gboolean fresh = began > source_changed_at(source);
    g_string_truncate(answer, fresh ? answer->len - sizeof began : 0);
    return fresh;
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
    if (run->inquiry->asked->source == NULL &&
        catalog_count(run->services->catalog, run->inquiry->asked->user) > 1)
        keep(run, MEMO_SOURCE, name, strlen(name), MAX(seconds, source_settings(run->source)->cache_ttl));
}

json_object *
memo_recall_sql(Run *run)
{
    g_autoptr(GString) text = g_string_new(NULL);
    CacheKey key = memo_key(run->services, run->inquiry, run->registry, MEMO_SQL);
    if (!cache_get(run->services->shm, key, text))
        return NULL;
    g_autoptr(json_object) memo = json_parse(text->str, text->len, MEMO_DEPTH, NULL);
    json_object *workings = json_get(memo, "workings");

    Origin origin = text_choice(json_get_string(workings, "origin"), origin_names);
    if (!execute_as_winner(run, STAGE_CACHE, origin, json_get_string(memo, "sql"), NULL)) {
        /* This run may try no other SQL, so the next one must. */
        if (run->timeout != NULL)
            cache_drop(run->services->shm, key);
        return NULL;
    }
    trace_note(&run->trace, "The SQL was remembered, and run again.");
    run->phrases = json_object_get(json_get(memo, "phrases"));
    if (text_choice(json_get_string(workings, "strategy"), strategy_names) != STRATEGY_SQL_ONLY)
        strategy_choose(run, NULL);
    return json_object_get(workings);
}
