#include "pipeline/report.h"

#include "base/array.h"
#include "pipeline/evaluate/vote.h"
#include "pipeline/planning.h"
#include "pipeline/standing.h"
#include "semantic/json.h"
#include "sql/tree/explain.h"

static const char *const intent_names[] = { "data", "follow_up", "small_talk", "help", "schema", "write" };
const char *const status_names[] = { "answered", "unanswered", "clarify", "refused", "reply" };

/* As text, not a tree: it is most of the provenance, which is written out three times. */
static json_object *
report_schema(const Run *run)
{
    g_autoptr(GPtrArray) tables = run_tables_considered(run);
    GString *text = g_string_new("{");
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        json_append_text(text, i > 0 ? "," : "", table->display);
        g_string_append(text, ":[");
        for (guint j = 0; j < table->columns->len; j++)
            json_append_text(text, j > 0 ? "," : "", ((const Column *)table->columns->pdata[j])->name);
        g_string_append_c(text, ']');
    }
    return json_new_raw(g_string_free(g_string_append_c(text, '}'), FALSE));
}

static const char *
fate_of(const Run *run, const Candidate *candidate, const VoteGroup *group)
{
    if (candidate == run->winner)
        return "chosen";
    if (!candidate->tried)
        return "not run";
    if (candidate->stance == STANCE_CANNOT || candidate->stance == STANCE_CLARIFY)
        return "declined";
    if (candidate->withdrawn && candidate->sent_for_repair)
        return "repaired";
    if (candidate->rows == NULL)
        return error_is(candidate->rejection, ERROR_SQL_REFUSED) ? "refused" : "failed";
    if (candidate_count_failures(candidate, EVIDENCE_PROOF) > 0)
        return "failed";
    if (group == NULL)
        return candidate->overruled ? "outvoted" : "set aside";
    if (run->winner == NULL)
        return "set aside";
    return array_has(group->members, run->winner) ? "agreed" : "outvoted";
}

static void
report_candidate(const Run *run, const Candidate *candidate, json_object *entry)
{
    const VoteGroup *group = vote_group_of(run, candidate);
    json_set_string(entry, "model", candidate->model != NULL ? candidate->model->head.name : NULL);
    json_set_string(entry, "origin", origin_names[candidate->origin]);
    json_set_string(entry, "prompt", candidate->prompt);
    json_set_string(entry, "sql", candidate->sql != NULL ? candidate->sql : candidate->written);
    json_set_int(entry, "votes", group != NULL ? group->members->len : 0);
    json_set_string(entry, "fate", fate_of(run, candidate, group));
    json_set_string(entry, "error",
                    candidate->rejection != NULL ? candidate->rejection->message : candidate->remark);
    json_set_strings(entry, "repairs", candidate->repairs);

    json_object *tests = json_add_array(entry, "tests");
    FOR_EACH (const TestOutcome, test, candidate->tests) {
        json_object *result = json_push_object(tests);
        json_set_string(result, "name", test->name);
        json_set_string(result, "kind", evidence_names[test->kind]);
        json_set_bool(result, "passed", test->passed);
        json_set_string(result, "detail", test->detail);
    }
}

static void
report_probe(const Run *run, const char *sql, json_object *entry)
{
    g_autoptr(Candidate) probe = candidate_new(ORIGIN_MODEL, sql);
    probe->prompt = "probe";
    report_candidate(run, probe, entry);
    json_set_string(entry, "fate", "set aside");
}

static void
report_winner(const Run *run, json_object *provenance)
{
    const Candidate *winner = run->winner;
    g_autofree char *explanation = NULL;
    if (winner != NULL)
        explanation = winner->query != NULL ? g_strdup(winner->reading)
                                            : sql_explain(run->registry->schema, winner->sql);
    const Candidate *planned = planning_winner(run);
    json_set(provenance, "query", planned != NULL ? query_to_json(planned->query) : NULL);
    json_set_string(provenance, "origin", winner != NULL ? origin_names[standing_author(run)] : NULL);
    json_set_string(provenance, "grade", winner != NULL ? json_get_string(run->standing, "grade") : NULL);
    json_set_string(provenance, "explanation", explanation);
    json_object *assumptions = json_add_array(provenance, "assumptions");
    if (winner == NULL)
        return;
    FOR_EACH (const char, assumption, winner->assumptions)
        json_push_string(assumptions, assumption);
    const GPtrArray *facts = run->question_asked->asked->facts;
    for (guint i = 0; facts != NULL && winner->origin == ORIGIN_MODEL && i < facts->len; i++) {
        g_autofree char *remembered = g_strconcat(FACT_LEAD_IN, facts->pdata[i], NULL);
        json_push_string(assumptions, remembered);
    }
}

