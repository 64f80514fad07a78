/* Reads a Query from JSON that anyone may have written. After a fault it goes on, and the first is told. */
#include <json_object_iterator.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "english/periods.h"
#include "english/words.h"
#include "semantic/json.h"
#include "semantic/ops.h"
#include "semantic/paths.h"
#include "semantic/terms.h"

#define SHOWN_CHARS 80
#define MAX_FORMULAS 2000
#define MAX_UNITS 100000

typedef struct {
    QueryContext *context;
    GError *failure;
    guint formulas;
} QueryReader;

/* A JSON value, and its place in the whole. */
typedef struct {
    QueryReader *reader;
    json_object *json;
    const char *place;
} Member;

static const Formula *read_formula(Member member);
static const Query *read_query(Member member);

G_GNUC_PRINTF(2, 3)
static gpointer
reject(Member member, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (member.reader->failure == NULL)
        g_set_error(&member.reader->failure, ROWSAY_ERROR, ERROR_BAD_REQUEST, "%s %s", member.place, problem);
    return NULL;
}

static Arena *
arena_of(Member member)
{
    return member.reader->context->arena;
}

static Member
member_of(Member parent, const char *key)
{
    return (Member){ parent.reader, json_get(parent.json, key),
                     arena_printf(arena_of(parent), "%s.%s", parent.place, key) };
}

static Member
item_of(Member array, gsize index)
{
    return (Member){ array.reader, json_at(array.json, index),
                     arena_printf(arena_of(array), "%s[%zu]", array.place, index) };
}

static const char *
shown(Member member, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return arena_take(arena_of(member), text_shorten(valid, SHOWN_CHARS));
}

/* `known` is a list such as "unit|count". */
static gboolean
is_object_of(Member member, const char *known)
{
    if (!json_object_is_type(member.json, json_type_object))
        return reject(member, "must be an object") != NULL;
    struct json_object_iterator end = json_object_iter_end(member.json);
    for (struct json_object_iterator at = json_object_iter_begin(member.json);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const char *key = json_object_iter_peek_name(&at);
        if (strchr(key, '|') != NULL || !words_have(known, key))
            return reject(member, "cannot have the member \"%s\"", shown(member, key)) != NULL;
    }
    return TRUE;
}

static gsize
length_of(Member array, gsize most)
{
    if (array.json != NULL && !json_object_is_type(array.json, json_type_array))
        reject(array, "must be an array");
    if (json_length(array.json) > most)
        reject(array, "has more than %zu items", most);
    return MIN(json_length(array.json), most);
}

/* "" after a fault. */
static const char *
read_text(Member member)
{
    const char *text =
        json_object_is_type(member.json, json_type_string) ? json_object_get_string(member.json) : NULL;
    if (text == NULL || !g_utf8_validate(text, json_object_get_string_len(member.json), NULL))
        text = reject(member, member.json == NULL ? "is missing" : "must be a string of valid text");
    return text != NULL ? arena_printf(arena_of(member), "%s", text) : "";
}

static int
read_int(Member member, int least, int most, int otherwise)
{
    if (member.json == NULL)
        return otherwise;
    gint64 number = json_object_get_int64(member.json);
    if (!json_object_is_type(member.json, json_type_int) || number < least || number > most)
        reject(member, "must be a whole number from %d to %d", least, most);
    return (int)CLAMP(number, least, most);
}

static gboolean
read_flag(Member member)
{
    if (member.json != NULL && !json_object_is_type(member.json, json_type_boolean))
        reject(member, "must be true or false");
    return json_object_get_boolean(member.json);
}

/* The choices before `first` are not allowed. */
static int
read_choice(Member member, const char *const *choices, int first)
{
    int choice = text_choice(read_text(member), choices + first);
    if (choice < 0)
        reject(member, "must be one of %s",
               arena_take(arena_of(member), g_strjoinv(", ", (GStrv)choices + first)));
    return first + MAX(choice, 0);
}

