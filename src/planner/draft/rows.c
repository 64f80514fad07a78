/* Settles which rows a query lists, and what it shows of them. */
#include "base/array.h"
#include "english/names.h"
#include "planner/draft/draft.h"
#include "planner/traits.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

void
draft_list_rows(Draft *draft, const Table *table)
{
    draft->query.table = table;
    FOR_EACH (const Column, column, table->columns)
        draft_add_once(draft, &draft->query.dimensions, formula_column(draft->arena, column));
}

/* The managers are those employees to whom somebody's key leads. */
static void
list_holders_of_role(Draft *draft, Entity role)
{
    const ForeignKey *key = role.via.pdata[0];
    Formula exists = { OP_EXISTS, .entity = { role.table }, .related = { key->from, role.via } };
    draft->query.filter = formula_and(draft->arena, draft->query.filter, formula_new(draft->arena, exists));
}

static const Table *
listed_table(Draft *draft, List items)
{
    const Item *subject = draft->sketch->subject;
    List tables = { 0 };
    if (subject != NULL)
        draft_add(draft, &tables, subject->table);
    FOR_EACH (const Item, item, &items) {
        const ForeignKey *role = list_at(item->formula->entity.via, 0);
        if (item->table != NULL)
            draft_add(draft, &tables, role != NULL && item != subject ? role->from : item->table);
    }
    if (draft->rank_key != NULL && !draft->rank_filters &&
        formula_table(draft->context, draft->rank_key) != NULL)
        draft_add(draft, &tables, formula_table(draft->context, draft->rank_key));
    const Table *finest = finest_table(draft->context, tables);
    if (finest != NULL || tables.len == 0)
        return finest;
    /* Rows of two tables that are linked through a third are listed in pairs. */
    FOR_EACH (const Table, table, &tables) {
        const Path *path = path_find(draft->context, tables.pdata[0], (Entity){ table });
        for (guint i = 0; path != NULL && i < path->hops.len && finest == NULL; i++)
            finest = finest_table(draft->context, list_append(draft->arena, tables,
                                                              hop_end(*(const Hop *)path->hops.pdata[i])));
    }
    return finest;
}

static gboolean
shows_whole_rows(const Draft *draft, const Item *thing, List items)
{
    const Sketch *sketch = draft->sketch;
    gboolean has_label = table_labels(draft->arena, thing->table).len > 0;
    if (thing->is_owned && !has_label && thing->table == draft->query.table)
        return TRUE;
    return thing->table == draft->query.table && thing == sketch->subject &&
           (sketch->wants_details ||
            (items.len == 1 &&
             (!has_label || (sketch->asks_for_list && sketch->rank == NULL && draft->parse->count <= 2))));
}

/* "Which staff are away? Give their emails" says at last what to show. */
static gboolean
has_second_sentence(const Draft *draft)
{
    const Item *stop = parse_find(draft->parse, ITEM_STOP);
    FOR_EACH (const Item, item, &draft->sketch->things) {
        if (stop != NULL && item->start > stop->start && item->argument == THING_PLAIN &&
            !utterance_has(draft->parse->utterance, item->start - 2, "of") &&
            !utterance_has(draft->parse->utterance, item->start - 1, "of"))
            return FALSE;
    }
    return stop != NULL && draft->sketch->head != NULL && draft->sketch->head->start < stop->start &&
           !draft->sketch->adds;
}

/* A row with no name of its own, such as one of stock, is known by those of the rows that it belongs to. */
void
name_owners(Draft *draft, const Table *table)
{
    FOR_EACH (const ForeignKey, key, table->keys) {
        const Path *path = key->from == table && key->to != table
                               ? path_find(draft->context, table, (Entity){ key->to })
                               : NULL;
        if (path != NULL && path->rival == NULL && table_has_names(key->to))
            draft_add_once(draft, &draft->query.dimensions, formula_row(draft->arena, (Entity){ key->to }));
    }
}

/* "Salary over 100,000" names no rows, but can only ask for those that pass. */
static gboolean
is_only_comparisons(const Parse *parse)
{
    for (guint i = 0; i < parse->count; i++) {
        const Item *item = parse->items[i];
        /* In "price of sale 3" the number is no price. */
        gboolean compares = item->kind == ITEM_CONDITION && item->mention == NULL &&
                            item->end > item->start + 1 && item->formula->op != OP_EQUAL &&
                            item->formula->op != OP_IN;
        if (!compares && (i == 0 || item->kind != ITEM_AND))
            return FALSE;
    }
    return parse->count > 0;
}

