#include "link/complete/offers.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "english/names.h"

static const char *const periods[] = {
    "last month",   "last week",      "last quarter", "last year",     "this month",  "this week",
    "this quarter", "this year",      "today",        "yesterday",     "last 7 days", "last 30 days",
    "last 90 days", "last 12 months", "year to date", "month to date", "January",     "February",
    "March",        "April",          "May",          "June",          "July",        "August",
    "September",    "October",        "November",     "December",
};

static const char *const grains[] = { "week", "day", "quarter", "year", "day of week" };

typedef struct {
    Arena *arena;
    GPtrArray *all;
    gboolean has_times;
} OfferList;

/* Takes `label`. */
static void
add(OfferList *offers, CompletionOffer offer, char *label)
{
    offer.folded = arena_take(offers->arena, text_fold(label));
    offer.label = arena_take(offers->arena, label);
    g_ptr_array_add(offers->all, arena_copy(offers->arena, &offer));
}

static void
add_with_synonyms(OfferList *offers, CompletionOffer offer, char *label, const GPtrArray *synonyms)
{
    add(offers, offer, label);
    offer.is_synonym = TRUE;
    FOR_EACH (const char, synonym, synonyms)
        add(offers, offer, g_strdup(synonym));
}

static void
add_column(OfferList *offers, const Registry *registry, const Column *column)
{
    const Profile *profile = profile_of(registry, column);
    if (column_is_key(column) || (column->roles & (ROLE_SEARCHABLE | ROLE_VECTOR)) ||
        column->type == TYPE_BYTES || column->type == TYPE_JSON)
        return;
    gboolean is_measure = column_is_quantity(registry, column);
    CompletionOffer offer = { is_measure ? COMPLETION_MEASURE : COMPLETION_DIMENSION, .table = column->table,
                              column, .groups = column->examples->len > 0 };
    add_with_synonyms(offers, offer, name_in_words(column->name), column->synonyms);
    FOR_EACH (const CodeMeaning, code, profile->codes)
        add(offers, (CompletionOffer){ COMPLETION_VALUE, .table = column->table, column },
            g_strdup(code->meaning));
    offers->has_times |= profile->dates != DATES_NONE;
}

static void
add_times(OfferList *offers)
{
    /* The commonest way to group comes ahead of the source's own. */
    add(offers, (CompletionOffer){ COMPLETION_DIMENSION, .groups = TRUE }, g_strdup("month"));
    g_ptr_array_insert(offers->all, 0, g_ptr_array_steal_index(offers->all, offers->all->len - 1));
    for (gsize i = 0; i < G_N_ELEMENTS(grains); i++)
        add(offers, (CompletionOffer){ COMPLETION_DIMENSION, .groups = TRUE }, g_strdup(grains[i]));
    for (gsize i = 0; i < G_N_ELEMENTS(periods); i++)
        add(offers, (CompletionOffer){ COMPLETION_PERIOD }, g_strdup(periods[i]));
}

static gpointer
offers_build(const Registry *registry)
{
    OfferList *offers = g_new(OfferList, 1);
    *offers = (OfferList){ arena_new(), g_ptr_array_new() };
    FOR_EACH (const Term, term, registry->terms) {
        CompletionOffer offer = { term->kind == TERM_METRIC ? COMPLETION_MEASURE : COMPLETION_TERM,
                                  .table = term->tables->len > 0 ? term->tables->pdata[0] : NULL };
        add_with_synonyms(offers, offer, g_strdup(term->name), term->synonyms);
    }
    FOR_EACH (const Table, table, registry->schema->tables) {
        add_with_synonyms(offers, (CompletionOffer){ COMPLETION_TABLE, .table = table },
                          name_in_plural(table->name), table->synonyms);
        if (table_column_with_role(table, ROLE_LABEL) != NULL)
            add(offers, (CompletionOffer){ COMPLETION_DIMENSION, .table = table, .groups = TRUE },
                name_in_singular(table->name));
        FOR_EACH (const Column, column, table->columns)
            add_column(offers, registry, column);
    }
    if (offers->has_times)
        add_times(offers);
    return offers;
}

static void
offers_free(gpointer data)
{
    OfferList *offers = data;
    g_ptr_array_unref(offers->all);
    arena_free(offers->arena);
    g_free(offers);
}

const GPtrArray *
offers_of(const Registry *registry)
{
    static const Attachment attachment = { offers_build, offers_free };
    return ((const OfferList *)registry_attachment(registry, &attachment))->all;
}
