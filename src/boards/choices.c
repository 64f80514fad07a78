#include "boards/choices.h"

#include <linkhash.h>

#include "analysis/dimensions.h"
#include "base/array.h"
#include "boards/filters.h"
#include "boards/pace.h"
#include "catalog/profile.h"
#include "pipeline/rights/rights.h"
#include "semantic/compile.h"
#include "semantic/json.h"
#include "semantic/tables.h"

#define OFFERS_MAX 12
#define VALUES_SECONDS 1.0
#define SLOW_KEPT_SECONDS 3600

typedef struct {
    Services *services;
    Question asker;
    json_object *pins;
    Rights *rights; /* for its registries */
    Deadline deadline;
} Chooser;

/* NULL if the source is closed to the user, or out of reach. */
static QueryContext *
context_of_pin(const Chooser *chooser, json_object *pin)
{
    const char *source = json_get_string(pin, "source");
    const Registry *registry = source != NULL ? rights_registry(chooser->rights, source) : NULL;
    return registry != NULL ? query_context_new(registry, server_clock(&chooser->services->settings->server))
                            : NULL;
}

/* The values of one column */

static Rows *
ask_for_values(const Chooser *chooser, QueryContext *context, const Column *column)
{
    const char *source_name = context->registry->source->head.name;
    Pace pace = pace_of(chooser->services, chooser->asker.user, source_name,
                        filter_key(context->arena, column), NULL);
    if (pace_was_slow(&pace) || deadline_passed(chooser->deadline))
        return NULL;
    const Formula *shown = formula_column(context->arena, column);
    Query query = { column->table, list_append(context->arena, (List){ 0 }, shown), .distinct = TRUE,
                    .limit = FILTER_VALUES_MAX + 1 };
    query_sort_by(context->arena, &query, shown, FALSE);
    CompiledQuery compiled;
    Source *source = catalog_open(chooser->services->catalog, chooser->asker.user, source_name, NULL);
    if (source == NULL || !query_compile(context, &query, &compiled, NULL) ||
        !services_begin_slow(chooser->services, NULL))
        return NULL;
    g_autoptr(Registry) registry = registry_ref((Registry *)context->registry);
    g_autoptr(GError) failure = NULL;
    Rows *rows = NULL;
    source_run(source, &registry, compiled.sql, chooser->deadline, &rows, &failure);
    services_end_slow(chooser->services);
    if (error_is(failure, ERROR_SQL_TIMEOUT))
        pace_note_slow(&pace, SLOW_KEPT_SECONDS);
    return rows;
}

/* Adds them to `values`, as char * in the arena. FALSE if there are too many to list, or it is not known. */
static gboolean
list_values(const Chooser *chooser, QueryContext *context, const Column *column, GPtrArray *values)
{
    const Profile *profile = profile_of(context->registry, column);
    if (profile->type == TYPE_BOOLEAN) {
        g_ptr_array_add(values, "yes");
        g_ptr_array_add(values, "no");
        return TRUE;
    }
    if (profile->codes->len > 0) {
        FOR_EACH (const CodeMeaning, code, profile->codes)
            g_ptr_array_add(values, code->meaning);
        return TRUE;
    }
    if (profile->sample.distinct > FILTER_VALUES_MAX && !table_hides_rows(column->table))
        return FALSE;
    g_autoptr(Rows) rows = ask_for_values(chooser, context, column);
    if (rows == NULL)
        g_ptr_array_extend(values, column->examples, NULL, NULL);
    if (rows == NULL || rows->row_count > FILTER_VALUES_MAX)
        return FALSE;
    for (gsize i = 0; i < rows->row_count; i++) {
        const Cell *cell = rows_cell(rows, i, 0);
        if (cell->text != NULL && filter_takes_text(cell->text, cell->length))
            g_ptr_array_add(values, (gpointer)arena_strndup(context->arena, cell->text, cell->length));
    }
    return TRUE;
}

static void
add_value(json_object *values, const char *text, gboolean is_chosen)
{
    json_object *value = json_push_object(values);
    json_set_string(value, "text", text);
    json_set_bool(value, "is_chosen", is_chosen);
}

/* A chosen value that is not among the known ones comes first, so that it can be taken away again. */
static void
set_values(json_object *filter, json_object *chosen, GPtrArray *known)
{
    json_object *values = json_add_array(filter, "values");
    g_autoptr(GHashTable) is_chosen = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < json_length(chosen); i++) {
        const char *text = json_object_get_string(json_at(chosen, i));
        g_hash_table_add(is_chosen, (gpointer)text);
        if (!g_ptr_array_find_with_equal_func(known, text, g_str_equal, NULL))
            add_value(values, text, TRUE);
    }
    FOR_EACH (const char, text, known)
        add_value(values, text, g_hash_table_contains(is_chosen, text));
}

