#include "semantic/tables.h"

#include "base/array.h"
#include "catalog/schema_copy.h"
#include "catalog/standing_rules.h"
#include "english/names.h"
#include "semantic/paths.h"

#define MAX_CODE_TABLE_COLUMNS 5
#define MAX_MARK_HOPS 4
#define LEAST_IMPORTED 100 /* rows */

const GPtrArray *
table_identity(const Table *table)
{
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->to == table && table->primary_key->len == 0)
            return key->to_columns;
    }
    return table->primary_key;
}

List
table_labels(Arena *arena, const Table *table)
{
    List labels = { 0 };
    FOR_EACH (const Column, column, table->columns) {
        if (column->roles & ROLE_LABEL)
            labels = list_append(arena, labels, column);
    }
    /* In a small table, a key that is text is a code that people know. */
    const Column *key = table->primary_key->len == 1 ? table->primary_key->pdata[0] : NULL;
    if (labels.len == 0 && key != NULL && key->type == TYPE_TEXT &&
        table->columns->len <= MAX_CODE_TABLE_COLUMNS)
        labels = list_append(arena, labels, key);
    return labels;
}

/* Many rows with one and the same date were loaded then. */
static gboolean
is_date_of_import(const Profile *profile)
{
    return profile->sample.sampled >= LEAST_IMPORTED && profile->sample.distinct == 1;
}

const Column *
table_time_column(const Registry *registry, const Table *table)
{
    const Column *timestamp = table_column_with_role(table, ROLE_TIMESTAMP);
    if (timestamp != NULL && profile_of(registry, timestamp)->dates != DATES_NONE)
        return is_date_of_import(profile_of(registry, timestamp)) ? NULL : timestamp;
    const Column *found = NULL;
    FOR_EACH (const Column, column, table->columns) {
        const Profile *profile = profile_of(registry, column);
        if (profile->dates == DATES_NONE || !profile->may_date_rows || sample_is_sparse(&profile->sample))
            continue;
        if (found == NULL ||
            (profile_of(registry, found)->dates == DATES_YEAR && profile->dates != DATES_YEAR))
            found = column;
    }
    return found;
}

gboolean
table_has_names(const Table *table)
{
    const Column *label = table_column_with_role(table, ROLE_LABEL);
    return label != NULL && !name_ends_in(label->name, "number|no|num|reference|ref|id");
}

/* An order's line happens when the order does. A parent with a name, such as its product, is no event. */
static gboolean
is_event(const Table *table)
{
    return !table_has_names(table);
}

const Formula *
time_of_table(QueryContext *context, const Table *table)
{
    const Column *found = table_time_column(context->registry, table);
    if (found != NULL)
        return formula_column(context->arena, found);
    FOR_EACH (const ForeignKey, key, table->keys) {
        const Column *time =
            key->from == table && is_event(key->to) ? table_time_column(context->registry, key->to) : NULL;
        time = time != NULL && name_has_word(time->name, "update|updated|modified") ? NULL : time;
        if (time != NULL && found != NULL)
            return NULL;
        found = time != NULL ? time : found;
    }
    return found != NULL ? formula_column(context->arena, found) : NULL;
}

static List
add_start_tables(Arena *arena, List tables, const Formula *formula)
{
    const ForeignKey *first = list_at(formula->entity.via, 0);
    if (formula->entity.table != NULL)
        return list_append(arena, tables, first != NULL ? first->from : formula->entity.table);
    FOR_EACH (const Formula, arg, &formula->args)
        tables = add_start_tables(arena, tables, arg);
    return tables;
}

const Table *
table_of_values(QueryContext *context, List formulas)
{
    List tables = { 0 };
    FOR_EACH (const Formula, formula, &formulas)
        tables = add_start_tables(context->arena, tables, formula);
    const Table *finest = finest_table(context, tables);
    return finest != NULL ? finest : list_at(tables, 0);
}

/* "Not refunded" does not ask for cancelled orders, nor does the opposite of a term ask for test rows. */
static gboolean
asks_about(QueryContext *context, const Formula *formula, const Column *mark)
{
    const StandingRule *rule = profile_of(context->registry, mark)->rule;
    List conjuncts = formula_conjuncts(context->arena, formula);
    FOR_EACH (const Formula, part, &conjuncts) {
        if (formula_names_column(part, mark) &&
            (part->op != OP_NOT ||
             (formula_find(part, OP_TERM) == NULL && (rule == NULL || rule->values->len == 0))))
            return TRUE;
    }
    return FALSE;
}

gboolean
key_is_required(const ForeignKey *key)
{
    return !((const Column *)key->from_columns->pdata[0])->nullable;
}

gboolean
table_has_required_key(const Table *table)
{
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from == table && key_is_required(key))
            return TRUE;
    }
    return FALSE;
}

/* Many schemas let every key be empty. An order still belongs to the customer that `customer_id` names. */
static gboolean
seems_required(const ForeignKey *key)
{
    g_autofree char *role = name_without_id(((const Column *)key->from_columns->pdata[0])->name);
    g_autofree char *parent = name_in_singular(key->to->name);
    return g_str_equal(role, parent) && !table_has_required_key(key->from);
}

static List add_marks(QueryContext *context, List marks, Entity entity, gboolean heeds_deletion);

