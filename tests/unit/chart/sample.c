#include "sample.h"

#include "base/template.h"
#include "unit.h"

json_object *
sample_result(const char *columns, const char *rows)
{
    json_object *result = json_object_new_object();
    json_object *headings = json_add_array(result, "columns");
    g_auto(GStrv) parts = g_strsplit_set(columns, ":,", -1);
    for (char **part = parts; *part != NULL; part += 2) {
        json_object *heading = json_push_object(headings);
        json_set_string(heading, "name", part[0]);
        json_set_string(heading, "type", part[1]);
    }
    g_autofree char *text = g_strdelimit(g_strconcat("[", rows, "]", NULL), "'", '"');
    g_autoptr(GError) error = NULL;
    json_set(result, "rows", json_parse(text, strlen(text), 4, &error));
    assert_no_error(error);
    return result;
}

char *
sample_draw(json_object *result, ChartKind kind)
{
    g_autoptr(json_object) page = json_object_new_object();
    ck_assert_ptr_nonnull(json_set(page, "chart", chart_view(result, kind)));
    GString *markup = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    template_render("pages/chart.cs", TEMPLATE_HTML, page, markup, &error);
    assert_no_error(error);
    return g_string_free(markup, FALSE);
}
