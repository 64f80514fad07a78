#include "pipeline/cache/answer_cache.h"

#include "catalog/share/assistant.h"
#include "pipeline/evaluate/execute.h"
#include "pipeline/evaluate/proofs.h"
#include "pipeline/intent/strategy.h"
#include "pipeline/planning.h"
#include "semantic/json.h"
#include "store/sources/cache_invalidation.h"

static void
add_conversation(const ValidQuestion *question_asked, GPtrArray *parts)
{
    const Question *asked = question_asked->asked;
    for (guint i = 0; asked->facts != NULL && i < asked->facts->len; i++)
        g_ptr_array_add(parts, asked->facts->pdata[i]);
    g_ptr_array_add(parts, NULL);
    for (guint i = 0; question_asked->history != NULL && i < question_asked->history->len; i++) {
        const EarlierTurn *turn = question_asked->history->pdata[i];
        g_ptr_array_add(parts, (gpointer)turn->question);
        g_ptr_array_add(parts, (gpointer)turn->sql);
        g_ptr_array_add(parts, (gpointer)turn->query);
    }
}

/* Then a model's words in another's answer could tell an assistant what it may not see. */
static gboolean
may_show_models_less(const Question *asked, const Registry *registry)
{
    return asked->for_assistant &&
           (registry == NULL || share_for_models(registry->source, TRUE) != registry->source->share);
}

CacheKey
answer_cache_key(const Services *services, const ValidQuestion *question_asked, const Registry *registry,
                 CachedKind kind)
{
    char generation[CACHE_GENERATION_LENGTH + 1];
    cache_generation_of(services->shm, question_asked->question, generation);
    const char *const own[] = {
        services->settings->version,
        registry != NULL ? registry->source->head.name : question_asked->asked->source,
        registry != NULL ? registry->version : NULL,
        question_asked->question,
        generation,
        question_asked->hint,
        g_time_zone_get_identifier(question_asked->clock.zone),
        level_names[question_asked->level],
        strategy_names[question_asked->strategy],
        question_asked->asked->summary ? "summary" : NULL,
        may_show_models_less(question_asked->asked, registry) ? "assistant" : NULL,
        /* Background runs are not shared with users, who would then wait behind a job for a connection. */
        kind == CACHED_FLIGHT && question_asked->deadline.background_user != NULL ? "background" : NULL,
    };
    g_autoptr(GPtrArray) parts = g_ptr_array_sized_new(16);
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(parts, (gpointer)own[i]);
    /*
     * A registry's version already differs by role and, where a filter names them, by user. Without one, add
     * those.
     */
    if (registry == NULL)
        catalog_list_rights(services->catalog, question_asked->asked->user, question_asked->asked->source,
                            parts);
    add_conversation(question_asked, parts);
    CacheKey key = cache_key(services->shm, (const char *const *)parts->pdata, parts->len);
    key.bytes[0] ^= kind;
    return key;
}

Source *
answer_cache_source(const Services *services, const ValidQuestion *question_asked)
{
    g_autoptr(GString) name = g_string_new(NULL);
    if (!cache_get(services->shm, answer_cache_key(services, question_asked, NULL, CACHED_SOURCE), name))
        return NULL;
    return catalog_open(services->catalog, question_asked->asked->user, name->str, NULL);
}

static double
seconds_until_tomorrow(const Run *run)
{
    const Clock *clock = &run->question_asked->clock;
    return MAX(0,
               (double)clock_day_start(clock, clock->today + 1) - (double)g_get_real_time() / G_USEC_PER_SEC);
}

/*
 * Whether the SQL may hold a date worked out from today's. A model does not say, so assume it if the model
 * was told the date and its SQL has digits.
 */
static gboolean
depends_on_today(const Run *run)
{
    const Candidate *planned = planning_winner(run);
    if (planned != NULL && planned->origin != ORIGIN_MODEL &&
        query_depends_on_today(run->context->arena, planned->query))
        return TRUE;
    return run->winner->origin == ORIGIN_MODEL && run->speaks_of_now &&
           strpbrk(run->winner->sql, G_CSET_DIGITS) != NULL;
}

static gboolean
is_worth_keeping(const Run *run)
{
    return run->status == ANSWER_ANSWERED && run->question_asked->last_stage == STAGE_ANSWER &&
           run->winner->origin != ORIGIN_USER && run->outage.failure == NULL && run->registry->values != NULL;
}

static void
keep(const Run *run, CachedKind kind, const char *value, gsize length, double seconds)
{
    const Registry *registry = kind == CACHED_SOURCE ? NULL : run->registry;
    cache_put(run->services->shm, answer_cache_key(run->services, run->question_asked, registry, kind), value,
              length, seconds);
}

