/* The pages that list the sources, and that show one source's tables and knowledge. */
#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "web/answer/highlight.h"
#include "web/page.h"
#include "web/routes.h"
#include "web/sources/sources.h"
#include "web/sources/table_page.h"

#define TABLES_PER_PAGE 100

gboolean
page_sources(Request *request, GError **error)
{
    g_autoptr(json_object) page = page_new(request, "data", "Sources");
    json_object *sources = json_set(page, "sources", sources_list(request));
    for (gsize i = 0; i < json_length(sources); i++)
        page_set_link(request, json_at(sources, i), "link", json_get_string(json_at(sources, i), "name"),
                      NULL);
    return page_send(request, 200, "sources", page, error);
}

static gboolean
text_holds(const char *text, const char *folded)
{
    g_autofree char *own = text == NULL ? NULL : text_fold(text);
    return own != NULL && strstr(own, folded) != NULL;
}

static gboolean
table_mentions(const Table *table, const char *folded)
{
    FOR_EACH (const char, synonym, table->synonyms) {
        if (text_holds(synonym, folded))
            return TRUE;
    }
    FOR_EACH (const Column, column, table->columns) {
        if (text_holds(column->name, folded))
            return TRUE;
    }
    return text_holds(table->description, folded);
}

/* Those whose own name matches come first. */
static GPtrArray *
find_tables(const Schema *schema, const char *search)
{
    g_autofree char *folded = text_fold(search == NULL ? "" : search);
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GPtrArray) mentioning = g_ptr_array_new();
    FOR_EACH (Table, table, schema->tables) {
        if (text_holds(table->display, folded))
            g_ptr_array_add(found, table);
        else if (table_mentions(table, folded))
            g_ptr_array_add(mentioning, table);
    }
    g_ptr_array_extend(found, mentioning, NULL, NULL);
    return found;
}

/* The days of its timestamp column, by the sample, which is of all rows. */
static void
set_days(json_object *view, const Registry *registry, const Table *table)
{
    const Column *time = table_column_with_role(table, ROLE_TIMESTAMP);
    FOR_EACH (const Column, column, table->columns) {
        const Profile *own = profile_of(registry, column);
        time = time == NULL && own->dates != DATES_NONE && own->may_date_rows ? column : time;
    }
    const Profile *profile = time != NULL && !table_hides_rows(table) ? profile_of(registry, time) : NULL;
    char day[DAY_TEXT_SIZE];
    if (profile != NULL && profile->days.until != 0) {
        json_set_string(view, "first_day", day_format(profile->days.from, day));
        json_set_string(view, "last_day", day_format(profile->days.until - 1, day));
    }
}

static void
add_tables(const Request *request, const Registry *registry, json_object *page)
{
    g_autofree char *search = request_query(request, "search");
    g_autoptr(GPtrArray) found = find_tables(registry->schema, search);
    PageRange shown = page_set_pager(request, page, found->len, TABLES_PER_PAGE);

    json_set_string(page, "search", search);
    page_set_count(page, "found_count", found->len);
    json_object *tables = json_add_array(page, "tables");
    for (guint i = shown.first; i < shown.end; i++) {
        const Table *table = g_ptr_array_index(found, i);
        json_object *view = json_push_object(tables);
        table_set_summary(view, table);
        set_days(view, registry, table);
        page_set_link(request, view, "link", registry->source->head.name, table->display);
    }
}

static void
add_knowledge(const Registry *registry, json_object *page)
{
    json_object *terms = json_add_array(page, "terms");
    FOR_EACH (const Term, term, registry->terms) {
        json_object *view = json_push_object(terms);
        json_set_string(view, "name", term->name);
        json_set_strings(view, "synonyms", term->synonyms);
        json_set_string(view, "meaning", term->meaning);
        json_set(view, "sql", highlight_sql(term->sql, registry->schema->dialect));
    }
    json_object *examples = json_add_array(page, "examples");
    FOR_EACH (const Example, example, registry->examples) {
        json_object *view = json_push_object(examples);
        json_set_string(view, "question", example->question);
        json_set(view, "sql", highlight_sql(example->sql, registry->schema->dialect));
    }
}

/* Only administrators are told what a rule hides. Anyone may see which credentials are hidden. */
static void
add_hidden(const Request *request, const Registry *registry, json_object *page)
{
    json_object *list = json_add_array(page, "hidden");
    FOR_EACH (const Hidden, hidden, registry->hidden) {
        if (hidden->cause != HIDDEN_CREDENTIAL && request->privilege != USER_ADMIN)
            continue;
        g_autofree char *name = hidden_name(hidden);
        json_object *view = json_push_object(list);
        json_set_string(view, "name", name);
        json_set_string(view, "reason", hidden->reason);
    }
}

gboolean
page_source(Request *request, GError **error)
{
    g_autoptr(Registry) registry = sources_registry(request, request->argument, NULL, error);
    if (registry == NULL)
        return FALSE;
    const char *name = registry->source->head.name;
    const char *file = registry->source->upload_file;
    g_autoptr(json_object) page = page_new(request, "data",
                                           file != NULL              ? file
                                           : registry->title != NULL ? registry->title
                                                                     : name);
    json_set_bool(page, "is_upload", file != NULL);
    json_set_string(page, "source", name);
    page_set_link(request, page, "source_link", name, NULL);
    json_set_string(page, "description", registry->description);
    json_set_string(page, "engine", registry->schema->dialect->name);
    json_set_bool(page, "indexed", registry->values != NULL);
    page_set_count(page, "table_count", registry->schema->tables->len);
    add_tables(request, registry, page);
    add_knowledge(registry, page);
    add_hidden(request, registry, page);
    return page_send(request, 200, "source", page, error);
}
