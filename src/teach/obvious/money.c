/* Revenue and what follows from it, cash, refunds, recurring revenue and the value of stock. */
#include "base/array.h"
#include "english/names.h"
#include "semantic/tables.h"
#include "sql/tree/fragment.h"
#include "teach/obvious/guesser.h"

#define SALE_NOUNS "order|invoice|sale|receipt|booking|reservation|header"
#define NOT_SALES                                                                                            \
    "purchase|po|supplier|vendor|return|cart|quote|work|transfer|production|archive|backup|old|tmp"
#define PAID_OUT "claim|supplier|vendor|seller|payroll|salary|expense|loan|grant|tax"
#define QUANTITY "(order |ordered )?(quantity|qty|units)( ordered| sold)?"
#define UNIT_PRICE "(unit |item |sale |sales |selling |sold )?price( each| per unit)?|unit amount"
#define TOTAL                                                                                                \
    "((order|invoice|sale|sales|booking|grand|payment) )?(total|amount|value|revenue)|total "                \
    "(amount|price|value)"

/* Rows that each have an amount of money. */
typedef struct {
    const Table *sale; /* the order that they are, or belong to */
    const Column *price;
    const Column *quantity; /* NULL where the price is that of the whole row */
    int rank;
} Takings;

static const char *
sum_of(Guesser *guesser, const char *value, const Column *money, CountedRows rows)
{
    guint scale = money != NULL ? profile_of(guesser->registry, money)->scale : 1;
    if (rows.condition != NULL)
        value = guess_printf(guesser, "CASE WHEN %s THEN %s ELSE 0 END", rows.condition, value);
    return scale > 1 ? guess_printf(guesser, "SUM(%s) / %u.0", value, scale)
                     : guess_printf(guesser, "SUM(%s)", value);
}

static gboolean
is_readable(Guesser *guesser, const char *name, CountedRows rows)
{
    if (rows.unread != NULL)
        harvest_leave_out(guesser->harvest, "measure", name,
                          guess_printf(guesser,
                                       "say what the codes of %s mean, since some rows may not count",
                                       guess_place(guesser, rows.unread)));
    return rows.unread == NULL;
}

static gboolean
is_money_in(const Table *table)
{
    return name_ends_in(table->name, "payment") && !name_has_word(table->name, PAID_OUT) &&
           guess_parent(table, PAID_OUT) == NULL;
}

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
    const Column *total =
        guess_quantity(guesser, table,
                       is_line ? "(line |extended |net )?(total|amount)|(extended|line|total) price" : TOTAL);
    /* A discount on the whole order is not in its lines. */
    gboolean lines_add_up = is_line && guess_quantity(guesser, sale, "discount.*") == NULL;
    if ((lines_add_up || (is_sale && total == NULL)) && quantity != NULL && price != NULL)
        return (Takings){ sale, price, quantity, 4 };
    if (total != NULL && (is_sale || lines_add_up))
        return (Takings){ sale, total, NULL, is_sale ? 3 : 2 };
    return total != NULL && is_money_in(table) ? (Takings){ table, total, NULL, 1 } : (Takings){ 0 };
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
    return has_rival || (best.rank == 1 && (has_sales || pay_for_priced_events(guesser, best.sale)))
               ? (Takings){ 0 }
               : best;
}