gboolean
row_outputs(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    List items = output_items(draft);
    const Item *about = sketch->things.len > 0 ? sketch->things.pdata[0] : draft_find(draft, ITEM_CONDITION);
    gboolean wants_rows = sketch->wants_details || is_only_comparisons(draft->parse);
    if (items.len == 0 && wants_rows && about != NULL && about->table != NULL)
        draft_list_rows(draft, about->table);
    else
        query->table = listed_table(draft, items);
    draft->base = query->table;
    /* "How do customers pay" asks for something that it does not name. */
    const Item *ask = parse_find(draft->parse, ITEM_ASK);
    if (ask != NULL && utterance_has(draft->parse->utterance, ask->start, "how|hows"))
        return FALSE;
    if (query->table == NULL || (sketch->shown.len == 0 && !wants_rows))
        return FALSE;
    FOR_EACH (const Item, item, &items) {
        if (item == sketch->subject && item->formula->entity.via.len > 0 && item->table == query->table) {
            list_holders_of_role(draft, item->formula->entity);
            draft_add(draft, &query->dimensions, formula_row(draft->arena, (Entity){ item->table }));
        } else if (item->kind == ITEM_THING && shows_whole_rows(draft, item, items)) {
            draft_list_rows(draft, item->table);
            if (!sketch->wants_details && !table_has_names(item->table) &&
                draft->context->registry->terms->len > 0)
                name_owners(draft, item->table);
        } else if (item->kind != ITEM_THING ||
                   !is_told_by_attribute(draft, item,
                                         (list_has(sketch->groups, item) && item->table == query->table) ||
                                             has_second_sentence(draft))) {
            add_output(draft, item);
        }
    }
    FOR_EACH (const Column, column, query->table->columns) {
        /* Then "details" may well mean that column. */
        if (sketch->wants_details && name_ends_in(column->name, "detail") &&
            item_says(draft->parse, parse_find(draft->parse, ITEM_DETAILS), "details"))
            return FALSE;
    }
    if (sketch->wants_details)
        draft_list_rows(draft, query->table);
    if (query->dimensions.len < sketch->shown.len && !has_second_sentence(draft) &&
        parse_find(draft->parse, ITEM_STOP) == NULL)
        draft->parse->cost += 2;
    /* "Which countries do we ship to" names each once. */
    const Item *head = sketch->head;
    gboolean lists_kinds =
        (sketch->things.len == 0 || sketch->asks_which) &&
        (sketch->asks_which || (sketch_main_clause(sketch)->items.len == 0 && sketch->clauses.len == 1)) &&
        head != NULL && items.len == 1 && head->kind == ITEM_ATTRIBUTE && sketch->subject == NULL &&
        sketch->rank == NULL &&
        (sketch->sorts.len == 0 || ((const SortWish *)sketch->sorts.pdata[0])->item == NULL) &&
        (head->is_plural || sketch->asks_which) && head->formula->op == OP_COLUMN &&
        !column_is_called(head->formula->column, MONEY_WORDS) &&
        (!formula_is_time(draft->context, head->formula) || sketch->asks_which) &&
        !column_identifies_rows(head->formula->column);
    query->distinct = sketch->is_distinct || lists_kinds;
    /* A list of prices says little without what they are the prices of. */
    gboolean is_bare = head != NULL && items.len == 1 && sketch->things.len == 0 && !query->distinct &&
                       sketch->rank == NULL && formula_is_quantity(draft->context, head->formula);
    const Item *named = draft_find(draft, ITEM_CONDITION);
    is_bare &= named == NULL || named->formula->op != OP_EQUAL || named->mention == NULL ||
               named->mention->column == NULL || !column_identifies_rows(named->mention->column);
    /* Nor does a list of phone numbers without whose they are. */
    is_bare |= head != NULL && items.len == 1 && head->formula->op == OP_COLUMN &&
               column_is_called(head->formula->column, "phone|telephone|mobile") && !query->distinct &&
               sketch->subject != NULL && sketch->subject->is_plural &&
               draft->context->registry->terms->len > 0;
    if (is_bare && table_labels(draft->arena, query->table).len == 1)
        query->dimensions = list_concat(
            draft->arena,
            list_append(draft->arena, (List){ 0 }, formula_row(draft->arena, (Entity){ query->table })),
            query->dimensions);
    gboolean shows_time = !draft->rank_filters && formula_is_time(draft->context, draft->rank_key);
    FOR_EACH (const Formula, dimension, &query->dimensions)
        shows_time |= formula_is_time(draft->context, dimension);
    return !sketch->asks_when || shows_time;
}
