#include "planner/business.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/standing_rules.h"
#include "english/names.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

static const Formula *
metric_called(const Registry *registry, const char *const *names)
{
    for (; *names != NULL; names++) {
        const Term *term = term_find(registry, *names);
        if (term != NULL && term->kind == TERM_METRIC)
            return term_formula(registry, term);
    }
    return NULL;
}

const Formula *
metric_about(const Registry *registry, const char *words)
{
    const Term *found = NULL;
    FOR_EACH (const Term, term, registry->terms) {
        gboolean is_called = name_has_word(term->name, words);
        FOR_EACH (const char, synonym, term->synonyms)
            is_called |= name_has_word(synonym, words);
        if (!is_called || term->kind != TERM_METRIC || name_has_word(term->name, "average|per|rate"))
            continue;
        if (found != NULL)
            return NULL;
        found = term;
    }
    return found != NULL ? term_formula(registry, found) : NULL;
}

static const Formula *
sum_of(QueryContext *context, const Column *column)
{
    return column != NULL ? formula_aggregate(context->arena, OP_SUM, column->table,
                                              formula_column(context->arena, column))
                          : NULL;
}

const Formula *
revenue_measure(QueryContext *context, const char **remark)
{
    static const char *const names[] = { "revenue",  "sales", "net revenue", "net sales",
                                         "turnover", "gmv",   NULL };
    const Formula *term = metric_called(context->registry, names);
    if (term != NULL || term_find(context->registry, "revenue") != NULL)
        return term;
    const Column *found = NULL;
    FOR_EACH (const Table, table, context->registry->schema->tables) {
        const Column *amount =
            name_ends_in(table->name, SALES_WORDS) ? table_amount_column(context->registry, table) : NULL;
        if (amount != NULL && (found != NULL || table_has_status(table)))
            return NULL;
        found = amount != NULL ? amount : found;
    }
    const Table *only = found == NULL ? registry_only_table(context->registry) : NULL;
    for (guint i = 0; only != NULL && !table_has_status(only) && found == NULL && names[i] != NULL; i++) {
        const Column *column = table_find_column(only, names[i]);
        found = column != NULL && column_is_quantity(context->registry, column) ? column : NULL;
    }
    if (found != NULL && remark != NULL)
        *remark = arena_printf(context->arena, "Revenue was taken to be the sum of %s.%s.",
                               found->table->display, found->name);
    return sum_of(context, found);
}

const Mention *
first_named(QueryContext *context, const char *text)
{
    const Mention *best = NULL;
    List mentions = mentions_of_names(context->registry, utterance_read(context->arena, text));
    FOR_EACH (const Mention, mention, &mentions) {
        gboolean fits =
            mention->kind == MENTION_TABLE ||
            (mention->kind == MENTION_TERM && mention->term->kind == TERM_METRIC && mention->table != NULL);
        if (fits && mention->cost == 0 && !mention->is_derived &&
            (best == NULL || (mention->start == best->start && mention->end > best->end)))
            best = mention;
    }
    return best;
}

/* In "Best and top go by revenue" or "Popularity goes by the number of rentals". */
static const Formula *
measure_gone_by(QueryContext *context, const char *text, Regex *sentence)
{
    g_autofree char *rest = text != NULL ? regex_capture(sentence, text) : NULL;
    const Mention *named = rest != NULL ? first_named(context, rest) : NULL;
    if (named == NULL)
        return NULL;
    return named->term != NULL ? term_formula(context->registry, named->term)
                               : formula_aggregate(context->arena, OP_COUNT, named->table, NULL);
}

const Formula *
stated_measure(QueryContext *context)
{
    static Regex stated = REGEX("\\b(?:best|top|biggest)\\b[^.]*?\\b(?:by|means?|refers? to) ([^.]*)");
    return measure_gone_by(context, context->registry->description, &stated);
}

const Formula *
usual_measure(QueryContext *context, const Table *ranked, const char **remark)
{
    static Regex exception = REGEX("\\b(?:best|top|biggest)\\b[^.]*\\bfor ([\\w ]+?) by ([^.,]*)");
    g_auto(GStrv) parts = context->registry->description != NULL
                              ? regex_groups(&exception, context->registry->description)
                              : NULL;
    const Mention *own = parts != NULL && ranked != NULL && text_names_table(parts[1], ranked)
                             ? first_named(context, parts[2])
                             : NULL;
    if (own != NULL && own->term != NULL)
        return term_formula(context->registry, own->term);
    const Formula *measure = stated_measure(context);
    if (measure == NULL && (measure = revenue_measure(context, remark)) != NULL && *remark == NULL)
        *remark = "The ranking was taken to go by revenue.";
    return measure;
}

const Formula *
selling_measure(QueryContext *context)
{
    static Regex stated = REGEX("\\bbest[ -]?sell[^.]*?\\b(?:by|means?) ([^.]*)");
    return measure_gone_by(context, context->registry->description, &stated);
}

