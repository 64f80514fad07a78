/*
 * An aggregate over rows that a join repeats. It can be meant: a plan's price, summed once for each of its
 * subscriptions, is the revenue. An order's total, summed once for each of its items, is not.
 */
#include "base/array.h"
#include "base/regex.h"
#include "sql/faults/fan_out.h"
#include "sql/faults/number_rows.h"

/* A bound on the work, which grows with the cube of the relations. */
#define MOST_RELATIONS 16

static const char own_amounts[] = " balance budget paid population revenue subtotal total ";
/* An order's own, but in a list of plans, zones or pay grades they are what each customer or worker gets. */
static const char own_or_listed_amounts[] = " amount delivery freight salary shipping ";
static const char unit_amounts[] = " charge cost credit credits duration fee hours length minutes points "
                                   " price rate weight ";

typedef enum { REPEATS_HARMLESS, REPEATS_MAY_BE_MEANT, REPEATS_WRONG, REPEATS_MENDABLE } RepeatsVerdict;

/* An aggregate whose rows a join can repeat. */
typedef struct {
    const Expr *aggregate;
    const Relation *relation; /* whose rows it takes */
    const Relation *many;
    RepeatsVerdict verdict;
} Repeated;

/* Adds the relations whose values it takes. Conditions only choose among those. */
static void
collect_sources(const Expr *expr, GPtrArray *relations)
{
    if (expr->relation != NULL)
        array_add_once(relations, expr->relation);
    for (guint i = 0; i < expr->args->len; i++) {
        gboolean chooses = expr_is(expr, "case") && i + 1 < expr->args->len &&
                           (i < (guint)expr->has_operand || (i - expr->has_operand) % 2 == 0);
        if (!chooses && !expr_arg(expr, i)->is_option && !expr_is_condition(expr_arg(expr, i)))
            collect_sources(expr_arg(expr, i), relations);
    }
}

/* By the last word of its name, as plan_payments is none. */
static gboolean
is_price_list(const Table *table)
{
    static Regex name = REGEX("(?:\\A|[^a-z]|(?=(?-i:[A-Z][a-z])))(?:band|fee|grade|level|method|option|"
                              "package|plan|position|price|product|rate|service|tariff|tier|type|zone)s?\\z");
    return regex_matches(&name, table->name);
}

static gboolean
is_listed_amount(const Expr *expr)
{
    return expr->column != NULL && identifier_has_word(expr->text, own_or_listed_amounts) &&
           (is_price_list(expr->column->table) || identifier_has_word(expr->text, " per unit "));
}

static gboolean
is_own_amount(const Expr *expr)
{
    return expr->kind == EXPR_COLUMN &&
           (identifier_has_word(expr->text, own_amounts) ||
            (identifier_has_word(expr->text, own_or_listed_amounts) && !is_listed_amount(expr)));
}

static gboolean
is_unit_amount(const Expr *expr)
{
    return expr->kind == EXPR_COLUMN && identifier_has_word(expr->text, unit_amounts);
}

/* Such as orders: something that happened to another thing, and not a thing to be looked up. */
static gboolean
records_events(const Table *table)
{
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from == table && key->to != table)
            return table_column_with_role(table, ROLE_TIMESTAMP) != NULL;
    }
    return FALSE;
}

