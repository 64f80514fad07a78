/* Walks an administrator through a new source: what was found, what is hidden, measures to confirm, questions
 * to ask. */
#include "base/array.h"
#include "base/text.h"
#include "knowledge/record_names.h"
#include "semantic/reading.h"
#include "semantic/tables.h"
#include "teach/rehearsal.h"
#include "web/fields.h"
#include "web/inbox/handlers.h"
#include "web/knowledge/view.h"
#include "web/page.h"

#define TABLES_SHOWN 12
#define KEYS_SHOWN 12
#define SUGGESTIONS_SHOWN 30
#define QUESTIONS_SHOWN 8
#define TERMS_ASKED 3
#define RUNNING_SECONDS 15

typedef enum { STEP_FOUND, STEP_HIDDEN, STEP_MEASURES, STEP_QUESTIONS } StartStep;

static const char *const step_names[] = { "found", "hidden", "measures", "questions", NULL };

static int
compare_sizes(gconstpointer first, gconstpointer second)
{
    gint64 a = (*(const Table *const *)first)->row_estimate;
    gint64 b = (*(const Table *const *)second)->row_estimate;
    return (a < b) - (a > b);
}

static void
table_view(json_object *view, const Request *request, const Registry *registry, const Table *table)
{
    const Column *label = table_column_with_role(table, ROLE_LABEL);
    const Column *time = table_time_column(registry, table);
    json_set_string(view, "name", table->display);
    page_set_link(request, view, "link", request->argument, table->display);
    if (table->row_estimate >= 0)
        page_set_count(view, "rows", table->row_estimate);
    json_set_string(view, "label", label != NULL ? label->name : NULL);
    json_set_string(view, "time", time != NULL ? time->name : NULL);
}

static void
add_found(json_object *page, const Request *request, const Registry *registry)
{
    const Schema *schema = registry->schema;
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    gint64 columns = 0;
    FOR_EACH (Table, table, schema->tables) {
        g_ptr_array_add(tables, table);
        columns += table->columns->len;
    }
    g_ptr_array_sort(tables, compare_sizes);
    json_object *found = json_add_object(page, "found");
    page_set_count(found, "table_count", tables->len);
    page_set_count(found, "column_count", columns);
    page_set_count(found, "key_count", schema->keys->len);
    json_object *views = json_add_array(found, "tables");
    for (guint i = 0; i < MIN(tables->len, TABLES_SHOWN); i++)
        table_view(json_push_object(views), request, registry, tables->pdata[i]);
    json_object *guessed = json_add_array(found, "guessed");
    FOR_EACH (const ForeignKey, key, schema->keys) {
        g_autofree char *from = columns_full_name(key->from_columns);
        g_autofree char *text = g_strconcat(from, PATH_ARROW, key->to->display, NULL);
        if (key->origin == KEY_INFERRED && json_length(guessed) < KEYS_SHOWN)
            json_push_string(guessed, text);
    }
}

static void
add_hidden(json_object *page, const Request *request, const Registry *registry)
{
    json_object *views = json_add_array(page, "hidden");
    FOR_EACH (const Hidden, hidden, registry->hidden) {
        json_object *view = json_push_object(views);
        json_set_string(view, "table", hidden->table);
        json_set_string(view, "column", hidden->column);
        json_set_string(view, "reason", hidden->reason);
    }
    json_set_bool(page, "has_roles", registry->source->roles != NULL);
    json_set_bool(page, "is_whole",
                  catalog_shows_all(request->services->catalog, request->user, request->argument));
    json_set_string(page, "share",
                    request->services->settings->models->len > 0 ? share_names[registry->source->share]
                                                                 : NULL);
}

static gsize
count_names(const Record *record)
{
    return json_length(json_get(record->fields, "synonyms"));
}

/* Terms come first. What people have many words for, as they do for revenue, matters most to them. */
static int
compare_suggestions(gconstpointer first, gconstpointer second)
{
    const Record *a = *(const Record *const *)first;
    const Record *b = *(const Record *const *)second;
    int order = (b->kind == RECORD_TERM) - (a->kind == RECORD_TERM);
    order = order != 0 ? order : (int)count_names(b) - (int)count_names(a);
    return order != 0 ? order : g_ascii_strcasecmp(a->subject, b->subject);
}

static int
compare_terms(gconstpointer first, gconstpointer second)
{
    const Term *a = *(const Term *const *)first;
    const Term *b = *(const Term *const *)second;
    int order = (int)b->synonyms->len - (int)a->synonyms->len;
    return order != 0 ? order : g_ascii_strcasecmp(a->name, b->name);
}

