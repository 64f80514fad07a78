#include "web/sources/diagram.h"

#include "base/text.h"

#define BOX_WIDTH 210
#define BOX_HEIGHT 48
#define ROW_HEIGHT 60
#define GAP 80
#define MARGIN 4 /* room for the focus ring */
#define LABEL_CHARS 23

static void
set_label(json_object *box, const char *key, const char *text)
{
    g_autofree char *label = text_shorten(text, LABEL_CHARS);
    json_set_string(box, key, label);
}

static void
place(json_object *box, const char *name, int x, int middle)
{
    set_label(box, "label", name);
    json_set_int(box, "x", x);
    json_set_int(box, "y", middle - BOX_HEIGHT / 2);
}

/* An S-curve across one gap, from left to right. */
static void
set_arrow(json_object *box, int x, int from_y, int to_y)
{
    g_autofree char *path = g_strdup_printf("M%d %dC%d %d %d %d %d %d", x, from_y, x + GAP / 2, from_y,
                                            x + GAP / 2, to_y, x + GAP - 1, to_y);
    json_set_string(box, "arrow", path);
}

static void
add_side(json_object *boxes, const GPtrArray *keys, int x, int middle)
{
    int count = (int)MIN(keys->len, DIAGRAM_MAX_PER_SIDE);
    for (int i = 0; i < count; i++) {
        json_object *key = g_ptr_array_index(keys, i);
        int y = middle + (2 * i + 1 - count) * ROW_HEIGHT / 2;
        json_object *box = json_push_object(boxes);
        json_set(box, "key", json_object_get(key));
        place(box, json_get_string(key, "table"), x, y);
        set_label(box, "columns", json_get_string(key, "from_columns"));
        if (json_get_bool(key, "outgoing"))
            set_arrow(box, x - GAP, middle, y);
        else
            set_arrow(box, x + BOX_WIDTH, y, middle);
    }
}

json_object *
diagram_view(const char *name, json_object *keys)
{
    if (json_length(keys) == 0)
        return NULL;
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_autoptr(GPtrArray) right = g_ptr_array_new();
    for (gsize i = 0; i < json_length(keys); i++)
        g_ptr_array_add(json_get_bool(json_at(keys, i), "outgoing") ? right : left, json_at(keys, i));

    int step = BOX_WIDTH + GAP;
    int height = (int)MIN(MAX(left->len, right->len), DIAGRAM_MAX_PER_SIDE) * ROW_HEIGHT;
    int centre_x = MARGIN + (left->len > 0 ? step : 0);
    json_object *view = json_object_new_object();
    json_set_int(view, "width", centre_x + (right->len > 0 ? step : 0) + BOX_WIDTH + MARGIN);
    json_set_int(view, "height", height);
    json_set_int(view, "box_width", BOX_WIDTH);
    json_set_int(view, "box_height", BOX_HEIGHT);
    place(json_add_object(view, "centre"), name, centre_x, height / 2);

    json_object *boxes = json_add_array(view, "boxes");
    add_side(boxes, left, MARGIN, height / 2);
    add_side(boxes, right, centre_x + step, height / 2);
    json_set_int(view, "left_out", (gint64)(json_length(keys) - json_length(boxes)));
    return view;
}
