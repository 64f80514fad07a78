/* Writes a Query as JSON. What is left at its default is left out. */
#include "base/array.h"
#include "semantic/json.h"
#include "semantic/ops.h"
#include "semantic/paths.h"

static json_object *formula_to_json(const Formula *formula);

static void
set_nonzero(json_object *json, const char *key, gint64 number)
{
    if (number != 0)
        json_set_int(json, key, number);
}

static void
set_if_true(json_object *json, const char *key, gboolean value)
{
    if (value)
        json_set_bool(json, key, TRUE);
}

static void
set_period(json_object *parent, const char *key, const Period *period)
{
    if (period->kind == PERIOD_NONE)
        return;
    char day[DAY_TEXT_SIZE];
    json_object *json = json_add_object(parent, key);
    json_set_string(json, "kind", period_kind_names[period->kind]);
    json_set_string(json, "unit", time_unit_names[period->unit]);
    if (period->kind == PERIOD_FIXED)
        json_set_string(json, "start", day_format(period->start, day));
    set_nonzero(json, "offset", period->offset);
    set_nonzero(json, "count", period->count > 1 ? period->count : 0);
    set_nonzero(json, "month", period->month);
    set_nonzero(json, "day", period->day);
    if (period->side != SIDE_WITHIN)
        json_set_string(json, "side", period_side_names[period->side]);
    set_if_true(json, "to_date", period->to_date);
    set_if_true(json, "fiscal", period->fiscal);
}

static void
set_keys(json_object *json, const char *key, List keys)
{
    if (keys.len == 0)
        return;
    g_autoptr(Arena) arena = arena_new();
    json_object *array = json_add_array(json, key);
    FOR_EACH (const ForeignKey, foreign_key, &keys)
        json_push_string(array, key_name(arena, foreign_key));
}

static void
set_formulas(json_object *json, const char *key, List formulas)
{
    json_object *array = formulas.len > 0 ? json_add_array(json, key) : NULL;
    FOR_EACH (const Formula, formula, &formulas)
        json_object_array_add(array, formula_to_json(formula));
}

/* JSON allows no leading zeros. */
static json_object *
number_to_json(const char *text)
{
    const char *digits = text + (*text == '-');
    while (digits[0] == '0' && g_ascii_isdigit(digits[1]))
        digits++;
    g_autofree char *plain = g_strconcat(*text == '-' ? "-" : "", *digits == '.' ? "0" : "", digits, NULL);
    return json_object_new_double_s(g_ascii_strtod(plain, NULL), plain);
}

static json_object *
formula_to_json(const Formula *formula)
{
    if (formula->op == OP_NUMBER || formula->op == OP_TEXT)
        return formula->op == OP_TEXT ? json_object_new_string(formula->text) : number_to_json(formula->text);
    OpMembers members = op_forms[formula->op].members;
    json_object *json = json_object_new_object();
    if (formula->op != OP_COLUMN && formula->op != OP_TERM)
        json_set_string(json, "op", op_forms[formula->op].name);
    if ((members & TAKES_TABLE) && formula->entity.table != NULL)
        json_set_string(json, "table", formula->entity.table->display);
    if (members & TAKES_COLUMN)
        json_set_string(json, "column", formula->column->name);
    if (members & TAKES_TERM)
        json_set_string(json, "term", formula->term->name);
    set_keys(json, "via", formula->entity.via);
    if (members & TAKES_RELATED)
        json_set_string(json, "related", formula->related.table->display);
    set_keys(json, "related_via", formula->related.via);
    if (members & TAKES_UNIT)
        json_set_string(json, "unit", time_unit_names[formula->unit]);
    set_if_true(json, "fiscal", formula->op == OP_GRAIN && formula->period.fiscal);
    if (members & TAKES_PART)
        json_set_string(json, "part", date_part_names[formula->part]);
    if (members & TAKES_NUMBER)
        json_set_int(json, "n", formula->count);
    set_period(json, "period", &formula->period);
    if (members & TAKES_QUERY)
        json_set(json, "query", query_to_json(formula->query));
    set_formulas(json, "args", formula->args);
    return json;
}

json_object *
query_to_json(const Query *query)
{
    json_object *json = json_object_new_object();
    if (query->table != NULL)
        json_set_string(json, "table", query->table->display);
    if (query->from != NULL)
        json_set(json, "from", query_to_json(query->from));
    set_formulas(json, "measures", query->measures);
    set_formulas(json, "dimensions", query->dimensions);
    set_formulas(json, "unshown", query->unshown);
    if (query->filter != NULL)
        json_set(json, "filter", formula_to_json(query->filter));
    set_period(json, "period", &query->period);
    if (query->time != NULL)
        json_set(json, "time", formula_to_json(query->time));
    if (query->baseline.period.kind != PERIOD_NONE) {
        set_period(json_add_object(json, "baseline"), "period", &query->baseline.period);
    } else if (query->baseline.count != 0) {
        json_object *baseline = json_add_object(json, "baseline");
        json_set_string(baseline, "unit", time_unit_names[query->baseline.unit]);
        json_set_int(baseline, "count", query->baseline.count);
    }
    json_object *order = query->order.len > 0 ? json_add_array(json, "order") : NULL;
    FOR_EACH (const SortKey, key, &query->order) {
        json_object *entry = json_push_object(order);
        json_set(entry, "by", formula_to_json(key->formula));
        set_if_true(entry, "descending", key->descending);
    }
    set_nonzero(json, "limit", query->limit);
    set_nonzero(json, "offset", query->offset);
    set_formulas(json, "per", query->per);
    set_if_true(json, "distinct", query->distinct);
    set_if_true(json, "all_rows", query->all_rows);
    return json;
}
