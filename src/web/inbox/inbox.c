/* The inbox's list of topics, and how its questions are shown. */
#include "teach/inbox/inbox.h"

#include "base/array.h"
#include "semantic/reading.h"
#include "web/fields.h"
#include "web/inbox/handlers.h"
#include "web/knowledge/view.h"
#include "web/page.h"

#define TOPICS_PER_PAGE 30
#define SAMPLES 2 /* questions under a topic in the list */
#define QUESTIONS_SHOWN 30
#define RUNNING_SECONDS 10 /* for all of those */

static void
add_counts(json_object *view, guint people, guint times)
{
    page_set_count(view, "people", people);
    page_set_count(view, "times", times);
}

/* It "works" only once it has given rows here. */
static void
question_view(json_object *view, const Inbox *inbox, const Teacher *teacher, const InboxQuestion *question)
{
    const Plan *plan = question->plan;
    json_set_string(view, "text", question->text);
    add_counts(view, inbox_count_people(list_append(inbox->context->arena, (List){ 0 }, question)),
               question->ids->len);
    json_set_bool(view, "is_disputed", question->is_disputed);
    json_set_bool(view, "was_wrong", question->disputed_sql != NULL);
    json_set_bool(view, "stands_alone", question->stands_alone);
    json_set_string(view, "objection", question->sql == NULL ? plan->objection : NULL);
    const char *state = question->sql != NULL ? "same" : plan->status == PLAN_AMBIGUOUS ? "asks" : "declined";
    if (question->sql != NULL && deadline_passed(teacher->deadline)) {
        state = question->is_mended ? "untried" : state;
    } else if (question->sql != NULL) {
        const char *reading =
            question->query != NULL ? query_in_words(inbox->context, question->query) : "An approved example";
        preview_view(view, teacher, inbox->registry, inbox->context,
                     &(Preview){ reading, question->sql, question->query });
        state = json_get(view, "grid") == NULL ? "fails" : question->is_mended ? "works" : state;
    }
    json_set_string(view, "state", state);
}

void
inbox_add_questions(json_object *asked, const Inbox *inbox, const InboxTopic *topic)
{
    Teacher hurried = *inbox->teacher;
    hurried.deadline = deadline_within(hurried.deadline, RUNNING_SECONDS);
    json_object *views = json_add_array(asked, "questions");
    guint working = 0;
    guint withheld = 0;
    guint more = 0;
    FOR_EACH (const InboxQuestion, question, &topic->questions) {
        json_object *view =
            question->is_readable && json_length(views) < QUESTIONS_SHOWN ? json_push_object(views) : NULL;
        if (view != NULL)
            question_view(view, inbox, &hurried, question);
        working += question->is_mended && g_strcmp0(json_get_string(view, "state"), "fails") != 0;
        withheld += !question->is_readable;
        more += question->is_readable && view == NULL;
    }
    add_counts(asked, topic->people, topic->times);
    page_set_count(asked, "count", topic->questions.len);
    page_set_count(asked, "working", working);
    page_set_count(asked, "withheld", withheld);
    page_set_count(asked, "more", more);
}

void
inbox_add_asked(json_object *page, const Teacher *teacher, const Record *record)
{
    g_autoptr(Inbox) inbox = inbox_open(teacher, NULL);
    InboxTopic topic = inbox != NULL ? inbox_topic(inbox, inbox_gaps_of_record(inbox->context->arena, record))
                                     : (InboxTopic){ 0 };
    if (topic.questions.len > 0)
        inbox_add_questions(json_add_object(page, "asked"), inbox, &topic);
}

