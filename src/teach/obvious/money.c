/* Sums of money beside revenue: cash, refunds, donations, recurring revenue and the value of stock. */
#include "base/array.h"
#include "english/names.h"
#include "semantic/tables.h"
#include "teach/obvious/guesser.h"

#define PAID_OUT "claim|supplier|vendor|seller|payroll|salary|expense|loan|grant|tax"

const char *
guess_sum(Guesser *guesser, const char *value, const Column *money, CountedRows rows)
{
    guint scale = money != NULL ? profile_of(guesser->registry, money)->scale : 1;
    if (rows.condition != NULL)
        value = guess_printf(guesser, "CASE WHEN %s THEN %s ELSE 0 END", rows.condition, value);
    return scale > 1 ? guess_printf(guesser, "SUM(%s) / %u.0", value, scale)
                     : guess_printf(guesser, "SUM(%s)", value);
}

gboolean
guess_is_readable(Guesser *guesser, const char *name, CountedRows rows)
{
    if (rows.unread != NULL)
        harvest_leave_out(guesser->harvest, "measure", name,
                          guess_printf(guesser,
                                       "say what the codes of %s mean, since some rows may not count",
                                       guess_place(guesser, rows.unread)));
    return rows.unread == NULL;
}

gboolean
guess_is_money_in(const Table *table)
{
    return name_ends_in(table->name, "payment|charge") && !name_has_word(table->name, PAID_OUT) &&
           guess_parent(table, PAID_OUT) == NULL;
}

static void
suggest_sum(Guesser *guesser, const Table *table, const char *names)
{
    const Column *amount =
        guess_quantity(guesser, table, "(payment |refund |refunded )?amount( paid| refunded)?");
    CountedRows rows = amount != NULL ? rows_that_count(guesser, table) : (CountedRows){ 0 };
    g_autofree char *name = g_strndup(names, strcspn(names, "|"));
    if (amount != NULL && guess_is_readable(guesser, name, rows))
        guess_term(guesser, names, guess_sum(guesser, guess_column_sql(guesser, amount), amount, rows),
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
                   guess_sum(guesser, guess_column_sql(guesser, monthly), monthly, rows),
                   "As of now. ARR is 12 times this.", "%s is paid each month, while %s is active.",
                   guess_place(guesser, monthly), guess_place(guesser, status));
}

/* What a unit is worth stands beside the stock, or on the product that it is of. */
static void
suggest_of_stock(Guesser *guesser, const Table *table)
{
    const Column *stock =
        guess_quantity(guesser, table, "(\\w+ )?(in stock|on hand)|stock( quantity| qty| level)?");
    if (stock == NULL)
        return;
    const char *count = guess_column_sql(guesser, stock);
    const Column *level = guess_quantity(guesser, table, "re ?order (level|point)");
    if (level != NULL)
        guess_term(guesser, "low stock|low on stock",
                   guess_printf(guesser, "%s <= %s", count, guess_column_sql(guesser, level)),
                   "At or below the level for reordering.", "%s is a stock, and %s its least.",
                   guess_place(guesser, stock), guess_place(guesser, level));
    const Table *goods = table_has_names(table) ? table : guess_parent(table, "product|item|part|article");
    const Column *cost = guess_quantity(guesser, goods, "(unit |standard |std )?cost( price)?");
    const Column *worth =
        cost != NULL ? cost : guess_quantity(guesser, goods, "(unit |list |trade |retail )?price");
    if (worth != NULL)
        guess_term(guesser, "inventory value|stock value",
                   guess_sum(guesser,
                             guess_printf(guesser, "%s * %s", guess_column_sql(guesser, worth), count), worth,
                             (CountedRows){ 0 }),
                   cost != NULL ? "At cost, as of now." : "At selling prices, as of now.",
                   "%s is a stock, and %s what a unit is worth.", guess_place(guesser, stock),
                   guess_place(guesser, worth));
}

void
guess_money(Guesser *guesser)
{
    FOR_EACH (const Table, table, &guesser->tables) {
        if (name_has_word(table->name, NOT_SALES))
            continue;
        if (guess_is_money_in(table) && name_ends_in(table->name, "payment") && table != guesser->sales)
            suggest_sum(guesser, table, "cash collected|cash received|collections");
        if (name_ends_in(table->name, "refund"))
            suggest_sum(guesser, table, "refunded amount|amount refunded");
        if (name_ends_in(table->name, "subscription|membership|contract"))
            suggest_recurring(guesser, table);
        if (name_ends_in(table->name, "donation") ||
            (name_ends_in(table->name, "gift") && guess_parent(table, "donor") != NULL))
            suggest_sum(guesser, table, "amount raised|raised");
        suggest_of_stock(guesser, table);
    }
}
