#include "web/page.h"

#include "base/assets.h"
#include "base/template.h"
#include "base/text.h"
#include "pipeline/pipeline.h"
#include "store/chat/conversations.h"
#include "store/shape.h"
#include "web/reply.h"
#include "web/sources/sources.h"

#define RECENT_CONVERSATIONS 12

static void
add_digests(json_object *digests)
{
    json_set_string(digests, "style", asset_find("static/rowsay.css")->digest);
    json_set_string(digests, "board", asset_find("static/board.css")->digest);
    json_set_string(digests, "board_script", asset_find("static/board.js")->digest);
    json_set_string(digests, "chart", asset_find("static/chart.css")->digest);
    json_set_string(digests, "chart_script", asset_find("static/chart.js")->digest);
    json_set_string(digests, "edit_style", asset_find("static/edit.css")->digest);
    json_set_string(digests, "edit_script", asset_find("static/edit.js")->digest);
    json_set_string(digests, "complete", asset_find("static/complete.js")->digest);
    json_set_string(digests, "import", asset_find("static/import.css")->digest);
    json_set_string(digests, "script", asset_find("static/rowsay.js")->digest);
    json_set_string(digests, "icon", asset_find("static/icon.svg")->digest);
}

json_object *
page_new(const Request *request, const char *section, const char *title)
{
    g_autofree char *prefix = request_prefix(request);
    json_object *page = json_object_new_object();
    json_set_string(page, "prefix", prefix);
    json_set_string(page, "section", section);
    json_set_string(page, "title", title);
    json_set_string(page, "user", request->user.name);
    json_set_bool(page, "is_reader", request->privilege >= USER_READER);
    json_set_bool(page, "is_curator", request->privilege >= USER_CURATOR);
    json_set_bool(page, "is_admin", request->privilege >= USER_ADMIN);
    json_set_bool(page, "has_session", request->credential == CREDENTIAL_SESSION);
    json_set_bool(page, "has_uploads", request->services->settings->uploads.enabled);
    add_digests(json_add_object(page, "digests"));
    /* Errors are ignored: if the store is down, the page that says so must still be shown. */
    if (request->privilege >= USER_READER)
        json_set(page, "recent",
                 conversations_list(request->services->store, request->user.name, NULL, NULL,
                                    RECENT_CONVERSATIONS, NULL));
    return page;
}

gboolean
page_send(Request *request, int status, const char *name, json_object *page, GError **error)
{
    g_autofree char *template = g_strdup_printf("pages/%s.cs", name);
    g_autoptr(GString) html = g_string_new(NULL);
    if (!template_render(template, TEMPLATE_HTML, page, html, error))
        return FALSE;
    reply_add_browser_policy(request);
    reply_send(request, status, "text/html; charset=utf-8", html->str, html->len);
    return TRUE;
}

/* A table's name goes in the query, because web servers tidy slashes and dots out of a path. */
void
page_set_link(const Request *request, json_object *object, const char *key, const char *source,
              const char *table)
{
    g_autoptr(GString) url = g_string_new(NULL);
    g_autofree char *prefix = request_prefix(request);
    g_string_printf(url, "%s/sources/", prefix);
    g_string_append_uri_escaped(url, source, NULL, FALSE);
    if (table != NULL)
        g_string_append_uri_escaped(g_string_append(url, "/table?name="), table, NULL, FALSE);
    json_set_string(object, key, url->str);
}

void
page_set_count(json_object *object, const char *key, gint64 count)
{
    g_autofree char *grouped = text_of_count(count);
    json_set_string(object, key, grouped);
}

void
page_set_duration(json_object *object, const char *key, double ms)
{
    g_autofree char *text =
        ms >= 1000 ? g_strdup_printf("%.1f s", ms / 1000) : g_strdup_printf("%.*f ms", ms < 10 ? 1 : 0, ms);
    json_set_string(object, key, text);
}

static char *
describe_age(GDateTime *moment)
{
    static const struct {
        const char *name;
        GTimeSpan length, below;
    } units[] = {
        { "minute", G_TIME_SPAN_MINUTE, G_TIME_SPAN_HOUR },
        { "hour", G_TIME_SPAN_HOUR, G_TIME_SPAN_DAY },
        { "day", G_TIME_SPAN_DAY, 14 * G_TIME_SPAN_DAY },
    };
    GTimeSpan age = g_get_real_time() - g_date_time_to_unix(moment) * G_TIME_SPAN_SECOND;
    if (age < G_TIME_SPAN_MINUTE)
        return g_strdup("just now");
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        int count = (int)(age / units[i].length);
        if (age < units[i].below)
            return g_strdup_printf("%d %s%s ago", count, units[i].name, count == 1 ? "" : "s");
    }
    return g_date_time_format(moment, "on %-d %b %Y");
}

static void
describe_moment(json_object *object, const char *key)
{
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(json_get_string(object, key), NULL);
    g_autofree char *exact = g_date_time_format(moment, "%FT%TZ");
    g_autofree char *age = describe_age(moment);
    json_object *view = json_add_object(object, key);
    json_set_string(view, "exact", exact);
    json_set_string(view, "age", age);
}

void
page_set_moment(json_object *object, const char *key, gint64 time)
{
    if (json_set(object, key, shape_time(time)) != NULL)
        describe_moment(object, key);
}

void
page_set_moments(json_object *entries, const char *key)
{
    for (gsize i = 0; i < json_length(entries); i++) {
        if (json_get(json_at(entries, i), key) != NULL)
            describe_moment(json_at(entries, i), key);
    }
}

PageRange
page_set_pager(const Request *request, json_object *page, guint count, guint per_page)
{
    guint pages = MAX(1, (count + per_page - 1) / per_page);
    guint asked = request_query_number(request, "page", 1);
    guint number = CLAMP(asked, 1, pages);
    json_set_int(page, "page_number", number);
    json_set_int(page, "page_count", pages);
    return (PageRange){ (number - 1) * per_page, MIN(count, number * per_page) };
}

/* A file with an earlier one's name goes by its name as a source, so that a menu tells them apart. */
static json_object *
without_like_file_names(json_object *sources)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < json_length(sources); i++) {
        const char *name = json_get_string(json_at(sources, i), "filename");
        if (name != NULL && g_hash_table_contains(seen, name))
            json_set(json_at(sources, i), "filename", NULL);
        else if (name != NULL)
            g_hash_table_add(seen, (gpointer)name);
    }
    return sources;
}

json_object *
page_add_ask_form(const Request *request, json_object *page, const char *source, const char *level)
{
    const Settings *settings = request->services->settings;
    json_object *form = json_add_object(page, "form");
    json_set_int(form, "max_chars", QUESTION_MAX_CHARS);
    json_set(form, "sources", without_like_file_names(sources_list(request)));
    json_set_string(form, "source", source);
    json_set_int(form, "database_count", catalog_count(request->services->catalog, request->user));

    /* Levels differ only in how they use models. */
    int chosen = level == NULL ? -1 : text_choice(level, level_names);
    if (settings->levels[settings->pipeline.level].models->len > 0)
        json_set_string(form, "level", level_names[chosen < 0 ? (int)settings->pipeline.level : chosen]);
    return form;
}

char *
page_typed_text(const char *posted)
{
    if (posted == NULL)
        return NULL;
    GString *text = g_string_new(posted);
    g_string_replace(text, "\r\n", "\n", 0);
    return g_string_free(text, FALSE);
}
