/* Gathers a SELECT's tables and tests in a LiftBlock, with those of the subqueries that it can merge. */
#include "base/array.h"
#include "semantic/lift/lifter.h"
#include "sql/wordlist.h"

#define MAX_TABLES 16

static SelectFrame *open_frame(LiftBlock *block, const Select *select, const SelectFrame *outer, guint depth);

static gboolean
select_has(const Select *select, gboolean (*is_sought)(const Expr *))
{
    FOR_EACH (const Expr, expr, select->tree->exprs) {
        if (expr->select == select && is_sought(expr))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_windowed(const Expr *expr)
{
    return expr->window != NULL;
}

gboolean
select_aggregates(const Select *select)
{
    return select->group_by->len > 0 || select_has(select, expr_is_aggregate);
}

/* Whether each of its rows is just a row of its joined tables. */
static gboolean
is_plain(const LiftBlock *block, const Select *select)
{
    gboolean plain = block_take_step(block) && select->next == NULL && select->relations->len > 0 &&
                     !select_aggregates(select) && !select->distinct && select->limit == NULL &&
                     select->offset == NULL && !select_has(select, is_windowed);
    FOR_EACH (const Relation, relation, select->relations)
        plain = plain && (relation->query == NULL || is_plain(block, relation->query));
    return plain;
}

static void
add_test(LiftBlock *block, BlockTest test)
{
    test.equates_columns = test.left.origin != NULL && test.right.origin != NULL;
    block->tests = list_append(block->arena, block->tests, arena_copy(block->arena, &test));
}

static void
add_tests(LiftBlock *block, const Expr *expr, const SelectFrame *frame, FromItem *optional)
{
    Placed test = place(expr, frame);
    if (expr_is(expr, "and")) {
        FOR_EACH (const Expr, part, expr->args)
            add_tests(block, part, frame, optional);
    } else if (placed_is(test, "=")) {
        add_test(block, (BlockTest){ test, .left = placed_arg(test, 0), .right = placed_arg(test, 1),
                                     .optional = optional, .depth = frame->depth });
    } else if (expr != NULL && !placed_is(test, "true")) {
        add_test(block, (BlockTest){ test, .optional = optional, .depth = frame->depth });
    }
}

static void
add_using(LiftBlock *block, const SelectFrame *frame, FromItem *item)
{
    FOR_EACH (const Expr, name, item->relation->using->args) {
        BlockTest test = { .optional = item->is_optional ? item : NULL, .depth = frame->depth };
        FOR_EACH (const FromItem, earlier, &frame->from) {
            if (earlier == item || from_item_find(earlier, name->text, &test.left))
                break;
        }
        from_item_find(item, name->text, &test.right);
        add_test(block, test);
    }
}

static FromKind
subquery_kind(const LiftBlock *block, const SelectFrame *frame, const FromItem *item)
{
    const Select *query = item->relation->query;
    if (block->grouped == frame && !select_aggregates(frame->select) && select_has_sides(frame->select))
        return FROM_SIDE;
    if (!item->is_optional && is_plain(block, query))
        return FROM_MERGED;
    gboolean is_alone = frame->select->relations->len == 1;
    if (!is_alone && select_aggregates(query) && query->group_by->len == 0)
        return FROM_SINGLE;
    if (block->grouped == NULL && !item->is_optional &&
        list_at(block->frames, block->frames.len - 1) == frame)
        return FROM_MERGED;
    return is_alone ? FROM_RESULTS : FROM_ROLLUP;
}

static void
open_subquery(LiftBlock *block, const SelectFrame *frame, FromItem *item)
{
    const Relation *relation = item->relation;
    item->kind = subquery_kind(block, frame, item);
    if (item->kind == FROM_MERGED) {
        item->columns =
            frame_columns(block->arena, open_frame(block, relation->query, NULL, frame->depth + 1));
    } else {
        item->lifted = lift_select(block->lifter, relation->query, NULL);
        FOR_EACH (const LiftedColumn, column, &item->lifted->columns) {
            LiftedColumn own = { column->name, { .origin = item, .index = item->columns.len } };
            item->columns = list_append(block->arena, item->columns, arena_copy(block->arena, &own));
        }
    }
    const GPtrArray *names =
        relation->columns->len == 0 && relation->with != NULL ? relation->with->columns : relation->columns;
    for (guint i = 0; i < MIN(names->len, item->columns.len); i++)
        ((LiftedColumn *)item->columns.pdata[i])->name = ((const Expr *)names->pdata[i])->text;
}

static FromItem *
open_item(LiftBlock *block, const SelectFrame *frame, const Relation *relation)
{
    FromItem *item = arena_alloc(block->arena, sizeof *item);
    *item = (FromItem){
        FROM_TABLE, block, relation, frame->depth, relation->join == JOIN_OUTER, .table = relation->table
    };
    const char *words = relation->join_words != NULL ? relation->join_words : "";
    if (strstr(words, "natural") != NULL || (item->is_optional && strstr(words, "left") == NULL) ||
        relation->lateral || relation->group_size > 1)
        block_refuse(block, "this kind of join");
    else if (relation->options->len > 0 || relation->only ||
             (relation->query == NULL && (relation->table == NULL || relation->columns->len > 0)))
        block_refuse(block, "rows that are not just those of a table");
    else if (relation->query != NULL)
        open_subquery(block, frame, item);
    if (item->kind != FROM_MERGED)
        block->items = list_append(block->arena, block->items, item);
    if (block->items.len > MAX_TABLES)
        block_refuse(block, "a join of more than %d tables", MAX_TABLES);
    return item;
}

static void
check_clauses(const LiftBlock *block, const Select *select)
{
    if (select->next != NULL)
        block_refuse(block, "%s", select->set_operator);
    if (select->form == SELECT_VALUES || (select->relations->len == 0 && !block->takes_sides))
        block_refuse(block, "rows that come from no table");
    FOR_EACH (const Expr, option, select->options) {
        if (!expr_is(option, "distinct on"))
            block_refuse(block, "%s", option->text);
    }
}

static SelectFrame *
open_frame(LiftBlock *block, const Select *select, const SelectFrame *outer, guint depth)
{
    SelectFrame *frame = arena_copy(block->arena, (&(SelectFrame){ select, outer, depth }));
    check_clauses(block, select);
    if (!block_take_step(block))
        return frame;
    if (depth == 0 || !is_plain(block, select))
        block->frames = list_append(block->arena, block->frames, frame);
    if (select_aggregates(select) || (depth > 0 && select->distinct && select->options->len == 0) ||
        (block->takes_sides && select_has_sides(select)))
        block->grouped = frame;
    if (select->relations->len == 0)
        block->items = list_append(block->arena, block->items,
                                   arena_copy(block->arena, (&(FromItem){ FROM_SIDE, block })));
    FOR_EACH (const Relation, relation, select->relations)
        frame->from = list_append(block->arena, frame->from, open_item(block, frame, relation));
    FOR_EACH (FromItem, item, &frame->from) {
        add_tests(block, item->relation->on, frame, item->is_optional ? item : NULL);
        if (item->relation->using != NULL)
            add_using(block, frame, item);
    }
    add_tests(block, select->where, frame, NULL);
    add_tests(block, select->having, frame, NULL);
    return frame;
}

/* A test in the WHERE that no row of NULLs can pass makes a LEFT JOIN an inner one. */
static void
require_partner(const LiftBlock *block, const BlockTest *test)
{
    static const char comparisons[] = " < <= <> = > >= between ilike in like ";
    const Expr *expr = test->test.expr;
    FromItem *item = (FromItem *)placed_arg(test->test, 0).origin;
    if (test->optional != NULL || item == NULL || item->block != block || item->kind != FROM_TABLE ||
        expr->clause == CLAUSE_HAVING || test->depth != item->depth ||
        !(expr_is(expr, "is") ? expr->negated && expr_is(expr_arg(expr, 1), "null")
                              : !expr->negated && wordlist_has(comparisons, expr->text, strlen(expr->text))))
        return;
    item->is_optional = FALSE;
    FOR_EACH (BlockTest, own, &block->tests)
        own->optional = own->optional == item ? NULL : own->optional;
}

LiftBlock *
block_open(Lifter *lifter, const Select *select, const SelectFrame *outer, gboolean takes_sides)
{
    LiftBlock *block =
        arena_copy(lifter->arena, (&(LiftBlock){ lifter, lifter->arena, .takes_sides = takes_sides }));
    open_frame(block, select, outer, 0);
    FOR_EACH (const BlockTest, test, &block->tests)
        require_partner(block, test);
    return block;
}