json_object *
report_provenance(const Run *run)
{
    json_object *provenance = json_object_new_object();
    json_set_string(provenance, "source", run->source != NULL ? source_name(run->source) : NULL);
    json_object *intent = json_add_object(provenance, "intent");
    json_set_string(intent, "type", intent_names[run->intent.type]);
    json_set_rounded(intent, "confidence", run->intent.confidence);
    json_set_string(intent, "details", run->intent.details);
    Strategy strategy = run->retrieval != NULL ? run->retrieval->strategy : STRATEGY_SQL_ONLY;
    json_set_string(provenance, "strategy",
                    run->intent.type <= INTENT_FOLLOW_UP ? strategy_names[strategy] : NULL);
    json_set_string(provenance, "level", level_names[run->search.level]);
    report_winner(run, provenance);
    if (run->view != NULL)
        json_set_string(provenance, "view", run->view);
    json_set_strings(provenance, "notes", run->notes);
    json_set_strings(provenance, "suggestions", run->suggestions);
    json_set(provenance, "choices", json_object_get(run->choices));

    json_set(provenance, "schema", report_schema(run));
    json_object *candidates = json_add_array(provenance, "candidates");
    FOR_EACH (const Candidate, candidate, run->candidates)
        report_candidate(run, candidate, json_push_object(candidates));
    FOR_EACH (const char, sql, run->probes)
        report_probe(run, sql, json_push_object(candidates));
    return provenance;
}

static json_object *
rows_as_json(const Candidate *winner, void (*append)(const Rows *, GString *))
{
    if (winner == NULL)
        return json_object_new_array();
    GString *text = g_string_new(NULL);
    append(winner->rows, text);
    return json_new_raw(g_string_free(text, FALSE));
}

void
report_result(const Candidate *winner, json_object *object)
{
    json_set_string(object, "sql", winner != NULL ? winner->sql : NULL);
    json_set(object, "columns", rows_as_json(winner, rows_append_columns_json));
    json_set(object, "rows", rows_as_json(winner, rows_append_json));
    json_set_bool(object, "truncated", winner != NULL && winner->rows->truncated);
}

static void
append_members(json_object *object, GString *out)
{
    const char *text = json_text(object);
    g_string_append_len(out, text + 1, (gssize)strlen(text) - 2);
}

/* Its `time_zone` is null for the server's own, whose name may be a path. */
static void
report_clock(const Run *run, json_object *object)
{
    const Clock *clock = &run->question_asked->clock;
    const char *zone = g_time_zone_get_identifier(clock->zone);
    char today[DAY_TEXT_SIZE];
    json_set_string(object, "today", day_format(clock->today, today));
    json_set_string(
        object, "time_zone",
        g_str_equal(zone, g_time_zone_get_identifier(run->services->settings->server.zone)) ? NULL : zone);
}

void
report_append(const Run *run, json_object *provenance, GString *out)
{
    g_autoptr(json_object) outcome = json_object_new_object();
    json_set_string(outcome, "status", status_names[run->status]);
    json_set_string(outcome, "text", run->text);
    report_result(run->winner, outcome);
    json_set(outcome, "display", run->winner != NULL ? json_object_get(run->display) : NULL);
    if (run->why != NULL)
        json_set(outcome, "why", json_object_get(run->why));
    if (run->winner != NULL)
        report_clock(run, json_add_object(outcome, "clock"));
    retrieval_report(run->retrieval, outcome, json_get(provenance, "notes"));
    append_members(outcome, out);
    g_string_append_c(out, ',');
    append_members(provenance, out);
}