void
inbox_topic_view(json_object *view, const InboxTopic *topic)
{
    json_set_string(view, "kind", gap_kind_names[topic->gap.kind]);
    json_set_string(view, "name", topic->gap.name);
    add_counts(view, topic->people, topic->times);
    page_set_moment(view, "last_at", topic->last_at);
    json_object *samples = json_add_array(view, "samples");
    FOR_EACH (const InboxQuestion, question, &topic->questions) {
        if (question->is_readable && json_length(samples) < SAMPLES && topic->gap.kind != GAP_ANSWER)
            json_push_string(samples, question->text);
        if (question->is_disputed)
            json_set_bool(view, "is_disputed", TRUE);
    }
    page_set_count(view, "count", topic->questions.len);
}

static void
add_topics(json_object *page, const Request *request, List topics)
{
    PageRange shown = page_set_pager(request, page, topics.len, TOPICS_PER_PAGE);
    json_object *views = json_add_array(page, "topics");
    for (guint i = shown.first; i < shown.end; i++)
        inbox_topic_view(json_push_object(views), topics.pdata[i]);
}

gboolean
page_inbox_first(Request *request, GError **error)
{
    return inbox_redirect(request, "/inbox", error);
}

gboolean
page_inbox(Request *request, GError **error)
{
    Teacher teacher;
    g_autoptr(Inbox) inbox = request_teacher(request, &teacher, error) ? inbox_open(&teacher, error) : NULL;
    g_autofree char *name = request_query(request, "name");
    if (inbox == NULL || name != NULL)
        return inbox != NULL && inbox_show_topic(request, inbox, name, error);
    g_autofree char *tab = request_query(request, "tab");
    gboolean shows_mended = g_strcmp0(tab, "working") == 0;
    List topics = inbox_topics(inbox);
    InboxTopic mended = inbox_mended(inbox);
    g_autoptr(json_object) page = inbox_page_new(request, "inbox", "Inbox");
    json_set_string(page, "tab", shows_mended ? "working" : "open");
    page_set_count(page, "open", topics.len);
    page_set_count(page, "working", mended.questions.len);
    json_set_bool(page, "is_cut", inbox->is_cut);
    json_set_bool(page, "has_models", request->services->settings->models->len > 0);
    json_set_bool(page, "is_unindexed", inbox->registry->values == NULL);
    json_set_bool(page, "found_nothing", g_strcmp0(tab, "nothing") == 0);
    g_autoptr(Shelf) shelf = shelf_open(&teacher, error);
    if (shelf == NULL)
        return FALSE;
    inbox_add_failing_checks(page, shelf);
    if (shows_mended)
        inbox_add_questions(json_add_object(page, "asked"), inbox, &mended);
    else
        add_topics(page, request, topics);
    return page_send(request, 200, "inbox", page, error);
}

gboolean
page_inbox_act(Request *request, GError **error)
{
    const char *action = NULL;
    const char *kind = NULL;
    const char *name = NULL;
    const Field fields[] = { { "action", .text = &action, .required = TRUE },
                             { "kind", .text = &kind },
                             { "name", .text = &name },
                             { NULL } };
    Teacher teacher;
    if (!request_teacher(request, &teacher, error) || !fields_read(request, fields, error))
        return FALSE;
    if (g_str_equal(action, "recurring")) {
        g_autoptr(Lesson) lesson = fixes_propose_recurring(&teacher, error);
        return lesson != NULL &&
               inbox_redirect(request,
                              lesson->saved->len > 0 ? "/knowledge?tab=suggested" : "/inbox?tab=nothing",
                              error);
    }
    if (!g_str_equal(action, "aside") && !g_str_equal(action, "clear"))
        return fail_with(error, ERROR_BAD_REQUEST, "\"action\" must be aside, clear or recurring");
    g_autoptr(Inbox) inbox = inbox_open(&teacher, error);
    if (inbox == NULL)
        return FALSE;
    InboxTopic topic = inbox_mended(inbox);
    return (g_str_equal(action, "clear") || inbox_find_topic(inbox, kind, name, &topic, error)) &&
           inbox_set_aside(inbox, &topic, error) && inbox_redirect(request, "/inbox", error);
}