static Period
read_period(Member member)
{
    Period period = { 0 };
    if (json_object_is_type(member.json, json_type_string) &&
        !period_parse(read_text(member), &member.reader->context->clock, &period))
        reject(member, "is no period: write one such as \"last month\" or \"March 2025\"");
    if (member.json == NULL || json_object_is_type(member.json, json_type_string) ||
        !is_object_of(member, "kind|unit|start|offset|count|month|day|side|to_date|fiscal"))
        return period;
    period.kind = read_choice(member_of(member, "kind"), period_kind_names, PERIOD_FIXED);
    period.unit = read_choice(member_of(member, "unit"), time_unit_names, UNIT_DAY);
    period.offset = read_int(member_of(member, "offset"), -MAX_UNITS, MAX_UNITS, 0);
    period.count = read_int(member_of(member, "count"), 1, G_MAXINT / 12, 1);
    period.month = read_int(member_of(member, "month"), 1, 12, period.kind >= PERIOD_YEARLY);
    period.day = read_int(member_of(member, "day"), 1, 31, 0);
    period.side = json_get(member.json, "side") != NULL
                      ? read_choice(member_of(member, "side"), period_side_names, 0)
                      : SIDE_WITHIN;
    period.to_date = read_flag(member_of(member, "to_date"));
    period.fiscal = read_flag(member_of(member, "fiscal"));
    if (period.kind == PERIOD_FIXED && (period.start = day_parse(read_text(member_of(member, "start")))) == 0)
        reject(member_of(member, "start"), "must be a day such as 2025-03-31");
    return period;
}

static const Table *
read_table(Member member)
{
    const Schema *schema = member.reader->context->registry->schema;
    const char *name = read_text(member);
    const char *dot = strchr(name, '.');
    const Table *table = schema_find_table(schema, NULL, name);
    if (table == NULL && dot != NULL)
        table = schema_find_table(schema, arena_strndup(arena_of(member), name, dot - name), dot + 1);
    return table != NULL ? table
                         : reject(member, "is \"%s\", which is no table of this source", shown(member, name));
}

static List
read_keys(Member array)
{
    List keys = { 0 };
    for (gsize i = 0; i < length_of(array, ANY_NUMBER); i++) {
        const char *name = read_text(item_of(array, i));
        const ForeignKey *found = NULL;
        FOR_EACH (const ForeignKey, key, array.reader->context->registry->schema->keys) {
            if (found == NULL &&
                g_ascii_strncasecmp(name, key->from->display, strlen(key->from->display)) == 0 &&
                g_ascii_strcasecmp(name, key_name(arena_of(array), key)) == 0)
                found = key;
        }
        if (found == NULL)
            reject(item_of(array, i), "is \"%s\", which is no foreign key; write TABLE.COLUMN",
                   shown(array, name));
        keys = list_append(arena_of(array), keys, found);
    }
    return keys;
}

static List
read_formulas(Member array, gsize most)
{
    gsize length = length_of(array, most);
    List formulas = { arena_alloc(arena_of(array), length * sizeof(gpointer)), length };
    for (gsize i = 0; i < length; i++)
        formulas.pdata[i] = read_formula(item_of(array, i));
    return formulas;
}

