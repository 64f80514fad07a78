/* Reads a Query from JSON that anyone may have written. */
#include "base/array.h"
#include "base/text.h"
#include "english/periods.h"
#include "semantic/json.h"
#include "semantic/json_member.h"
#include "semantic/ops.h"
#include "semantic/paths.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

#define MAX_FORMULAS 2000
#define MAX_UNITS 100000

static const Formula *read_formula(JsonMember member);
static const Query *read_query(JsonMember member);

static Period
read_period(JsonMember member)
{
    Period period = { 0 };
    if (json_object_is_type(member.json, json_type_string) &&
        !period_parse(member_text(member), &member.reader->context->clock, &period))
        member_reject(member, "is no period: write one such as \"last month\" or \"March 2025\", or for a "
                              "span whose ends move apart, two \"during\" conditions");
    if (member.json == NULL || json_object_is_type(member.json, json_type_string) ||
        !member_is_object(member, "kind|unit|start|offset|count|month|day|side|to_date|fiscal"))
        return period;
    period.kind = member_choice(member_of(member, "kind"), period_kind_names, PERIOD_FIXED);
    period.unit = member_choice(member_of(member, "unit"), time_unit_names, UNIT_DAY);
    period.offset = member_int(member_of(member, "offset"), -MAX_UNITS, MAX_UNITS, 0);
    period.count = member_int(member_of(member, "count"), 1, G_MAXINT / 12, 1);
    period.month = member_int(member_of(member, "month"), 1, 12, period.kind >= PERIOD_YEARLY);
    period.day = member_int(member_of(member, "day"), 1, 31, 0);
    period.side = json_get(member.json, "side") != NULL
                      ? member_choice(member_of(member, "side"), period_side_names, 0)
                      : SIDE_WITHIN;
    period.to_date = member_flag(member_of(member, "to_date"));
    period.fiscal = member_flag(member_of(member, "fiscal"));
    const char *start = period.kind == PERIOD_FIXED ? member_text(member_of(member, "start")) : NULL;
    period.start = start != NULL && strlen(start) + 1 == DAY_TEXT_SIZE ? day_parse(start) : 0;
    if (start != NULL && period.start == 0)
        member_reject(member_of(member, "start"), "must be a day such as 2025-03-31");
    return period;
}

static const Table *
read_table(JsonMember member)
{
    const Schema *schema = member.reader->context->registry->schema;
    const char *name = member_text(member);
    const Table *table = schema_find_dotted(schema, name);
    return table != NULL ? table
                         : member_reject(member, "is \"%s\", which is no table of this source",
                                         member_shorten(member, name));
}

static List
read_keys(JsonMember array)
{
    List keys = { 0 };
    for (gsize i = 0; i < member_length(array, ANY_NUMBER); i++) {
        const char *name = member_text(member_item(array, i));
        const ForeignKey *found = NULL;
        FOR_EACH (const ForeignKey, key, array.reader->context->registry->schema->keys) {
            if (found == NULL &&
                g_ascii_strncasecmp(name, key->from->display, strlen(key->from->display)) == 0 &&
                g_ascii_strcasecmp(name, key_name(member_arena(array), key)) == 0)
                found = key;
        }
        if (found == NULL)
            member_reject(member_item(array, i), "is \"%s\", which is no foreign key; write TABLE.COLUMN",
                          member_shorten(array, name));
        keys = list_append(member_arena(array), keys, found);
    }
    return keys;
}

static List
read_formulas(JsonMember array, gsize most)
{
    gsize length = member_length(array, most);
    List formulas = { arena_alloc(member_arena(array), length * sizeof(gpointer)), length };
    for (gsize i = 0; i < length; i++)
        formulas.pdata[i] = read_formula(member_item(array, i));
    return formulas;
}

static Op
read_op(JsonMember member)
{
    if (json_get(member.json, "op") == NULL &&
        (json_get(member.json, "column") != NULL || json_get(member.json, "term") != NULL))
        return json_get(member.json, "column") != NULL ? OP_COLUMN : OP_TERM;
    const char *name = member_text(member_of(member, "op"));
    for (Op op = 0; op <= OP_OR; op++) {
        if (g_strcmp0(op_forms[op].name, name) == 0)
            return op;
    }
    member_reject(member_of(member, "op"), "is \"%s\", which is not known", member_shorten(member, name));
    return OP_TODAY;
}

static const char *
members_of(Arena *arena, Op op)
{
    static const char *const names[] = { "table", "via",    "column", "term",    "unit",       "part",
                                         "n",     "period", "query",  "related", "related_via" };
    GString *list = g_string_new(op == OP_GRAIN ? "op|args|fiscal" : "op|args");
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (op_forms[op].members & 1U << i)
            g_string_append_printf(list, "|%s", names[i]);
    }
    return arena_take(arena, g_string_free(list, FALSE));
}

