#include "web/pages/page.h"

#include "base/assets.h"
#include "base/template.h"
#include "base/text.h"
#include "pipeline/pipeline.h"
#include "web/reply.h"
#include "web/sources.h"

json_object *
page_new(const Request *request, const char *section, const char *title)
{
    g_autofree char *prefix = request_prefix(request);
    json_object *page = json_object_new_object();
    json_set_string(page, "prefix", prefix);
    json_set_string(page, "section", section);
    json_set_string(page, "title", title);
    json_set_string(page, "user", request->user);
    json_set_string(page, "style_digest", asset_find("static/rowsay.css")->digest);
    json_set_string(page, "icon_digest", asset_find("static/icon.svg")->digest);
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
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, count);
    g_autofree char *grouped = text_group_digits(digits);
    json_set_string(object, key, grouped);
}

void
page_add_ask_form(const Request *request, json_object *page)
{
    const Settings *settings = request->services->settings;
    json_object *form = json_add_object(page, "form");
    json_set_int(form, "max_chars", QUESTION_MAX_CHARS);
    json_set(form, "sources", sources_list(request));
    json_set_string(form, "source", json_get_string(request->fields, "source"));

    /* Levels differ only in how they use models. */
    if (settings->levels[settings->pipeline.level].models->len == 0)
        return;
    const char *level = json_get_string(request->fields, "level");
    int chosen = level == NULL ? -1 : text_choice(level, level_names);
    json_set_string(form, "level", level_names[chosen < 0 ? (int)settings->pipeline.level : chosen]);
}

gboolean
page_send_failure(Request *request, const ErrorKind *kind, const char *detail, GError **error)
{
    g_autoptr(json_object) page = page_new(request, NULL, kind->title);
    json_set_int(page, "status", kind->status);
    json_set_string(page, "code", kind->code);
    json_set_string(page, "detail", detail);
    if (request->fields != NULL) {
        page_add_ask_form(request, page);
        json_set_string(json_get(page, "form"), "question", json_get_string(request->fields, "question"));
    }
    return page_send(request, kind->status, "error", page, error);
}
