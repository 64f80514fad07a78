#include "pipeline/telemetry/record.h"

#include "base/array.h"
#include "pipeline/report.h"
#include "pipeline/saved.h"
#include "pipeline/telemetry/metrics.h"
#include "sql/guard/guard.h"
#include "store/uploads/name.h"

#define MOST_DETAILS_BYTES (1 << 20)

static void
log_step(const char *message, const ValidQuestion *question_asked, GString *members, const GError *failure)
{
    g_autofree char *trace =
        *question_asked->traceparent != '\0' ? traceparent_trace_id(question_asked->traceparent) : NULL;
    json_append_text(members, ",\"run\":", question_asked->id);
    if (trace != NULL)
        json_append_text(members, ",\"trace_id\":", trace);
    /* Log only the error's code: an engine's message may quote a stored value. */
    json_append_text(members, ",\"error\":", failure != NULL ? error_kind(failure)->code : NULL);
    log_members(LOG_LEVEL_INFO, message, members->str);
}

static GString *
cost_members(double ms, gint64 model_calls, gint64 tokens, gint64 rows)
{
    GString *members = g_string_sized_new(200);
    g_string_printf(members,
                    ",\"ms\":%.3f,\"model_calls\":%" G_GINT64_FORMAT ",\"tokens\":%" G_GINT64_FORMAT
                    ",\"rows\":%" G_GINT64_FORMAT,
                    ms, model_calls, tokens, rows);
    return members;
}

static gint64
row_count(const Run *run)
{
    return run->winner != NULL ? (gint64)run->winner->rows->row_count : 0;
}

void
record_stage(const Run *run, const StageTrace *before, const GError *failure)
{
    const StageTrace *now = &run->trace.stages[run->trace.current];
    const char *stage = stage_names[run->trace.current];
    metrics_count_stage(run->services->shm, stage, now->ms - before->ms);
    if (!log_enabled(LOG_LEVEL_INFO))
        return;
    g_autoptr(GString) members = cost_members(
        now->ms - before->ms, now->model_calls - before->model_calls,
        now->tokens_in + now->tokens_out - before->tokens_in - before->tokens_out, row_count(run));
    json_append_text(members, ",\"step\":", stage);
    log_step("step", run->question_asked, members, failure);
}

double
record_cost(const Services *services, const ModelCall *call)
{
    double cost = (call->tokens_in * call->model->price_in + call->tokens_out * call->model->price_out) / 1e6;
    metrics_count_call(services->shm, call, cost);
    return cost;
}

/* All that is needed to ask the question again. */
static json_object *
describe_request(const ValidQuestion *question_asked)
{
    const Question *asked = question_asked->asked;
    json_object *request = json_object_new_object();
    json_set_string(request, "source", asked->source);
    json_set_string(request, "level", asked->level);
    json_set_string(request, "hint", asked->hint);
    json_set_string(request, "strategy", asked->strategy);
    json_set_string(request, "stop_after", asked->stop_after);
    json_set_string(request, "sql", asked->sql);
    g_autofree char *meaning = saved_meaning_trim(asked->meaning);
    json_set_string(request, "meaning", meaning);
    json_set_string(request, "standing", asked->standing);
    json_set_string(request, "time_zone", asked->time_zone);
    json_set_bool(request, "summary", asked->summary);
    if (asked->facts != NULL)
        json_set_strings(request, "facts", asked->facts);
    if (question_asked->history == NULL)
        return request;
    json_object *earlier = json_add_array(request, "earlier");
    FOR_EACH (const EarlierTurn, turn, question_asked->history) {
        json_object *entry = json_push_object(earlier);
        json_set_string(entry, "question", turn->question);
        json_set_string(entry, "sql", turn->sql);
        json_set_string(entry, "query", turn->query);
    }
    return request;
}

/*
 * The run's details as JSON. They leave out the rows, and the sentence that quotes them, so that data stays
 * in the source under its own rules.
 */
static char *
describe_run(const Run *run, json_object *plan, const char *footprint)
{
    g_autoptr(json_object) request = describe_request(run->question_asked);
    g_autoptr(GString) details = g_string_new("{\"footprint\":");
    g_string_append(g_string_append(details, footprint != NULL ? footprint : "null"), ",\"request\":");
    g_string_append(g_string_append(details, json_text(request)), ",\"plan\":");
    g_string_append(details, json_text(plan));
    json_append_text(details,
                     ",\"text\":", run->status != ANSWER_ANSWERED && run->text != NULL ? run->text : "");
    gsize untraced = g_string_append(details, ",\"trace\":")->len;

    Trace trace = run->trace;
    trace.with_prompts = TRUE;
    trace_append_json(&trace, details);
    if (details->len > MOST_DETAILS_BYTES) {
        trace.with_prompts = FALSE;
        trace_append_json(&trace, g_string_truncate(details, untraced));
    }
    return g_string_free(g_string_append_c(g_steal_pointer(&details), '}'), FALSE);
}

static Footprints
take_footprints(const Run *run, json_object *provenance)
{
    if (run->registry == NULL)
        return (Footprints){ 0 };
    const Question *asked = run->question_asked->asked;
    const SourceView view = { run->services, asked->user, run->source, run->registry,
                              run->question_asked->deadline };
    g_autoptr(GPtrArray) linked = run_tables_considered(run);
    return footprints_take(&view, &(AnswerParts){ run->winner != NULL ? run->winner->sql : asked->sql,
                                                  run->text, provenance, run->why, linked });
}