static void
read_names(JsonMember member, Formula *formula)
{
    const Registry *registry = member.reader->context->registry;
    OpMembers members = op_forms[formula->op].members;
    if ((members & TAKES_TABLE) && (!op_is_aggregate(formula->op) || json_get(member.json, "table") != NULL))
        formula->entity.table = read_table(member_of(member, "table"));
    if ((members & TAKES_COLUMN) && formula->entity.table != NULL) {
        const char *name = member_text(member_of(member, "column"));
        if ((formula->column = table_find_column(formula->entity.table, name)) == NULL)
            member_reject(member_of(member, "column"), "is \"%s\", which is no column of %s",
                          member_shorten(member, name), formula->entity.table->display);
    }
    if (members & TAKES_TERM) {
        const char *name = member_text(member_of(member, "term"));
        const Term *term = term_find(registry, name);
        const Formula *defined = term != NULL ? term_formula(registry, term) : NULL;
        if (defined != NULL)
            *formula = *defined;
        else
            member_reject(member_of(member, "term"),
                          "is \"%s\", which is no term with SQL that a query can use",
                          member_shorten(member, name));
    }
    if (members & TAKES_RELATED)
        formula->related.table = read_table(member_of(member, "related"));
    formula->entity.via = read_keys(member_of(member, "via"));
    formula->related.via = read_keys(member_of(member, "related_via"));
}

static void
check_edges(JsonMember array, const Formula *bands)
{
    double last = bands->op == OP_BIN ? 0 : -G_MAXDOUBLE;
    for (guint i = 1; i < bands->args.len; i++) {
        double edge = g_ascii_strtod(formula_find(formula_arg(bands, i), OP_NUMBER)->text, NULL);
        if (edge < last || (edge == last && formula_arg(bands, i)->op != OP_ABOVE))
            member_reject(member_item(array, i),
                          bands->op == OP_BIN ? "must be above 0" : "must be above the edge before it");
        last = edge;
    }
}

/* What the compiler counts on, beyond the number of arguments. */
static void
check_arguments(JsonMember member, Formula *formula)
{
    Op op = formula->op;
    for (guint i = 0; i < formula->args.len; i++) {
        const Formula *arg = formula_arg(formula, i);
        JsonMember place = member_item(member_of(member, "args"), i);
        gboolean is_edge = op == OP_BUCKET && i > 0;
        if ((is_edge || op == OP_ABOVE || (op == OP_BIN && i > 0)) && arg->op != OP_NUMBER &&
            !(is_edge && arg->op == OP_ABOVE))
            member_reject(place, "must be a number");
        if (op >= OP_CONTAINS && op <= OP_HAS_ITEM && i > 0 && arg->op != OP_TEXT)
            member_reject(place, "must be a string");
        if ((op >= OP_EXISTS || (op == OP_WHERE && i > 0)) && !formula_is_condition(arg))
            member_reject(place, "must be a condition");
        if (((op >= OP_WHERE && op <= OP_MOVING_AVERAGE) || op == OP_ROLLUP) && i == 0 &&
            !formula_is_aggregated(arg))
            member_reject(place, "must be a measure");
    }
    /* An aggregate of a column need not name the table twice. */
    if (op_is_aggregate(op) && formula->entity.table == NULL)
        formula->entity.table = table_of_values(member.reader->context, formula->args);
    if (member.reader->failure == NULL && (op == OP_BUCKET || op == OP_BIN))
        check_edges(member_of(member, "args"), formula);
}

static const Formula *
read_literal(JsonMember member)
{
    if (json_object_is_type(member.json, json_type_string))
        return formula_text(member_arena(member), member_text(member));
    gboolean is_number =
        json_object_is_type(member.json, json_type_int) || json_object_is_type(member.json, json_type_double);
    const char *text = is_number ? json_text(member.json) : "";
    if (!text_is_number(text))
        member_reject(member, "must be an object, a string or a number");
    return formula_number(member_arena(member), arena_printf(member_arena(member), "%s", text));
}

static const Formula *
read_formula(JsonMember member)
{
    if (++member.reader->formulas > MAX_FORMULAS)
        member_reject(member, "is beyond the %d parts that a query may have", MAX_FORMULAS);
    if (!json_object_is_type(member.json, json_type_object) || member.reader->failure != NULL)
        return read_literal(member);
    Formula formula = { read_op(member) };
    const OpForm *form = &op_forms[formula.op];
    member_is_object(member, members_of(member_arena(member), formula.op));
    read_names(member, &formula);
    if (form->members & TAKES_UNIT)
        formula.unit = member_choice(member_of(member, "unit"), time_unit_names,
                                     formula.op == OP_GRAIN ? UNIT_DAY : UNIT_SECOND);
    if (form->members & TAKES_PART)
        formula.part = member_choice(member_of(member, "part"), date_part_names, 0);
    if ((form->members & TAKES_NUMBER) &&
        (formula.count = member_int(member_of(member, "n"), form->least_number, form->most_number, -1)) < 0)
        member_reject(member_of(member, "n"), "is missing");
    if ((form->members & TAKES_PERIOD) &&
        (formula.period = read_period(member_of(member, "period"))).kind == PERIOD_NONE)
        member_reject(member_of(member, "period"), "is missing");
    if (formula.op == OP_GRAIN)
        formula.period.fiscal = member_flag(member_of(member, "fiscal"));
    if (form->members & TAKES_QUERY)
        formula.query = read_query(member_of(member, "query"));
    formula.args = read_formulas(member_of(member, "args"), form->most_args);
    if (formula.args.len < form->least_args)
        member_reject(member_of(member, "args"), "must have at least %u item%s", form->least_args,
                      form->least_args > 1 ? "s" : "");
    if (member.reader->failure == NULL)
        check_arguments(member, &formula);
    return formula_new(member_arena(member), formula);
}

