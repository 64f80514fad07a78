/* A metric's filter is SQL in which templates such as {{ Dimension('cafe__segment') }} name the values. */
#include "base/array.h"
#include "base/regex.h"
#include "english/words.h"
#include "knowledge/import/dbt.h"
#include "sql/tree/fragment.h"

#define PLACEHOLDER "rowsay_reference_"
#define MAX_HOPS 3

typedef struct {
    const DbtRows *rows;
    List values; /* char: the SQL for each placeholder */
} DbtFilter;

/* What stands in one pair of braces. */
typedef struct {
    gboolean is_entity;
    List entities; /* char: the way to it */
    const char *name;
    const char *grain; /* or NULL */
} DbtReference;

static gboolean
is_grain(const char *word)
{
    return words_have("nanosecond|microsecond|millisecond|second|minute|hour|day|week|month|quarter|year",
                      word);
}

static gboolean
read_reference(Importer *importer, const char *text, DbtReference *reference)
{
    static Regex call = REGEX(
        "(?s)^\\s*(Dimension|TimeDimension|Entity)\\s*\\(\\s*(?:\\w+\\s*=\\s*)?['\"](\\w+)['\"](.*)\\)\\s*$");
    static Regex path = REGEX("\\[([^]]*)\\]");
    static Regex quoted = REGEX("['\"](\\w+)['\"]");
    g_auto(GStrv) parts = regex_groups(&call, text);
    if (parts == NULL || strcasestr(text, "date_part") != NULL)
        return FALSE;
    g_autofree char *listed = regex_capture(&path, parts[3]);
    g_autofree char *rest = regex_replace(&path, parts[3], "");
    g_autoptr(GPtrArray) entities = regex_capture_all(&quoted, listed != NULL ? listed : "");
    g_auto(GStrv) words = g_strsplit(parts[2], "__", -1);
    List names = { 0 };
    FOR_EACH (const char, entity, entities)
        names = list_append(importer->arena, names, arena_take(importer->arena, g_ascii_strdown(entity, -1)));
    for (char **word = words; *word != NULL; word++)
        names = list_append(importer->arena, names, arena_take(importer->arena, g_ascii_strdown(*word, -1)));
    if (names.pdata == NULL)
        return FALSE;
    reference->is_entity = g_ascii_strcasecmp(parts[1], "Entity") == 0;
    reference->grain = arena_take(importer->arena, regex_capture(&quoted, rest));
    gboolean ends_in_grain = g_strv_length(words) > 2 || g_str_equal(words[0], "metric_time");
    if (ends_in_grain && names.len > 1 && is_grain(names.pdata[names.len - 1]))
        reference->grain = names.pdata[--names.len];
    reference->name = names.pdata[names.len - 1];
    reference->entities = (List){ names.pdata, names.len - 1 };
    return TRUE;
}

/*
 * The model that has the element, at the end of the entities from `model`. An entity of which a model has one
 * row leads to that model itself.
 */
static const DbtModel *
follow(const DbtProject *project, const DbtModel *model, const DbtReference *reference, guint step,
       guint *hops)
{
    const char *entity = list_at(reference->entities, step);
    if (entity == NULL)
        return importer_find_named(json_get(model->json, reference->is_entity ? "entities" : "dimensions"),
                                   reference->name) != NULL
                   ? model
                   : NULL;
    json_object *own = importer_find_named(json_get(model->json, "entities"), entity);
    List owners = dbt_owners(project, entity);
    gboolean is_itself =
        list_has(owners, model) || g_strcmp0(json_get_string(model->json, "primary_entity"), entity) == 0;
    const DbtModel *found = is_itself ? follow(project, model, reference, step + 1, hops) : NULL;
    const Column *key =
        own != NULL ? importer_plain_column(project->importer, model->table, dbt_expr(own)) : NULL;
    FOR_EACH (const DbtModel, owner, &owners) {
        if (found != NULL || key == NULL || g_hash_table_lookup(project->importer->keys, key) != owner->table)
            continue;
        found = follow(project, owner, reference, step + 1, hops);
        *hops += found != NULL;
    }
    return found;
}

/* MetricFlow cuts a time to its grain, which is a day unless the dimension's own is finer. */
static const char *
time_value(const DbtRows *rows, const Column *column, const char *grain)
{
    Importer *importer = rows->project->importer;
    if (column == NULL)
        return NULL;
    if (column == rows->time && rows->looks_back)
        return importer_fail(importer, "it looks back in time, and has a filter on that time");
    if (grain != NULL && g_ascii_strcasecmp(grain, "day") != 0)
        return importer_fail(importer, "its filter tests a time by the %s, and only days are taken", grain);
    return arena_take(importer->arena, fragment_of_day(importer->schema->dialect, column));
}

static const char *
reference_value(const DbtRows *rows, const DbtReference *reference)
{
    Importer *importer = rows->project->importer;
    if (g_str_equal(reference->name, "metric_time"))
        return time_value(rows, rows->time, reference->grain);
    guint hops = 0;
    const DbtModel *model =
        reference->entities.len <= MAX_HOPS ? follow(rows->project, rows->model, reference, 0, &hops) : NULL;
    if (model == NULL)
        return importer_fail(importer, "its filter names \"%s\", to which no key that could be taken leads",
                             reference->name);
    if (hops > 0 && !importer_has_one_way(importer, rows->model->table, model->table, hops))
        return importer_fail(importer, "its filter takes one of several ways from %s to %s",
                             rows->model->table->display, model->table->display);
    json_object *element = importer_find_named(
        json_get(model->json, reference->is_entity ? "entities" : "dimensions"), reference->name);
    if (g_strcmp0(json_get_string(element, "type"), "time") != 0)
        return importer_enclose(importer, importer_row_expression(importer, model->table, dbt_expr(element)));
    return time_value(rows, dbt_time_column(importer, model, reference->name),
                      reference->grain != NULL
                          ? reference->grain
                          : json_get_string(json_get(element, "type_params"), "time_granularity"));
}

static const char *
resolve(Importer *importer, const Expr *name, gconstpointer data)
{
    const DbtFilter *filter = data;
    const char *value =
        g_str_has_prefix(name->text, PLACEHOLDER)
            ? list_at(filter->values, (guint)g_ascii_strtoull(name->text + strlen(PLACEHOLDER), NULL, 10))
            : NULL;
    return value != NULL
               ? value
               : importer_column_sql(importer,
                                     importer_find_column(importer, filter->rows->model->table, name->text));
}

const char *
dbt_filter(const DbtRows *rows, const char *template)
{
    Importer *importer = rows->project->importer;
    DbtFilter filter = { rows };
    g_autoptr(GString) sql = g_string_new(NULL);
    const char *rest = template;
    for (const char *open; (open = strstr(rest, "{{")) != NULL && strstr(open + 2, "}}") != NULL &&
                           sql->len <= RECORD_MAX_TEXT;) {
        const char *close = strstr(open + 2, "}}");
        const char *inside = arena_strndup(importer->arena, open + 2, close - open - 2);
        DbtReference reference = { 0 };
        const char *value =
            read_reference(importer, inside, &reference)
                ? reference_value(rows, &reference)
                : importer_fail(importer, "its filter uses {{%.200s}}, which is no dimension or entity",
                                inside);
        if (value == NULL)
            return NULL;
        g_string_append_len(sql, rest, open - rest);
        g_string_append_printf(sql, " " PLACEHOLDER "%u ", filter.values.len);
        filter.values = list_append(importer->arena, filter.values, value);
        rest = close + 2;
    }
    return importer_expression(importer, g_string_append(sql, rest)->str, resolve, &filter);
}
