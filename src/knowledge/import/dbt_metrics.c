/* Writes each metric out as a term's SQL, with all that it is built from: see catalog/term_calls.h. */
#include <math.h>

#include "base/array.h"
#include "base/text.h"
#include "english/words.h"
#include "knowledge/import/dbt.h"
#include "knowledge/record_names.h"

/* One metric that is being written out. */
typedef struct {
    const DbtProject *project;
    Importer *importer;
    List times;          /* Column: those that its aggregates go by, each once */
    gboolean dates_each; /* they are several, so each aggregate names its own */
} MetricWriter;

/* What enclosing metrics hand down. */
typedef struct {
    MetricWriter *writer;
    List filters; /* char: templates */
    gboolean looks_back;
    guint depth;
    json_object *inputs; /* of the derived metric in hand */
} MetricScope;

static const char *write_metric(MetricScope scope, json_object *metric);

static MetricScope
with_filter(MetricScope scope, json_object *owner)
{
    FOR_EACH_JSON (filter, json_get(json_get(owner, "filter"), "where_filters")) {
        const char *template = json_get_string(filter, "where_sql_template");
        scope.filters =
            list_append(scope.writer->importer->arena, scope.filters, template != NULL ? template : "");
    }
    const char *only = json_get_string(json_get(owner, "filter"), "where_sql_template");
    if (only != NULL)
        scope.filters = list_append(scope.writer->importer->arena, scope.filters, only);
    return scope;
}

/* `value`, or NULL in the rows that fail a filter. */
static const char *
filtered(MetricScope scope, const DbtRows *rows, const char *value)
{
    Importer *importer = scope.writer->importer;
    const char *all = NULL;
    FOR_EACH (const char, template, &scope.filters) {
        const char *condition = dbt_filter(rows, template);
        if (condition == NULL)
            return NULL;
        condition = scope.filters.len > 1 ? importer_enclose(importer, condition) : condition;
        all = all != NULL ? arena_printf(importer->arena, "%s AND %s", all, condition) : condition;
    }
    return all != NULL ? arena_printf(importer->arena, "CASE WHEN %s THEN %s END", all, value) : value;
}

static const char *
call_percentile(Importer *importer, json_object *parameters, const char *value)
{
    double place = 100 * json_object_get_double(json_get(parameters, "percentile"));
    if (json_get_bool(parameters, "use_discrete_percentile") || !(fabs(place - round(place)) < 1e-9))
        return importer_fail(importer, "only continuous percentiles in whole percent are taken");
    return arena_printf(importer->arena, "PERCENTILE(%s, %.0f)", value, place);
}

static const char *
call_aggregate(Importer *importer, const char *kind, json_object *parameters, const char *value)
{
    static const struct {
        const char *kind, *opening;
    } calls[] = { { "sum", "SUM(" },     { "sum_boolean", "SUM(" },
                  { "count", "COUNT(" }, { "count_distinct", "COUNT(DISTINCT " },
                  { "average", "AVG(" }, { "min", "MIN(" },
                  { "max", "MAX(" },     { "median", "MEDIAN(" } };
    for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
        if (g_ascii_strcasecmp(kind, calls[i].kind) == 0)
            return arena_printf(importer->arena, "%s%s)", calls[i].opening, value);
    }
    return g_ascii_strcasecmp(kind, "percentile") == 0
               ? call_percentile(importer, parameters, value)
               : importer_fail(importer, "the aggregation \"%s\" is not known", kind);
}

/* A table that dbt built has no constraints, but its primary entity is never missing. */
static const char *
row_value(Importer *importer, const DbtModel *model)
{
    FOR_EACH_JSON (entity, json_get(model->json, "entities")) {
        const Column *key = g_strcmp0(json_get_string(entity, "type"), "primary") == 0
                                ? importer_plain_column(importer, model->table, dbt_expr(entity))
                                : NULL;
        if (key != NULL)
            return importer_column_sql(importer, key);
    }
    return importer_row_value(importer, model->table);
}

static const char *
aggregate_rows(MetricScope scope, const DbtRows *rows, json_object *measure, const char *expr)
{
    Importer *importer = scope.writer->importer;
    const char *kind = json_get_string(measure, "agg") != NULL ? json_get_string(measure, "agg") : "";
    gboolean counts_rows = words_have("1|*", expr) && words_have("sum|count", kind);
    if (!counts_rows && text_is_number(expr))
        return importer_fail(importer, "it aggregates the constant %s", expr);
    const char *value = counts_rows ? row_value(importer, rows->model)
                                    : importer_row_expression(importer, rows->model->table, expr);
    if (value != NULL && g_str_equal(kind, "sum_boolean"))
        value = arena_printf(importer->arena, "CASE WHEN %s THEN 1 ELSE 0 END", value);
    value = value != NULL ? filtered(scope, rows, value) : NULL;
    return value != NULL ? call_aggregate(importer, counts_rows ? "count" : kind,
                                          json_get(measure, "agg_params"), value)
                         : NULL;
}

