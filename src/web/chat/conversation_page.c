/* The chat: empty, or with the turns of one conversation. */
#include "web/chat/conversation_page.h"

#include "present/views.h"
#include "store/chat/conversations.h"
#include "web/answer/answer.h"
#include "web/answer/earlier.h"
#include "web/answer/highlight.h"
#include "web/ask/suggestions.h"
#include "web/boards/handlers.h"
#include "web/edit/menu.h"
#include "web/page.h"
#include "web/routes.h"
#include "web/uploads/view.h"

#define TURNS_PER_PAGE 8
#define READINGS_SECONDS 1.0 /* for all of a page's, which else stay plain text */
#define MENU_SECONDS 3.0

static void
add_composer(const Request *request, json_object *page)
{
    g_autofree char *source = request_query(request, "source");
    g_autofree char *level = request_query(request, "level");
    page_add_ask_form(request, page, source, level);
    upload_add_form(request, page);
}

gboolean
page_home(Request *request, GError **error)
{
    g_autoptr(json_object) page = page_new(request, "ask", "Ask your data");
    add_composer(request, page);
    json_set(page, "suggestions",
             suggestions_to_start(request, json_get_string(json_get(page, "form"), "source")));
    return page_send(request, 200, "chat", page, error);
}

/* A page of turns that holds number `chosen`, unless that is 0. The script asks for that turn alone. */
static json_object *
load_turns(const Request *request, guint chosen, GError **error)
{
    if (chosen > 0 && *request_variable(request, "HTTP_X_ROWSAY_PART") != '\0')
        return answers_in_conversation(request, chosen + 1, 1, error);

    guint before = request_query_number(request, "before", 0);
    g_autoptr(json_object) conversation = answers_in_conversation(request, before, TURNS_PER_PAGE, error);
    if (chosen > 0 && json_get_int(conversation, "earlier") > chosen)
        return answers_in_conversation(request, chosen + 1, TURNS_PER_PAGE, error);
    return g_steal_pointer(&conversation);
}

static void
add_menu(json_object *view, const Request *request, const Editing *editing, const OpenMenu *open,
         const char *link)
{
    json_object *menu = json_set(
        view, "menu", menu_view(editing, open->target, link, open->problem != NULL ? request->fields : NULL));
    page_set_problem(menu, "problem", open->problem);
}

static json_object *
turn_view(const Request *request, json_object *conversation, json_object *turn, const OpenMenu *menu,
          Deadline for_readings)
{
    guint chosen = menu->turn;
    gint64 number = json_get_int(turn, "turn");
    gboolean is_latest = number == json_get_int(conversation, "turn_count");
    if (is_latest)
        suggestions_follow(request, turn);

    g_autofree char *prefix = request_prefix(request);
    g_autofree char *link = g_strdup_printf("%s/conversations/%s?turn=%" G_GINT64_FORMAT, prefix,
                                            json_get_string(conversation, "id"), number);
    g_autofree char *anchor = g_strconcat("result-", json_get_string(turn, "id"), NULL);
    ViewOptions view_options = number == chosen ? view_options_read(request) : VIEW_OPTIONS_FIRST;
    view_options.link = link;
    view_options.anchor = anchor;
    gboolean has_menu = number == chosen && menu->target != NULL;
    g_autoptr(Editing) editing = editing_open(
        request, turn, has_menu ? deadline_within(request->deadline, MENU_SECONDS) : for_readings, NULL);
    /* With no script, a menu comes on a page of its own, which should show the same view. */
    g_autofree char *drill = view_options.chart != VIEW_BEST
                                 ? g_strconcat(link, "&chart=", view_name(view_options.chart), NULL)
                                 : g_strdup(link);
    view_options.drill = editing != NULL && editing_can_drill(editing) ? drill : NULL;

    const Dialect *dialect = highlight_dialect(request->services->catalog, json_get_string(turn, "source"));
    json_object *view = answer_view_from(turn, dialect, &view_options);
    json_set_string(view, "link", link);
    if (editing != NULL)
        json_set(view, "reading", reading_view(editing, link));
    if (editing != NULL && has_menu)
        add_menu(view, request, editing, menu, link);
    /* For a follow-up or edited SQL, asking the same words again would not give the same query. */
    json_set_bool(view, "needs_sql",
                  g_strcmp0(json_get_string(json_get(turn, "intent"), "type"), "follow_up") == 0 ||
                      g_strcmp0(json_get_string(turn, "origin"), "user") == 0);
    json_set_bool(view, "is_latest", is_latest);
    /* Prompts can be larger than all the rest of a page, so they are included only on request. */
    json_set_bool(view, "opens_calls", number == chosen && request_query_number(request, "calls", 0) > 0);
    return view;
}

gboolean
conversation_page_send(Request *request, const OpenMenu *menu, GError **error)
{
    g_autoptr(json_object) conversation = load_turns(request, menu->turn, error);
    if (conversation == NULL)
        return FALSE;

    g_autoptr(json_object) page = page_new(request, NULL, json_get_string(conversation, "title"));
    add_composer(request, page);
    json_object *turns = json_get(conversation, "turns");
    json_object *views = json_add_array(page, "turns");
    Deadline for_readings = deadline_within(request->deadline, READINGS_SECONDS);
    for (gsize i = 0; i < json_length(turns); i++)
        json_object_array_add(views, turn_view(request, conversation, json_at(turns, i), menu, for_readings));
    json_set_bool(page, "has_later",
                  json_length(views) == 0 ||
                      !json_get_bool(json_at(views, json_length(views) - 1), "is_latest"));

    /* The answers as they were stored have users' text for keys, and must not reach a template. */
    json_object_object_del(conversation, "turns");
    json_set(page, "conversation", json_object_get(conversation));
    json_set(page, "boards", own_boards(request));
    json_set_int(page, "title_max_chars", TITLE_MAX_CHARS);
    return page_send(request, menu->problem != NULL ? error_kind(menu->problem)->status : 200, "chat", page,
                     error);
}

gboolean
page_conversation(Request *request, GError **error)
{
    g_autofree char *piece = request_query(request, "edit");
    g_autofree char *subject = request_query(request, "subject");
    guint column = request_query_number(request, "column", G_MAXUINT);
    const MenuTarget target = { piece, subject, request_query_number(request, "row", G_MAXUINT),
                                column <= G_MAXINT ? (int)column : -1 };
    const OpenMenu menu = { request_query_number(request, "turn", 0),
                            piece != NULL || target.row != G_MAXUINT ? &target : NULL };
    return conversation_page_send(request, &menu, error);
}
