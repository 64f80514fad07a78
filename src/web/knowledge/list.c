/* The page that lists a source's records, what its file says, its suggestions and its latest changes. */
#include "base/array.h"
#include "base/assets.h"
#include "base/text.h"
#include "teach/check.h"
#include "teach/markdown.h"
#include "teach/preview.h"
#include "web/inbox/handlers.h"
#include "web/knowledge/handlers.h"
#include "web/knowledge/view.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/sources/sources.h"

#define RECORDS_PER_PAGE 50
#define MOST_VALIDATED 500 /* records that the engine is asked about, for one page */

typedef enum { TAB_USED, TAB_BROKEN, TAB_SUGGESTED, TAB_CHANGES } KnowledgeTab;

static const char *const tab_names[] = { "used", "broken", "suggested", "changes", NULL };

json_object *
knowledge_page_new(const Request *request, const char *title)
{
    json_object *page = page_new(request, "knowledge", title);
    json_set_string(json_get(page, "digests"), "knowledge", asset_find("static/knowledge.css")->digest);
    json_set_string(json_get(page, "digests"), "inbox", asset_find("static/inbox.css")->digest);
    json_set_string(page, "source", request->argument);
    page_set_link(request, page, "source_link", request->argument, NULL);
    g_autofree char *base = g_strconcat(json_get_string(page, "source_link"), "/knowledge", NULL);
    json_set_string(page, "knowledge_link", base);
    return page;
}

void
knowledge_redirect(Request *request, const char *rest)
{
    g_autofree char *source = g_uri_escape_string(request->argument, NULL, FALSE);
    reply_redirect(request, "/sources/%s/knowledge%s", source, rest);
}

gboolean
page_knowledge_start(Request *request, GError **error)
{
    return inbox_redirect(request, "/knowledge", error);
}

/* Terms come first, as most of teaching is about them. */
static int
compare_records(gconstpointer first, gconstpointer second)
{
    const Record *a = *(const Record *const *)first;
    const Record *b = *(const Record *const *)second;
    int order = (a->kind == RECORD_TERM ? -1 : (int)a->kind) - (b->kind == RECORD_TERM ? -1 : (int)b->kind);
    return order != 0 ? order : g_ascii_strcasecmp(a->subject, b->subject);
}

/* What the lists of one page are made from. */
typedef struct {
    const Shelf *shelf;
    GPtrArray *filed;
    GHashTable *problems; /* an active Record that is broken, to why */
} KnowledgeLists;

static GPtrArray *
records_in_use(const KnowledgeLists *lists)
{
    GPtrArray *records = shelf_list(lists->shelf, RECORD_ACTIVE);
    g_autoptr(GHashTable) stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Record, record, records)
        g_hash_table_add(stored, record_identity(record));
    FOR_EACH (Record, record, lists->filed) {
        if (g_hash_table_add(stored, record_identity(record)))
            g_ptr_array_add(records, record);
    }
    g_ptr_array_sort(records, compare_records);
    return records;
}

static GPtrArray *
records_of_tab(const KnowledgeLists *lists, KnowledgeTab tab)
{
    if (tab == TAB_USED)
        return records_in_use(lists);
    if (tab == TAB_SUGGESTED) {
        GPtrArray *suggestions = shelf_list(lists->shelf, RECORD_SUGGESTED);
        g_ptr_array_sort(suggestions, compare_records);
        return suggestions;
    }
    GPtrArray *records = g_ptr_array_new();
    for (guint i = lists->shelf->records->len; i-- > 0;) {
        Record *record = lists->shelf->records->pdata[i];
        if (tab == TAB_BROKEN
                ? g_hash_table_contains(lists->problems, record)
                : record->state <= RECORD_DELETED && record_is_visible(lists->shelf->visibility, record))
            g_ptr_array_add(records, record);
    }
    return records;
}