/* Beside other measures, Rowsay's own sum or count of nothing is 0. */
static const char *
fill_nulls(Importer *importer, const char *sql, json_object *measure, json_object *filler)
{
    const char *kind = json_get_string(measure, "agg");
    if (sql == NULL || filler == NULL)
        return sql;
    if (!g_str_has_prefix(kind, "sum") && !g_str_has_prefix(kind, "count"))
        return arena_printf(importer->arena, "COALESCE(%s, %d)", sql, json_object_get_int(filler));
    return json_object_get_int(filler) == 0
               ? sql
               : importer_fail(importer, "it fills a sum or a count of nothing with another number than 0");
}

/* `measure` has `agg` and its like: it is a model's measure, or a newer metric's own parameters. */
static const char *
write_measure(MetricScope scope, const DbtModel *model, json_object *measure, const char *expr,
              json_object *filler)
{
    MetricWriter *writer = scope.writer;
    Importer *importer = writer->importer;
    if (model->table == NULL)
        return importer_fail(importer, "the source lacks the table of the semantic model \"%s\"",
                             model->name);
    if (json_get(measure, "non_additive_dimension") != NULL)
        return importer_fail(importer,
                             "it takes only the first or last rows in time (non_additive_dimension)");
    const char *time = json_get_string(measure, "agg_time_dimension");
    time = time != NULL ? time : json_get_string(json_get(model->json, "defaults"), "agg_time_dimension");
    DbtRows rows = { writer->project, model, dbt_time_column(importer, model, time), scope.looks_back };
    const char *sql = rows.time != NULL ? aggregate_rows(scope, &rows, measure, expr) : NULL;
    if (sql == NULL)
        return NULL;
    if (!list_has(writer->times, rows.time))
        writer->times = list_append(importer->arena, writer->times, rows.time);
    if (writer->dates_each)
        sql = arena_printf(importer->arena, "DATED(%s, %s)", sql, importer_column_sql(importer, rows.time));
    return fill_nulls(importer, importer_with_all_rows(importer, model->table, sql), measure, filler);
}

static const char *
write_simple(MetricScope scope, json_object *metric)
{
    json_object *parameters = json_get(metric, "type_params");
    json_object *input = json_get(parameters, "measure");
    json_object *own = json_get(parameters, "metric_aggregation_params");
    FOR_EACH (const DbtModel, model, &scope.writer->project->models) {
        json_object *measure =
            importer_find_named(json_get(model->json, "measures"), json_get_string(input, "name"));
        if (measure != NULL)
            return write_measure(with_filter(scope, input), model, measure, dbt_expr(measure),
                                 json_get(input, "fill_nulls_with"));
        const char *expr = json_get_string(json_get(own, "expr") != NULL ? own : parameters, "expr");
        if (input == NULL && g_strcmp0(json_get_string(own, "semantic_model"), model->name) == 0)
            return write_measure(scope, model, own, expr != NULL ? expr : json_get_string(metric, "name"),
                                 json_get(parameters, "fill_nulls_with"));
    }
    return importer_fail(scope.writer->importer, "no semantic model has its measure");
}

static const char *
length_of(Importer *importer, json_object *window)
{
    const char *unit = json_get_string(window, "granularity");
    gint64 count = json_get_int(window, "count");
    if (unit == NULL || !words_have("day|week|month|quarter|year", unit) || count < 1)
        return importer_fail(importer, "its window is not in days, weeks, months, quarters or years");
    return arena_printf(importer->arena, "%" G_GINT64_FORMAT " %s%s", count, unit, count > 1 ? "s" : "");
}

/* A metric that another is built from, with the filter and the offset that it has there. */
static const char *
write_input(MetricScope scope, json_object *input)
{
    Importer *importer = scope.writer->importer;
    const char *name = json_get_string(input, "name");
    json_object *metric = importer_find_named(scope.writer->project->metrics, name);
    json_object *offset = json_get(input, "offset_window");
    if (metric == NULL)
        return importer_fail(importer, "it is built from \"%s\", which is no metric",
                             name != NULL ? name : "");
    if (json_get(input, "offset_to_grain") != NULL)
        return importer_fail(importer, "it takes a value at the start of a period (offset_to_grain)");
    scope.looks_back |= offset != NULL;
    const char *sql = write_metric(with_filter(scope, input), metric);
    if (sql == NULL && scope.depth == 1)
        return importer_fail(importer, "in \"%s\", %s", name, importer->fault);
    const char *length = sql != NULL && offset != NULL ? length_of(importer, offset) : NULL;
    if (offset == NULL)
        return importer_enclose(importer, sql);
    return length != NULL ? arena_printf(importer->arena, "EARLIER(%s, '%s')", sql, length) : NULL;
}