static gboolean
is_grouped_by_row(const Relation *relation)
{
    FOR_EACH (const Expr, key, relation->select->group_by) {
        const Expr *meaning = expr_meaning(key);
        if (meaning->relation == relation && meaning->column != NULL &&
            (meaning->column->unique || (meaning->column->roles & ROLE_LABEL)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
aggregates_too(const Relation *relation)
{
    FOR_EACH (const Expr, expr, relation->select->tree->exprs) {
        const Expr *aggregate = expr->relation == relation ? expr_enclosing_aggregate(expr) : NULL;
        if (aggregate != NULL && !aggregate->distinct &&
            (expr_is(aggregate, "count") || expr_is(aggregate, "sum")))
            return TRUE;
    }
    return FALSE;
}

/* For an aggregate whose rows are repeated once for each of their children. */
static RepeatsVerdict
judge_by_children(const Expr *aggregate, const Relation *relation, const Relation *child)
{
    if (expr_is(aggregate, "count"))
        return is_grouped_by_row(relation) ? REPEATS_HARMLESS
               : aggregates_too(child)     ? REPEATS_MENDABLE
                                           : REPEATS_MAY_BE_MEANT;
    if (expr_holds(aggregate, is_own_amount))
        return REPEATS_MENDABLE;
    if (expr_holds(aggregate, is_unit_amount) || expr_holds(aggregate, is_listed_amount) ||
        expr_is(aggregate, "avg"))
        return REPEATS_MAY_BE_MEANT;
    if (records_events(relation->table))
        return REPEATS_MENDABLE;
    return relation == relation->select->relations->pdata[0] ? REPEATS_WRONG : REPEATS_MAY_BE_MEANT;
}

/* The columns that tell its rows apart, for a query to read; NULL if none are known. */
static char *
row_identity(const Relation *relation, gboolean only_first)
{
    const GPtrArray *columns = relation->table->primary_key;
    FOR_EACH (const ForeignKey, key, relation->table->keys) {
        if (columns->len == 0 && key->to == relation->table)
            columns = key->to_columns;
    }
    if (columns->len == 0 || relation->called == NULL)
        return NULL;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < (only_first ? 1 : columns->len); i++) {
        g_string_append_printf(text, "%s%.*s.", i > 0 ? ", " : "", (int)relation->called->length,
                               relation->called->start);
        sql_append_identifier(text, relation->select->tree->schema->dialect,
                              ((const Column *)columns->pdata[i])->name);
    }
    return g_string_free(text, FALSE);
}

/* What tells apart the relation's rows in each group. */
static void
append_partition(GString *out, const Relation *relation)
{
    g_autofree char *identity = row_identity(relation, FALSE);
    select_append_keys(out, relation->select);
    g_string_append_printf(out, "%s%s", relation->select->group_by->len > 0 ? ", " : "", identity);
}

static char *
find_repeats(const Relation *relation)
{
    g_autofree char *counted = row_identity(relation, TRUE);
    GString *probe = g_string_append(probe_begin(relation->select->tree), "SELECT 1 ");
    select_append_from(probe, relation->select);
    append_partition(g_string_append(probe, " GROUP BY "), relation);
    /* Not COUNT(*), as an outer join gives many rows that have none of the relation. */
    g_string_append_printf(probe, " HAVING COUNT(%s) > 1 LIMIT 1", counted);
    return g_string_free(probe, FALSE);
}

static gboolean
counts_key(const Expr *aggregate)
{
    const Expr *value = expr_arg(aggregate, 0);
    return expr_is(aggregate, "count") && value->column != NULL && value->column->unique;
}

/* Whether all that it reads is the same in each repeat of a row, so that any one of them will do. */
static gboolean
is_mendable(const Repeated *repeated)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    expr_collect_relations(repeated->aggregate, named);
    return repeated->verdict == REPEATS_MENDABLE && fan_out_finest(named) == repeated->relation;
}

/* The query with each row taken once by all these aggregates of `select`; NULL unless all can be mended. */
static char *
take_once(const Select *select, const GPtrArray *all)
{
    g_autoptr(GPtrArray) numbered = g_ptr_array_new();
    g_autoptr(GString) numbers = g_string_new(NULL);
    FOR_EACH (const Repeated, each, all) {
        if (!is_mendable(each))
            return NULL;
        if (counts_key(each->aggregate) || array_has(numbered, each->relation))
            continue;
        g_string_append_printf(numbers, "%sROW_NUMBER() OVER (PARTITION BY ", numbered->len > 0 ? ", " : "");
        append_partition(numbers, each->relation);
        g_ptr_array_add(numbered, (gpointer)each->relation);
        g_string_append_printf(numbers, ") AS repeat_%u", numbered->len);
    }
    g_autoptr(TokenEdits) edits = token_edits_new(select->tree->tokens);
    if (numbered->len > 0 && !select_number_rows(edits, select, numbers->str, ""))
        return NULL;
    FOR_EACH (const Repeated, each, all) {
        guint index = 0;
        g_ptr_array_find(numbered, each->relation, &index);
        g_autofree char *once = g_strdup_printf("CASE WHEN repeat_%u = 1 THEN {0} END", index + 1);
        edits_wrap(edits, expr_arg(each->aggregate, 0), counts_key(each->aggregate) ? "DISTINCT {0}" : once);
    }
    return token_edits_apply(edits);
}

static gboolean
is_changed_by_repeats(const Expr *expr)
{
    return (expr_is(expr, "sum") || expr_is(expr, "total") || expr_is(expr, "count") ||
            expr_is(expr, "avg")) &&
           expr_is_aggregate(expr) && !expr->distinct && expr->args->len > 0;
}

static const Expr *
outermost(const Expr *expr)
{
    return expr->parent != NULL ? outermost(expr->parent) : expr;
}

/*
 * Nothing says whose rows a COUNT(*) means, so a mend leaves it as it is. That spoils a figure that is made
 * of both, and beside two child tables it goes on counting pairs.
 */
static gboolean
leaves_a_count_behind(const Expr *aggregate, FanOut fan_out)
{
    FOR_EACH (const Expr, expr, aggregate->select->tree->exprs) {
        if (expr->select == aggregate->select && expr_is(expr, "count") && expr_is_aggregate(expr) &&
            (expr->args->len == 0 || expr_arg(expr, 0)->kind == EXPR_STAR ||
             expr_arg(expr, 0)->kind == EXPR_NUMBER) &&
            (!fan_out.is_child || outermost(expr) == outermost(aggregate)))
            return TRUE;
    }
    return FALSE;
}

static Repeated
judge_aggregate(const Expr *aggregate)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    collect_sources(aggregate, sources);
    gboolean only_counts = sources->len == 0; /* SUM(CASE WHEN paid THEN 1 END) */
    if (only_counts)
        expr_collect_relations(aggregate, sources);
    const Relation *relation = fan_out_finest(sources);
    if (relation == NULL || relation->table == NULL || relation->select != aggregate->select)
        return (Repeated){ 0 };
    FanOut fan_out = fan_out_from(relation);
    g_autofree char *identity = row_identity(relation, TRUE);
    if (fan_out.many == NULL || identity == NULL || (only_counts && fan_out.is_child))
        return (Repeated){ 0 };
    RepeatsVerdict verdict =
        fan_out.is_child ? judge_by_children(aggregate, relation, fan_out.many) : REPEATS_MENDABLE;
    if (verdict == REPEATS_MENDABLE && leaves_a_count_behind(aggregate, fan_out))
        verdict = REPEATS_WRONG;
    return (Repeated){ aggregate, relation, fan_out.many, verdict };
}

static void
add_repeated(const Repeated *repeated, const char *mended, GPtrArray *suspects)
{
    const char *many = repeated->many->table != NULL ? repeated->many->table->name : "a subquery";
    const char *table = repeated->relation->table->name;
    const char *figure = expr_is(repeated->aggregate, "count") ? "count"
                         : expr_is(repeated->aggregate, "avg") ? "average"
                                                               : "sum";
    SqlSuspect *suspect = suspect_add(
        suspects, "The join with %s repeats rows of %s, so the %s takes some of them more than once.", many,
        table, figure);
    suspect->probe = find_repeats(repeated->relation);
    suspect->may_be_meant = repeated->verdict == REPEATS_MAY_BE_MEANT;
    suspect->mended = g_strdup(mended);
    suspect->remedy =
        g_strdup_printf("The join with %s repeated rows of %s, so the %s was changed to take each once.",
                        many, table, figure);
}

void
sql_find_repeated_rows(const SqlTree *tree, GPtrArray *suspects)
{
    FOR_EACH (const Select, select, tree->selects) {
        if (select->relations->len < 2 || select->relations->len > MOST_RELATIONS)
            continue;
        g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
        FOR_EACH (const Expr, expr, tree->exprs) {
            Repeated repeated = expr->select == select && is_changed_by_repeats(expr) ? judge_aggregate(expr)
                                                                                      : (Repeated){ 0 };
            if (repeated.verdict != REPEATS_HARMLESS)
                g_ptr_array_add(all, g_memdup2(&repeated, sizeof repeated));
        }
        g_autofree char *mended = all->len > 0 ? take_once(select, all) : NULL;
        FOR_EACH (const Repeated, each, all)
            add_repeated(each, mended, suspects);
    }
}