const Formula *
busy_measure(QueryContext *context)
{
    static Regex stated = REGEX("\\bbusiest\\W* (?:\\w+ )?(?:by|means?) ([^.,]*)");
    return measure_gone_by(context, context->registry->description, &stated);
}

const Formula *
average_term(QueryContext *context, const Column *column)
{
    FOR_EACH (const Term, term, context->registry->terms) {
        const Formula *formula = term->kind == TERM_METRIC && array_has(term->columns, column)
                                     ? term_formula(context->registry, term)
                                     : NULL;
        if (formula != NULL && term_expand(context, formula)->op == OP_AVERAGE &&
            name_has_word(term->name, AVERAGED_WORDS))
            return formula;
    }
    return NULL;
}

const Table *
sales_table(QueryContext *context)
{
    const Formula *units = units_measure(context);
    const Formula *revenue = units == NULL ? revenue_measure(context, NULL) : NULL;
    if (units != NULL || revenue != NULL)
        return formula_table(context, units != NULL ? units : revenue);
    const Table *found = NULL;
    FOR_EACH (const Table, table, context->registry->schema->tables) {
        if (name_ends_in(table->name, SALES_WORDS) && found != NULL)
            return NULL;
        found = name_ends_in(table->name, SALES_WORDS) ? table : found;
    }
    return found;
}

const Formula *
units_measure(QueryContext *context)
{
    static const char *const names[] = { "units sold", "units", "quantity sold", NULL };
    const Formula *term = metric_called(context->registry, names);
    term = term != NULL ? term : metric_about(context->registry, "sold");
    const Column *found = NULL;
    FOR_EACH (const Table, table, context->registry->schema->tables) {
        const Column *quantity = term == NULL && name_has_word(table->name, SALES_WORDS)
                                     ? table_quantity_called(context->registry, table, "quantity")
                                     : NULL;
        if (quantity != NULL && found != NULL)
            return NULL;
        found = quantity != NULL ? quantity : found;
    }
    return term != NULL ? term : sum_of(context, found);
}

const Formula *
money_measure(QueryContext *context, const Table *table)
{
    const Formula *revenue = revenue_measure(context, NULL);
    const Column *amount = table != NULL ? table_amount_column(context->registry, table) : NULL;
    if (amount != NULL && !name_has_word(amount->name, "price"))
        return sum_of(context, amount);
    const Table *facts = formula_table(context, revenue);
    if (facts != NULL && (table == NULL || path_leads_to_one(context, facts, table)))
        return revenue;
    /* A purchase order is worth what its lines add up to. */
    const Formula *other = table_is_event(context, table) ? metric_about(context->registry, "spend") : NULL;
    return other != NULL && path_leads_to_one(context, formula_table(context, other), table) ? other : NULL;
}

const Formula *
money_of_row(QueryContext *context, Entity entity)
{
    const Column *own = table_amount_column(context->registry, entity.table);
    if (own == NULL && table_has_names(entity.table))
        own = table_quantity_called(context->registry, entity.table, "price");
    if (own != NULL)
        return formula_new(context->arena, (Formula){ OP_COLUMN, .entity = entity, .column = own });
    const Formula *measure = money_measure(context, entity.table);
    if (measure == NULL || formula_table(context, measure) == entity.table)
        return NULL;
    return formula_new(context->arena,
                       (Formula){ OP_ROLLUP, list_append(context->arena, (List){ 0 }, measure), entity });
}

const Formula *
popularity_measure(QueryContext *context, const Table *table)
{
    static Regex stated = REGEX("\\b(?:by|means?|is) ([^.]*)");
    const Term *term = term_find(context->registry, "popular");
    if (term != NULL)
        return term->kind == TERM_METRIC ? term_formula(context->registry, term)
                                         : measure_gone_by(context, term->meaning, &stated);
    const Formula *units = units_measure(context);
    if (units != NULL && path_leads_to_one(context, formula_table(context, units), table) &&
        table_column_with_role(table, ROLE_TIMESTAMP) == NULL && !table_holds_people(table) &&
        time_of_table(context, table) == NULL) {
        const Path *path = path_find(context, formula_table(context, units), (Entity){ table });
        if (path->hops.len > 0 &&
            table_column_with_role(hop_end(*(const Hop *)path->hops.pdata[0]), ROLE_LABEL) != NULL)
            return units;
    }
    const Table *child = NULL;
    gboolean has_events = FALSE;
    FOR_EACH (const ForeignKey, key, table->keys)
        has_events |= key->from != table && table_is_event(context, key->from);
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from == table || key->from == child || (has_events && !table_is_event(context, key->from)))
            continue;
        if (child != NULL)
            return NULL;
        child = key->from;
    }
    return child != NULL && !table_is_junction(child)
               ? formula_aggregate(context->arena, OP_COUNT, child, NULL)
               : NULL;
}

const Table *
table_of_term(QueryContext *context, const Term *term)
{
    const Mention *named = first_named(context, term->name);
    return named != NULL && named->kind == MENTION_TABLE ? named->table : NULL;
}
