/* How to show a Query's result, going by what the query knows of its columns. */
#include "base/array.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "present/display.h"
#include "present/heading.h"
#include "present/names.h"
#include "semantic/headings.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

/* The same formula, with the outputs of the query that it aggregates in place of their numbers. */
static const Formula *
resolve_results(Arena *arena, const Query *query, const Formula *formula)
{
    if (query->from == NULL)
        return formula;
    if (formula->op == OP_RESULT) {
        List outputs = list_concat(arena, query_outputs(arena, query->from), query->from->unshown);
        const Formula *inner = list_at(outputs, formula->count);
        return inner != NULL ? resolve_results(arena, query->from, inner) : formula;
    }
    List args = { 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        args = list_append(arena, args, resolve_results(arena, query, arg));
    return formula_with_args(arena, formula, args);
}

/* Whether a row of `table` may fall in several groups, as an order does among its products' categories. */
static gboolean
may_overlap(QueryContext *context, const Table *table, const Formula *dimension)
{
    if (dimension->entity.table != NULL) {
        const Path *path = path_find(context, table, dimension->entity);
        if (path == NULL || path->fans_out)
            return TRUE;
    }
    if (dimension->op == OP_ROLLUP || dimension->op == OP_EXISTS)
        return FALSE;
    FOR_EACH (const Formula, arg, &dimension->args) {
        if (may_overlap(context, table, arg))
            return TRUE;
    }
    return FALSE;
}

/* A balance or a stock is a level: that of March and that of April do not add up. */
static gboolean
is_level(QueryContext *context, const Formula *formula)
{
    static const char levels[] =
        "balance|stock|inventory|headcount|mrr|arr|hand|outstanding|population|level";
    if (formula->op == OP_TERM)
        return name_has_word(formula->term->name, levels) || is_level(context, term_expand(context, formula));
    if (formula->op == OP_COLUMN)
        return name_has_word(formula->column->name, levels) ||
               name_has_word(formula->column->table->name, "snapshot");
    FOR_EACH (const Formula, arg, &formula->args) {
        if (is_level(context, arg))
            return TRUE;
    }
    return FALSE;
}

static gboolean
adds_up(QueryContext *context, const Query *query, const Formula *measure, const Format *format)
{
    if (measure->op == OP_SHARE)
        return measure->args.len == 1 &&
               adds_up(context, query, formula_arg(measure, 0), &(Format){ FORMAT_NUMBER });
    if (!measure_is_additive(context, measure) || !format_is_amount(format) || format->kind == FORMAT_PERCENT)
        return FALSE;
    List tables = measure_tables(context, measure);
    List dimensions = list_concat(context->arena, query->dimensions, query->unshown);
    FOR_EACH (const Formula, dimension, &dimensions) {
        FormatKind kind = format_of(context, dimension).kind;
        const Formula *column = formula_find(dimension, OP_COLUMN);
        if ((kind == FORMAT_PERIOD || kind == FORMAT_PART || kind == FORMAT_DATE) &&
            is_level(context, measure))
            return FALSE;
        if (format->kind != FORMAT_COUNT && format->currency == NULL &&
            ((column != NULL && name_has_word(column->column->name, "currency|ccy|unit|uom")) ||
             (dimension->op == OP_ROW && name_has_word(dimension->entity.table->name, "currency"))))
            return FALSE;
        FOR_EACH (const Table, table, &tables) {
            if (may_overlap(context, table, dimension))
                return FALSE;
        }
    }
    return TRUE;
}

static ColumnUse
use_of_measure(const Formula *measure)
{
    switch (measure->op) {
    case OP_EARLIER:
        return USE_EARLIER;
    case OP_CHANGE:
        return USE_CHANGE;
    case OP_GROWTH:
        return USE_GROWTH;
    case OP_SHARE:
        return USE_SHARE;
    case OP_RUNNING_TOTAL:
    case OP_MOVING_AVERAGE:
        return USE_RUNNING;
    default:
        return USE_MEASURE;
    }
}

/* Appends the columns that show one of the query's dimensions: see semantic/dimensions.c. */
static void
add_dimension(QueryContext *context, const Query *query, guint output, GArray *columns)
{
    static Regex key_ending = REGEX("_(?:code|cd|id)$");
    const Formula *formula = resolve_results(context->arena, query, query->dimensions.pdata[output]);
    DisplayColumn column = { .format = format_of(context, formula), .of = -1, .output = (int)output };
    if (formula->op == OP_ROW) {
        List labels = table_labels(context->arena, formula->entity.table);
        const GPtrArray *keys = table_identity(formula->entity.table);
        guint count = labels.len > 0 ? labels.len : keys->len;
        for (guint i = 0; i < count; i++) {
            const Column *part = labels.len > 0 ? labels.pdata[i] : keys->pdata[i];
            column.heading = arena_printf(context->arena, "%s%s%s", formula_heading(context, formula),
                                          count > 1 ? "_" : "", count > 1 ? part->name : "");
            column.continues = i > 0;
            g_array_append_val(columns, column);
        }
        return;
    }
    if (formula->op == OP_COLUMN && profile_of(context->registry, formula->column)->codes->len > 0) {
        DisplayColumn code = { .format = { FORMAT_PLAIN }, USE_KEY, -1, .output = (int)output };
        column.heading = formula_heading(context, formula);
        code.heading = arena_printf(context->arena, "%s%s", column.heading,
                                    name_ends_in(column.heading, "code|id") ? "" : "_code");
        g_array_append_val(columns, code);
        column.heading = arena_take(context->arena, regex_replace(&key_ending, column.heading, ""));
        column.format = (Format){ FORMAT_TEXT };
    } else if (query->table != NULL && format_is_amount(&column.format) && query->dimensions.len > 1) {
        column.use = USE_MEASURE;
    } else if (query->table != NULL && formula->op == OP_COLUMN && column_is_key(formula->column) &&
               query->dimensions.len > 1 && !(formula->column->roles & ROLE_LABEL) &&
               (table_has_names(query->table) || !array_has(query->table->primary_key, formula->column))) {
        column.use = USE_KEY;
    }
    g_array_append_val(columns, column);
}

/* NULL where the name that the compiler gave its column reads well. */
static const char *
heading_of_measure(QueryContext *context, const Query *query, const Formula *measure)
{
    Arena *arena = context->arena;
    const Formula *first = formula_arg(measure, 0);
    Baseline baseline = query->baseline;
    if (measure->op == OP_GROWTH)
        return "Change in %";
    if (measure->op == OP_EARLIER && baseline.period.kind == PERIOD_NONE && baseline.count > 0 &&
        (query_grain(query) != NULL || period_is_relative(&query->period)))
        return arena_printf(arena, "%s%s", measure_name(context, query, first),
                            baseline_in_phrase(arena, baseline));
    gboolean names_period =
        measure->op == OP_EARLIER ||
        (query_grain(query) == NULL &&
         formulas_find(query->measures, formula_op(arena, OP_EARLIER, measure, NULL)) >= 0);
    return names_period || measure->op == OP_CHANGE ? NULL : measure_name(context, query, measure);
}

/* The query's own columns, with a heading only where the result's would mislead. Each `of` is an output, and
 * not yet a column. */
static GArray *
columns_of(QueryContext *context, const Query *query)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(DisplayColumn));
    for (guint i = 0; i < query->dimensions.len; i++)
        add_dimension(context, query, i, columns);
    for (guint i = 0; i < query->measures.len; i++) {
        const Formula *measure = query->measures.pdata[i];
        DisplayColumn column = { .format =
                                     format_of(context, resolve_results(context->arena, query, measure)),
                                 .use = use_of_measure(measure),
                                 .output = (int)(query->dimensions.len + i) };
        column.heading = heading_of_measure(context, query, measure);
        int of = column.use != USE_MEASURE ? formulas_find(query->measures, formula_arg(measure, 0)) : -1;
        column.of = of >= 0 ? (int)query->dimensions.len + of : -1;
        column.adds_up = (query->from == NULL || measure->op == OP_COUNT) &&
                         adds_up(context, query, measure, &column.format);
        g_array_append_val(columns, column);
    }
    return columns;
}

