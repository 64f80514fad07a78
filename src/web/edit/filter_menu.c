/* The menu of a filter: first what to test, and then how. */
#include "analysis/filter_form.h"
#include "base/array.h"
#include "catalog/profile.h"
#include "semantic/reading.h"
#include "web/edit/menu.h"

#define MOST_VALUES 200

static void
add_subjects(json_object *menu, const Editing *editing, const char *link)
{
    static const char *const headings[] = { [SUBJECT_TEXT] = "Categories",
                                            [SUBJECT_NUMBER] = "Amounts",
                                            [SUBJECT_TIME] = "Dates",
                                            [SUBJECT_FLAG] = "Categories" };
    QueryContext *context = editing->lookup.context;
    List subjects = filter_subjects(context, editing->query);
    FOR_EACH (const Formula, subject, &subjects) {
        const char *name = formula_in_words(context, subject);
        g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
        json_object *option =
            menu_add_option(menu,
                            formula_is_aggregated(subject) ? "Figures of each group"
                                                           : headings[subject_kind(context, subject)],
                            name);
        json_set_string(option, "link",
                        arena_printf(context->arena, "%s&edit=filter&subject=%s", link, escaped));
    }
}

static void
add_pick(json_object *picks, const Profile *profile, const char *value, gboolean is_chosen)
{
    for (gsize i = 0; i < json_length(picks); i++) {
        if (g_str_equal(json_get_string(json_at(picks, i), "value"), value))
            return;
    }
    const char *name = value;
    for (guint i = 0; profile->codes != NULL && i < profile->codes->len; i++) {
        const CodeMeaning *code = profile->codes->pdata[i];
        name = g_str_equal(code->code, value) ? code->meaning : name;
    }
    json_object *pick = json_push_object(picks);
    json_set_int(pick, "number", (gint64)json_length(picks));
    json_set_string(pick, "name", name);
    json_set_string(pick, "value", value);
    json_set_bool(pick, "is_chosen", is_chosen);
}

/* The filter's own values, then those that the source has. If it is busy, a value can still be typed. */
static void
add_picks(json_object *view, const Editing *editing, const FilterForm *form)
{
    const Profile *profile = profile_of(editing->lookup.registry, form->subject->column);
    json_object *picks = json_add_array(view, "picks");
    FOR_EACH (const Formula, value, &form->values)
        add_pick(picks, profile, value->text, TRUE);
    if (!services_begin_slow(editing->services, NULL))
        return;
    List values = lookup_values(&editing->lookup, editing->query, form->subject, MOST_VALUES);
    services_end_slow(editing->services);
    FOR_EACH (const Formula, value, &values)
        add_pick(picks, profile, value->text, FALSE);
    if (values.len == MOST_VALUES)
        json_set_int(view, "most", MOST_VALUES);
}

void
menu_add_filter(json_object *menu, const Editing *editing, const Piece *piece, const MenuTarget *target,
                const char *link)
{
    static const char *const hints[] = { [SUBJECT_TEXT] = "Type a value",
                                         [SUBJECT_NUMBER] = "100, or 10 and 20",
                                         [SUBJECT_TIME] = "last month, Q3 2025, since May" };
    QueryContext *context = editing->lookup.context;
    FilterForm form = { editing_find_subject(editing, piece, target) };
    if (form.subject == NULL) {
        if (piece->formula == NULL)
            add_subjects(menu, editing, link);
        return;
    }
    if (piece->formula != NULL) {
        filter_form_of(context, piece->formula, &form);
        json_add_array(menu, "sections"); /* the form can say the opposite too */
    }
    SubjectKind kind = subject_kind(context, form.subject);
    json_object *view = json_add_object(menu, "form");
    json_set_string(view, "kind", "filter");
    json_set_string(view, "subject", formula_in_words(context, form.subject));
    json_set_string(view, "test", form.test != NULL ? form.test->words : NULL);
    json_set_string(view, "typed", form.typed);
    json_set_string(view, "hint", kind != SUBJECT_FLAG ? hints[kind] : NULL);
    json_object *tests = json_add_array(view, "tests");
    for (const FilterTest *test = filter_tests; test->words != NULL; test++) {
        if (test->kinds & 1U << kind)
            json_push_string(tests, test->words);
    }
    if (kind == SUBJECT_TEXT)
        add_picks(view, editing, &form);
}
