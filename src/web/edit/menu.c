#include "web/edit/menu.h"

#include "analysis/drill.h"
#include "analysis/why/why.h"
#include "base/array.h"
#include "chat/given_query.h"
#include "chat/history.h"
#include "english/periods.h"
#include "present/table.h"
#include "semantic/reading.h"

/* For each PieceKind: the button that adds one, and the titles of the menus that add and change one. */
static const struct {
    const char *button, *adding, *changing;
} piece_words[] = {
    [PIECE_MEASURE] = { "Measure", "Add a measure", "Change the measure" },
    [PIECE_COLUMNS] = { NULL, NULL, "Choose the columns" },
    [PIECE_GROUP] = { "Group", "Group by", "Change the group" },
    [PIECE_PERIOD] = { "Period", "Keep to a period", "Change the period" },
    [PIECE_COMPARISON] = { "Compare", "Compare with", "Change the comparison" },
    [PIECE_FILTER] = { "Filter", "Add a filter", "Change the filter" },
    [PIECE_ORDER] = { "Sort", "Sort and limit", "Sort and limit" },
    [PIECE_MARKS] = { NULL, NULL, "Marked rows" },
};

json_object *
reading_view(const Editing *editing, const char *link)
{
    QueryContext *context = editing->lookup.context;
    List pieces = query_pieces(context, editing->query);
    if (pieces.len == 0)
        return NULL;
    json_object *view = json_object_new_object();
    json_object *lists[] = { json_add_array(view, "additions"), json_add_array(view, "pieces") };
    FOR_EACH (const Piece, piece, &pieces) {
        json_object *entry = json_push_object(lists[piece->words != NULL]);
        json_set_string(entry, "id", piece->id);
        json_set_string(entry, "kind", piece_kind_names[piece->kind]);
        json_set_string(entry, "joint", piece->joint);
        json_set_string(entry, "words",
                        piece->words != NULL ? piece->words : piece_words[piece->kind].button);
        json_set_string(entry, "link", arena_printf(context->arena, "%s&edit=%s", link, piece->id));
        json_set_bool(entry, "is_removable", piece_remove(context, editing->query, piece) != NULL);
    }
    List times = editing->query->time != NULL ? list_append(context->arena, (List){ 0 }, editing->query->time)
                                              : query_usual_times(context, editing->query);
    if (times.len > 0)
        json_set_string(view, "time", formulas_in_words(context, times, " and "));
    /* "As a pie chart" is no title for a pin. That of a "why" must ask why, to be analysed again. */
    gboolean is_why = json_get(editing->answer, "why") != NULL;
    if (is_why && (answer_follows_up(editing->answer) ||
                   g_strcmp0(json_get_string(editing->answer, "question"), WHY_OFFER) == 0))
        json_set_string(view, "title", why_question(context, editing->query));
    else if (answer_follows_up(editing->answer))
        json_set_string(view, "title", arena_take(context->arena, query_as_heading(context, editing->query)));
    if (!is_why && offer_why(context, editing->query) != NULL)
        json_set_string(view, "why", WHY_OFFER);
    return view;
}

json_object *
menu_add_option(json_object *menu, const char *heading, const char *name)
{
    json_object *sections = json_get(menu, "sections");
    json_object *section = NULL;
    for (gsize i = 0; i < json_length(sections); i++)
        section = g_str_equal(json_get_string(json_at(sections, i), "heading"), heading)
                      ? json_at(sections, i)
                      : section;
    if (section == NULL) {
        section = json_push_object(sections);
        json_set_string(section, "heading", heading);
        json_add_array(section, "options");
    }
    json_object *option = json_push_object(json_get(section, "options"));
    json_set_string(option, "name", name);
    return option;
}

static void
add_offers(json_object *menu, const Editing *editing, List offers)
{
    FOR_EACH (const Offer, offer, &offers)
        json_set_string(menu_add_option(menu, offer->heading, offer->name), "key", offer_key(editing, offer));
}

static void
add_formulas(json_object *list, QueryContext *context, List formulas, List chosen)
{
    FOR_EACH (const Formula, formula, &formulas) {
        json_object *entry = json_push_object(list);
        json_set_int(entry, "number", (gint64)json_length(list));
        json_set_string(entry, "name", formula_in_words(context, formula));
        json_set_string(entry, "value", formula_in_words(context, formula));
        json_set_bool(entry, "is_chosen", formulas_find(chosen, formula) >= 0);
    }
}

