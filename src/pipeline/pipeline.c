/*
 * Finds the cheapest way to an answer: from the cache, from an identical question that is being answered now
 * (a "flight", see shm/cache.h), or by running the stages.
 */
#include "pipeline/pipeline.h"

#include "pipeline/cache/answer_cache.h"
#include "pipeline/evaluate/execute.h"
#include "pipeline/evaluate/proofs.h"
#include "pipeline/intent/follow.h"
#include "pipeline/intent/strategy.h"
#include "pipeline/planning.h"
#include "pipeline/prompts/calls.h"
#include "pipeline/report.h"
#include "pipeline/rights/rights.h"
#include "pipeline/saved.h"
#include "pipeline/stages.h"
#include "pipeline/standing.h"
#include "pipeline/telemetry/record.h"
#include "pipeline/valid_question.h"

/*
 * An outcome is what the cache keeps and what a flight shares: a byte for the status, the summary and the
 * answer's members, or OUTCOME_ERROR, a byte for the code and the message.
 */
#define OUTCOME_ERROR 0x7f

/* The state of one call of pipeline_ask(). It has a Run only if the stages are needed. */
typedef struct {
    Services *services;
    ValidQuestion question_asked;
    gint64 began;
    Source *source;     /* NULL while it is still to be chosen */
    Registry *registry; /* likewise */
    CacheKey key;       /* of its answer, once the registry is known */
    GString *outcome;
    gboolean personal; /* the outcome is not for others in the same flight */
    Recording recording;
} Asking;