static const char *
write_ratio(MetricScope scope, json_object *metric)
{
    json_object *parameters = json_get(metric, "type_params");
    const char *above = write_input(scope, json_get(parameters, "numerator"));
    const char *below = above != NULL ? write_input(scope, json_get(parameters, "denominator")) : NULL;
    return below != NULL ? arena_printf(scope.writer->importer->arena, "%s / %s", above, below) : NULL;
}

static const char *
resolve_input(Importer *importer, const Expr *name, gconstpointer data)
{
    const MetricScope *scope = data;
    FOR_EACH_JSON (input, scope->inputs) {
        const char *own = json_get_string(input, json_get_string(input, "alias") != NULL ? "alias" : "name");
        if (own != NULL && g_ascii_strcasecmp(own, name->text) == 0)
            return write_input(*scope, input);
    }
    return importer_fail(importer, "its expression names \"%s\", which is none of its metrics", name->text);
}

static const char *
write_derived(MetricScope scope, json_object *metric)
{
    json_object *parameters = json_get(metric, "type_params");
    const char *expr = json_get_string(parameters, "expr");
    scope.inputs = json_get(parameters, "metrics");
    return importer_expression(scope.writer->importer, expr != NULL ? expr : "", resolve_input, &scope);
}

/* For a week or a month, MetricFlow gives the value on its first day, unless `period_agg` says otherwise. */
static const char *
write_cumulative(MetricScope scope, json_object *metric)
{
    Importer *importer = scope.writer->importer;
    json_object *older = json_get(metric, "type_params");
    json_object *newer = json_get(older, "cumulative_type_params");
    json_object *window = json_get(json_get(newer, "window") != NULL ? newer : older, "window");
    const char *grain =
        json_get_string(json_get(newer, "grain_to_date") != NULL ? newer : older, "grain_to_date");
    const char *day =
        json_get_string(newer, "period_agg") != NULL ? json_get_string(newer, "period_agg") : "first";
    if (!words_have("first|last", day))
        return importer_fail(importer, "it averages a cumulative value over a period's days (period_agg)");
    if (grain != NULL && !words_have("day|week|month|quarter|year", grain))
        return importer_fail(importer,
                             "it starts again each %s, which is no day, week, month, quarter or year", grain);
    const char *reach = window != NULL  ? length_of(importer, window)
                        : grain != NULL ? arena_printf(importer->arena, "%s to date", grain)
                                        : "all time";
    scope.looks_back = TRUE;
    const char *sql = reach == NULL                       ? NULL
                      : json_get(newer, "metric") != NULL ? write_input(scope, json_get(newer, "metric"))
                                                          : write_simple(scope, metric);
    return sql != NULL ? arena_printf(importer->arena, "CUMULATIVE(%s, '%s'%s)", sql, reach,
                                      g_str_equal(day, "first") ? ", 'first day'" : "")
                       : NULL;
}

static const char *
write_metric(MetricScope scope, json_object *metric)
{
    static const char *const types[] = { "simple", "ratio", "derived", "cumulative", NULL };
    static const char *(*const writers[])(MetricScope, json_object *) = { write_simple, write_ratio,
                                                                          write_derived, write_cumulative };
    Importer *importer = scope.writer->importer;
    const char *type = json_get_string(metric, "type") != NULL ? json_get_string(metric, "type") : "untyped";
    int i = text_choice(type, types);
    if (i < 0)
        return importer_fail(importer, "%s metrics are not taken", type);
    if (++scope.depth > IMPORT_MAX_NESTING)
        return importer_fail(importer, "it is built from itself, or through more than %d metrics",
                             IMPORT_MAX_NESTING);
    const char *sql = writers[i](with_filter(scope, metric), metric);
    return sql == NULL || strlen(sql) <= RECORD_MAX_TEXT
               ? sql
               : importer_fail(importer, "written out, its SQL is longer than %d characters",
                               RECORD_MAX_TEXT);
}

static gboolean
take_metric(const DbtProject *project, json_object *metric)
{
    Importer *importer = project->importer;
    MetricWriter writer = { project, importer };
    const char *sql = write_metric((MetricScope){ &writer }, metric);
    writer.dates_each = writer.times.len > 1;
    if (sql != NULL && writer.dates_each)
        sql = write_metric((MetricScope){ &writer }, metric);
    Record *term = sql != NULL ? importer_add_term(importer, dbt_words(metric), sql) : NULL;
    const Column *time = writer.times.len == 1 ? writer.times.pdata[0] : NULL;
    if (term != NULL && time != NULL)
        record_set_text(term, "time", arena_take(importer->arena, column_full_name(time)));
    return term != NULL;
}

void
dbt_read_metrics(const DbtProject *project)
{
    FOR_EACH_JSON (metric, project->metrics) {
        if (!json_get_bool(json_get(metric, "type_params"), "is_private") && !take_metric(project, metric))
            importer_leave_out(project->importer, "metric", json_get_string(metric, "name"));
    }
}