/* Only what a description says to leave out, which a row with no such parent passes. */
static List
add_exclusions(QueryContext *context, List marks, Entity parent)
{
    List all = add_marks(context, marks, parent, FALSE);
    for (guint i = marks.len; i < all.len; i++) {
        if (profile_of(context->registry, ((const Formula *)all.pdata[i])->column)->is_stated)
            marks = list_append(context->arena, marks, all.pdata[i]);
    }
    return marks;
}

/*
 * All that belongs to a test account is a test. The lines of a deleted order go with it, as do the users of a
 * deleted account; but a sale is still a sale when its product or its customer has been deleted.
 */
static List
add_marks(QueryContext *context, List marks, Entity entity, gboolean heeds_deletion)
{
    Arena *arena = context->arena;
    FOR_EACH (const Column, column, entity.table->columns) {
        RowMark mark = profile_of(context->registry, column)->mark;
        gboolean is_new =
            mark == MARK_TEST || mark == MARK_STATED || (mark == MARK_DELETED && heeds_deletion);
        FOR_EACH (const Formula, other, &marks)
            is_new = is_new && other->column != column;
        if (is_new)
            marks = list_append(
                arena, marks, formula_new(arena, (Formula){ OP_COLUMN, .entity = entity, .column = column }));
    }
    FOR_EACH (const ForeignKey, key, entity.table->keys) {
        if (key->from != entity.table || key->to == key->from || entity.via.len == MAX_MARK_HOPS)
            continue;
        Entity parent = { key->to, list_append(arena, entity.via, key) };
        if (!key_is_required(key)) {
            marks = seems_required(key) ? add_exclusions(context, marks, parent) : marks;
            continue;
        }
        gboolean goes_with_parent =
            heeds_deletion && (is_event(key->to) || (!is_event(key->from) && marks.len > 0));
        marks = add_marks(context, marks, parent, goes_with_parent);
    }
    return marks;
}

static gboolean
rule_holds(QueryContext *context, const StandingRule *rule, const Table *table, List formulas)
{
    gboolean holds = standing_rule_covers(rule, table);
    for (guint i = 0; !holds && i < table->columns->len; i++) {
        FOR_EACH (const Formula, formula, &formulas)
            holds = holds || (asks_about(context, formula, table->columns->pdata[i]) &&
                              standing_rule_covers_amount(rule, table->columns->pdata[i]));
    }
    return holds;
}

List
table_marks(QueryContext *context, const Table *table, List formulas)
{
    List found = add_marks(context, (List){ 0 }, (Entity){ table }, TRUE);
    List marks = { 0 };
    FOR_EACH (const Formula, mark, &found) {
        const StandingRule *rule = profile_of(context->registry, mark->column)->rule;
        gboolean is_named = rule != NULL && !rule_holds(context, rule, table, formulas);
        FOR_EACH (const Formula, formula, &formulas)
            is_named = is_named || asks_about(context, formula, mark->column);
        /* The shortest way there is likely to be joined already. */
        const Path *direct = path_find(context, table, (Entity){ mark->entity.table });
        gboolean is_plain =
            !direct->fans_out && direct->rival == NULL && direct->hops.len <= mark->entity.via.len;
        if (!is_named)
            marks = list_append(context->arena, marks,
                                is_plain ? formula_column(context->arena, mark->column) : mark);
    }
    return marks;
}

/* With these as its formulas, a query is under every rule of the table. */
static List
unmarked_columns(QueryContext *context, const Table *table)
{
    List columns = { 0 };
    FOR_EACH (const Column, column, table->columns) {
        if (profile_of(context->registry, column)->mark == MARK_NONE)
            columns = list_append(context->arena, columns, formula_column(context->arena, column));
    }
    return columns;
}

gboolean
table_has_hidden_mark(QueryContext *context, const Table *table)
{
    const Registry *whole = context->registry->whole;
    const Table *same = whole != NULL ? schema_same_table(whole->schema, table) : NULL;
    if (same == NULL)
        return FALSE;
    g_autoptr(QueryContext) of_whole = query_context_new(whole, context->clock);
    List all = table_marks(of_whole, same, unmarked_columns(of_whole, same));
    List seen = table_marks(context, table, unmarked_columns(context, table));
    FOR_EACH (const Formula, mark, &all) {
        gboolean is_heeded =
            table->row_filter != NULL && strcasestr(table->row_filter, mark->column->name) != NULL;
        FOR_EACH (const Formula, own, &seen)
            is_heeded |= table_same_column(schema_same_table(whole->schema, own->column->table),
                                           own->column) == mark->column;
        if (!is_heeded)
            return TRUE;
    }
    return FALSE;
}

const Formula *
mark_keeps(QueryContext *context, const Formula *mark)
{
    Arena *arena = context->arena;
    const Profile *profile = profile_of(context->registry, mark->column);
    List args = list_append(arena, (List){ 0 }, mark);
    for (guint i = 0; profile->rule != NULL && i < profile->rule->values->len; i++)
        args = list_append(arena, args,
                           (value_type_is_number(mark->column->type) ? formula_number : formula_text)(
                               arena, profile->rule->values->pdata[i]));
    Op op = args.len > 2                    ? OP_IN
            : args.len == 2                 ? OP_EQUAL
            : profile->type == TYPE_BOOLEAN ? OP_IS_TRUE
                                            : OP_MISSING;
    const Formula *test = formula_new(arena, (Formula){ op, args });
    /* A date or a key marks the rows that have one. */
    return (profile->rule != NULL && profile->rule->keeps) != (op == OP_MISSING) ? test
                                                                                 : formula_not(arena, test);
}