static Op
read_op(Member member)
{
    if (json_get(member.json, "op") == NULL &&
        (json_get(member.json, "column") != NULL || json_get(member.json, "term") != NULL))
        return json_get(member.json, "column") != NULL ? OP_COLUMN : OP_TERM;
    const char *name = read_text(member_of(member, "op"));
    for (Op op = 0; op <= OP_OR; op++) {
        if (g_strcmp0(op_forms[op].name, name) == 0)
            return op;
    }
    reject(member_of(member, "op"), "is \"%s\", which is not known", shown(member, name));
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
read_names(Member member, Formula *formula)
{
    const Registry *registry = member.reader->context->registry;
    OpMembers members = op_forms[formula->op].members;
    if ((members & TAKES_TABLE) && (!op_is_aggregate(formula->op) || json_get(member.json, "table") != NULL))
        formula->entity.table = read_table(member_of(member, "table"));
    if ((members & TAKES_COLUMN) && formula->entity.table != NULL) {
        const char *name = read_text(member_of(member, "column"));
        if ((formula->column = table_find_column(formula->entity.table, name)) == NULL)
            reject(member_of(member, "column"), "is \"%s\", which is no column of %s", shown(member, name),
                   formula->entity.table->display);
    }
    if (members & TAKES_TERM) {
        const char *name = read_text(member_of(member, "term"));
        const Term *term = term_find(registry, name);
        const Formula *defined = term != NULL ? term_formula(registry, term) : NULL;
        if (defined != NULL)
            *formula = *defined;
        else
            reject(member_of(member, "term"), "is \"%s\", which is no term with SQL that a query can use",
                   shown(member, name));
    }
    if (members & TAKES_RELATED)
        formula->related.table = read_table(member_of(member, "related"));
    formula->entity.via = read_keys(member_of(member, "via"));
    formula->related.via = read_keys(member_of(member, "related_via"));
}

/* What the compiler counts on, beyond the number of arguments. */
static void
check_arguments(Member member, Formula *formula)
{
    Op op = formula->op;
    for (guint i = 0; i < formula->args.len; i++) {
        const Formula *arg = formula_arg(formula, i);
        Member place = item_of(member_of(member, "args"), i);
        gboolean is_edge = op == OP_BUCKET && i > 0;
        if ((is_edge || op == OP_ABOVE || (op == OP_BIN && i > 0)) && arg->op != OP_NUMBER &&
            !(is_edge && arg->op == OP_ABOVE))
            reject(place, "must be a number");
        if (op >= OP_CONTAINS && op <= OP_HAS_ITEM && i > 0 && arg->op != OP_TEXT)
            reject(place, "must be a string");
        if ((op >= OP_EXISTS || (op == OP_WHERE && i > 0)) && !formula_is_condition(arg))
            reject(place, "must be a condition");
        if (((op >= OP_WHERE && op <= OP_MOVING_AVERAGE) || op == OP_ROLLUP) && i == 0 &&
            !formula_is_aggregated(arg))
            reject(place, "must be a measure");
    }
    /* An aggregate of a column need not name the table twice. */
    const Formula *first = formula_arg(formula, 0);
    if (op_is_aggregate(op) && formula->entity.table == NULL && first != NULL)
        formula->entity.table = first->entity.table;
}

static const Formula *
read_literal(Member member)
{
    if (json_object_is_type(member.json, json_type_string))
        return formula_text(arena_of(member), read_text(member));
    gboolean is_number =
        json_object_is_type(member.json, json_type_int) || json_object_is_type(member.json, json_type_double);
    const char *text = is_number ? json_text(member.json) : "";
    if (!text_is_number(text))
        reject(member, "must be an object, a string or a number");
    return formula_number(arena_of(member), arena_printf(arena_of(member), "%s", text));
}

static const Formula *
read_formula(Member member)
{
    if (++member.reader->formulas > MAX_FORMULAS)
        reject(member, "is beyond the %d parts that a query may have", MAX_FORMULAS);
    if (!json_object_is_type(member.json, json_type_object) || member.reader->failure != NULL)
        return read_literal(member);
    Formula formula = { read_op(member) };
    const OpForm *form = &op_forms[formula.op];
    is_object_of(member, members_of(arena_of(member), formula.op));
    read_names(member, &formula);
    if (form->members & TAKES_UNIT)
        formula.unit = read_choice(member_of(member, "unit"), time_unit_names,
                                   formula.op == OP_GRAIN ? UNIT_DAY : UNIT_SECOND);
    if (form->members & TAKES_PART)
        formula.part = read_choice(member_of(member, "part"), date_part_names, 0);
    if ((form->members & TAKES_NUMBER) &&
        (formula.count = read_int(member_of(member, "n"), form->least_number, form->most_number, -1)) < 0)
        reject(member_of(member, "n"), "is missing");
    if ((form->members & TAKES_PERIOD) &&
        (formula.period = read_period(member_of(member, "period"))).kind == PERIOD_NONE)
        reject(member_of(member, "period"), "is missing");
    if (formula.op == OP_GRAIN)
        formula.period.fiscal = read_flag(member_of(member, "fiscal"));
    if (form->members & TAKES_QUERY)
        formula.query = read_query(member_of(member, "query"));
    formula.args = read_formulas(member_of(member, "args"), form->most_args);
    if (formula.args.len < form->least_args)
        reject(member_of(member, "args"), "must have at least %u item%s", form->least_args,
               form->least_args > 1 ? "s" : "");
    if (member.reader->failure == NULL)
        check_arguments(member, &formula);
    return formula_new(arena_of(member), formula);
}

static Baseline
read_baseline(Member member)
{
    if (member.json == NULL || !is_object_of(member, "period|unit|count"))
        return (Baseline){ 0 };
    if (json_get(member.json, "period") != NULL)
        return (Baseline){ read_period(member_of(member, "period")) };
    return (Baseline){ .unit = read_choice(member_of(member, "unit"), time_unit_names, UNIT_DAY),
                       .count = read_int(member_of(member, "count"), 1, MAX_UNITS, 1) };
}

/* A dimension or a row's column is the value of one row; a measure is not. */
static void
check_levels(Member array, List formulas, gboolean are_measures)
{
    for (guint i = 0; array.reader->failure == NULL && i < formulas.len; i++) {
        const Formula *formula = formulas.pdata[i];
        if (formula_is_aggregated(formula) != are_measures || formula->op <= OP_TODAY)
            reject(item_of(array, i), are_measures
                                          ? "must be a measure"
                                          : "must be a value of one row, not a measure or a constant");
    }
}

static const Query *
read_query(Member member)
{
    Query query = { 0 };
    if (!is_object_of(member, "table|from|measures|dimensions|unshown|filter|period|time|baseline|order|"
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
    query.filter = json_get(member.json, "filter") != NULL ? read_formula(member_of(member, "filter")) : NULL;
    if (query.filter != NULL && member.reader->failure == NULL && !formula_is_condition(query.filter))
        reject(member_of(member, "filter"), "must be a condition");
    query.time = json_get(member.json, "time") != NULL ? read_formula(member_of(member, "time")) : NULL;
    query.period = read_period(member_of(member, "period"));
    query.baseline = read_baseline(member_of(member, "baseline"));
    Member order = member_of(member, "order");
    for (gsize i = 0; i < length_of(order, ANY_NUMBER) && is_object_of(item_of(order, i), "by|descending");
         i++)
        query_sort_by(arena_of(member), &query, read_formula(member_of(item_of(order, i), "by")),
                      read_flag(member_of(item_of(order, i), "descending")));
    query.limit = read_int(member_of(member, "limit"), 1, G_MAXINT, 0);
    query.offset = read_int(member_of(member, "offset"), 0, G_MAXINT, 0);
    query.distinct = read_flag(member_of(member, "distinct"));
    query.all_rows = read_flag(member_of(member, "all_rows"));
    if (query.offset > 0 && query.limit == 0)
        reject(member_of(member, "offset"), "needs a limit");
    if (query.measures.len + query.dimensions.len == 0)
        reject(member, "needs \"measures\" or \"dimensions\"");
    return arena_copy(arena_of(member), &query);
}

const Query *
query_from_json(QueryContext *context, json_object *json, GError **error)
{
    QueryReader reader = { context };
    const Query *query = read_query((Member){ &reader, json, "query" });
    if (reader.failure == NULL)
        return query;
    g_propagate_error(error, reader.failure);
    return NULL;
}
