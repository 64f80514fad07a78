/* Draws the way from an earlier total to a new one, by the groups that changed most. */
#include "present/chart/draw.h"
#include "present/chart/parts.h"

#define MOST_STEPS 8
#define LEAST_WIDTH 0.003
#define CUT_TOTAL 0.35 /* how much of the changes' span a total that is cut short still shows */

#define ROW_HEIGHT 30 /* pixels */
#define GAP 0.16      /* of that, above and below a bar */

typedef struct {
    json_object *panel;
    const Sheet *sheet; /* NULL if given steps have no rows to lead to */
    const Variable *now, *earlier;
    Format total, change;
    Extent axis;
    double level; /* where the row above ended */
} Waterfall;

static double
or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

static double
place_of(const Waterfall *fall, double value)
{
    double span = fall->axis.high - fall->axis.low;
    return span > 0 ? CLAMP((value - fall->axis.low) / span, 0, 1) : 0;
}

/* A line that joins a bar to the one above or below it. */
static void
add_joint(const Waterfall *fall, json_object *row, double value, gboolean below)
{
    json_object *rule = draw_add(row, "rules");
    draw_place(rule, "x", place_of(fall, value));
    json_set_string(rule, below ? "from" : "to", "50%");
}

static json_object *
add_bar(Waterfall *fall, json_object *row, Extent values, const char *style, const char *text)
{
    double start = place_of(fall, fmin(values.low, values.high));
    double end = place_of(fall, fmax(values.low, values.high));
    json_object *mark = draw_add(row, "marks");
    json_set_string(mark, "style", style);
    draw_box(mark, (Extent){ start, fmax(end, start + LEAST_WIDTH) }, (Extent){ GAP, 1 - GAP });
    draw_label(row, "after", end, 0.5, text);
    draw_make_room(fall->panel, "right", draw_text_width(text));
    fall->level = values.high;
    return mark;
}

static void
add_total(Waterfall *fall, const char *name, double total, gboolean is_first)
{
    json_object *row = draw_row(fall->panel, name, ROW_HEIGHT);
    json_set_bool(row, "is_total", TRUE);
    json_set_bool(row, "is_cut", fall->axis.low > 0);
    add_joint(fall, row, total, is_first);
    /* Rounded, two totals might look the same, and the steps would not add up to them. */
    g_autofree char *text = format_number(&fall->total, total);
    json_object *mark = add_bar(fall, row, (Extent){ 0, total }, "hue-8", text);
    draw_set(mark, "tip", "%s\nTotal: %s", name, text);
}

static void
add_step(Waterfall *fall, const char *name, const Part *part)
{
    json_object *row = draw_row(fall->panel, name, ROW_HEIGHT);
    add_joint(fall, row, fall->level, FALSE);
    add_joint(fall, row, fall->level + part->value, TRUE);
    g_autofree char *change = format_number(&fall->change, part->value);
    json_object *mark = add_bar(fall, row, (Extent){ fall->level, fall->level + part->value },
                                part->value < 0 ? "falls" : "rises", change);

    g_autoptr(GString) tip = g_string_new(name);
    if (part->row >= 0)
        g_string_append_printf(tip, "\n%s: %s\n%s: %s", fall->earlier->name,
                               variable_text(fall->earlier, (guint)part->row), fall->now->name,
                               variable_text(fall->now, (guint)part->row));
    draw_set(mark, "tip", "%s\nChange: %s", tip->str, change);
    if (fall->sheet != NULL)
        draw_link(mark, fall->sheet, fall->now, part->row);
}

/* The changes that go the total's way come first, and the rest of the groups last. */
static int
compare_steps(gconstpointer a, gconstpointer b, gpointer falls)
{
    const Part *first = a;
    const Part *second = b;
    int against = GPOINTER_TO_INT(falls);
    return (first->row < 0 ? 2 : (first->value < 0) != against) -
           (second->row < 0 ? 2 : (second->value < 0) != against);
}

