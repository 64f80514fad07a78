/*
 * A message for a Teams workflow that starts "when a Teams webhook request is received": one Adaptive Card.
 * All text is in RichTextBlocks, since a TextBlock would read it as Markdown.
 */
#include "jobs/reports/channels.h"
#include "jobs/reports/digest.h"

#define WORD_JOINER "\xe2\x81\xa0"

typedef struct {
    const char *size;
    gboolean is_bold, is_subtle, is_right, is_parted;
} CardStyle;

static json_object *
push_element(json_object *array, const char *type)
{
    json_object *element = json_push_object(array);
    json_set_string(element, "type", type);
    return element;
}

static void
add_text(json_object *items, const char *text, CardStyle style)
{
    if (text == NULL || *text == '\0')
        return;
    /* Even here, a card would replace {{DATE(…)}} and {{TIME(…)}}. */
    g_autoptr(GString) inert = g_string_new(text);
    g_string_replace(inert, "{{", "{" WORD_JOINER "{" WORD_JOINER, 0);
    json_object *block = push_element(items, "RichTextBlock");
    if (style.is_right)
        json_set_string(block, "horizontalAlignment", "Right");
    if (style.is_parted) {
        json_set_bool(block, "separator", TRUE);
        json_set_string(block, "spacing", "Large");
    }
    json_object *run = push_element(json_add_array(block, "inlines"), "TextRun");
    json_set_string(run, "text", inert->str);
    if (style.size != NULL)
        json_set_string(run, "size", style.size);
    if (style.is_bold)
        json_set_string(run, "weight", "Bolder");
    if (style.is_subtle)
        json_set_bool(run, "isSubtle", TRUE);
}

/* Adds one of equal columns, and returns the array for what it holds. */
static json_object *
push_column(json_object *columns)
{
    json_object *column = push_element(columns, "Column");
    json_set_string(column, "width", "stretch");
    return json_add_array(column, "items");
}

/* A row is a ColumnSet. The Table element needs version 1.5, which not every client has. */
static void
add_row(json_object *body, json_object *cells, gboolean is_heading)
{
    json_object *row = push_element(body, "ColumnSet");
    json_set_string(row, "spacing", is_heading ? "Medium" : "Small");
    json_object *columns = json_add_array(row, "columns");
    for (gsize i = 0; i < json_length(cells); i++)
        add_text(
            push_column(columns), json_get_string(json_at(cells, i), "text"),
            (CardStyle){ .is_bold = is_heading, .is_right = json_get_bool(json_at(cells, i), "is_number") });
}

static void
add_result(json_object *body, json_object *tile)
{
    json_object *figures = json_get(tile, "figures"), *table = json_get(tile, "table");
    json_object *columns =
        figures != NULL ? json_add_array(push_element(body, "ColumnSet"), "columns") : NULL;
    for (gsize i = 0; i < json_length(figures); i++) {
        json_object *items = push_column(columns);
        add_text(items, json_get_string(json_at(figures, i), "value"),
                 (CardStyle){ "ExtraLarge", .is_bold = TRUE });
        add_text(items, json_get_string(json_at(figures, i), "label"), (CardStyle){ .is_subtle = TRUE });
    }
    if (table != NULL)
        add_row(body, json_get(table, "columns"), TRUE);
    for (gsize i = 0; i < json_length(json_get(table, "rows")); i++)
        add_row(body, json_get(json_at(json_get(table, "rows"), i), "cells"), FALSE);
    json_object *passages = json_get(tile, "passages");
    for (gsize i = 0; i < json_length(passages); i++)
        add_text(body, json_object_get_string(json_at(passages, i)), (CardStyle){ 0 });
}

static void
add_tile(json_object *body, json_object *tile)
{
    const char *title = json_get_string(tile, "title");
    add_text(body, title, (CardStyle){ "Medium", .is_bold = TRUE, .is_parted = TRUE });
    add_text(body, json_get_string(tile, json_get(tile, "failure") != NULL ? "failure" : "sentence"),
             (CardStyle){ .is_parted = title == NULL });
    add_result(body, tile);
    g_autofree char *small_print = digest_small_print(tile);
    g_auto(GStrv) lines = g_strsplit(small_print != NULL ? small_print : "", "\n", -1);
    for (GStrv line = lines; *line != NULL; line++)
        add_text(body, *line, (CardStyle){ "Small", .is_subtle = TRUE });
}

static json_object *
card_of(json_object *view)
{
    json_object *card = json_object_new_object();
    json_set_string(card, "$schema", "http://adaptivecards.io/schemas/adaptive-card.json");
    json_set_string(card, "type", "AdaptiveCard");
    json_set_string(card, "version", "1.2");
    json_set_string(json_add_object(card, "msteams"), "width", "Full");
    json_object *body = json_add_array(card, "body");
    add_text(body, json_get_string(view, "subject"), (CardStyle){ "Large", .is_bold = TRUE });
    add_text(body, json_get_string(view, "headline"), (CardStyle){ "Medium" });
    add_text(body, json_get_string(view, "date"), (CardStyle){ "Small", .is_subtle = TRUE });
    json_object *tiles = json_get(view, "tiles");
    for (gsize i = 0; i < json_length(tiles); i++)
        add_tile(body, json_at(tiles, i));
    add_text(body, json_get_string(view, "rest"), (CardStyle){ .is_parted = TRUE });
    add_text(body, json_get_string(view, "reason"),
             (CardStyle){ "Small", .is_subtle = TRUE, .is_parted = TRUE });
    if (json_get(view, "link") != NULL) {
        json_object *action = push_element(json_add_array(card, "actions"), "Action.OpenUrl");
        json_set_string(action, "title", json_get_string(view, "link_label"));
        json_set_string(action, "url", json_get_string(view, "link"));
    }
    return card;
}

json_object *
teams_message(json_object *view)
{
    json_object *message = json_object_new_object();
    json_set_string(message, "type", "message");
    json_object *attachment = json_push_object(json_add_array(message, "attachments"));
    json_set_string(attachment, "contentType", "application/vnd.microsoft.card.adaptive");
    json_set(attachment, "contentUrl", NULL);
    json_set(attachment, "content", card_of(view));
    return message;
}
