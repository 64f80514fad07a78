/*
 * Finds the terms of app-schema.md in a query. Each term's SQL is lifted too, so it is known however it was
 * spelt. One that has no query but itself is known only where the SQL has it word for word.
 */
#include "semantic/terms.h"
#include "catalog/term_calls.h"

#include "base/array.h"
#include "catalog/terms.h"
#include "semantic/lift/lifter.h"
#include "semantic/measure.h"

typedef struct {
    const Formula *term;
    const Expr *expr;
    const Formula *meaning; /* NULL if it cannot be lifted */
} KnownTerm;

static gboolean
tree_reads_all(const SqlTree *tree, const GPtrArray *tables)
{
    guint found = 0;
    FOR_EACH (const Table, table, tables) {
        FOR_EACH (const Relation, relation, tree->relations) {
            if (relation->table == table) {
                found++;
                break;
            }
        }
    }
    return found == tables->len;
}

static const Formula *
lift_term(const Lifter *outer, const Formula *term, const Select *probe)
{
    Lifter lifter = { outer->context, outer->arena, outer->dialect };
    LiftBlock *block = block_open(&lifter, probe, NULL, FALSE);
    block->is_term = TRUE;
    FOR_EACH (const FromItem, item, &block->items)
        block->root = item->table == term->entity.table ? item : block->root;
    if (block->root == NULL || !block_take_step(block))
        return NULL;
    Placed value = place(probe->items->pdata[0], block->frames.pdata[0]);
    const Formula *meaning =
        formula_is_condition(term) ? lift_condition(block, value, FALSE) : lift_value(block, value);
    return lifter.refusal == NULL ? meaning : NULL;
}

void
lifter_read_terms(Lifter *lifter, const SqlTree *tree)
{
    const Registry *registry = lifter->context->registry;
    FOR_EACH (const Term, term, registry->terms) {
        const Formula *formula = term_formula(registry, term);
        if (formula == NULL || !tree_reads_all(tree, term->tables) ||
            term_calls_occur(registry->schema, term->sql))
            continue;
        /* A query would compute its aggregates at several tables, where the SQL has joined them. */
        List tables = measure_tables(lifter->context, formula);
        if (tables.len > 1 || (tables.len == 1 && tables.pdata[0] != formula->entity.table))
            continue;
        SqlTree *probe =
            sql_tree_parse(registry->schema, arena_take(lifter->arena, term_probe(term, lifter->dialect)));
        g_ptr_array_add(lifter->term_trees, probe);
        KnownTerm known = { formula, probe->root->items->pdata[0], lift_term(lifter, formula, probe->root) };
        lifter->terms = list_append(lifter->arena, lifter->terms, arena_copy(lifter->arena, &known));
    }
}

static gboolean
is_written_alike(const LiftBlock *block, Placed placed, const Expr *expr)
{
    if (expr->kind == EXPR_COLUMN)
        return placed.column != NULL && placed.column == expr->column &&
               placed.origin->block == block->root->block && block_entity(block, placed.origin).via.len == 0;
    gboolean is_alike = exprs_start_alike(placed.expr, expr);
    for (guint i = 0; is_alike && i < expr->args->len; i++)
        is_alike = is_written_alike(block, placed_arg(placed, i), expr_arg(expr, i));
    return is_alike;
}

const Formula *
term_written_as(LiftBlock *block, Placed placed)
{
    FOR_EACH (const KnownTerm, known, &block->lifter->terms) {
        gboolean is_measure = formula_is_aggregated(known->term);
        if (known->meaning != NULL ||
            (is_measure && (known->term->entity.table != block->root->table || block->lists_root)) ||
            !is_written_alike(block, placed, known->expr))
            continue;
        block->counts_rows |= is_measure;
        return known->term;
    }
    return NULL;
}

static List
add_operands(Arena *arena, List operands, const Formula *formula, Op op)
{
    if (formula->op != op)
        return list_append(arena, operands, formula);
    FOR_EACH (const Formula, arg, &formula->args)
        operands = add_operands(arena, operands, arg, op);
    return operands;
}

static gboolean are_alike(Arena *arena, const Formula *a, const Formula *b);

/* Takes one formula that is like each of `wanted` out of `from`. FALSE if one is lacking. */
static gboolean
take_alike(Arena *arena, List wanted, List *from)
{
    List left = *from;
    FOR_EACH (const Formula, formula, &wanted) {
        guint i = 0;
        while (i < left.len && !are_alike(arena, formula, left.pdata[i]))
            i++;
        if (i == left.len)
            return FALSE;
        left = list_without(arena, left, i);
    }
    *from = left;
    return TRUE;
}

