#include "web/boards/filter_bar.h"

#include <linkhash.h>

#include "boards/choices.h"
#include "boards/filters.h"
#include "web/ask/question.h"
#include "web/boards/input.h"

static const char *const usual_periods[] = {
    "yesterday",    "last 7 days",  "last 30 days",   "this month", "last month",
    "this quarter", "last quarter", "last 12 months", "this year",  "last year",
};

static void
append_parameter(GString *query, const char *prefix, const char *name, const char *value)
{
    g_string_append_uri_escaped(g_string_append(g_string_append_c(query, '&'), prefix), name, NULL, FALSE);
    g_string_append_uri_escaped(g_string_append_c(query, '='), value, NULL, FALSE);
}

char *
filters_in_query(json_object *filters)
{
    GString *query = g_string_new("saved=no");
    if (json_get_string(filters, "period") != NULL)
        append_parameter(query, "", "period", json_get_string(filters, "period"));
    struct json_object_iter filter;
    json_object_object_foreachC (json_get(filters, "where"), filter) {
        if (json_length(filter.val) == 0)
            append_parameter(query, FILTER_PARAMETER, filter.key, "");
        for (gsize i = 0; i < json_length(filter.val); i++)
            append_parameter(query, FILTER_PARAMETER, filter.key,
                             json_object_get_string(json_at(filter.val, i)));
    }
    return g_string_free(query, FALSE);
}

static json_object *
copy_of(json_object *filters)
{
    json_object *copy = filters_new();
    filters_merge(copy, filters);
    return copy;
}

static void
set_query(json_object *object, const char *name, json_object *filters)
{
    g_autofree char *query = filters_in_query(filters);
    json_set_string(object, name, query);
}

static void
add_periods(json_object *bar, json_object *filters)
{
    g_autoptr(json_object) other = copy_of(filters);
    json_object *periods = json_add_array(bar, "periods");
    for (gsize i = 0; i < G_N_ELEMENTS(usual_periods); i++) {
        json_object *period = json_push_object(periods);
        json_set_string(period, "words", usual_periods[i]);
        json_set_string(other, "period", usual_periods[i]);
        set_query(period, "query", other);
    }
    json_set_string(other, "period", NULL);
    set_query(bar, "without_period", other);
}

static void
add_filter_links(json_object *filter, json_object *filters)
{
    const char *key = json_get_string(filter, "key");
    g_autoptr(json_object) other = copy_of(filters);
    json_set(filter, "chosen", json_object_get(json_get(json_get(filters, "where"), key)));
    json_add_array(json_get(other, "where"), key);
    set_query(filter, "cleared", other);
    json_object_object_del(json_get(other, "where"), key);
    set_query(filter, "removed", other);
}

static void
add_offer_link(json_object *offer, json_object *filters)
{
    g_autofree char *present = filters_in_query(filters);
    g_autoptr(GString) query = g_string_new(present);
    append_parameter(query, FILTER_PARAMETER, json_get_string(offer, "key"), "");
    append_parameter(query, "", "open", json_get_string(offer, "key"));
    json_set_string(offer, "query", query->str);
}

json_object *
filter_bar_view(const Request *request, json_object *board)
{
    json_object *filters = json_get(board, "filters");
    json_object *bar = choices_of_board(request->services, question_of(request), board);
    g_autofree char *open = request_query(request, "open");
    json_set_string(bar, "open", open);
    json_set_string(bar, "period", json_get_string(filters, "period"));
    json_set_string(bar, "json", json_text(filters));
    add_periods(bar, filters);
    for (gsize i = 0; i < json_length(json_get(bar, "filters")); i++)
        add_filter_links(json_at(json_get(bar, "filters"), i), filters);
    for (gsize i = 0; i < json_length(json_get(bar, "offers")); i++)
        add_offer_link(json_at(json_get(bar, "offers"), i), filters);
    return bar;
}