void
record_run(Recording *recording, const Run *run, json_object *provenance)
{
    StageTrace total = trace_total(&run->trace);
    RunRecord *record = &recording->record;
    record->source = run->source != NULL ? source_name(run->source) : NULL;
    record->model_calls = total.model_calls;
    record->tokens_in = total.tokens_in;
    record->tokens_out = total.tokens_out;
    record->cost = run->trace.cost;

    g_autoptr(json_object) plan = provenance != NULL ? json_object_get(provenance) : report_provenance(run);
    recording->footprints = take_footprints(run, plan);
    record->footprint = recording->footprints.result;
    if (run->services->settings->server.keep_details > 0)
        recording->details = describe_run(run, plan, recording->footprints.provenance);
}

static void
append_field(GString *out, const char *text)
{
    g_string_append_c(g_string_append(out, text != NULL ? text : ""), '\0');
}

static const char *
read_field(const char **summary)
{
    const char *text = *summary;
    *summary += strlen(text) + 1;
    return *text != '\0' ? text : NULL;
}

void
record_append_summary(const Recording *recording, const Run *run, json_object *provenance, GString *out)
{
    g_autofree char *rows = g_strdup_printf("%" G_GINT64_FORMAT, row_count(run));
    g_autofree char *meaning = saved_meaning_of_run(run);
    append_field(out, status_names[run->status]);
    append_field(out, run->source != NULL ? source_name(run->source) : NULL);
    append_field(out, run->winner != NULL ? run->winner->sql : NULL);
    append_field(out, json_get_string(provenance, "grade"));
    append_field(out, rows);
    append_field(out, recording->footprints.result);
    append_field(out, recording->footprints.provenance);
    append_field(out, meaning);
    append_field(out, run->winner != NULL && run->standing != NULL ? json_text(run->standing) : NULL);
}

const char *
record_read_summary(Recording *recording, const char *summary)
{
    RunRecord *record = &recording->record;
    record->status = read_field(&summary);
    record->source = read_field(&summary);
    record->sql = read_field(&summary);
    record->grade = read_field(&summary);
    record->row_count = g_ascii_strtoll(read_field(&summary), NULL, 10);
    record->footprint = read_field(&summary);
    recording->provenance_footprint = read_field(&summary);
    record->meaning = read_field(&summary);
    record->standing = read_field(&summary);
    return summary;
}

static const char *
status_of_failure(const GError *failure)
{
    /*
     * Users can read their own records, so a hidden thing must get the same status as one that does not
     * exist.
     */
    if (error_is(failure, ERROR_FORBIDDEN) || error_is(failure, ERROR_NOT_FOUND) ||
        error_is(failure, ERROR_SQL_REFUSED))
        return RUN_REFUSED;
    if (error_is(failure, ERROR_RATE_LIMITED))
        return RUN_LIMITED;
    return error_is(failure, ERROR_CANCELLED) ? RUN_CANCELLED : RUN_FAILED;
}

static char *
origins_of(const ValidQuestion *question_asked)
{
    if (question_asked->asked->origins == NULL)
        return NULL;
    GString *origins = g_string_new(question_asked->asked->origins);
    for (guint i = 0; question_asked->history != NULL && i < question_asked->history->len; i++)
        origins_append(origins, ((const EarlierTurn *)question_asked->history->pdata[i])->id, REACH_PROMPTS);
    return g_string_free(origins, FALSE);
}

void
record_question(Services *services, Recording *recording, const ValidQuestion *question_asked,
                const GError *failure)
{
    const Question *asked = question_asked->asked;
    g_autofree char *details = g_steal_pointer(&recording->details);
    g_auto(Footprints) footprints = recording->footprints;
    g_autofree char *origins = origins_of(question_asked);
    RunRecord record = recording->record;
    record.origins = origins;
    record.id = question_asked->id;
    /* Even a question that was refused its upload is kept from administrators, and erased with it. */
    if (record.source == NULL && upload_is_name(asked->source))
        record.source = asked->source;
    record.owner = asked->user.name;
    record.kind = asked->kind != NULL ? asked->kind : "ask";
    record.question = question_asked->question;
    record.sql = record.sql != NULL ? record.sql : asked->sql;
    record.details = details;
    record_add(services, record, failure);
    if (record.cached || !log_enabled(LOG_LEVEL_INFO))
        return;

    g_autoptr(GString) members =
        cost_members(record.ms, record.model_calls, record.tokens_in + record.tokens_out, record.row_count);
    json_append_text(members, ",\"kind\":", record.kind);
    json_append_text(members, ",\"source\":", record.source);
    json_append_text(members, ",\"status\":", failure != NULL ? status_of_failure(failure) : record.status);
    log_step("question", question_asked, members, failure);
}

void
record_add(Services *services, RunRecord record, const GError *failure)
{
    char id[ID_LENGTH + 1];
    if (record.id == NULL) {
        runs_new_id(id);
        record.id = id;
    }
    g_autofree char *cut = NULL;
    if (failure != NULL) {
        record.status = status_of_failure(failure);
        record.error = failure->message;
        record.sql = cut = record.sql != NULL ? text_shorten(record.sql, SQL_MAX_BYTES) : NULL;
    }
    metrics_count_run(services->shm, &record, services->settings->server.objective);
    if (!runs_add(services->runs, &record))
        metrics_count_unrecorded(services->shm);
}
