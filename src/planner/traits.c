#include "planner/traits.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/words.h"
#include "semantic/paths.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

#define AMOUNT_WORDS                                                                                         \
    "expense|donation|payout|commission|earning|spending|expenditure|income|fee|cost|toll|spend"
#define FLOW_WORDS MONEY_TABLES "|profit|loss|debit|budget"

gboolean
column_is_called(const Column *column, const char *words)
{
    FOR_EACH (const char, synonym, column->synonyms) {
        if (name_has_word(synonym, words))
            return TRUE;
    }
    return name_has_word(column->name, words);
}

const ForeignKey *
column_own_key(const Column *column)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (key->from_columns->len == 1 && key->from_columns->pdata[0] == column)
            return key;
    }
    return NULL;
}

gboolean
column_identifies_rows(const Column *column)
{
    return (column->roles & ROLE_LABEL) || column->unique ||
           (column->table->primary_key->len == 1 && column->table->primary_key->pdata[0] == column);
}

gboolean
table_is_event(QueryContext *context, const Table *table)
{
    if (table == NULL)
        return FALSE;
    return !table_has_names(table) && !table_holds_people(table) && time_of_table(context, table) != NULL;
}

gboolean
table_is_junction(const Table *table)
{
    guint keys = 0;
    FOR_EACH (const ForeignKey, key, table->keys)
        keys += key->from == table;
    FOR_EACH (const Column, column, table->columns) {
        if (!column_is_key(column) && value_type_is_number(column->type))
            return FALSE;
    }
    return keys >= 2 && table->columns->len <= keys + 2;
}

const Table *
table_classified_by(const Table *table)
{
    const ForeignKey *only = NULL;
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from != table &&
            (only != NULL || !name_ends_in(table->name, "category|type|genre|kind|format|status|stage")))
            return table;
        only = key->from != table ? key : only;
    }
    for (guint i = 0; only != NULL && table_is_junction(only->from) && i < only->from->keys->len; i++) {
        const ForeignKey *other = only->from->keys->pdata[i];
        if (other->from == only->from && other != only)
            return other->to;
    }
    return only != NULL ? only->from : table;
}

gboolean
table_noun_is(const Table *table, const char *words)
{
    return name_ends_in(table->name, words) ||
           (name_ends_in(table->name, "log|list|record|data|transaction") &&
            name_has_word(table->name, words));
}

gboolean
table_holds_money(const Table *table)
{
    return table_noun_is(table, MONEY_TABLES "|invoice|bill");
}

gboolean
table_holds_buyers(const Table *table)
{
    return name_ends_in(table->name, BUYER_WORDS);
}

const Table *
registry_only_table(const Registry *registry)
{
    return registry->schema->tables->len == 1 ? registry->schema->tables->pdata[0] : NULL;
}

static List
add_tables(QueryContext *context, List tables, const Formula *formula)
{
    if (formula->entity.table != NULL)
        return list_has(tables, formula->entity.table)
                   ? tables
                   : list_append(context->arena, tables, formula->entity.table);
    for (guint i = 0; i < (formula->op == OP_WHERE ? 1 : formula->args.len); i++)
        tables = add_tables(context, tables, formula_arg(formula, i));
    return tables;
}

const Table *
formula_table(QueryContext *context, const Formula *formula)
{
    List tables = formula != NULL ? add_tables(context, (List){ 0 }, formula) : (List){ 0 };
    const Table *finest = tables.len > 1 ? finest_table(context, tables) : NULL;
    return finest != NULL ? finest : list_at(tables, 0);
}

const Column *
table_quantity_called(const Registry *registry, const Table *table, const char *words)
{
    FOR_EACH (const Column, column, table->columns) {
        if (column_is_called(column, words) && column_is_quantity(registry, column))
            return column;
    }
    return NULL;
}

/* "sale_price" in the table of sales, but not "list_price" or "total_items". */
static gboolean
is_plain_amount(const Column *column, const char *amount)
{
    g_autoptr(GPtrArray) words = words_split(column->name);
    FOR_EACH (const char, word, words) {
        g_autofree char *singular = word_singular(word);
        if (!words_have("grand|total|amount|price|cent|pence|usd|eur|gbp|value", singular) &&
            !name_has_word(column->table->name, singular))
            return FALSE;
    }
    return name_has_word(column->name, amount);
}

/* "tip" in the table of tips. */
static const Column *
namesake_amount(const Registry *registry, const Table *table)
{
    if (!table_noun_is(table, MONEY_TABLES "|" ADDITIVE_WORDS))
        return NULL;
    FOR_EACH (const Column, column, table->columns) {
        g_autofree char *own = name_in_singular(column->name);
        if (table_noun_is(table, own) && column_is_quantity(registry, column))
            return column;
    }
    return NULL;
}

