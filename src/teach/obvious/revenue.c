/* Revenue, and what follows from it: the average sale, units, discounts and profit. */
#include "base/array.h"
#include "english/names.h"
#include "semantic/tables.h"
#include "sql/tree/fragment.h"
#include "teach/obvious/guesser.h"

#define SALE_NOUNS "order|invoice|sale|receipt|booking|reservation|enrolment|enrollment|header"
#define QUANTITY "(order |ordered )?(quantity|qty|units)( ordered| sold)?"
#define UNIT_PRICE "(unit |item |sale |sales |selling |sold )?price( each| per unit)?|unit amount"
#define TOTAL                                                                                                \
    "((order|invoice|sale|sales|booking|grand|payment) )?(total|amount|value|revenue)|total "                \
    "(amount|price|value)"
#define LINE_TOTAL "(line |extended |net )?(total|amount)|(extended|line|total) price|(amount )?paid"
#define GROSS "gross( amount| price| value)?|sub ?total|fee"

/* Where revenue may be found, the least likely first. */
typedef enum {
    TAKINGS_NONE,
    TAKINGS_PAYMENTS,
    TAKINGS_AMOUNTS,
    TAKINGS_SALE_TOTALS,
    TAKINGS_PRICED_UNITS
} TakingsRank;

/* Rows that each have an amount of money. */
typedef struct {
    const Table *sale; /* the order that they are, or belong to */
    const Column *price;
    const Column *quantity; /* NULL where the price is that of the whole row */
    TakingsRank rank;
    gboolean is_gross; /* a discount beside it is yet to come off */
} Takings;

static Takings
takings_of(const Guesser *guesser, const Table *table)
{
    const Table *parent = guess_parent(table, SALE_NOUNS);
    gboolean is_sale = name_ends_in(table->name, SALE_NOUNS);
    gboolean is_line = parent != NULL && (name_ends_in(table->name, "line|item|detail|product|position") ||
                                          name_has_all_words(table->name, "line"));
    const Table *sale = is_line ? parent : table;
    if (name_has_word(table->name, NOT_SALES) || name_has_word(sale->name, NOT_SALES) ||
        guess_parent(sale, "supplier|vendor") != NULL)
        return (Takings){ 0 };
    const Column *quantity = guess_quantity(guesser, table, QUANTITY);
    const Column *price = guess_quantity(guesser, table, UNIT_PRICE);
    const Column *total = guess_quantity(guesser, table, is_line ? LINE_TOTAL : TOTAL);
    const Column *gross = total == NULL ? guess_quantity(guesser, table, GROSS) : NULL;
    /* A discount on the whole order is not in its lines. */
    gboolean lines_add_up = is_line && guess_quantity(guesser, sale, "discount.*") == NULL;
    if ((lines_add_up || (is_sale && total == NULL)) && quantity != NULL && price != NULL)
        return (Takings){ sale, price, quantity, TAKINGS_PRICED_UNITS, TRUE };
    if (total != NULL && (is_sale || lines_add_up))
        return (Takings){ sale, total, NULL, is_sale ? TAKINGS_SALE_TOTALS : TAKINGS_AMOUNTS };
    if (gross != NULL && (is_sale || lines_add_up))
        return (Takings){ sale, gross, NULL, TAKINGS_AMOUNTS, TRUE };
    return total != NULL && guess_is_money_in(table) ? (Takings){ table, total, NULL, TAKINGS_PAYMENTS }
                                                     : (Takings){ 0 };
}

/* Whether something that the payer got has a price of its own, as a course that was booked has. */
static gboolean
pay_for_priced_events(const Guesser *guesser, const Table *payments)
{
    FOR_EACH (const ForeignKey, key, payments->keys) {
        FOR_EACH (const ForeignKey, other, key->to->keys) {
            if (key->from == payments && other->from != payments && !table_has_names(other->from) &&
                guess_quantity(guesser, other->from,
                               "(\\w+ )?(price|total|charge)|(\\w+ )?(?<!monthly )fee") != NULL)
                return TRUE;
        }
    }
    return FALSE;
}

