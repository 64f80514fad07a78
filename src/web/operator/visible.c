#include "web/operator/visible.h"

#include "web/uploads/conceal.h"

static void
say_withheld(json_object *run, const char *reason)
{
    g_autofree char *text = g_strdup_printf("Part of this run is withheld, because %s.", reason);
    json_set_string(run, "withheld", text);
}

json_object *
visible_record(const Request *request, Rights *rights, const RunRecord *record)
{
    json_object *run = run_record_json(record);
    if (upload_is_concealed(request, record->source, record->owner)) {
        say_withheld(run, "it is about a file that is not shared with you");
        return upload_conceal(run);
    }
    /* A refused run read no data, and a forgotten one has had its values erased. */
    if (record->forgotten || g_str_equal(record->status, RUN_REFUSED))
        return run;
    if (request->privilege == USER_ADMIN) {
        /* An engine's error can quote a cell, which an administrator's own role may hide. */
        if (record->error == NULL ||
            catalog_shows_all(request->services->catalog, request->user, record->source))
            return run;
        if (g_strcmp0(record->owner, request->user.name) != 0) {
            say_withheld(run, "its error may quote data that is hidden from you");
            json_set(run, "error", NULL);
            return run;
        }
    }
    RightsVerdict verdict =
        rights_check_result(rights, record->source, record->footprint, &(AnswerParts){ record->sql });
    if (verdict == RIGHTS_HOLD)
        return run;
    say_withheld(run, rights_reason(verdict));
    json_set(run, "error", NULL);
    json_set(run, "row_count", NULL);
    gboolean was_typed = g_str_equal(record->kind, "sql");
    if (!was_typed &&
        !rights_allow_sql(rights, record->source, record->footprint, record->question, record->sql))
        json_set(run, "sql", NULL);
    return run;
}

void
visible_add_details(const Request *request, Rights *rights, const RunRecord *record, json_object *details,
                    json_object *run)
{
    json_set(run, "details", NULL);
    if (details == NULL || upload_is_concealed(request, record->source, record->owner))
        return;
    /* Prompts quote stored values, which an administrator's own role may hide. */
    if (g_strcmp0(record->owner, request->user.name) != 0 &&
        !catalog_shows_all(request->services->catalog, request->user, record->source)) {
        say_withheld(run, "its prompts may quote data that is hidden from you");
        return;
    }
    json_object *kept = NULL;
    g_autofree char *footprint = !json_object_object_get_ex(details, "footprint", &kept)
                                     ? g_strdup(FOOTPRINT_UNKNOWN)
                                 : kept != NULL ? g_strdup(json_text(kept))
                                                : NULL;
    json_object_object_del(details, "footprint");
    const AnswerParts parts = { record->sql, json_get_string(details, "text"), json_get(details, "plan") };
    RightsVerdict verdict = rights_check_provenance(rights, record->source, footprint, &parts);
    if (verdict == RIGHTS_HOLD)
        json_set(run, "details", json_object_get(details));
    else
        say_withheld(run, rights_reason(verdict));
}
