/*
 * What came of running a source's examples again. The rows of those that changed are read now, as the viewer.
 */
#include "base/array.h"
#include "store/teaching/regression_table.h"
#include "teach/regression/regression.h"
#include "teach/rehearsal.h"
#include "web/fields.h"
#include "web/inbox/handlers.h"
#include "web/knowledge/view.h"
#include "web/page.h"

#define RUNNING_SECONDS 10 /* for all the rows on the page */
#define MOST_SHOWN 200

static ExampleVerdict
verdict_of(const RegressionCase *example)
{
    return regression_verdict(json_get(example->result, "baseline"), json_get(example->result, "outcome"));
}

static int
compare_verdicts(gconstpointer first, gconstpointer second)
{
    return (int)verdict_of(*(const RegressionCase *const *)first) -
           (int)verdict_of(*(const RegressionCase *const *)second);
}

static void
add_rows(json_object *view, const Shelf *shelf, const Teacher *teacher, const RegressionCase *example)
{
    g_autoptr(QueryContext) context = rehearsal_context(teacher, shelf->registry, example->at);
    g_autoptr(GError) failure = NULL;
    const char *reading = NULL;
    if (!regression_reading(context, example, &reading, &failure))
        json_set_string(view, "objection", failure->message);
    else if (verdict_of(example) == VERDICT_LOST)
        json_set_string(view, "objection", rehearsal_plan(context, example->record->subject)->objection);
    json_object *sides = json_add_array(view, "sides");
    preview_view(json_push_object(sides), teacher, shelf->registry, context,
                 &(Preview){ "The approved SQL", record_text(example->record, "sql") });
    if (reading != NULL && verdict_of(example) == VERDICT_DIFFERS)
        preview_view(json_push_object(sides), teacher, shelf->registry, context,
                     &(Preview){ "Rowsay’s reading now", reading });
}

static void
case_view(json_object *view, const Shelf *shelf, const Teacher *teacher, const RegressionCase *example)
{
    ExampleVerdict verdict = verdict_of(example);
    json_set_string(view, "question", example->record->subject);
    json_set_string(view, "id", example->record->id);
    json_set_string(view, "place", example->record->place);
    json_set_string(view, "digest", example->digest);
    json_set_string(view, "verdict", example_verdict_names[verdict]);
    if (verdict > VERDICT_COLUMNS)
        return;
    json_set_int(view, "stamp", json_get_int(example->result, "since"));
    page_set_moment(view, "since", json_get_int(example->result, "since"));
    /* They were read with no role, and may name a column that the viewer's hides. */
    if (verdict == VERDICT_COLUMNS &&
        catalog_shows_all(teacher->services->catalog, teacher->user, shelf->source))
        json_set_string(view, "columns", json_get_string(json_get(example->result, "baseline"), "columns"));
    if (!deadline_passed(teacher->deadline))
        add_rows(view, shelf, teacher, example);
}

static void
add_cases(json_object *page, const Shelf *shelf, GPtrArray *cases)
{
    Teacher hurried = *shelf->teacher;
    hurried.deadline = deadline_within(hurried.deadline, RUNNING_SECONDS);
    json_object *failing = json_add_array(page, "failing");
    json_object *others = json_add_array(page, "others");
    guint counts[VERDICT_HOLDS + 1] = { 0 };
    guint shown = 0;
    g_ptr_array_sort(cases, compare_verdicts);
    FOR_EACH (const RegressionCase, example, cases) {
        counts[verdict_of(example)]++;
        if (shown++ < MOST_SHOWN)
            case_view(json_push_object(verdict_of(example) <= VERDICT_COLUMNS ? failing : others), shelf,
                      &hurried, example);
    }
    json_object *totals = json_add_object(page, "totals");
    page_set_count(totals, "all", cases->len);
    page_set_count(totals, "broken", counts[VERDICT_BROKEN]);
    page_set_count(totals, "changed",
                   counts[VERDICT_DIFFERS] + counts[VERDICT_LOST] + counts[VERDICT_COLUMNS]);
    page_set_count(totals, "sound", counts[VERDICT_ALONE] + counts[VERDICT_HOLDS]);
    page_set_count(totals, "more", cases->len - MIN(cases->len, MOST_SHOWN));
}

void
inbox_add_failing_checks(json_object *page, const Shelf *shelf)
{
    g_autoptr(GPtrArray) cases = regression_cases(shelf, NULL);
    guint failing = 0;
    for (guint i = 0; cases != NULL && i < cases->len; i++)
        failing += verdict_of(cases->pdata[i]) <= VERDICT_COLUMNS;
    page_set_count(page, "failing_checks", failing);
}

gboolean
page_checks(Request *request, GError **error)
{
    Teacher teacher;
    RegressionTurn turn;
    g_autoptr(Shelf) shelf = request_teacher(request, &teacher, error) ? shelf_open(&teacher, error) : NULL;
    g_autoptr(GPtrArray) cases =
        shelf != NULL && regression_turn_read(request->services->store, shelf->source, &turn, error)
            ? regression_cases(shelf, error)
            : NULL;
    if (cases == NULL)
        return FALSE;
    g_autoptr(json_object) page = inbox_page_new(request, "checks", "Checks");
    json_set_bool(page, "is_running", turn.is_taught && (turn.is_wanted || turn.finished_at == 0));
    if (turn.finished_at != 0)
        page_set_moment(page, "finished_at", turn.finished_at);
    add_cases(page, shelf, cases);
    return page_send(request, 200, "checks", page, error);
}

static gboolean
accept_change(const Teacher *teacher, const char *digest, const char *since, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    g_autoptr(GPtrArray) cases = shelf != NULL ? regression_cases(shelf, error) : NULL;
    if (cases == NULL)
        return FALSE;
    FOR_EACH (const RegressionCase, example, cases) {
        if (g_str_equal(example->digest, digest) && verdict_of(example) != VERDICT_BROKEN)
            return regression_result_accept(teacher->services->store, shelf->source, digest,
                                            g_ascii_strtoll(since != NULL ? since : "", NULL, 10), error);
    }
    return fail_with(error, ERROR_NOT_FOUND, "no such example has a change to accept");
}

gboolean
page_checks_act(Request *request, GError **error)
{
    const char *digest = NULL;
    const char *since = NULL;
    const Field fields[] = { { "accept", .text = &digest }, { "since", .text = &since }, { NULL } };
    Teacher teacher;
    return request_teacher(request, &teacher, error) && fields_read(request, fields, error) &&
           (digest != NULL
                ? accept_change(&teacher, digest, since, error)
                : regression_turn_request(request->services->store, source_name(teacher.source), error)) &&
           inbox_redirect(request, "/checks", error);
}