/* What a line's discount takes off its `gross` value; "" if it has none, and NULL if its unit is not clear.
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
    if (name_has_word(discount->name, "amount|cents|pence|value|total")) {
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
    if (takings.rank == 1 || (key == NULL && takings.price->table != takings.sale))
        return;
    if (rows.condition != NULL)
        counted = guess_printf(guesser, "CASE WHEN %s THEN %s END", rows.condition, counted);
    guess_term(guesser, guess_printf(guesser, "average %s value|average order value|AOV", noun),
               guess_printf(guesser, "%s / COUNT(%s%s)", revenue, key != NULL ? "DISTINCT " : "", counted),
               rows.words, "The revenue over the number of %s.", takings.sale->display);
}

static void
suggest_of_lines(Guesser *guesser, Takings takings, const char *net, const char *discount, CountedRows rows)
{
    const char *quantity = guess_column_sql(guesser, takings.quantity);
    const char *place = guess_place(guesser, takings.quantity);
    guess_term(guesser, "units sold|units", sum_of(guesser, quantity, NULL, rows), rows.words,
               "%s is a quantity that was sold.", place);
    if (*discount != '\0')
        guess_term(guesser, "discount given|discounts given", sum_of(guesser, discount, takings.price, rows),
                   rows.words, "What the discounts of %s take off.", takings.price->table->display);
    const Column *cost = guess_quantity(guesser, takings.price->table, "unit cost|cost price|cost each");
    if (cost == NULL ||
        profile_of(guesser->registry, cost)->scale != profile_of(guesser->registry, takings.price)->scale)
        return;
    const char *spent = guess_printf(guesser, "%s * %s", guess_column_sql(guesser, cost), quantity);
    guess_term(guesser, "cost of goods sold|cost of goods|COGS", sum_of(guesser, spent, cost, rows),
               rows.words, "%s is a cost, and %s a quantity.", guess_place(guesser, cost), place);
    guess_term(guesser, "gross profit",
               sum_of(guesser, guess_printf(guesser, "%s - %s", net, spent), cost, rows), rows.words,
               "The revenue less %s times %s.", guess_place(guesser, cost), place);
}

static void
suggest_revenue(Guesser *guesser)
{
    Takings takings = likeliest_takings(guesser);
    guesser->sales = takings.sale;
    if (takings.sale == NULL)
        return;
    CountedRows rows = rows_that_count(guesser, takings.sale);
    const char *net = guess_column_sql(guesser, takings.price);
    const char *discount =
        takings.quantity == NULL
            ? ""
            : discount_of(guesser, takings.price->table,
                          guess_printf(guesser, "%s * %s", net, guess_column_sql(guesser, takings.quantity)),
                          &net);
    if (discount == NULL)
        harvest_leave_out(guesser->harvest, "measure", "revenue",
                          "it is not clear whether the discount is an amount or a percentage");
    if (discount == NULL || !is_readable(guesser, "revenue", rows))
        return;
    const char *sql = sum_of(guesser, net, takings.price, rows);
    const char *names =
        takes_commission(guesser, takings.sale) ? "gross sales|GMV" : "revenue|sales|turnover|takings|spend";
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
    /* A booking is earned when it is used, and not when it is made. */
    const Column *use = name_ends_in(takings.sale->name, "booking|reservation")
                            ? guess_date(guesser, takings.sale, STARTS)
                            : NULL;
    if (use != NULL)
        record_set_text(revenue, "time", guess_place(guesser, use));
    suggest_average(guesser, takings, sql, rows);
    if (takings.quantity != NULL)
        suggest_of_lines(guesser, takings, net, discount, rows);
}

static void
suggest_sum(Guesser *guesser, const Table *table, const char *names)
{
    const Column *amount =
        guess_quantity(guesser, table, "(payment |refund |refunded )?amount( paid| refunded)?");
    CountedRows rows = amount != NULL ? rows_that_count(guesser, table) : (CountedRows){ 0 };
    g_autofree char *name = g_strndup(names, strcspn(names, "|"));
    if (amount != NULL && is_readable(guesser, name, rows))
        guess_term(guesser, names, sum_of(guesser, guess_column_sql(guesser, amount), amount, rows),
                   rows.words, "The sum of %s.", guess_place(guesser, amount));
}

static void
suggest_recurring(Guesser *guesser, const Table *table)
{
    const Column *monthly = guess_quantity(guesser, table, "mrr|monthly (fee|price|amount|charge|revenue)");
    const Column *status = monthly != NULL ? guess_status(guesser, table) : NULL;
    CountedRows rows = { status != NULL ? guess_status_is(guesser, status, "active") : NULL };
    if (rows.condition != NULL)
        guess_term(guesser, "MRR|monthly recurring revenue",
                   sum_of(guesser, guess_column_sql(guesser, monthly), monthly, rows),
                   "As of now. ARR is 12 times this.", "%s is paid each month, while %s is active.",
                   guess_place(guesser, monthly), guess_place(guesser, status));
}

static void
suggest_stock_value(Guesser *guesser, const Table *table)
{
    const Column *stock = guess_quantity(
        guesser, table, "((units|quantity|qty) )?(in stock|on hand)|stock( quantity| qty| level)?");
    const Column *cost =
        stock != NULL ? guess_quantity(guesser, table, "(unit |standard |std )?cost( price)?") : NULL;
    const Column *worth =
        cost != NULL || stock == NULL ? cost : guess_quantity(guesser, table, "(unit |list )?price");
    if (worth != NULL)
        guess_term(guesser, "inventory value|stock value",
                   sum_of(guesser,
                          guess_printf(guesser, "%s * %s", guess_column_sql(guesser, worth),
                                       guess_column_sql(guesser, stock)),
                          worth, (CountedRows){ 0 }),
                   cost != NULL ? "At cost, as of now." : "At selling prices, as of now.",
                   "%s is a stock, and %s what a unit is worth.", guess_place(guesser, stock),
                   guess_place(guesser, worth));
}

void
guess_money(Guesser *guesser)
{
    suggest_revenue(guesser);
    FOR_EACH (const Table, table, &guesser->tables) {
        if (name_has_word(table->name, NOT_SALES))
            continue;
        if (is_money_in(table) && table != guesser->sales)
            suggest_sum(guesser, table, "cash collected|cash received|collections");
        if (name_ends_in(table->name, "refund"))
            suggest_sum(guesser, table, "refunded amount|amount refunded");
        if (name_ends_in(table->name, "subscription|membership|contract"))
            suggest_recurring(guesser, table);
        if (name_ends_in(table->name, "product|item|part|article"))
            suggest_stock_value(guesser, table);
    }
}
