#include "chat/extraction.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/share/call.h"
#include "chat/fact.h"
#include "chat/message.h"
#include "chat/topics.h"
#include "pipeline/limits/budget.h"
#include "pipeline/telemetry/record.h"
#include "store/chat/facts.h"
#include "store/chat/turns.h"
#include "store/queue/queue.h"

#define FACTS_PER_TURN 3

gboolean
extraction_queue(Store *store, const char *user, const char *answer_id, GError **error)
{
    g_autoptr(json_object) input = json_object_new_object();
    json_set_string(input, "answer_id", answer_id);
    g_autofree char *id = queue_add(
        store, &(NewJob){ .workflow = EXTRACTION_WORKFLOW, .owner = user, .input = json_text(input) }, NULL,
        error);
    return id != NULL;
}

/* A model may add the words that make a sentence of it, but no name, figure or topic of its own. */
static gboolean
is_grounded(const char *fact, const char *said)
{
    g_autofree char *allowed_text = g_strconcat(said, " my mean means say always called", NULL);
    g_autoptr(GPtrArray) allowed = topics_of(allowed_text);
    g_autoptr(GPtrArray) topics = topics_of(fact);
    return topics->len > 1 && topics_shared(topics, allowed) == topics->len;
}

GPtrArray *
extraction_read(const char *reply, const char *said)
{
    static Regex line = REGEX("(?m)^[ \\t]*(?:[-*•]|\\d[.)]|fact:)?[ \\t]*(\\S.*?)\\r?$");
    GPtrArray *facts = g_ptr_array_new_with_free_func((GDestroyNotify)fact_free);
    g_autoptr(GPtrArray) lines = regex_capture_all(&line, reply);
    FOR_EACH (const char, text, lines) {
        if (facts->len < FACTS_PER_TURN && g_utf8_strlen(text, -1) <= FACT_MAX_CHARS &&
            strchr(text, '?') == NULL && !message_opens_question(text) && is_grounded(text, said))
            g_ptr_array_add(facts, fact_read(text));
    }
    return facts;
}

/* Stores the facts in a model's reply. Returns how many were stored, or -1. */
static int
keep_facts(Store *store, const char *user, const char *answer_id, const StoredTurn *turn, const char *reply,
           GError **error)
{
    int count = 0;
    g_autoptr(GPtrArray) facts = extraction_read(reply, turn->said);
    FOR_EACH (const Fact, fact, facts) {
        gboolean kept = FALSE;
        g_autofree char *replaced = NULL;
        g_autoptr(GError) failure = NULL;
        const NewFact new_fact = { fact->subject, fact->text, "extracted", turn->asked_at, answer_id };
        /* If the memory is full, skip the fact: the user never asked for it to be kept. */
        if (!fact_put(store, user, &new_fact, &kept, &replaced, &failure) &&
            !error_is(failure, ERROR_CONFLICT)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return -1;
        }
        count += kept;
    }
    return count;
}

static json_object *
trace_of(const ModelCall *call, int count)
{
    json_object *trace = json_object_new_object();
    json_set_string(trace, "run", call->run_id);
    json_set_string(trace, "model", call->model->head.name);
    json_set_rounded(trace, "ms", call->ms);
    json_set_int(trace, "tokens_in", call->tokens_in);
    json_set_int(trace, "tokens_out", call->tokens_out);
    json_set_int(trace, "facts", count);
    json_set_string(trace, "error", call->error != NULL ? call->error->message : NULL);
    return trace;
}

/* Records the call as a run, so that its tokens count in the user's usage. */
static void
record_call(Services *services, const char *user, const ModelCall *call)
{
    const RunRecord record = { .owner = user,
                               .kind = EXTRACTION_WORKFLOW,
                               .status = "reply",
                               .model_calls = 1,
                               .tokens_in = call->tokens_in,
                               .tokens_out = call->tokens_out,
                               .cost = record_cost(services, call),
                               .ms = call->ms };
    record_add(services, record, call->error);
}

json_object *
extraction_run(Services *services, User user, const char *answer_id, Deadline deadline, GError **error)
{
    const GPtrArray *models = services->settings->levels[LEVEL_BASIC].models;
    g_auto(StoredTurn) turn = { 0 };
    if (!turn_find(services->store, user.name, answer_id, &turn, error))
        return NULL;
    if (turn.row == NULL || models->len == 0)
        return json_object_new_object();

    g_autoptr(json_object) data = json_object_new_object();
    json_set_int(data, "most", FACTS_PER_TURN);
    json_set_string(data, "message", turn.said);
    g_autoptr(Call) prompted = share_call_without_source(
        "facts.cs", data, (ModelCall){ .model = models->pdata[0], .run_id = answer_id, .step = "facts" });
    ModelCall *call = &prompted->model_call;
    if (call->error == NULL && budget_call_all(services, user, &call, 1, deadline, &call->error))
        record_call(services, user.name, call);
    /* The user's token budget is spent. Give up, rather than retry tomorrow out of that day's budget. */
    if (error_is(call->error, ERROR_RATE_LIMITED))
        return json_object_new_object();
    /* Fail, and so have the job retried, unless another attempt would only get the same unusable reply. */
    if (call->error != NULL && !error_is(call->error, ERROR_MODEL_REPLY) &&
        !error_is(call->error, ERROR_MODEL_CONTEXT)) {
        g_propagate_error(error, g_error_copy(call->error));
        return NULL;
    }
    int count =
        call->text != NULL ? keep_facts(services->store, user.name, answer_id, &turn, call->text, error) : 0;
    if (count < 0)
        return NULL;
    g_autoptr(json_object) trace = trace_of(call, count);
    log_fields(LOG_LEVEL_INFO, "facts", trace);
    return turn_set_extraction(services->store, answer_id, trace, error) ? g_steal_pointer(&trace) : NULL;
}
