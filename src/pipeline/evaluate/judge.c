#include "pipeline/evaluate/judge.h"

#include "base/array.h"
#include "base/regex.h"
#include "pipeline/generate/prompt.h"
#include "pipeline/prompts/prompt_data.h"

/* The runner-up is close if it has at least this share of the leader's score. */
#define CLOSE 0.75
#define SAMPLE_ROWS 5
#define SAMPLE_TOKENS 150
#define MOST_QUERIES_SHOWN 8

json_object *
judge_prompt_data(Run *run, const ModelSettings *model, const GPtrArray *groups)
{
    json_object *queries = json_object_new_array();
    for (guint i = 0; i < MIN(groups->len, MOST_QUERIES_SHOWN); i++) {
        const Candidate *best = ((const VoteGroup *)groups->pdata[i])->best;
        json_object *query = json_push_object(queries);
        json_set_string(query, "letter", (char[]){ (char)('A' + i), '\0' });
        disclose_sql(run, best, query);
        json_set(query, "result", disclose_result(run, best->rows, SAMPLE_ROWS, SAMPLE_TOKENS));
    }
    guint taken = model_estimate_tokens(json_text(queries));
    FOR_EACH (const char, test, run->model_tests)
        taken += model_estimate_tokens(test);
    json_object *data = prompt_knowledge(run, model, taken);
    json_set(data, "queries", queries);
    return data;
}

const VoteGroup *
judge_choose(Run *run)
{
    static Regex choice = REGEX("(?m-i)(?:\\A\\W*|(?i:best|answer|query|choice)\\W+)([AB])(?:\\W*$|[.:,])");
    const VoteGroup *leader = vote_place(run, 0);
    const VoteGroup *next = vote_place(run, 1);
    const ModelSettings *model = level_model(run, run->search.level);
    if (next == NULL || next->score < CLOSE * leader->score || model == NULL)
        return leader;

    g_autoptr(GPtrArray) close = g_ptr_array_new();
    g_ptr_array_add(close, (gpointer)leader);
    g_ptr_array_add(close, (gpointer)next);
    g_autoptr(json_object) data = judge_prompt_data(run, model, close);
    g_autofree char *reply = call_optional(run, model, "judge", "judge.cs", data);
    if (reply == NULL)
        return leader;

    g_autoptr(GPtrArray) letters = regex_capture_all(&choice, reply);
    if (letters->len == 0) {
        trace_note(&run->trace, "Skipped the judge step: the reply named no query.");
        return leader;
    }
    gboolean overruled = g_str_equal(letters->pdata[letters->len - 1], "B");
    trace_note(&run->trace, "The vote was close, and the judge chose the %s.",
               overruled ? "runner-up" : "leader");
    return overruled ? next : leader;
}
