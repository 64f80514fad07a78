#include "web/pages/viewpoint.h"

#include "base/text.h"
#include "web/chart/chart.h"

Viewpoint
viewpoint_read(const Request *request)
{
    g_autofree char *chart = request_query(request, "chart");
    g_autofree char *order = request_query(request, "order");
    return (Viewpoint){ .chart = chart == NULL ? -1 : text_choice(chart, chart_kind_names),
                        .sort = request_query_number(request, "sort", 0),
                        .descending = g_strcmp0(order, "descending") == 0,
                        .page = request_query_number(request, "page", 1) };
}

void
viewpoint_set_link(json_object *object, const char *key, const Viewpoint *viewpoint)
{
    if (viewpoint->link == NULL)
        return;
    g_autoptr(GString) url = g_string_new(viewpoint->link);
    if (viewpoint->chart >= 0)
        g_string_append_printf(url, "&chart=%s", chart_kind_names[viewpoint->chart]);
    if (viewpoint->sort > 0)
        g_string_append_printf(url, "&sort=%u%s", viewpoint->sort,
                               viewpoint->descending ? "&order=descending" : "");
    if (viewpoint->page != 1)
        g_string_append_printf(url, "&page=%u", viewpoint->page);
    g_string_append_printf(url, "#%s", viewpoint->anchor);
    json_set_string(object, key, url->str);
}
