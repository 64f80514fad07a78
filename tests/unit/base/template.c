#include "base/template.h"

#include "unit.h"

static char *
render(TemplateKind kind, const char *hint)
{
    g_autoptr(json_object) data = json_object_new_object();
    json_set_string(data, "hint", hint);
    GString *out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    template_render("prompts/knowledge.cs", kind, data, out, &error);
    assert_no_error(error);
    return g_strstrip(g_string_free(out, FALSE));
}

START_TEST(a_template_keeps_nothing_from_its_last_use)
{
    static const struct {
        TemplateKind kind;
        const char *hint, *rendered;
    } uses[] = {
        { TEMPLATE_TEXT, "a<b", "Hint: a<b" }, { TEMPLATE_HTML, "a<b", "Hint: a&lt;b" },
        { TEMPLATE_TEXT, NULL, "" },           { TEMPLATE_HTML, "c>d", "Hint: c&gt;d" },
        { TEMPLATE_TEXT, "c>d", "Hint: c>d" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(uses); i++) {
        g_autofree char *rendered = render(uses[i].kind, uses[i].hint);
        ck_assert_str_eq(rendered, uses[i].rendered);
    }
}
END_TEST

UNIT_CASE(template)
{
    tcase_add_test(tests, a_template_keeps_nothing_from_its_last_use);
}
