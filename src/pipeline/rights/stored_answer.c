#include "pipeline/rights/stored_answer.h"

#define FOOTPRINTS "footprints"
/* Stores that are in use have the provenance's footprint under this name. */
#define PROVENANCE "workings"
#define PLAIN_QUESTION "question_without_values"

char *
stored_answer_text(const Answer *answer, const char *plain_question)
{
    g_autoptr(json_object) footprints = json_object_new_object();
    if (plain_question != NULL)
        json_set_string(footprints, PLAIN_QUESTION, plain_question);
    json_set_string(footprints, "result", answer->footprints.result);
    json_set_string(footprints, PROVENANCE, answer->footprints.provenance);
    return g_strconcat("{\"" FOOTPRINTS "\":", json_text(footprints), ",", answer->json->str + 1, NULL);
}

static const char *
footprint_of(json_object *stored, const char *part)
{
    json_object *footprints = json_get(stored, FOOTPRINTS);
    return footprints != NULL ? json_get_string(footprints, part) : FOOTPRINT_UNKNOWN;
}

const char *
stored_answer_footprint(json_object *stored)
{
    return footprint_of(stored, "result");
}

const char *
stored_answer_question(Rights *rights, json_object *stored)
{
    const char *plain = json_get_string(json_get(stored, FOOTPRINTS), PLAIN_QUESTION);
    return plain == NULL ||
                   rights_allow_sql(rights, json_get_string(stored, "source"), footprint_of(stored, "result"),
                                    plain, json_get_string(stored, "sql"))
               ? json_get_string(stored, "question")
               : plain;
}

void
stored_answer_drop_prompts(json_object *stored)
{
    json_object *trace = json_get(stored, "trace");
    for (gsize i = 0; i < json_length(trace); i++) {
        json_object *calls = json_get(json_at(trace, i), "calls");
        for (gsize j = 0; j < json_length(calls); j++) {
            json_object_object_del(json_at(calls, j), "system");
            json_object_object_del(json_at(calls, j), "user");
            json_object_object_del(json_at(calls, j), "reply");
            json_set(json_at(calls, j), "error", NULL);
        }
    }
}

static void
withhold_provenance(json_object *stored)
{
    json_add_object(stored, "schema");
    json_add_array(stored, "candidates");
    json_add_array(stored, "suggestions");
    stored_answer_drop_prompts(stored);
    json_object *trace = json_get(stored, "trace");
    for (gsize i = 0; i < json_length(trace); i++)
        json_object_object_del(json_at(trace, i), "notes");
}

static void
withhold_result(json_object *stored, RightsVerdict verdict, gboolean keeps_sql)
{
    static const char *const lists[] = { "columns",     "rows",  "plan",   "evidence",
                                         "assumptions", "notes", "choices" };
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        json_add_array(stored, lists[i]);
    json_set_bool(stored, "truncated", FALSE);
    json_set(stored, "display", NULL);
    json_set(stored, "explanation", NULL);
    json_set(stored, "grade", NULL);
    json_set(stored, "query", NULL);
    json_object_object_del(stored, "why");
    if (!keeps_sql)
        json_set(stored, "sql", NULL);
    if (!keeps_sql && json_get(stored, "read_as") != NULL)
        json_set(stored, "read_as", NULL);

    const char *advice = verdict == RIGHTS_UNCHECKED     ? " Look again in a moment."
                         : verdict == RIGHTS_LOST_SOURCE ? ""
                                                         : " Ask again to get it with your present rights.";
    g_autofree char *text =
        g_strdup_printf("This answer is withheld, because %s.%s", rights_reason(verdict), advice);
    json_set_string(stored, "text", text);
    json_set_string(stored, "status", ANSWER_WITHHELD);
}

/*
 * Whether the user could fetch the same rows right now, in which case withholding them protects nothing. An
 * answer with passages or further breakdowns does not qualify, as those are not among its rows.
 */
static gboolean
rows_can_be_had_again(Rights *rights, json_object *stored, RightsVerdict verdict)
{
    json_object *rows = json_get(stored, "rows");
    return verdict != RIGHTS_UNCHECKED && json_length(rows) > 0 &&
           json_length(json_get(stored, "evidence")) == 0 && json_get(stored, "why") == NULL &&
           rights_give_rows(rights, json_get_string(stored, "source"), json_get_string(stored, "sql"), rows);
}

RightsVerdict
stored_answer_show(Rights *rights, json_object *stored)
{
    const char *source = json_get_string(stored, "source");
    const char *footprint = footprint_of(stored, "result");
    const AnswerParts parts = { json_get_string(stored, "sql"), json_get_string(stored, "text"), stored };
    RightsVerdict result = rights_check_result(rights, source, footprint, &parts);
    RightsVerdict provenance =
        result != RIGHTS_HOLD
            ? result
            : rights_check_provenance(rights, source, footprint_of(stored, PROVENANCE), &parts);
    if (result != RIGHTS_HOLD)
        json_set_string(stored, "question", stored_answer_question(rights, stored));
    gboolean shows_sql =
        parts.sql != NULL &&
        (result == RIGHTS_HOLD ||
         (result != RIGHTS_LOST_SOURCE &&
          rights_allow_sql(rights, source, footprint, json_get_string(stored, "question"), parts.sql)));
    json_object_object_del(stored, FOOTPRINTS);
    if (provenance == RIGHTS_HOLD)
        return RIGHTS_HOLD;

    withhold_provenance(stored);
    if (result != RIGHTS_HOLD && !(shows_sql && rows_can_be_had_again(rights, stored, result))) {
        withhold_result(stored, result, shows_sql && result != RIGHTS_LOST_NAMES);
        return result;
    }
    g_autofree char *note = g_strdup_printf("The record of how this was worked out is withheld, because %s.",
                                            rights_reason(provenance));
    json_object *first_stage = json_at(json_get(stored, "trace"), 0);
    if (first_stage != NULL)
        json_push_string(json_add_array(first_stage, "notes"), note);
    /*
     * Only the rows were confirmed by running the query again. The notes may speak of other data, so drop
     * them.
     */
    if (result != RIGHTS_HOLD)
        json_add_array(stored, "notes");
    return RIGHTS_HOLD;
}