/* Equal, but for the order of factors, of a sum's parts and of tests. */
static gboolean
are_alike(Arena *arena, const Formula *a, const Formula *b)
{
    if (a->op != b->op)
        return FALSE;
    if (a->op == OP_NUMBER)
        return g_ascii_strtod(a->text, NULL) == g_ascii_strtod(b->text, NULL);
    if (a->op == OP_ADD || a->op == OP_MULTIPLY || a->op == OP_AND || a->op == OP_OR) {
        List others = add_operands(arena, (List){ 0 }, b, a->op);
        return take_alike(arena, add_operands(arena, (List){ 0 }, a, a->op), &others) && others.len == 0;
    }
    Formula bare = *a;
    bare.args = b->args;
    gboolean alike = a->args.len == b->args.len && formula_equal(&bare, b);
    for (guint i = 0; alike && i < a->args.len; i++)
        alike = are_alike(arena, formula_arg(a, i), formula_arg(b, i));
    return alike;
}

typedef struct {
    const Lifter *lifter;
    List known; /* Formula: the tests that all of the query's rows pass */
} TermSearch;

static const Formula *name_terms(const Formula *formula, gpointer data);

/* A term may have tests of its own, which the SQL makes in the aggregate or for all rows. */
static const Formula *
name_measure(TermSearch *search, const KnownTerm *known, const Formula *formula)
{
    Arena *arena = search->lifter->arena;
    Scaled meant = scaled_of(arena, known->meaning);
    const Formula *sides[] = { meant.core, formula };
    List tests[2] = { 0 };
    for (guint i = 0; i < 2 && sides[0] != NULL; i++) {
        if (sides[i]->op == OP_WHERE) {
            tests[i] = formula_conjuncts(arena, formula_arg(sides[i], 1));
            sides[i] = formula_arg(sides[i], 0);
        }
    }
    if (sides[0] == NULL || meant.times == 0 || !are_alike(arena, sides[0], sides[1]))
        return NULL;
    FOR_EACH (const Formula, test, &tests[0]) {
        List one = list_append(arena, (List){ 0 }, test);
        if (!take_alike(arena, one, &tests[1]) &&
            !take_alike(arena, one, &(List){ search->known.pdata, search->known.len }))
            return NULL;
    }
    const Formula *rest = formula_all(arena, tests[1]);
    const Formula *term = formula_where(arena, known->term, rest != NULL ? name_terms(rest, search) : NULL);
    return scaled_formula(arena, (Scaled){ term, meant.over, meant.times });
}

/* The terms that stand for several tests come first. */
static const Formula *
name_conditions(TermSearch *search, const Formula *condition)
{
    Arena *arena = search->lifter->arena;
    List conjuncts = formula_conjuncts(arena, condition);
    const Formula *named = NULL;
    for (guint size = conjuncts.len; size > 0; size--) {
        FOR_EACH (const KnownTerm, known, &search->lifter->terms) {
            List wanted =
                formula_is_condition(known->term) ? formula_conjuncts(arena, known->meaning) : (List){ 0 };
            if (wanted.len == size && take_alike(arena, wanted, &conjuncts))
                named = formula_and(arena, named, known->term);
        }
    }
    FOR_EACH (const Formula, test, &conjuncts) {
        TermSearch inner = { search->lifter, test->op == OP_EXISTS ? (List){ 0 } : search->known };
        named = formula_and(arena, named, formula_change_args(arena, test, name_terms, &inner));
    }
    return named;
}

/* A term may be another formula times a constant, as minutes are of milliseconds. */
static const Formula *
name_value(TermSearch *search, const Formula *formula)
{
    Arena *arena = search->lifter->arena;
    Scaled own = scaled_of(arena, formula);
    const Formula *best = NULL;
    FOR_EACH (const KnownTerm, known, &search->lifter->terms) {
        if (known->meaning == NULL || formula_is_condition(known->term) || known->meaning->op == OP_COLUMN)
            continue;
        const Formula *named = formula_is_aggregated(known->term) && own.core != NULL
                                   ? name_measure(search, known, own.core)
                               : are_alike(arena, known->meaning, formula) ? known->term
                                                                           : NULL;
        if (named == NULL)
            continue;
        Scaled scaled = scaled_of(arena, named);
        gboolean is_measure = formula_is_aggregated(known->term);
        named = is_measure ? scaled_formula(arena, (Scaled){ scaled.core, scaled.times * own.times,
                                                             scaled.over * own.over })
                           : named;
        best = best == NULL || (named->op == OP_TERM && best->op != OP_TERM) ? named : best;
    }
    return best;
}

static const Formula *
name_terms(const Formula *formula, gpointer data)
{
    TermSearch *search = data;
    Arena *arena = search->lifter->arena;
    if (formula_is_condition(formula))
        return name_conditions(search, formula);
    const Formula *named = name_value(search, formula);
    TermSearch inner = { search->lifter, formula->op == OP_ROLLUP ? (List){ 0 } : search->known };
    return named != NULL ? named : formula_change_args(arena, formula, name_terms, &inner);
}

Query
query_name_terms(const Lifter *lifter, Query query, const Formula *implied)
{
    Arena *arena = lifter->arena;
    TermSearch search = { lifter, formula_conjuncts(arena, formula_and(arena, query.filter, implied)) };
    return query_change(arena, query, name_terms, &search);
}