gboolean
table_means_money(const Registry *registry, const Table *table)
{
    gboolean is_money = table_noun_is(table, AMOUNT_WORDS) || namesake_amount(registry, table) != NULL;
    FOR_EACH (const char, synonym, table->synonyms)
        is_money |= name_ends_in(synonym, AMOUNT_WORDS);
    return is_money && table_amount_column(registry, table) != NULL;
}

const Column *
table_amount_column(const Registry *registry, const Table *table)
{
    const Column *namesake = namesake_amount(registry, table);
    if (namesake != NULL)
        return namesake;
    /* Beside a quantity, a price is that of one unit. */
    const char *amount = table_quantity_called(registry, table, "quantity") != NULL
                             ? "total|amount|value"
                             : "total|amount|price|value";
    const Column *found = NULL;
    FOR_EACH (const Column, column, table->columns) {
        if (!is_plain_amount(column, amount) || !column_is_quantity(registry, column))
            continue;
        if (found != NULL)
            return NULL;
        found = column;
    }
    /* What is spent is called a cost, and beside its tax an amount is called net. */
    if (found == NULL && table_noun_is(table, "spend|spending|expense"))
        found = table_quantity_called(registry, table, "cost");
    for (const char *const *net = (const char *const[]){ "net_total", "net_amount", NULL };
         found == NULL && *net != NULL; net++)
        found = table_find_column(table, *net);
    return found != NULL && column_is_quantity(registry, found) ? found : NULL;
}

gboolean
table_has_status(const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        if (name_has_word(column->name, "status|state|void|voided|cancelled|canceled|refunded") &&
            !name_has_word(column->name, "billing|ship|shipping"))
            return TRUE;
    }
    return FALSE;
}

static gboolean
text_time_unit(const char *text, Regex *place, double *seconds)
{
    static const char *const units[] = { "millisecond|ms", "second|sec", "minute|min", "hour|hr",
                                         "day|night",      "week",       "month",      "year" };
    g_autofree char *word = text != NULL ? regex_capture(place, text) : NULL;
    for (gsize i = 0; word != NULL && i < G_N_ELEMENTS(units); i++) {
        if (name_has_word(word, units[i])) {
            *seconds = i == 0 ? 0.001 : (double)time_unit_seconds(i == 7 ? UNIT_YEAR : (TimeUnit)(i - 1));
            return TRUE;
        }
    }
    return FALSE;
}

gboolean
formula_time_unit(QueryContext *context, const Formula *formula, double *seconds)
{
    static Regex in_name =
        REGEX("\\b((?:milli)?seconds|ms|secs?|minutes|mins|hours|hrs|days|nights|weeks|months)\\b");
    static Regex in_prose = REGEX(
        "(?:^|\\bin |\\bmany |\\bof )((?:milli)?seconds|minutes|hours|days|nights|weeks|months|years)\\b");
    if (formula->op == OP_DURATION) {
        *seconds = (double)time_unit_seconds(formula->unit);
        return TRUE;
    }
    if (formula->op != OP_COLUMN && formula->op != OP_TERM)
        return formula->op >= OP_SUM && formula->op <= OP_PERCENTILE &&
               formula_time_unit(context, formula_arg(formula, 0), seconds);
    if (formula->op == OP_COLUMN ? !column_is_quantity(context->registry, formula->column)
                                 : formula_is_condition(formula))
        return FALSE;
    g_autofree char *name =
        name_in_words(formula->op == OP_COLUMN ? formula->column->name : formula->term->name);
    return text_time_unit(name, &in_name, seconds) ||
           text_time_unit(formula->op == OP_COLUMN ? formula->column->description : formula->term->meaning,
                          &in_prose, seconds);
}

gboolean
formula_adds_up(const Formula *quantity)
{
    const char *name = quantity->op == OP_COLUMN ? quantity->column->name
                       : quantity->op == OP_TERM ? quantity->term->name
                                                 : "";
    g_autofree char *words = name_in_words(name);
    g_autofree char *singular = name_in_singular(name);
    /* A ledger's income adds up, but that of people is sooner averaged. */
    gboolean is_flow = quantity->op == OP_COLUMN && name_ends_in(name, FLOW_WORDS) &&
                       !name_has_word(name, "median|mean") && !table_holds_people(quantity->column->table);
    /* A "unit cost" is that of one. */
    return (name_has_word(name, ADDITIVE_WORDS) || is_flow || !g_str_equal(words, singular)) &&
           !g_str_has_prefix(words, "unit ") &&
           !name_has_word(name, AVERAGED_WORDS "|price|rate|average|avg|percent|pct|per|max|min|limit");
}