static void
asking_clear(Asking *asking)
{
    valid_question_clear(&asking->question_asked);
    g_clear_pointer(&asking->registry, registry_unref);
    g_string_free(asking->outcome, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Asking, asking_clear)

static Answer *
answer_new(Asking *asking, const Trace *trace, gboolean cached)
{
    const GString *outcome = asking->outcome;
    const char *question = asking->question_asked.asked->text;
    const char *members = record_read_summary(&asking->recording, outcome->str + 1);
    asking->recording.record.cached = cached;
    Answer *answer = g_new(Answer, 1);
    memcpy(answer->id, asking->question_asked.id, sizeof answer->id);
    answer->status = (AnswerStatus)outcome->str[0];
    answer->footprints = (Footprints){ g_strdup(asking->recording.record.footprint),
                                       g_strdup(asking->recording.provenance_footprint) };
    answer->meaning = g_strdup(asking->recording.record.meaning);
    answer->standing = g_strdup(asking->recording.record.standing);

    GString *json = answer->json = g_string_sized_new(outcome->len + strlen(question) + 256);
    g_string_append(g_string_append(json, "{\"id\":\""), answer->id);
    json_append_text(json, "\",\"question\":", question);
    g_string_append_len(g_string_append_c(json, ','), members, outcome->str + outcome->len - members);
    g_string_append(json, cached ? ",\"cached\":true,\"trace\":" : ",\"cached\":false,\"trace\":");
    trace_append_json(trace, json);
    g_string_append_c(json, '}');
    return answer;
}

/* Answers from an outcome that another run made. */
static Answer *
answer_from_outcome(Asking *asking, GError **error)
{
    const char *outcome = asking->outcome->str;
    if (outcome[0] == OUTCOME_ERROR)
        return fail_null(error, outcome[1], "%s", outcome + 2);
    Trace trace = { .stages[STAGE_CACHE] = { .ran = TRUE, .ms = elapsed_ms(asking->began) } };
    return answer_new(asking, &trace, TRUE);
}

static gboolean
may_read_cache(const ValidQuestion *question_asked)
{
    return !question_asked->asked->skip_cache && !question_gives_query(question_asked->asked) &&
           question_asked->last_stage == STAGE_ANSWER;
}

/* Runs the SQL or Query that came with the question. For one about texts, that picks the rows to search. */
static gboolean
run_given_query(Run *run, GError **error)
{
    const Question *asked = run->question_asked->asked;
    Candidate *given = saved_candidate(run, ORIGIN_USER, asked->meaning, asked->sql, error);
    if (given == NULL || !execute_as_winner(run, STAGE_EVALUATE, given, error))
        return FALSE;
    standing_take(run, standing_parse(asked->standing));
    if (standing_author(run) == ORIGIN_MODEL && given->query == NULL &&
        !proofs_check_again(run, given, error))
        return FALSE;
    strategy_choose(run, NULL);
    if (run->retrieval != NULL)
        run->retrieval->strategy = STRATEGY_SQL_THEN_RAG;
    return TRUE;
}

static Answer *
answer_by_stages(Asking *asking, GError **error)
{
    valid_question_read_words(&asking->question_asked);
    g_autoptr(Run) run = run_new(asking->services, &asking->question_asked);
    run->source = asking->source;
    run->registry = asking->registry != NULL ? registry_ref(asking->registry) : NULL;

    g_autoptr(json_object) provenance =
        run->registry != NULL && may_read_cache(run->question_asked) ? answer_cache_get_sql(run) : NULL;
    GError *failure = NULL;
    gboolean done = (!question_gives_query(run->question_asked->asked) || run_given_query(run, &failure)) &&
                    stages_run(run, run->winner != NULL ? STAGE_RETRIEVE : STAGE_INTENT, &failure);
    asking->personal = calls_were_withheld(run);
    if (!done) {
        record_run(&asking->recording, run, NULL);
        if (failure->domain == ROWSAY_ERROR && !error_is(failure, ERROR_CANCELLED))
            g_string_printf(asking->outcome, "%c%c%s", OUTCOME_ERROR, failure->code, failure->message);
        g_propagate_error(error, failure);
        return NULL;
    }
    if (provenance == NULL) {
        provenance = report_provenance(run);
        answer_cache_put_sql(run, provenance);
    } else {
        json_set_strings(provenance, "notes", run->notes);
    }
    record_run(&asking->recording, run, provenance);
    record_append_summary(&asking->recording, run, provenance,
                          g_string_append_c(asking->outcome, (char)run->status));
    report_append(run, provenance, asking->outcome);
    answer_cache_put(run, asking->outcome, asking->began);
    return answer_new(asking, &run->trace, FALSE);
}

/* The cache's key has the user's rules, but not the memberships that those may read. */
static gboolean
outcome_is_still_allowed(const Asking *asking)
{
    Recording kept = { 0 };
    record_read_summary(&kept, asking->outcome->str + 1);
    if (!footprint_has_key_sets(kept.record.footprint))
        return TRUE;
    g_autoptr(Rights) rights =
        rights_new(asking->services, asking->question_asked.asked->user, asking->question_asked.deadline);
    return rights_check_result(rights, kept.record.source, kept.record.footprint, NULL) == RIGHTS_HOLD;
}

static gboolean
find_cached(Asking *asking)
{
    gboolean found = asking->registry != NULL &&
                     answer_cache_get(asking->services, asking->source, asking->key, asking->outcome) &&
                     outcome_is_still_allowed(asking);
    if (!found)
        g_string_truncate(asking->outcome, 0);
    return found;
}

static Answer *
answer_in_one_flight(Asking *asking, GError **error)
{
    Shm *shm = asking->services->shm;
    CacheKey key = answer_cache_key(asking->services, &asking->question_asked, NULL, CACHED_FLIGHT);
    switch (flight_join(shm, key, asking->question_asked.deadline, asking->outcome)) {
    case FLIGHT_SHARED:
        return answer_from_outcome(asking, error);
    case FLIGHT_TIMED_OUT:
        return fail_null(error, ERROR_BUSY,
                         "the same question is still being answered; try again in a moment");
    case FLIGHT_CANCELLED:
        fail_cancelled(error);
        return NULL;
    case FLIGHT_LEAD:
        break;
    }
    /* An identical question may have been answered and cached since the first look. */
    Answer *answer =
        find_cached(asking) ? answer_from_outcome(asking, error) : answer_by_stages(asking, error);
    gboolean shares = asking->outcome->len > 0 && !asking->personal;
    flight_land(shm, key, shares ? asking->outcome->str : NULL, asking->outcome->len);
    return answer;
}

static void
place_in_conversation(Asking *asking)
{
    ValidQuestion *question_asked = &asking->question_asked;
    const GPtrArray *earlier = question_asked->asked->earlier;
    if (earlier == NULL || earlier->len == 0)
        return;
    g_autoptr(QueryContext) context = query_context_new(asking->registry, question_asked->clock);
    const Utterance *words = valid_question_read_words(question_asked);
    if (follows_up(context, words, planning_earlier_query(context, earlier)))
        question_asked->history = question_asked->earlier = earlier;
    else if (asking->services->settings->levels[question_asked->level].models->len > 0 &&
             may_follow_up(context, words))
        question_asked->history = earlier;
}

/* Opens the source if it is named, or the only one, or was chosen for this question before. */
static gboolean
open_known_source(Asking *asking, GError **error)
{
    const Catalog *catalog = asking->services->catalog;
    User user = asking->question_asked.asked->user;
    const char *name = asking->question_asked.asked->source;
    if (name == NULL && !question_gives_query(asking->question_asked.asked) &&
        catalog_count(catalog, user) > 1) {
        if (may_read_cache(&asking->question_asked))
            asking->source = answer_cache_source(asking->services, &asking->question_asked);
        if (asking->source == NULL)
            return TRUE;
    } else {
        asking->source = catalog_open(catalog, user, name, error);
        if (asking->source == NULL)
            return FALSE;
    }
    asking->recording.record.source = source_name(asking->source);
    asking->registry = source_registry(asking->source, asking->question_asked.deadline, error);
    if (asking->registry == NULL)
        return FALSE;

    /* Ahead of the cache, so that a complete question has one key in every conversation. */
    place_in_conversation(asking);
    asking->key =
        answer_cache_key(asking->services, &asking->question_asked, asking->registry, CACHED_ANSWER);
    return TRUE;
}

static Answer *
find_answer(Asking *asking, GError **error)
{
    if (!open_known_source(asking, error))
        return NULL;
    if (may_read_cache(&asking->question_asked) && find_cached(asking))
        return answer_from_outcome(asking, error);

    if (!services_begin_slow(asking->services, error))
        return NULL;
    Answer *answer = may_read_cache(&asking->question_asked) ? answer_in_one_flight(asking, error)
                                                             : answer_by_stages(asking, error);
    services_end_slow(asking->services);
    return answer;
}

Answer *
pipeline_ask(Services *services, const Question *question, GError **error)
{
    Question tidy = *question;
    if (g_strcmp0(tidy.source, "") == 0)
        tidy.source = NULL;

    g_auto(Asking) asking = { .services = services,
                              .began = g_get_monotonic_time(),
                              .outcome = g_string_new(NULL) };
    if (!valid_question_read(&asking.question_asked, &tidy, services->settings, error))
        return NULL;
    GError *failure = NULL;
    Answer *answer = find_answer(&asking, &failure);
    asking.recording.record.ms = elapsed_ms(asking.began);
    record_question(services, &asking.recording, &asking.question_asked, failure);
    if (failure != NULL)
        g_propagate_error(error, failure);
    return answer;
}

json_object *
answer_parse(const Answer *answer)
{
    return json_parse(answer->json->str, answer->json->len, JSON_OWN_DEPTH, NULL);
}

void
answer_free(Answer *answer)
{
    g_string_free(answer->json, TRUE);
    g_free(answer->meaning);
    g_free(answer->standing);
    footprints_clear(&answer->footprints);
    g_free(answer);
}
