#include "web/answer/why.h"

#include "web/answer/highlight.h"

json_object *
why_view(json_object *answer, const Dialect *dialect)
{
    json_object *why = json_get(answer, "why");
    if (why == NULL)
        return NULL;
    json_object *view = json_object_new_object();
    json_object *breakdowns = json_add_array(view, "breakdowns");
    for (gsize i = 0; i < json_length(json_get(why, "breakdowns")); i++) {
        json_object *breakdown = json_at(json_get(why, "breakdowns"), i);
        json_object *entry = json_push_object(breakdowns);
        json_set_string(entry, "dimension", json_get_string(breakdown, "dimension"));
        json_set_string(entry, "finding", json_get_string(breakdown, "finding"));
        json_set_string(entry, "query", json_text(json_get(breakdown, "query")));
    }
    json_object *queries = json_add_array(view, "queries");
    for (gsize i = 0; i < json_length(json_get(why, "queries")); i++) {
        json_object *query = json_at(json_get(why, "queries"), i);
        json_object *entry = json_push_object(queries);
        json_set_string(entry, "reading", json_get_string(query, "reading"));
        json_set(entry, "sql", highlight_sql(json_get_string(query, "sql"), dialect));
    }
    return view;
}
