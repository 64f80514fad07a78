#include "web/edit/editing.h"

#include "analysis/dimensions.h"
#include "analysis/drill.h"
#include "analysis/filter_form.h"
#include "base/array.h"
#include "base/text.h"
#include "base/zone.h"
#include "present/display.h"
#include "semantic/json.h"
#include "semantic/reading.h"
#include "web/sources/sources.h"

/* An answer from before answers kept their clock goes by the server's zone, and the time in its id. */
static void
read_clock(Editing *editing)
{
    json_object *clock = json_get(editing->answer, "clock");
    const char *name = json_get_string(clock, "time_zone");
    const char *today = json_get_string(clock, "today");
    editing->zone = name != NULL ? zone_find(name, NULL) : NULL;
    if (editing->zone == NULL)
        editing->zone = g_time_zone_ref(editing->services->settings->server.zone);
    editing->asked_on = today != NULL
                            ? day_parse(today)
                            : clock_day_at(&(Clock){ .zone = editing->zone },
                                           runs_id_time(json_get_string(editing->answer, "id")) / 1000);
}

Editing *
editing_open(const Request *request, json_object *answer, Deadline deadline, GError **error)
{
    if (json_get(answer, "query") == NULL || json_length(json_get(answer, "evidence")) > 0)
        return fail_null(error, ERROR_CONFLICT,
                         "this answer has no reading to change; ask the question again");
    if (!services_begin_slow(request->services, error))
        return NULL;
    Request hurried = *request;
    hurried.deadline = deadline;
    SourceLookup lookup = { .deadline = deadline };
    lookup.registry = sources_registry(&hurried, json_get_string(answer, "source"), &lookup.source, error);
    services_end_slow(request->services);
    if (lookup.registry == NULL)
        return NULL;

    g_autoptr(Editing) editing = g_new(Editing, 1);
    *editing = (Editing){ json_object_get(answer), request->services, lookup };
    read_clock(editing);
    editing->lookup.context = query_context_new(
        lookup.registry,
        clock_now(editing->zone, (int)request->services->settings->server.fiscal_year_start));
    editing->query = query_from_json(editing->lookup.context, json_get(answer, "query"), NULL);
    if (editing->query == NULL)
        return fail_null(
            error, ERROR_CONFLICT,
            "its query names something that is gone, or hidden from you; ask the question again");
    return g_steal_pointer(&editing);
}

void
editing_free(Editing *editing)
{
    query_context_free(editing->lookup.context);
    registry_unref(editing->lookup.registry);
    g_time_zone_unref(editing->zone);
    json_object_put(editing->answer);
    g_free(editing);
}

/* For Click.outputs. */
static const int *
find_outputs(const Editing *editing)
{
    const char *origin = json_get_string(editing->answer, "origin");
    if (g_strcmp0(origin, "planner") == 0 || g_strcmp0(origin, "user") == 0)
        return NULL;
    g_autoptr(Display) display = display_of_result(editing->answer);
    int *outputs = arena_alloc(editing->lookup.context->arena, (display->count + 1) * sizeof *outputs);
    for (guint i = 0; i < display->count; i++)
        outputs[i] = display->columns[i].output;
    return outputs;
}

gboolean
editing_can_drill(const Editing *editing)
{
    const int *outputs = find_outputs(editing);
    gboolean is_mapped = outputs == NULL;
    for (gsize i = 0; !is_mapped && i < json_length(json_get(editing->answer, "columns")); i++)
        is_mapped = outputs[i] >= 0;
    return is_mapped && query_can_be_sliced(editing->query);
}

const Piece *
editing_find_piece(const Editing *editing, const MenuTarget *target, GError **error)
{
    const Piece *piece = piece_find(editing->lookup.context, editing->query, target->piece);
    return piece != NULL ? piece : fail_null(error, ERROR_BAD_REQUEST, "the reading has no such part");
}

const Formula *
editing_find_subject(const Editing *editing, const Piece *piece, const MenuTarget *target)
{
    QueryContext *context = editing->lookup.context;
    FilterForm form;
    if (piece->formula != NULL)
        return filter_form_of(context, piece->formula, &form) ? form.subject : NULL;
    List subjects = target->subject != NULL ? filter_subjects(context, editing->query) : (List){ 0 };
    FOR_EACH (const Formula, subject, &subjects) {
        if (g_str_equal(formula_in_words(context, subject), target->subject))
            return subject;
    }
    return NULL;
}

gboolean
editing_find_slice(const Editing *editing, const MenuTarget *target, gboolean is_exact, Slice *slice,
                   GError **error)
{
    const Click click = { editing->query,        editing->asked_on, json_get(editing->answer, "rows"),
                          find_outputs(editing), target->row,       target->column };
    if (!services_begin_slow(editing->services, error))
        return FALSE;
    gboolean found = slice_find(&editing->lookup, &click, is_exact, slice, error);
    services_end_slow(editing->services);
    return found;
}

static List
add_new(Arena *arena, List formulas, List more)
{
    FOR_EACH (const Formula, formula, &more)
        formulas = formulas_find(formulas, formula) < 0 ? list_append(arena, formulas, formula) : formulas;
    return formulas;
}

List
editing_sort_keys(const Editing *editing)
{
    Arena *arena = editing->lookup.context->arena;
    const SortKey *first = list_at(editing->query->order, 0);
    List keys = first != NULL ? list_append(arena, (List){ 0 }, first->formula) : (List){ 0 };
    return add_new(arena, add_new(arena, keys, editing->query->measures), editing->query->dimensions);
}

List
editing_columns(const Editing *editing)
{
    QueryContext *context = editing->lookup.context;
    List columns = add_new(context->arena, editing->query->dimensions,
                           table_shown_columns(context, editing->query->table));
    List dimensions = dimensions_reached(context, editing->query);
    FOR_EACH (const Dimension, dimension, &dimensions)
        columns = add_new(context->arena, columns, (List){ (gconstpointer *)&dimension->formula, 1 });
    return columns;
}

const char *
offer_key(const Editing *editing, const Offer *offer)
{
    return arena_take(
        editing->lookup.context->arena,
        text_squeeze(arena_printf(editing->lookup.context->arena, "%s: %s", offer->heading, offer->name)));
}
