/* Everyday words for the parts that tables play: those who buy or sell, who joined, and who have left. */
#include "base/array.h"
#include "english/names.h"
#include "semantic/tables.h"
#include "semantic/terms.h"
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
    /* Where "sales" is no measure, it would be read as short for "sales reps". */
    gboolean has_sales =
        g_hash_table_contains(guesser->names, "sale") || term_find(guesser->registry, "sales") != NULL;
    if (sellers != NULL && has_sales && !name_ends_in(sales->name, "payment|receipt"))
        guess_synonyms(
            guesser, RECORD_TABLE, sellers->display, "sales reps|reps|salesperson",
            guess_printf(guesser, "Each row of %s leads to one of %s.", sales->display, sellers->display));
    if (name_ends_in(sales->name, "invoice|sale|receipt") && guess_status(guesser, sales) == NULL)
        guess_synonyms(guesser, RECORD_TABLE, sales->display, "orders|purchases",
                       "No other table holds what was bought.");
    if (name_ends_in(sales->name, "receipt"))
        guess_synonyms(guesser, RECORD_TABLE, sales->display, "transactions",
                       "Each row is one sale at a till.");
    FOR_EACH (const ForeignKey, key, sales->keys) {
        if (key->to == sales && name_ends_in(key->from->name, "line|item|detail"))
            guess_synonyms(guesser, RECORD_TABLE, key->from->display,
                           guess_printf(guesser, "%s lines|lines", guess_noun(guesser, sales)),
                           guess_printf(guesser, "Its rows are the parts of one of %s.", sales->display));
    }
}

/* Those who have a date of leaving are no longer there, unless a status or a flag says that itself. */
static void
suggest_current(Guesser *guesser, const Table *table)
{
    const Column *left =
        guess_date(guesser, table,
                   "(date )?(left|terminated|termination|stopped|retired|delisted|discontinued|churned)( at| "
                   "on| date)?");
    if (left == NULL || !left->nullable || profile_of(guesser->registry, left)->missing != NULL ||
        guess_status(guesser, table) != NULL)
        return;
    /* A time of day on a nameless row is the end of a visit. */
    if (!table_has_names(table) && profile_of(guesser->registry, left)->type == TYPE_TIMESTAMP)
        return;
    FOR_EACH (const Column, column, table->columns) {
        if (name_has_word(column->name, "active|current"))
            return;
    }
    const char *noun = guess_noun(guesser, table);
    const char *column = guess_column_sql(guesser, left);
    const char *evidence = guess_printf(guesser, "%s is empty until the end.", guess_place(guesser, left));
    guess_term(guesser, guess_printf(guesser, "active %s|current %s", noun, noun),
               guess_printf(guesser, "%s IS NULL", column), NULL, "%s", evidence);
    guess_term(guesser, guess_printf(guesser, "former %s", noun),
               guess_printf(guesser, "%s IS NOT NULL", column), NULL, "%s", evidence);
}

static void
suggest_signups(Guesser *guesser)
{
    const Table *found = NULL;
    FOR_EACH (const Table, table, &guesser->tables) {
        const Column *time = table_time_column(guesser->registry, table);
        /* The users of an account did not each sign up. */
        if (time == NULL ||
            !name_has_word(time->name, "created|signed|signup|registered|registration|joined") ||
            !name_ends_in(table->name, BUYERS "|user|subscriber") || guess_parent(table, BUYERS) != NULL)
            continue;
        if (found != NULL)
            return;
        found = table;
    }
    if (found != NULL)
        guess_synonyms(guesser, RECORD_TABLE, found->display, "signups",
                       "Each row is dated by when someone joined.");
}

static void
suggest_of_columns(Guesser *guesser, const Table *table)
{
    const Column *stars = guess_quantity(guesser, table, "stars");
    if (stars != NULL)
        guess_synonyms(guesser, RECORD_COLUMN, guess_place(guesser, stars), "rating", "Stars are a rating.");
    FOR_EACH (const ForeignKey, key, table->keys) {
        const Column *column = key->from_columns->pdata[0];
        if (key->from == key->to && name_ends_in(table->name, STAFF) &&
            name_has_word(column->name, "report|reports|supervisor|superior"))
            guess_synonyms(guesser, RECORD_COLUMN, guess_place(guesser, column), "manager",
                           "It leads from one of the staff to another.");
    }
}

void
guess_roles(Guesser *guesser)
{
    if (guesser->sales != NULL)
        suggest_of_sales(guesser, guesser->sales);
    suggest_signups(guesser);
    FOR_EACH (const Table, table, &guesser->tables) {
        suggest_current(guesser, table);
        suggest_of_columns(guesser, table);
    }
}