static Baseline
read_baseline(JsonMember member)
{
    if (member.json == NULL || !member_is_object(member, "period|unit|count"))
        return (Baseline){ 0 };
    if (json_get(member.json, "period") != NULL)
        return (Baseline){ read_period(member_of(member, "period")) };
    return (Baseline){ .unit = member_choice(member_of(member, "unit"), time_unit_names, UNIT_DAY),
                       .count = member_int(member_of(member, "count"), 1, MAX_UNITS, 1) };
}

/* A dimension or a row's column is the value of one row; a measure is not. */
static void
check_levels(JsonMember array, List formulas, gboolean are_measures)
{
    for (guint i = 0; array.reader->failure == NULL && i < formulas.len; i++) {
        const Formula *formula = formulas.pdata[i];
        if (formula_is_aggregated(formula) != are_measures || formula->op <= OP_TODAY)
            member_reject(member_item(array, i),
                          are_measures ? "must be a measure"
                                       : "must be a value of one row, not a measure or a constant");
    }
}

static void
read_order(JsonMember array, Query *query)
{
    for (gsize i = 0; i < member_length(array, ANY_NUMBER); i++) {
        JsonMember key = member_item(array, i);
        if (!member_is_object(key, "by|descending"))
            return;
        const Formula *by = read_formula(member_of(key, "by"));
        if (by->op <= OP_TODAY)
            member_reject(member_of(key, "by"), "must not be a constant");
        query_sort_by(member_arena(array), query, by, member_flag(member_of(key, "descending")));
    }
}

static const Query *
read_query(JsonMember member)
{
    Query query = { 0 };
    if (!member_is_object(member, "table|from|measures|dimensions|unshown|filter|period|time|baseline|order|"
                                  "limit|offset|per|distinct|all_rows"))
        return NULL;
    query.table = json_get(member.json, "table") != NULL ? read_table(member_of(member, "table")) : NULL;
    query.from = json_get(member.json, "from") != NULL ? read_query(member_of(member, "from")) : NULL;
    query.measures = read_formulas(member_of(member, "measures"), ANY_NUMBER);
    query.dimensions = read_formulas(member_of(member, "dimensions"), MAX_FORMULAS);
    query.unshown = read_formulas(member_of(member, "unshown"), ANY_NUMBER);
    query.per = read_formulas(member_of(member, "per"), ANY_NUMBER);
    check_levels(member_of(member, "measures"), query.measures, TRUE);
    check_levels(member_of(member, "dimensions"), query.dimensions, FALSE);
    check_levels(member_of(member, "unshown"), query.unshown, FALSE);
    check_levels(member_of(member, "per"), query.per, FALSE);
    query.filter = json_get(member.json, "filter") != NULL ? read_formula(member_of(member, "filter")) : NULL;
    if (query.filter != NULL && member.reader->failure == NULL && !formula_is_condition(query.filter))
        member_reject(member_of(member, "filter"), "must be a condition");
    query.time = json_get(member.json, "time") != NULL ? read_formula(member_of(member, "time")) : NULL;
    query.period = read_period(member_of(member, "period"));
    query.baseline = read_baseline(member_of(member, "baseline"));
    read_order(member_of(member, "order"), &query);
    query.limit = member_int(member_of(member, "limit"), 1, G_MAXINT, 0);
    query.offset = member_int(member_of(member, "offset"), 0, G_MAXINT, 0);
    query.distinct = member_flag(member_of(member, "distinct"));
    query.all_rows = member_flag(member_of(member, "all_rows"));
    if (query.offset > 0 && query.limit == 0)
        member_reject(member_of(member, "offset"), "needs a limit");
    if (query.measures.len + query.dimensions.len == 0)
        member_reject(member, "needs \"measures\" or \"dimensions\"");
    return arena_copy(member_arena(member), &query);
}

const Query *
query_from_json(QueryContext *context, json_object *json, GError **error)
{
    QueryReader reader = { context };
    const Query *query = read_query((JsonMember){ &reader, json, "query" });
    if (reader.failure == NULL)
        return query;
    g_propagate_error(error, reader.failure);
    return NULL;
}