/* The registry knows the names in most records. Only the engine knows those inside a query. */
static gboolean
find_broken(const KnowledgeLists *lists, GError **error)
{
    g_autoptr(GPtrArray) active = shelf_list(lists->shelf, RECORD_ACTIVE);
    g_auto(RecordTrial) trial = { 0 };
    if (active->len > 0 && !shelf_try_present(lists->shelf, &trial, error))
        return FALSE;
    guint asked = 0;
    FOR_EACH (Record, record, active) {
        char *problem = g_strdup(g_hash_table_lookup(trial.problems, record));
        if (problem == NULL && record_text(record, "sql") != NULL && asked++ < MOST_VALIDATED &&
            !record_check(lists->shelf->teacher, &trial, record, &problem, NULL, error))
            return FALSE;
        if (problem != NULL)
            g_hash_table_insert(lists->problems, record, problem);
    }
    return TRUE;
}

static void
keep_matching(GPtrArray *records, int kind, const char *search)
{
    g_autofree char *sought = text_fold(search != NULL ? search : "");
    for (guint i = records->len; i-- > 0;) {
        const Record *record = records->pdata[i];
        g_autofree char *text = *sought != '\0'
                                    ? g_strconcat(record->subject, " ", json_text(record->fields), NULL)
                                    : g_strdup("");
        g_autofree char *folded = text_fold(text);
        if ((kind >= 0 && (int)record->kind != kind) || strstr(folded, sought) == NULL)
            g_ptr_array_remove_index(records, i);
    }
}

static void
add_records(json_object *page, const Request *request, const KnowledgeLists *lists, GPtrArray *records)
{
    g_autofree char *kind = request_query(request, "kind");
    g_autofree char *search = request_query(request, "search");
    keep_matching(records, kind != NULL ? text_choice(kind, record_kind_names) : -1, search);
    PageRange shown = page_set_pager(request, page, records->len, RECORDS_PER_PAGE);
    json_set_string(page, "kind", kind != NULL ? kind : "");
    json_set_string(page, "search", search != NULL ? search : "");
    json_object *views = json_add_array(page, "records");
    for (guint i = shown.first; i < shown.end; i++) {
        const Record *record = records->pdata[i];
        json_object *view = json_push_object(views);
        record_view(view, lists->shelf, record);
        json_set_string(view, "problem", g_hash_table_lookup(lists->problems, record));
        const Term *term = record->kind == RECORD_TERM ? record_term(lists->shelf->registry, record) : NULL;
        if (record->id == NULL && record->kind == RECORD_TERM && record_text(record, "sql") != NULL &&
            (term == NULL || term->sql == NULL))
            json_set_string(view, "problem", "its SQL is not used; \"rowsay check\" says why");
        const Record *filed = record->id != NULL ? record_in_file(lists->filed, record) : NULL;
        if (filed != NULL)
            record_view(json_add_object(view, "filed"), lists->shelf, filed);
    }
}

gboolean
page_knowledge(Request *request, GError **error)
{
    Teacher teacher;
    g_autoptr(Shelf) shelf = request_teacher(request, &teacher, error) ? shelf_open(&teacher, error) : NULL;
    if (shelf == NULL)
        return FALSE;
    g_autoptr(GPtrArray) filed = shelf_file_records(shelf);
    g_autoptr(GHashTable) problems = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    KnowledgeLists lists = { shelf, filed, problems };
    if (!find_broken(&lists, error))
        return FALSE;

    g_autoptr(json_object) page = knowledge_page_new(request, "Knowledge");
    g_autofree char *chosen = request_query(request, "tab");
    int shown = chosen != NULL ? text_choice(chosen, tab_names) : TAB_USED;
    shown = MAX(shown, TAB_USED);
    json_set_string(page, "tab", tab_names[shown]);
    json_set(page, "sources", sources_list(request));
    json_set_bool(page, "has_file", filed->len > 0);
    inbox_add_failing_checks(page, shelf);
    json_object *counts = json_add_object(page, "counts");
    for (int tab = TAB_USED; tab <= TAB_CHANGES; tab++) {
        g_autoptr(GPtrArray) records = records_of_tab(&lists, tab);
        page_set_count(counts, tab_names[tab], records->len);
        if (tab == shown)
            add_records(page, request, &lists, records);
    }
    return page_send(request, 200, "knowledge", page, error);
}