static gboolean
add_measures(json_object *page, const Shelf *shelf, GError **error)
{
    g_autoptr(GPtrArray) suggestions = shelf_list(shelf, RECORD_SUGGESTED);
    g_ptr_array_sort(suggestions, compare_suggestions);
    page_set_count(page, "others", suggestions->len - MIN(suggestions->len, SUGGESTIONS_SHOWN));
    g_ptr_array_set_size(suggestions, MIN((int)suggestions->len, SUGGESTIONS_SHOWN));
    json_object *known = json_add_array(page, "known");
    FOR_EACH (const Term, term, shelf->registry->terms)
        json_push_string(known, term->name);
    return inbox_add_offers(json_add_array(page, "suggestions"), shelf, suggestions, error);
}

/* Only those that give rows here and now, and no mere 0. */
static void
add_questions(json_object *page, const Shelf *shelf, const Teacher *teacher)
{
    Registry *registry = shelf->registry;
    g_autoptr(GPtrArray) questions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_ptr_array_extend(terms, registry->terms, NULL, NULL);
    g_ptr_array_sort(terms, compare_terms);
    FOR_EACH (const Term, term, terms) {
        if (term->kind != TERM_METRIC || questions->len >= TERMS_ASKED)
            continue;
        g_autofree char *name = g_strdup_printf("%c%s", g_ascii_toupper(term->name[0]), term->name + 1);
        g_ptr_array_add(questions, g_strdup(name));
        if (questions->len == 1)
            g_ptr_array_add(questions, g_strdup_printf("%s by year", name));
    }
    g_ptr_array_extend_and_steal(questions, planner_suggest(registry, NULL, QUESTIONS_SHOWN));
    g_autoptr(QueryContext) context = rehearsal_context(teacher, registry, store_now());
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    json_object *views = json_add_array(page, "questions");
    FOR_EACH (const char, question, questions) {
        const Plan *plan = rehearsal_plan(context, question);
        const char *sql = plan->status == PLAN_READY ? rehearsal_sql(context, plan->query) : NULL;
        if (sql == NULL || json_length(views) == QUESTIONS_SHOWN || !g_hash_table_add(seen, (gpointer)sql))
            continue;
        g_autoptr(json_object) view = json_object_new_object();
        preview_view(view, teacher, registry, context, &(Preview){ question, sql, plan->query });
        json_object *first = json_at(json_at(json_get(json_get(view, "grid"), "rows"), 0), 0);
        if (first != NULL && g_strcmp0(json_get_string(first, "text"), "0") != 0)
            json_object_array_add(views, g_steal_pointer(&view));
    }
}

gboolean
page_start_first(Request *request, GError **error)
{
    return inbox_redirect(request, "/start", error);
}

gboolean
page_start(Request *request, GError **error)
{
    g_autofree char *chosen = request_query(request, "step");
    int step = chosen != NULL ? text_choice(chosen, step_names) : STEP_FOUND;
    if (step < 0)
        return fail_with(error, ERROR_BAD_REQUEST, "\"step\" must be found, hidden, measures or questions");
    Teacher teacher;
    g_autoptr(Shelf) shelf = request_teacher(request, &teacher, error) ? shelf_open(&teacher, error) : NULL;
    if (shelf == NULL)
        return FALSE;
    Teacher hurried = teacher;
    hurried.deadline = deadline_within(teacher.deadline, RUNNING_SECONDS);
    g_autoptr(json_object) page = inbox_page_new(request, "start", "Getting started");
    json_set_string(page, "step", step_names[step]);
    json_set_bool(page, "is_unindexed", shelf->registry->values == NULL);
    if (step == STEP_FOUND)
        add_found(page, request, shelf->registry);
    else if (step == STEP_HIDDEN)
        add_hidden(page, request, shelf->registry);
    else if (step == STEP_QUESTIONS)
        add_questions(page, shelf, &hurried);
    else if (!add_measures(page, shelf, error))
        return FALSE;
    return page_send(request, 200, "start", page, error);
}

gboolean
page_start_act(Request *request, GError **error)
{
    const char *accepted = NULL;
    const char *dismissed = NULL;
    const Field fields[] = { { "accept", .text = &accepted }, { "dismiss", .text = &dismissed }, { NULL } };
    Teacher teacher;
    return request_teacher(request, &teacher, error) && fields_read(request, fields, error) &&
           inbox_decide_offers(&teacher, accepted, dismissed, error) &&
           inbox_redirect(request, "/start?step=measures", error);
}