/* Nothing, where two tables are as likely. Payments are revenue only where nothing is sold or billed. */
static Takings
likeliest_takings(const Guesser *guesser)
{
    Takings best = { 0 };
    gboolean has_rival = FALSE;
    gboolean has_sales = FALSE;
    FOR_EACH (const Table, table, &guesser->tables) {
        Takings takings = takings_of(guesser, table);
        has_sales |=
            name_ends_in(table->name, "order|invoice|sale") && !name_has_word(table->name, NOT_SALES);
        has_rival = takings.rank == best.rank || (has_rival && takings.rank < best.rank);
        best = takings.rank > best.rank ? takings : best;
    }
    return has_rival ||
                   (best.rank == TAKINGS_PAYMENTS && (has_sales || pay_for_priced_events(guesser, best.sale)))
               ? (Takings){ 0 }
               : best;
}

/*
 * What a line's discount takes off its `gross` value; "" if it has none, and NULL if its unit is not clear.
 */
static const char *
discount_of(Guesser *guesser, const Table *lines, const char *gross, const char **net)
{
    const Column *discount = guess_quantity(guesser, lines, "(.* )?discount.*");
    *net = gross;
    if (discount == NULL)
        return "";
    const ColumnSample *sample = &profile_of(guesser->registry, discount)->sample;
    const char *value = guess_column_sql(guesser, discount);
    value = sample->nulls > 0 ? guess_printf(guesser, "COALESCE(%s, 0)", value) : value;
    if (name_has_word(discount->name, "amount|cents|pence|value|total") || sample->shape.greatest > 100) {
        *net = guess_printf(guesser, "%s - %s", gross, value);
        return value;
    }
    gboolean is_fraction = sample->shape.greatest <= 1;
    if (!is_fraction && !name_has_word(discount->name, "pct|percent|percentage|rate"))
        return NULL;
    value = is_fraction ? value : guess_printf(guesser, "%s / 100.0", value);
    *net = guess_printf(guesser, "%s * (1 - %s)", gross, value);
    return guess_printf(guesser, "%s * %s", gross, value);
}

/* A marketplace takes a commission, and does not earn all that is sold. */
static gboolean
takes_commission(const Guesser *guesser, const Table *sale)
{
    FOR_EACH (const Table, table, &guesser->tables) {
        if (name_ends_in(table->name, "seller|merchant|payout"))
            return TRUE;
    }
    FOR_EACH (const ForeignKey, key, sale->keys) {
        if (key->from == sale && !name_ends_in(key->to->name, "employee|staff|rep|agent|person") &&
            guess_quantity(guesser, key->to, ".*commission.*") != NULL)
            return TRUE;
        if (key->to == sale &&
            guess_quantity(guesser, key->from, "(platform |seller |marketplace )?(fee|commission)") != NULL &&
            guess_quantity(guesser, key->from, UNIT_PRICE) != NULL)
            return TRUE;
    }
    return FALSE;
}

static void
suggest_average(Guesser *guesser, Takings takings, const char *revenue, CountedRows rows)
{
    const char *key = NULL;
    FOR_EACH (const ForeignKey, each, takings.price->table->keys) {
        if (each->to == takings.sale && each->from == takings.price->table && each->from != each->to &&
            each->from_columns->len == 1)
            key = guess_column_sql(guesser, each->from_columns->pdata[0]);
    }
    const char *noun =
        name_ends_in(takings.sale->name, "header") ? "order" : guess_noun(guesser, takings.sale);
    const char *counted = key != NULL ? key : guess_column_sql(guesser, takings.price);
    if (takings.rank == TAKINGS_PAYMENTS || (key == NULL && takings.price->table != takings.sale))
        return;
    if (rows.condition != NULL)
        counted = guess_printf(guesser, "CASE WHEN %s THEN %s END", rows.condition, counted);
    guess_term(guesser,
               guess_printf(guesser, "average %s value|average order value|AOV|average basket", noun),
               guess_printf(guesser, "%s / COUNT(%s%s)", revenue, key != NULL ? "DISTINCT " : "", counted),
               rows.words, "The revenue over the number of %s.", takings.sale->display);
}