static void
describe_filter(const Chooser *chooser, const char *key, json_object *chosen, json_object *filter)
{
    g_autoptr(QueryContext) context = NULL;
    const Column *column = NULL;
    for (gsize i = 0; column == NULL && i < json_length(chooser->pins); i++) {
        g_clear_pointer(&context, query_context_free);
        context = context_of_pin(chooser, json_at(chooser->pins, i));
        column = context != NULL ? filter_column(context->registry, key) : NULL;
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    json_set_string(filter, "key", key);
    json_set_string(filter, "name", column != NULL ? filter_name(context, column) : key);
    json_set_bool(filter, "has_more", column == NULL || !list_values(chooser, context, column, known));
    set_values(filter, chosen, known);
}

/* Further columns */

/* A filter names no path, so it can stand only for a dimension that needs none. A row is filtered by its
 * name. */
static const Column *
column_of(QueryContext *context, const Formula *dimension)
{
    if (dimension->entity.via.len > 0)
        return NULL;
    if (dimension->op != OP_ROW)
        return dimension->column;
    List labels = table_labels(context->arena, dimension->entity.table);
    return labels.len == 1 ? labels.pdata[0] : NULL;
}

/* `offers` has an {key, name, tiles} by each key. */
static void
count_offers(const Chooser *chooser, json_object *pin, json_object *offers)
{
    json_object *json = json_get(json_get_bool(pin, "pending") ? pin : json_get(pin, "answer"), "query");
    g_autoptr(QueryContext) context = json != NULL ? context_of_pin(chooser, pin) : NULL;
    const Query *query = context != NULL ? query_from_json(context, json, NULL) : NULL;
    while (query != NULL && query->from != NULL)
        query = query->from;
    List dimensions = query != NULL ? dimensions_reached(context, query) : (List){ 0 };
    FOR_EACH (const Dimension, dimension, &dimensions) {
        const Column *column = column_of(context, dimension->formula);
        if (column == NULL)
            continue;
        const char *key = filter_key(context->arena, column);
        json_object *offer =
            json_get(offers, key) != NULL ? json_get(offers, key) : json_add_object(offers, key);
        json_set_string(offer, "key", key);
        json_set_string(offer, "name", filter_name(context, column));
        json_set_int(offer, "tiles", json_get_int(offer, "tiles") + 1);
    }
}

static int
by_tiles(gconstpointer a, gconstpointer b)
{
    return (int)(json_get_int(*(json_object *const *)b, "tiles") -
                 json_get_int(*(json_object *const *)a, "tiles"));
}

static void
add_offers(const Chooser *chooser, json_object *where, json_object *list)
{
    g_autoptr(json_object) offers = json_object_new_object();
    for (gsize i = 0; i < json_length(chooser->pins); i++)
        count_offers(chooser, json_at(chooser->pins, i), offers);
    g_autoptr(GPtrArray) unused = g_ptr_array_new();
    struct json_object_iter offer;
    json_object_object_foreachC (offers, offer) {
        if (json_get(where, offer.key) == NULL)
            g_ptr_array_add(unused, offer.val);
    }
    g_ptr_array_sort(unused, by_tiles);
    for (guint i = 0; i < MIN(unused->len, OFFERS_MAX); i++)
        json_object_array_add(list, json_object_get(unused->pdata[i]));
}

json_object *
choices_of_board(Services *services, Question asker, json_object *board)
{
    Deadline deadline = deadline_within(asker.deadline, VALUES_SECONDS);
    g_autoptr(Rights) rights = rights_new(services, asker.user, deadline);
    const Chooser chooser = { services, asker, json_get(board, "pins"), rights, deadline };
    json_object *where = json_get(json_get(board, "filters"), "where");
    json_object *choices = json_object_new_object();
    json_object *filters = json_add_array(choices, "filters");
    struct json_object_iter filter;
    json_object_object_foreachC (where, filter)
        describe_filter(&chooser, filter.key, filter.val, json_push_object(filters));
    json_object *offers = json_add_array(choices, "offers");
    if (json_length(filters) < FILTERS_MAX)
        add_offers(&chooser, where, offers);
    return choices;
}
