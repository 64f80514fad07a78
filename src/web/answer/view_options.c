#include "web/answer/view_options.h"

#include "present/views.h"

ViewOptions
view_options_read(const Request *request)
{
    g_autofree char *chart = request_query(request, "chart");
    g_autofree char *order = request_query(request, "order");
    return (ViewOptions){ .chart = view_named(chart),
                          .sort = request_query_number(request, "sort", 0),
                          .descending = g_strcmp0(order, "descending") == 0,
                          .swaps = request_query_number(request, "swap", 0) > 0,
                          .page = request_query_number(request, "page", 1) };
}

void
view_options_set_link(json_object *object, const char *key, const ViewOptions *view_options)
{
    if (view_options->link == NULL)
        return;
    g_autoptr(GString) url = g_string_new(view_options->link);
    if (view_options->chart >= 0)
        g_string_append_printf(url, "&chart=%s", view_name(view_options->chart));
    if (view_options->sort > 0)
        g_string_append_printf(url, "&sort=%u%s", view_options->sort,
                               view_options->descending ? "&order=descending" : "");
    if (view_options->swaps)
        g_string_append(url, "&swap=1");
    if (view_options->page != 1)
        g_string_append_printf(url, "&page=%u", view_options->page);
    g_string_append_printf(url, "#%s", view_options->anchor);
    json_set_string(object, key, url->str);
}