/* A cost is taken to be of a unit if the price beside it is, or if its name says so. */
static void
suggest_profit(Guesser *guesser, Takings takings, const Column *quantity, const char *net, CountedRows rows)
{
    const Column *cost = guess_quantity(guesser, takings.price->table, "(unit )?cost|cost (price|each)");
    if (cost == NULL ||
        profile_of(guesser->registry, cost)->scale != profile_of(guesser->registry, takings.price)->scale)
        return;
    const char *spent = guess_column_sql(guesser, cost);
    if (takings.quantity != NULL || name_has_word(cost->name, "unit|price|each"))
        spent = guess_printf(guesser, "%s * %s", spent, guess_column_sql(guesser, quantity));
    const char *evidence =
        guess_printf(guesser, "%s is the cost of what was sold.", guess_place(guesser, cost));
    const char *profit = guess_sum(guesser, guess_printf(guesser, "%s - %s", net, spent), cost, rows);
    guess_term(guesser, "cost of goods sold|cost of goods|COGS", guess_sum(guesser, spent, cost, rows),
               rows.words, "%s", evidence);
    guess_term(guesser, "gross profit|GP", profit, rows.words, "%s", evidence);
    Record *margin =
        guess_term(guesser, "gross margin|margin",
                   guess_printf(guesser, "100.0 * %s / (%s)", profit, guess_sum(guesser, net, cost, rows)),
                   "The gross profit, as a percentage of what was sold.", "%s", evidence);
    if (margin != NULL)
        record_set_text(margin, "format", "percentage");
}

static void
suggest_of_lines(Guesser *guesser, Takings takings, const char *net, CountedRows rows)
{
    const Column *quantity = guess_quantity(guesser, takings.price->table, QUANTITY);
    if (quantity == NULL)
        return;
    guess_term(guesser, "units sold|units|items sold",
               guess_sum(guesser, guess_column_sql(guesser, quantity), NULL, rows), rows.words,
               "%s is a quantity that was sold.", guess_place(guesser, quantity));
    suggest_profit(guesser, takings, quantity, net, rows);
}

/* Where the business records what it buys, "spend" may be its own as well as a customer's. */
static const char *
names_of_revenue(const Guesser *guesser, const Table *sale)
{
    if (takes_commission(guesser, sale))
        return "GMV|gross merchandise value";
    FOR_EACH (const Table, table, &guesser->tables) {
        if (name_has_word(table->name, "purchase|expense"))
            return "revenue|sales|turnover|takings";
    }
    return "revenue|sales|turnover|takings|spend";
}

void
guess_revenue(Guesser *guesser)
{
    Takings takings = likeliest_takings(guesser);
    guesser->sales = takings.sale;
    if (takings.sale == NULL)
        return;
    CountedRows rows = rows_that_count(guesser, takings.sale);
    const char *net = guess_column_sql(guesser, takings.price);
    if (takings.quantity != NULL)
        net = guess_printf(guesser, "%s * %s", net, guess_column_sql(guesser, takings.quantity));
    /* What a marketplace sells is counted before its discounts. */
    const char *discount = takings.is_gross && !takes_commission(guesser, takings.sale)
                               ? discount_of(guesser, takings.price->table, net, &net)
                               : "";
    if (discount == NULL)
        harvest_leave_out(guesser->harvest, "measure", "revenue",
                          "it is not clear whether the discount is an amount or a percentage");
    if (discount == NULL || !guess_is_readable(guesser, "revenue", rows))
        return;
    const char *sql = guess_sum(guesser, net, takings.price, rows);
    const char *names = names_of_revenue(guesser, takings.sale);
    if (takings.price->table != takings.sale)
        names = guess_printf(guesser, "%s|%s value", names, guess_noun(guesser, takings.sale));
    const char *description =
        guess_printf(guesser, "%s%s", *discount != '\0' ? "Net of discounts." : "", rows.words);
    const char *price = guess_place(guesser, takings.price);
    Record *revenue =
        takings.quantity != NULL
            ? guess_term(guesser, names, sql, description, "%s is a price, and %s a quantity.", price,
                         guess_place(guesser, takings.quantity))
            : guess_term(guesser, names, sql, description, "%s is the money that comes in.", price);
    if (revenue == NULL)
        return;
    /* A booking is earned when it is used and an order when it is billed, not when they are made. */
    const Column *use = name_ends_in(takings.sale->name, "booking|reservation")
                            ? guess_date(guesser, takings.sale, STARTS)
                            : guess_date(guesser, takings.sale, "(invoiced|billed) (at|on)");
    if (use != NULL)
        record_set_text(revenue, "time", guess_place(guesser, use));
    suggest_average(guesser, takings, sql, rows);
    if (*discount != '\0')
        guess_term(guesser, "discount given|discounts given",
                   guess_sum(guesser, discount, takings.price, rows), rows.words,
                   "What the discounts of %s take off.", takings.price->table->display);
    suggest_of_lines(guesser, takings, net, rows);
}
