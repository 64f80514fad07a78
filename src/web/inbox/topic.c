/* The page of one of the inbox's topics, with the ways to mend it. */
#include "base/array.h"
#include "base/text.h"
#include "knowledge/record_names.h"
#include "web/fields.h"
#include "web/inbox/handlers.h"
#include "web/page.h"

#define MOST_NAMES 2000
#define MOST_OFFERS 5

/* What unknown words may be another name for. */
static void
add_names(json_object *names, const Registry *registry)
{
    json_object *terms = json_add_array(names, "term");
    json_object *tables = json_add_array(names, "table");
    json_object *columns = json_add_array(names, "column");
    FOR_EACH (const Term, term, registry->terms)
        json_push_string(terms, term->name);
    FOR_EACH (const Table, table, registry->schema->tables) {
        json_push_string(tables, table->display);
        for (guint i = 0; i < table->columns->len && json_length(columns) < MOST_NAMES; i++) {
            g_autofree char *name = column_full_name(table->columns->pdata[i]);
            json_push_string(columns, name);
        }
    }
}

gboolean
inbox_find_topic(const Inbox *inbox, const char *kind, const char *name, InboxTopic *topic, GError **error)
{
    int choice = kind != NULL ? text_choice(kind, gap_kind_names) : -1;
    if (choice < 0 || name == NULL)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "a topic has a \"name\", and a \"kind\" that is words, way, term, cause or answer");
    InboxGap gap = { choice, name };
    *topic = inbox_topic(inbox, list_append(inbox->context->arena, (List){ 0 }, &gap));
    return topic->questions.len > 0 ||
           fail_with(error, ERROR_NOT_FOUND,
                     "the inbox has no such questions; they may have been answered, forgotten or set aside");
}

static gboolean
add_offers(json_object *page, const Request *request, const Inbox *inbox, const InboxGap *gap, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(inbox->teacher, error);
    if (shelf == NULL)
        return FALSE;
    g_autoptr(GPtrArray) suggestions = shelf_list(shelf, RECORD_SUGGESTED);
    g_autoptr(GPtrArray) offers = g_ptr_array_new();
    FOR_EACH (Record, suggestion, suggestions) {
        if (offers->len < MOST_OFFERS && inbox_record_may_fill(inbox->context->arena, suggestion, gap))
            g_ptr_array_add(offers, suggestion);
    }
    g_autofree char *guessed = request_query(request, "guessed");
    gboolean may_guess = guessed == NULL;
    FOR_EACH (const Record, record, shelf->records)
        may_guess &= g_strcmp0(record->origin, "schema") != 0;
    json_set_bool(page, "may_guess", may_guess);
    json_set_bool(page, "has_guessed", guessed != NULL);
    return inbox_add_offers(json_add_array(page, "suggestions"), shelf, offers, error);
}

gboolean
inbox_show_topic(Request *request, const Inbox *inbox, const char *name, GError **error)
{
    g_autofree char *kind = request_query(request, "kind");
    InboxTopic topic;
    if (!inbox_find_topic(inbox, kind, name, &topic, error))
        return FALSE;
    g_autoptr(json_object) page = inbox_page_new(request, "inbox", name);
    inbox_topic_view(json_add_object(page, "topic"), &topic);
    inbox_add_questions(json_add_object(page, "asked"), inbox, &topic);
    if (topic.gap.kind == GAP_WORDS)
        add_names(json_add_object(page, "names"), inbox->registry);
    return add_offers(page, request, inbox, &topic.gap, error) &&
           page_send(request, 200, "inbox_topic", page, error);
}

gboolean
page_inbox_offers(Request *request, GError **error)
{
    const char *kind = NULL;
    const char *name = NULL;
    const char *accepted = NULL;
    const char *dismissed = NULL;
    const Field fields[] = { { "kind", .text = &kind, .required = TRUE },
                             { "name", .text = &name, .required = TRUE },
                             { "accept", .text = &accepted },
                             { "dismiss", .text = &dismissed },
                             { NULL } };
    Teacher teacher;
    if (!request_teacher(request, &teacher, error) || !fields_read(request, fields, error) ||
        !inbox_decide_offers(&teacher, accepted, dismissed, error))
        return FALSE;
    g_autofree char *escaped_kind = g_uri_escape_string(kind, NULL, FALSE);
    g_autofree char *escaped_name = g_uri_escape_string(name, NULL, FALSE);
    g_autofree char *rest = g_strdup_printf("/inbox?kind=%s&name=%s%s", escaped_kind, escaped_name,
                                            accepted == NULL && dismissed == NULL ? "&guessed=1" : "");
    return inbox_redirect(request, rest, error);
}
