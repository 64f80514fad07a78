/* A message for a Slack incoming webhook, in Block Kit's rich text, where a text element is never parsed. */
#include "jobs/reports/channels.h"
#include "jobs/reports/digest.h"

static json_object *
push_typed(json_object *array, const char *type)
{
    json_object *element = json_push_object(array);
    json_set_string(element, "type", type);
    return element;
}

/* Adds a part that holds others, and returns the array for those. */
static json_object *
push_holder(json_object *array, const char *type)
{
    return json_add_array(push_typed(array, type), "elements");
}

/* Slack refuses an empty text. `style` is "bold", "italic" or NULL. */
static void
add_text(json_object *block, const char *part, const char *text, const char *style)
{
    if (text == NULL || *text == '\0')
        return;
    json_object *element = push_typed(push_holder(block, part), "text");
    json_set_string(element, "text", text);
    if (style != NULL)
        json_set_bool(json_add_object(element, "style"), style, TRUE);
}

static void
add_paragraph(json_object *block, const char *text, const char *style)
{
    add_text(block, "rich_text_section", text, style);
}

static void
add_tile(json_object *blocks, json_object *tile)
{
    g_autofree char *table = digest_table_text(tile);
    g_autofree char *small_print = digest_small_print(tile);
    push_typed(blocks, "divider");
    json_object *block = push_holder(blocks, "rich_text");
    add_paragraph(block, json_get_string(tile, "title"), "bold");
    add_paragraph(block, json_get_string(tile, "failure"), NULL);
    add_paragraph(block, json_get_string(tile, "sentence"), NULL);
    json_object *passages = json_get(tile, "passages");
    for (gsize i = 0; i < json_length(passages); i++)
        add_text(block, "rich_text_quote", json_object_get_string(json_at(passages, i)), NULL);
    add_text(block, "rich_text_preformatted", table, NULL);
    add_paragraph(block, small_print, "italic");
}

/* This is what a notification shows. In it, &, < and > are Slack's own characters. */
static char *
notification_text(json_object *view)
{
    GString *text = g_string_new(json_get_string(view, "subject"));
    g_string_replace(text, "&", "&amp;", 0);
    g_string_replace(text, "<", "&lt;", 0);
    g_string_replace(text, ">", "&gt;", 0);
    return g_string_free(text, FALSE);
}

json_object *
slack_message(json_object *view)
{
    g_autofree char *notification = notification_text(view);
    json_object *message = json_object_new_object();
    json_set_string(message, "text", notification);
    json_set_bool(message, "mrkdwn", FALSE);
    json_set_bool(message, "unfurl_links", FALSE);
    json_set_bool(message, "unfurl_media", FALSE);

    json_object *blocks = json_add_array(message, "blocks");
    json_object *head = push_holder(blocks, "rich_text");
    add_paragraph(head, json_get_string(view, "subject"), "bold");
    add_paragraph(head, json_get_string(view, "headline"), NULL);
    add_paragraph(head, json_get_string(view, "date"), "italic");
    json_object *tiles = json_get(view, "tiles");
    for (gsize i = 0; i < json_length(tiles); i++)
        add_tile(blocks, json_at(tiles, i));

    push_typed(blocks, "divider");
    json_object *foot = push_holder(blocks, "rich_text");
    add_paragraph(foot, json_get_string(view, "rest"), NULL);
    if (json_get(view, "link") != NULL) {
        json_object *link = push_typed(push_holder(foot, "rich_text_section"), "link");
        json_set_string(link, "url", json_get_string(view, "link"));
        json_set_string(link, "text", json_get_string(view, "link_label"));
    }
    add_paragraph(foot, json_get_string(view, "reason"), "italic");
    return message;
}
