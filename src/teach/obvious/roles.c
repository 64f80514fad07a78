/* The parts that tables play in a sale have everyday names: those who buy, those who sell, those who carry.
 */
#include "base/array.h"
#include "english/names.h"
#include "semantic/tables.h"
#include "sql/tree/fragment.h"
#include "teach/obvious/guesser.h"

#define BUYERS "customer|client|account|member|guest"
#define STAFF "employee|staff"

static void
suggest_of_buyers(Guesser *guesser, const Table *buyers)
{
    const Table *sales = guesser->sales;
    const char *evidence =
        guess_printf(guesser, "Each row of %s is of one of %s.", sales->display, buyers->display);
    guess_synonyms(guesser, RECORD_TABLE, buyers->display,
                   name_ends_in(buyers->name, "account") ? "customers|clients" : "customers|accounts|buyers",
                   evidence);
    if (!name_ends_in(sales->name, "order|sale|booking|reservation|invoice") ||
        guess_status(guesser, sales) != NULL)
        return;
    const char *buyer = guess_noun(guesser, buyers);
    const char *sale = guess_noun(guesser, sales);
    g_autofree char *row = fragment_of_row(guesser->registry->schema->dialect, sales);
    guess_term(guesser, guess_printf(guesser, "repeat %s", buyer),
               guess_printf(guesser, "COUNT(%s) > 1", row),
               guess_printf(guesser, "One with more than one %s.", sale), "%s", evidence);
    if (table_time_column(guesser->registry, buyers) == NULL)
        guess_term(guesser, guess_printf(guesser, "new %s", buyer), NULL,
                   guess_printf(guesser, "A %s is new in the period of their first %s.", buyer, sale),
                   "%s has no date of its own.", buyers->display);
}

static void
suggest_of_sales(Guesser *guesser, const Table *sales)
{
    const Table *buyers = guess_parent(sales, BUYERS);
    if (buyers != NULL)
        suggest_of_buyers(guesser, buyers);
    const Table *sellers = guess_parent(sales, STAFF);
    sellers = sellers == NULL && buyers != NULL ? guess_parent(buyers, STAFF) : sellers;
    if (sellers != NULL && !name_ends_in(sales->name, "payment"))
        guess_synonyms(
            guesser, RECORD_TABLE, sellers->display, "sales reps|reps|salesperson|sales agents",
            guess_printf(guesser, "Each row of %s leads to one of %s.", sales->display, sellers->display));
    if (name_ends_in(sales->name, "invoice|sale|receipt") && guess_status(guesser, sales) == NULL)
        guess_synonyms(guesser, RECORD_TABLE, sales->display, "orders|purchases",
                       "No other table holds what was bought.");
    FOR_EACH (const ForeignKey, key, sales->keys) {
        if (key->to == sales && name_ends_in(key->from->name, "line|item|detail"))
            guess_synonyms(guesser, RECORD_TABLE, key->from->display,
                           guess_printf(guesser, "%s lines|lines", guess_noun(guesser, sales)),
                           guess_printf(guesser, "Its rows are the parts of one of %s.", sales->display));
    }
}

/* Words of the trade for a table of that name. */
static const struct {
    const char *nouns;
    const char *synonyms;
} trade_words[] = {
    { "shipper|carrier|courier", "carriers|shippers|couriers" },
    { "product", "SKUs" },
    { "subscription", "subs" },
};

void
guess_roles(Guesser *guesser)
{
    if (guesser->sales != NULL)
        suggest_of_sales(guesser, guesser->sales);
    FOR_EACH (const Table, table, &guesser->tables) {
        g_autofree char *name = name_in_singular(table->name);
        for (gsize i = 0; strchr(name, ' ') == NULL && i < G_N_ELEMENTS(trade_words); i++) {
            if (name_ends_in(name, trade_words[i].nouns))
                guess_synonyms(guesser, RECORD_TABLE, table->display, trade_words[i].synonyms,
                               "These are common words for it.");
        }
        FOR_EACH (const ForeignKey, key, table->keys) {
            const Column *column = key->from_columns->pdata[0];
            if (key->from == key->to && name_ends_in(name, STAFF) &&
                name_has_word(column->name, "reports|supervisor|superior"))
                guess_synonyms(guesser, RECORD_COLUMN, guess_place(guesser, column), "manager|boss",
                               "It leads from one of the staff to another.");
        }
    }
}
