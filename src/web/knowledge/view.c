#include "web/knowledge/view.h"

#include "base/array.h"
#include "present/display.h"
#include "teach/check.h"
#include "teach/rehearsal.h"
#include "web/answer/grid.h"
#include "web/answer/highlight.h"
#include "web/knowledge/form.h"
#include "web/page.h"

#define PREVIEW_SECONDS 10 /* for all of a record's */

static const char *
kind_label(const Registry *registry, const Record *record)
{
    static const char *const kinds[] = { [TERM_PROSE] = "term",
                                         [TERM_CONDITION] = "named filter",
                                         [TERM_METRIC] = "measure",
                                         [TERM_EXPRESSION] = "named value",
                                         [TERM_FRAGMENT] = "term" };
    const Term *term = record->kind == RECORD_TERM ? record_term(registry, record) : NULL;
    return term != NULL ? kinds[term->kind] : record_kind_in_words(record->kind);
}

static void
add_fact(json_object *facts, const Record *record, const RecordField *field)
{
    static const char *const labels[][2] = {
        { "title", "Title" },
        { "format", "Shown as" },
        { "time", "Dated by" },
        { "references", "References" },
        { "via", "Through" },
        { "meanings", "" },
        { "label", "Names a row" },
        { "timestamp", "The table’s time" },
        { "searchable", "Searched by topic" },
        { "vector", "An embedding" },
        { "primary_key", "Primary key" },
        { "required", "Never missing" },
    };
    for (gsize i = 0; json_get(record->fields, field->name) != NULL && i < G_N_ELEMENTS(labels); i++) {
        if (!g_str_equal(labels[i][0], field->name))
            continue;
        g_autofree char *text = field->shape != SHAPE_FLAG ? form_field_text(record, field, " · ") : NULL;
        json_object *fact = json_push_object(facts);
        json_set_string(fact, "label", labels[i][1]);
        json_set_string(fact, "text", text);
    }
}

static void
add_filter(json_object *facts, const Record *record)
{
    g_autofree char *values = form_field_text(record, record_fields(RECORD_DEFAULT_FILTER), " · ");
    json_object *fact = json_push_object(facts);
    json_set_string(fact, "label",
                    json_get_bool(record->fields, "only") ? "Counts only rows where it is"
                                                          : "Leaves out rows where it is");
    json_set_string(fact, "text", *values != '\0' ? values : "set");
}

void
record_view(json_object *view, const Shelf *shelf, const Record *record)
{
    json_set_string(view, "id", record->id);
    json_set_string(view, "kind", record_kind_names[record->kind]);
    json_set_string(view, "label", kind_label(shelf->registry, record));
    json_set_string(view, "subject", record->subject);
    json_set_string(view, "name", record->kind == RECORD_SOURCE ? shelf->source : record->subject);
    json_set_string(view, "state", record_state_names[record->state]);
    json_set_string(view, "origin", record->origin);
    json_set_string(view, "author", record->author);
    json_set_string(view, "place", record->place);
    json_set_string(view, "evidence", record->evidence);
    json_set_int(view, "version", record->version);
    json_set_string(view, "description", record_text(record, "description"));
    g_autoptr(GPtrArray) synonyms = record_items(record, "synonyms");
    json_set_strings(view, "synonyms", synonyms);
    json_set(view, "sql", highlight_sql(record_text(record, "sql"), shelf->registry->schema->dialect));
    json_object *facts = json_add_array(view, "facts");
    for (const RecordField *field = record_fields(record->kind); field->name != NULL; field++)
        add_fact(facts, record, field);
    if (record->kind == RECORD_DEFAULT_FILTER)
        add_filter(facts, record);
    if (record->changed_at != 0)
        page_set_moment(view, "changed_at", record->changed_at);
}

const Record *
record_in_file(const GPtrArray *filed, const Record *record)
{
    g_autofree char *identity = record_identity(record);
    FOR_EACH (const Record, other, filed) {
        g_autofree char *own = other->kind == record->kind ? record_identity(other) : NULL;
        if (g_strcmp0(own, identity) == 0)
            return other;
    }
    return NULL;
}

static json_object *
grid_of(QueryContext *context, const Preview *preview, const Rows *rows)
{
    g_autoptr(GString) text = g_string_new("{\"columns\":");
    rows_append_columns_json(rows, text);
    rows_append_json(rows, g_string_append(text, ",\"rows\":"));
    g_string_append_c(text, '}');
    g_autoptr(json_object) result = json_parse(text->str, text->len, JSON_OWN_DEPTH, NULL);
    if (result == NULL)
        return NULL;
    g_autoptr(Display) display =
        preview->query != NULL ? display_of_query(context, preview->query, rows, NULL) : display_guess(rows);
    json_set(result, "display", display_to_json(display));
    json_set_bool(result, "truncated", rows->truncated);
    return grid_view(result, &VIEW_OPTIONS_FIRST);
}

void
preview_view(json_object *view, const Teacher *teacher, Registry *registry, QueryContext *context,
             const Preview *preview)
{
    json_set_string(view, "caption", preview->caption);
    json_set(view, "sql", highlight_sql(preview->sql, registry->schema->dialect));
    g_autoptr(GError) failure = NULL;
    g_autoptr(Rows) rows = rehearsal_rows(teacher, registry, preview->sql, PREVIEW_ROWS, &failure);
    if (rows != NULL)
        json_set(view, "grid", grid_of(context, preview, rows));
    else
        json_set_string(view, "failure", failure->message);
}

static void
add_previews(json_object *views, const Teacher *teacher, Registry *registry, const Record *record)
{
    Teacher hurried = *teacher;
    hurried.deadline = deadline_within(teacher->deadline, PREVIEW_SECONDS);
    g_autoptr(QueryContext) context = rehearsal_context(teacher, registry, store_now());
    List previews = { 0 };
    record_previews(context, record, &previews, NULL);
    FOR_EACH (const Preview, preview, &previews)
        preview_view(json_push_object(views), &hurried, registry, context, preview);
}

gboolean
record_preview(json_object *page, const Shelf *shelf, const Record *record, GError **error)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_ptr_array_add(changed, (gpointer)record);
    g_auto(RecordTrial) trial = { 0 };
    g_autofree char *problem = NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    if (!shelf_try(shelf, changed, TRIAL_AS_SEEN, &trial, error) ||
        !record_check(shelf->teacher, &trial, record, &problem, warnings, error))
        return FALSE;
    json_set_string(page, "misfit", problem);
    json_set_strings(page, "warnings", warnings);
    json_set_string(page, "taken_for",
                    problem == NULL && record->kind == RECORD_TERM ? kind_label(trial.registry, record)
                                                                   : NULL);
    if (problem == NULL)
        add_previews(json_add_array(page, "previews"), shelf->teacher, trial.registry, record);
    return TRUE;
}