static gboolean
is_whole(QueryContext *context, const Query *query, const Rows *rows)
{
    List conjuncts = formula_conjuncts(context->arena, query->filter);
    FOR_EACH (const Formula, conjunct, &conjuncts) {
        if (formula_is_aggregated(conjunct))
            return FALSE;
    }
    return !rows->truncated && query->offset == 0 && query->per.len == 0 &&
           (query->limit == 0 || rows->row_count < query->limit);
}

/* Other SQL may spell a period or a band in its own way, so there the values have the last word. */
static gboolean
takes_format(const Format *own, const Format *guessed, gboolean is_own_sql)
{
    if (format_is_amount(own))
        return guessed->kind != FORMAT_DATE && (is_own_sql || guessed->kind != FORMAT_TEXT);
    if (own->kind == FORMAT_TEXT)
        return guessed->kind != FORMAT_DATE;
    return is_own_sql || own->kind == FORMAT_PLAIN || own->kind == FORMAT_FLAG ||
           (own->kind == FORMAT_PERIOD && guessed->kind == FORMAT_DATE);
}

Display *
display_of_query(QueryContext *context, const Query *query, const Rows *rows, const int *places)
{
    g_autoptr(GArray) own = columns_of(context, query);
    if (places == NULL && own->len != rows->column_count)
        return display_guess(rows);
    Display *display = display_draft(rows);
    display->is_whole = is_whole(context, query, rows);
    display->lists_rows = query->table != NULL;
    FOR_EACH (const Formula, dimension, &query->dimensions) {
        if (dimension->op == OP_GRAIN && query->table == NULL) {
            display->days = period_days(&query->period, &context->clock);
            display->today = context->clock.today;
        }
    }
    for (guint i = 0; i < display->count; i++) {
        int place = places != NULL ? places[i] : (int)i;
        if (place < 0 || place >= (int)own->len)
            continue;
        DisplayColumn *column = &display->columns[i];
        DisplayColumn guessed = *column;
        *column = g_array_index(own, DisplayColumn, place);
        column->heading = column->heading != NULL && places == NULL
                              ? arena_take(display->arena, heading_for_people(column->heading))
                              : guessed.heading;
        column->continues = guessed.continues || (column->continues && places == NULL);
        if (!takes_format(&column->format, &guessed.format, places == NULL))
            column->format = guessed.format;
        column->adds_up &= format_is_amount(&column->format);
    }
    for (guint i = 0; i < display->count; i++) {
        int output = display->columns[i].of;
        display->columns[i].of = -1;
        for (guint j = 0; output >= 0 && j < display->count; j++) {
            if (display->columns[j].output == output)
                display->columns[i].of = (int)j;
        }
    }
    display_finish(display, rows);
    return display;
}
