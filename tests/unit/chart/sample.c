#include "sample.h"

#include "base/format.h"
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

json_object *
sample_shown(const char *columns, const char *rows)
{
    json_object *result = sample_result("", rows);
    json_object *display = json_add_object(result, "display");
    json_set_bool(display, "whole", TRUE);
    json_object *entries = json_add_array(display, "columns");
    g_auto(GStrv) each = g_strsplit(columns, "|", -1);
    int measure = -1;
    for (int i = 0; each[i] != NULL && *each[i] != '\0'; i++) {
        json_object *entry = json_push_object(entries);
        json_set_bool(entry, "adds_up", g_str_has_suffix(each[i], "+"));
        g_auto(GStrv) parts = g_strsplit(g_strchomp(g_strdelimit(each[i], "+", ' ')), ":", -1);
        Format format;
        ck_assert(format_parse(parts[1], &format, NULL));
        json_set_string(json_push_object(json_get(result, "columns")), "name", parts[0]);
        json_set_string(entry, "heading", parts[0]);
        json_set_string(entry, "format", parts[1]);
        json_set_string(entry, "use",
                        parts[2]                    ? parts[2]
                        : format_is_amount(&format) ? "measure"
                                                    : "dimension");
        if (g_str_equal(json_get_string(entry, "use"), "measure"))
            measure = i;
        else
            json_set_int(entry, "of", measure);
    }
    return result;
}

json_object *
sample_of(const char *columns, const char *rows)
{
    return (strchr(columns, '|') != NULL ? sample_shown : sample_result)(columns, rows);
}

char *
sample_draw(json_object *result, ChartKind kind)
{
    g_autoptr(json_object) page = json_object_new_object();
    ck_assert_ptr_nonnull(json_set(page, "chart", chart_view(result, kind)));
    json_set_string(json_get(page, "chart"), "drill_link", "/d?a");
    GString *markup = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    template_render("pages/chart.cs", TEMPLATE_HTML, page, markup, &error);
    assert_no_error(error);
    return g_string_free(markup, FALSE);
}
