/* Suggestions with their figures, by which a teacher can tell at a glance whether one is the company's. */
#include "base/array.h"
#include "teach/check.h"
#include "teach/intake.h"
#include "teach/rehearsal.h"
#include "web/inbox/handlers.h"
#include "web/knowledge/view.h"

#define RUNNING_SECONDS 15 /* for all the figures */

gboolean
inbox_add_offers(json_object *views, const Shelf *shelf, const GPtrArray *suggestions, GError **error)
{
    g_autoptr(GPtrArray) tried = records_new();
    FOR_EACH (const Record, suggestion, suggestions)
        g_ptr_array_add(tried, shelf_as_accepted(shelf, suggestion));
    g_auto(RecordTrial) trial = { 0 };
    if (tried->len == 0 || !shelf_try(shelf, tried, TRIAL_AS_SEEN, &trial, error))
        return tried->len == 0;
    Teacher hurried = *shelf->teacher;
    hurried.deadline = deadline_within(hurried.deadline, RUNNING_SECONDS);
    g_autoptr(QueryContext) context = rehearsal_context(&hurried, trial.registry, store_now());
    for (guint i = 0; i < tried->len; i++) {
        const Record *record = tried->pdata[i];
        json_object *view = json_push_object(views);
        record_view(view, shelf, suggestions->pdata[i]);
        const Term *term = record->kind == RECORD_TERM ? record_term(trial.registry, record) : NULL;
        List previews = { 0 };
        if (term == NULL || (term->kind != TERM_METRIC && term->kind != TERM_CONDITION) ||
            g_hash_table_contains(trial.problems, record) || deadline_passed(hurried.deadline) ||
            !record_previews(context, record, &previews, NULL) || previews.len == 0)
            continue;
        json_set_bool(view, "counts_rows", term->kind == TERM_CONDITION);
        preview_view(json_add_object(view, "preview"), &hurried, trial.registry, context, previews.pdata[0]);
    }
    return TRUE;
}

gboolean
inbox_decide_offers(const Teacher *teacher, const char *accepted, const char *dismissed, GError **error)
{
    if (dismissed != NULL)
        return teach_dismiss(teacher, (const char *const[]){ dismissed, NULL }, error);
    g_auto(GStrv) ids = g_strsplit(accepted != NULL ? accepted : "", " ", -1);
    TeachOptions options = { .skips_unfit = g_strv_length(ids) > 1 };
    g_autoptr(Lesson) lesson = accepted != NULL
                                   ? teach_accept(teacher, (const char *const *)ids, options, error)
                                   : teach_suggest_obvious(teacher, error);
    return lesson != NULL;
}
