#include "boards/filters.h"

#include <linkhash.h>

#include "base/array.h"
#include "base/fields.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/periods.h"
#include "semantic/headings.h"
#include "semantic/reading.h"

#define TEXT_MAX_CHARS 200

json_object *
filters_new(void)
{
    json_object *filters = json_object_new_object();
    json_set(filters, "period", NULL);
    json_add_object(filters, "where");
    return filters;
}

gboolean
filter_takes_text(const char *text, gssize length)
{
    return *text != '\0' && g_utf8_validate(text, length, NULL) && g_utf8_strlen(text, -1) <= TEXT_MAX_CHARS;
}

static gboolean
check_values(const char *key, json_object *values, GError **error)
{
    if (!filter_takes_text(key, -1) || strchr(key, '.') == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "a filter is named TABLE.COLUMN, in up to %d characters",
                         TEXT_MAX_CHARS);
    gboolean fits = json_object_is_type(values, json_type_array) && json_length(values) <= FILTER_VALUES_MAX;
    for (gsize i = 0; fits && i < json_length(values); i++) {
        json_object *value = json_at(values, i);
        fits = json_object_is_type(value, json_type_string) &&
               filter_takes_text(json_object_get_string(value), json_object_get_string_len(value));
    }
    return fits || fail_with(error, ERROR_BAD_REQUEST,
                             "the filter on %s takes a list of up to %d strings, each of 1 to %d characters",
                             key, FILTER_VALUES_MAX, TEXT_MAX_CHARS);
}

static gboolean
check_period(const char *words, const ServerSettings *server, GError **error)
{
    Clock clock = server_clock(server);
    Period period;
    if (filter_takes_text(words, -1) && period_parse(words, &clock, &period))
        return TRUE;
    g_autofree char *shown = text_shorten(words, TEXT_MAX_CHARS);
    return fail_with(
        error, ERROR_BAD_REQUEST,
        "\"%s\" is no period: write one such as \"last month\", \"March 2025\" or \"since 2024\"", shown);
}

gboolean
filters_check(json_object *filters, const ServerSettings *server, GError **error)
{
    const char *period = NULL;
    json_object *where = NULL;
    const Field fields[] = { { "period", .text = &period }, { "where", .object = &where }, { NULL } };
    if (!fields_read_object(filters, fields, error) ||
        (period != NULL && !check_period(period, server, error)))
        return FALSE;
    if (where == NULL)
        return TRUE;
    if (where != json_get(filters, "where") || json_object_object_length(where) > FILTERS_MAX)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "a board takes an object of up to %d filters beside its period", FILTERS_MAX);
    struct json_object_iter filter;
    json_object_object_foreachC (where, filter) {
        if (!check_values(filter.key, filter.val, error))
            return FALSE;
    }
    return TRUE;
}

void
filters_merge(json_object *filters, json_object *changes)
{
    const char *period = json_get_string(changes, "period");
    if (json_object_object_get_ex(changes, "period", NULL))
        json_set_string(filters, "period", period != NULL && *period != '\0' ? period : NULL);
    json_object *where = json_get(changes, "where");
    if (!json_object_is_type(where, json_type_object))
        return;
    struct json_object_iter filter;
    json_object_object_foreachC (where, filter)
        json_set(json_get(filters, "where"), filter.key, json_object_get(filter.val));
}

const Column *
filter_column(const Registry *registry, const char *key)
{
    if (registry == NULL)
        return NULL;
    FOR_EACH (const Table, table, registry->schema->tables) {
        gsize length = strlen(table->display);
        const Column *column = g_str_has_prefix(key, table->display) && key[length] == '.'
                                   ? table_find_column(table, key + length + 1)
                                   : NULL;
        if (column != NULL)
            return column;
    }
    return NULL;
}

const char *
filter_key(Arena *arena, const Column *column)
{
    return arena_printf(arena, "%s.%s", column->table->display, column->name);
}

/* One picks a depot, and not a "name". */
const char *
filter_name(QueryContext *context, const Column *column)
{
    Arena *arena = context->arena;
    if (!column_is_vague(column))
        return formula_in_words(context, formula_column(arena, column));
    return arena_take(
        arena, name_in_words(label_heading(context, formula_row(arena, (Entity){ column->table }), column)));
}

/* People pick what a code means, since results show that, and they type a name in any letter case. */
static const char *
stored_form(const Registry *registry, const Column *column, const char *value)
{
    FOR_EACH (const CodeMeaning, code, profile_of(registry, column)->codes) {
        if (g_ascii_strcasecmp(code->meaning, value) == 0)
            return code->code;
    }
    g_autoptr(GArray) matches = values_find(registry->values, value, VALUES_SAME);
    const char *alike = NULL;
    guint count = 0;
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        if (match->column == column) {
            alike = match->value;
            count++;
        }
    }
    /* Rows that were not sampled may hold the value just as it is written. */
    g_autofree char *lower = g_utf8_strdown(value, -1);
    return count == 1 && (profile_of(registry, column)->sample.complete || g_str_equal(lower, value)) ? alike
                                                                                                      : value;
}

static const Formula *
flag_condition(Arena *arena, const Formula *flag, json_object *values)
{
    static const char *const no_then_yes[] = { "no", "yes", "false", "true", NULL };
    const Formula *is_set = formula_op(arena, OP_IS_TRUE, flag, NULL);
    const Formula *condition = NULL;
    for (gsize i = 0; i < json_length(values); i++) {
        int choice = text_choice(json_object_get_string(json_at(values, i)), no_then_yes);
        if (choice < 0)
            return NULL;
        condition = formula_or(arena, condition, choice % 2 == 1 ? is_set : formula_not(arena, is_set));
    }
    return condition;
}

const Formula *
filter_condition(QueryContext *context, const Column *column, json_object *values)
{
    Arena *arena = context->arena;
    const Profile *profile = profile_of(context->registry, column);
    const Formula *tested = formula_column(arena, column);
    if (profile->type == TYPE_BOOLEAN)
        return flag_condition(arena, tested, values);

    gboolean is_number = value_type_is_number(column->type);
    List args = list_append(arena, (List){ 0 }, tested);
    for (gsize i = 0; i < json_length(values); i++) {
        const char *value = arena_printf(
            arena, "%s", stored_form(context->registry, column, json_object_get_string(json_at(values, i))));
        if (is_number && !text_is_number(value))
            return NULL;
        args =
            list_append(arena, args, is_number ? formula_number(arena, value) : formula_text(arena, value));
    }
    return formula_new(arena, (Formula){ args.len == 2 ? OP_EQUAL : OP_IN, args });
}