static void
add_order_form(json_object *form, const Editing *editing)
{
    const SortKey *first = list_at(editing->query->order, 0);
    add_formulas(json_add_array(form, "keys"), editing->lookup.context, editing_sort_keys(editing),
                 (List){ 0 });
    json_set_bool(form, "is_descending", first == NULL || first->descending);
    if (editing->query->limit > 0)
        json_set_int(form, "typed", editing->query->limit);
}

static void
add_form(json_object *menu, const Editing *editing, const Piece *piece)
{
    QueryContext *context = editing->lookup.context;
    const Query *query = editing->query;
    json_object *form = json_add_object(menu, "form");
    json_set_string(form, "kind", piece_kind_names[piece->kind]);
    const Period *period = piece->kind == PIECE_PERIOD ? &query->period : &query->baseline.period;
    if (piece->kind == PIECE_ORDER)
        add_order_form(form, editing);
    else if (piece->kind == PIECE_COLUMNS)
        add_formulas(json_add_array(form, "picks"), context, editing_columns(editing), query->dimensions);
    else if (period->kind != PERIOD_NONE)
        json_set_string(form, "typed", arena_take(context->arena, period_in_words(period)));
}

static gboolean
fill_for_piece(json_object *menu, const Editing *editing, const MenuTarget *target, const char *link,
               GError **error)
{
    QueryContext *context = editing->lookup.context;
    const Piece *piece = editing_find_piece(editing, target, error);
    if (piece == NULL)
        return FALSE;
    PieceKind kind = piece->kind;
    json_set_string(menu, "piece", piece->id);
    json_set_string(menu, "title",
                    piece->words != NULL ? piece_words[kind].changing : piece_words[kind].adding);
    if (piece_remove(context, editing->query, piece) != NULL)
        json_set_string(menu, "removal",
                        kind != PIECE_MARKS        ? "Remove"
                        : editing->query->all_rows ? "Leave them out"
                                                   : "Count them too");
    if (target->subject == NULL)
        add_offers(menu, editing, offers_for(context, editing->query, piece));
    if (kind == PIECE_FILTER)
        menu_add_filter(menu, editing, piece, target, link);
    else if (kind != PIECE_MEASURE && kind != PIECE_GROUP && kind != PIECE_MARKS)
        add_form(menu, editing, piece);
    return TRUE;
}

/* "Germany · Mar 2025", and under it "Revenue: €1,200". */
static void
name_figure(json_object *menu, json_object *answer, const MenuTarget *target)
{
    g_autoptr(Display) display = display_of_result(answer);
    json_object *row = json_at(json_get(answer, "rows"), target->row);
    g_autoptr(Rows) rows = rows_from_json(answer);
    g_autofree char *name = table_row_name(display, rows, target->row);
    g_autofree char *figure = NULL;
    for (guint i = 0; i < display->count; i++) {
        const DisplayColumn *column = &display->columns[i];
        if (column->use >= USE_MEASURE && (figure == NULL || (int)i == target->column)) {
            g_autofree char *value = format_value(&column->format, json_at(row, i));
            g_free(figure);
            figure = g_strdup_printf("%s: %s", column->heading, value);
        }
    }
    gboolean has_groups = display->columns[0].use < USE_MEASURE;
    json_set_string(menu, "title", name != NULL ? name : has_groups ? NO_VALUE : figure);
    json_set_string(menu, "figure", has_groups ? figure : NULL);
}

static gboolean
fill_for_click(json_object *menu, const Editing *editing, const MenuTarget *target, GError **error)
{
    Slice slice;
    if (!editing_find_slice(editing, target, FALSE, &slice, error))
        return FALSE;
    name_figure(menu, editing->answer, target);
    json_set_int(menu, "row", target->row);
    if (target->column >= 0)
        json_set_int(menu, "column", target->column);
    add_offers(menu, editing, drill_offers(editing->lookup.context, editing->query, &slice));
    return TRUE;
}

/* So that nothing which was typed is lost. */
static void
refill(json_object *form, json_object *posted)
{
    json_set_string(form, "typed", json_get_string(posted, "value"));
    json_set_string(form, "test", json_get_string(posted, "test"));
}

json_object *
menu_view(const Editing *editing, const MenuTarget *target, const char *link, json_object *posted)
{
    json_object *menu = json_object_new_object();
    json_add_array(menu, "sections");
    g_autoptr(GError) error = NULL;
    if (!(target->piece != NULL ? fill_for_piece(menu, editing, target, link, &error)
                                : fill_for_click(menu, editing, target, &error))) {
        json_set_string(menu, "title", "Nothing to choose");
        json_set_string(menu, "problem", error->message);
    }
    if (posted != NULL && json_get(menu, "form") != NULL)
        refill(json_get(menu, "form"), posted);
    return menu;
}