void
answer_cache_put(const Run *run, GString *answer, gint64 began)
{
    if (!is_worth_keeping(run) || (run->retrieval != NULL && run->retrieval->fell_short))
        return;
    g_string_append_len(answer, (const char *)&began, sizeof began);
    keep(run, CACHED_ANSWER, answer->str, answer->len,
         MIN(source_settings(run->source)->cache_ttl, seconds_until_tomorrow(run)));
    g_string_truncate(answer, answer->len - sizeof began);
}

gboolean
answer_cache_get(const Services *services, const Source *source, CacheKey key, GString *answer)
{
    gint64 began = 0;
    if (!cache_get(services->shm, key, answer))
        return FALSE;
    memcpy(&began, answer->str + answer->len - sizeof began, sizeof began);
    gboolean fresh = began > source_changed_at(source);
    g_string_truncate(answer, fresh ? answer->len - sizeof began : 0);
    return fresh;
}

/* The provenance's query may be another candidate's, whose columns say nothing of the winner's. */
static void
write_places(const Candidate *winner, json_object *cached)
{
    if (winner->query != NULL && winner->places == NULL)
        return;
    json_object *places = json_add_array(cached, "places");
    for (guint i = 0; i < winner->rows->column_count; i++)
        json_object_array_add(places, json_object_new_int(winner->query != NULL ? winner->places[i] : -1));
}

static const int *
read_places(Run *run, json_object *cached, guint count)
{
    json_object *stored = json_get(cached, "places");
    int *places = stored != NULL ? arena_alloc(planning_context(run)->arena, count * sizeof *places) : NULL;
    for (guint i = 0; places != NULL && i < count; i++)
        places[i] = i < json_length(stored) ? json_object_get_int(json_at(stored, i)) : -1;
    return places;
}

void
answer_cache_put_sql(const Run *run, json_object *provenance)
{
    /* Where a change lies is found anew each time, so no one query stands for it. */
    if (!is_worth_keeping(run) || run->grade == GRADE_BRONZE || run->why != NULL)
        return;
    double seconds = run->settings->sql_ttl;
    if (depends_on_today(run))
        seconds = MIN(seconds, seconds_until_tomorrow(run));

    g_autoptr(json_object) cached = json_object_new_object();
    json_set_string(cached, "sql", run->winner->sql);
    json_set(cached, "provenance", json_object_get(provenance));
    json_set(cached, "standing", json_object_get(run->standing));
    json_set(cached, "phrases", json_object_get(run->phrases));
    write_places(run->winner, cached);
    const char *text = json_text(cached);
    keep(run, CACHED_SQL, text, strlen(text), seconds);

    const char *name = source_name(run->source);
    if (run->question_asked->asked->source == NULL &&
        catalog_count(run->services->catalog, run->question_asked->asked->user) > 1)
        keep(run, CACHED_SOURCE, name, strlen(name), MAX(seconds, source_settings(run->source)->cache_ttl));
}

json_object *
answer_cache_get_sql(Run *run)
{
    g_autoptr(GString) text = g_string_new(NULL);
    CacheKey key = answer_cache_key(run->services, run->question_asked, run->registry, CACHED_SQL);
    if (!cache_get(run->services->shm, key, text))
        return NULL;
    g_autoptr(json_object) cached = json_parse(text->str, text->len, JSON_OWN_DEPTH, NULL);
    json_object *provenance = json_get(cached, "provenance");

    Origin origin = text_choice(json_get_string(provenance, "origin"), origin_names);
    Candidate *remembered = candidate_new(origin, json_get_string(cached, "sql"));
    if (json_get(provenance, "query") != NULL)
        remembered->query = query_from_json(planning_context(run), json_get(provenance, "query"), NULL);
    if (remembered->query != NULL)
        query_compile(planning_context(run), remembered->query, &remembered->compiled, NULL);
    if (!execute_as_winner(run, STAGE_CACHE, remembered, NULL)) {
        /*
         * It timed out, and this run has no time for other SQL. Drop it, so that the next run starts afresh.
         */
        if (run->timeout != NULL)
            cache_drop(run->services->shm, key);
        return NULL;
    }
    /* The data may since have come to bear out a fault. Then the question is answered anew. */
    if (origin == ORIGIN_MODEL && !proofs_hold(run, remembered)) {
        run->winner = NULL;
        g_ptr_array_set_size(run->candidates, 0);
        return NULL;
    }
    remembered->places = read_places(run, cached, remembered->rows->column_count);
    json_object *notes = json_get(provenance, "notes");
    for (gsize i = 0; i < json_length(notes); i++)
        run_note(run, "%s", json_object_get_string(json_at(notes, i)));
    run->standing = json_object_get(json_get(cached, "standing"));
    trace_note(&run->trace, "The SQL was remembered, and run again.");
    run->phrases = json_object_get(json_get(cached, "phrases"));
    if (text_choice(json_get_string(provenance, "strategy"), strategy_names) != STRATEGY_SQL_ONLY)
        strategy_choose(run, NULL);
    return json_object_get(provenance);
}