/* Small changes to a large total would be slivers, so the totals' bars are then cut short, and say so. */
static void
fit_axis(Waterfall *fall, json_object *view, const GArray *steps, double level)
{
    fall->axis = (Extent){ level, level };
    for (guint i = 0; i < steps->len; i++) {
        level += g_array_index(steps, Part, i).value;
        extent_add(&fall->axis, level);
    }
    double span = fall->axis.high - fall->axis.low;
    if (span > 0 && fall->axis.low > 2 * span) {
        fall->axis.low -= CUT_TOTAL * span;
        draw_note(view, "The two totals' bars do not start at zero.");
    } else {
        extent_add(&fall->axis, 0);
    }
}

void
draw_waterfall(json_object *view, const Sheet *sheet)
{
    const Variable *now = sheet_measure(sheet, 0);
    Waterfall fall = { draw_panel(view, LAYOUT_ROWS, 0),
                       sheet,
                       now,
                       sheet_companion(sheet, now, USE_EARLIER),
                       now->shown.format,
                       now->shown.format };
    fall.change.is_signed = TRUE;
    draw_set(view, "title", "Change in %s by %s", now->words, sheet->label->words);

    g_autofree double *changes = g_new(double, sheet->rows);
    double before = 0;
    double after = 0;
    for (guint row = 0; row < sheet->rows; row++) {
        before += or_zero(fall.earlier->values[row]);
        after += or_zero(now->values[row]);
        changes[row] = or_zero(now->values[row]) - or_zero(fall.earlier->values[row]);
    }
    g_autoptr(GArray) steps = parts_largest(changes, sheet->rows, MOST_STEPS);
    g_array_sort_with_data(steps, compare_steps, GINT_TO_POINTER(after < before));
    fit_axis(&fall, view, steps, before);

    add_total(&fall, fall.earlier->name, before, TRUE);
    for (guint i = 0; i < steps->len; i++) {
        const Part *part = &g_array_index(steps, Part, i);
        g_autofree char *name = part->row < 0 ? g_strdup_printf("All %u others", part->count)
                                              : g_strdup(variable_text(sheet->label, (guint)part->row));
        add_step(&fall, name, part);
    }
    add_total(&fall, now->name, after, FALSE);
}

/* The one row that a step is named after, or -1. */
static int
row_named(const Sheet *sheet, const char *name)
{
    int found = -1;
    for (guint row = 0; sheet != NULL && sheet->label != NULL && row < sheet->rows; row++) {
        if (g_strcmp0(variable_text(sheet->label, row), name) != 0)
            continue;
        if (found >= 0)
            return -1;
        found = (int)row;
    }
    return found;
}

void
draw_steps(json_object *view, json_object *why, const Sheet *sheet)
{
    json_object *from = json_get(why, "from"), *to = json_get(why, "to"), *given = json_get(why, "steps");
    Waterfall fall = { draw_panel(view, LAYOUT_ROWS, 0), .total.kind = FORMAT_NUMBER };
    format_parse(json_get_string(why, "format"), &fall.total, NULL);
    if (sheet != NULL && sheet_companion(sheet, sheet_measure(sheet, 0), USE_EARLIER) != NULL) {
        fall.sheet = sheet;
        fall.now = sheet_measure(sheet, 0);
        fall.earlier = sheet_companion(sheet, fall.now, USE_EARLIER);
        fall.total = fall.now->shown.format;
    }
    fall.change = fall.total;
    fall.change.is_signed = TRUE;
    draw_set(view, "title", "From %s to %s", json_get_string(from, "period"), json_get_string(to, "period"));

    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Part));
    for (gsize i = 0; i < json_length(given); i++) {
        Part step = { row_named(fall.sheet, json_get_string(json_at(given, i), "name")),
                      json_object_get_double(json_get(json_at(given, i), "change")) };
        g_array_append_val(steps, step);
    }
    double before = json_object_get_double(json_get(from, "figure"));
    fit_axis(&fall, view, steps, before);
    add_total(&fall, json_get_string(from, "period"), before, TRUE);
    for (guint i = 0; i < steps->len; i++)
        add_step(&fall, json_get_string(json_at(given, i), "name"), &g_array_index(steps, Part, i));
    add_total(&fall, json_get_string(to, "period"), json_object_get_double(json_get(to, "figure")), FALSE);
}
