#include "link/complete/complete.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/values/sensitive.h"
#include "english/names.h"
#include "english/words.h"
#include "link/complete/offers.h"
#include "link/mentions.h"

#define MAX_STUB_WORDS 4
#define LEAST_STUB_CHARS 2
#define MAX_NEAR_TABLES 64

/* What counts against an offer. Each outweighs all those after it, and the offer's kind comes last. */
enum { RANK_INSIDE = 64, RANK_OUT_OF_PLACE = 32, RANK_FAR = 16, RANK_RARE = 8 };

const char *const completion_kind_names[] = {
    "measure", "table", "term", "dimension", "period", "value", NULL
};

/* What the words before call for. */
typedef enum { PLACE_ANY, PLACE_GROUP, PLACE_RANKING, PLACE_FILTER } StubPlace;

typedef struct {
    Arena *arena;
    const Registry *registry;
    const char *before; /* what stays as it was typed */
    const char *stub;   /* the rest, folded, with any space at its end */
    StubPlace place;
    GPtrArray *near; /* Table: those that `before` names, and those that their keys lead to */
    GArray *ranked;  /* RankedOffer */
} Completer;

typedef struct {
    CompletionOffer offer;
    guint rank;
} RankedOffer;

static StubPlace
place_after(const Utterance *words)
{
    if (utterance_has(words, words->count - 1, "in|from|since|during|before|after|for|is"))
        return PLACE_FILTER;
    if (!utterance_has(words, words->count - 1, "by|per|each"))
        return PLACE_ANY;
    for (guint at = words->count - 1; at-- > 0 && !utterance_has(words, at, "by");) {
        if (utterance_has(words, at, "top|bottom|best|worst|sort|sorted|rank|ranked"))
            return PLACE_RANKING;
    }
    return PLACE_GROUP;
}

static gboolean
fits_place(const CompletionOffer *offer, StubPlace place)
{
    switch (place) {
    case PLACE_GROUP:
        return offer->groups;
    case PLACE_RANKING:
        return offer->kind == COMPLETION_MEASURE;
    case PLACE_FILTER:
        return offer->kind == COMPLETION_PERIOD || offer->kind == COMPLETION_VALUE;
    default:
        return offer->kind != COMPLETION_DIMENSION || offer->column != NULL;
    }
}

static void
read_before(Completer *completer)
{
    const Utterance *words = utterance_read(completer->arena, completer->before);
    completer->place = place_after(words);
    g_ptr_array_set_size(completer->near, 0);
    List mentions = mentions_of_names(completer->registry, words);
    FOR_EACH (const Mention, mention, &mentions) {
        if (mention->table != NULL && mention->cost == 0 && completer->near->len < MAX_NEAR_TABLES)
            array_add_once(completer->near, mention->table);
    }
    for (guint i = 0; i < completer->near->len && completer->near->len < MAX_NEAR_TABLES; i++) {
        FOR_EACH (const ForeignKey, key, ((const Table *)completer->near->pdata[i])->keys)
            array_add_once(completer->near, key->to);
    }
}

static void
consider(const Completer *completer, CompletionOffer offer)
{
    const char *at = strstr(offer.folded, completer->stub);
    while (at != NULL && at > offer.folded && g_ascii_isalnum(at[-1]))
        at = strstr(at + 1, completer->stub);
    gboolean is_far =
        offer.table != NULL && completer->near->len > 0 && !array_has(completer->near, offer.table);
    /* A term's measure may be of any table that refers to those. */
    is_far &= offer.column != NULL || offer.kind != COMPLETION_MEASURE;
    if (offer.kind == COMPLETION_PERIOD && completer->place != PLACE_ANY && completer->place != PLACE_FILTER)
        return;
    gboolean fits = fits_place(&offer, completer->place);
    /* With no letter to go by, only what is sure to fit is offered. */
    if (at == NULL || (*completer->stub == '\0' && (!fits || is_far || offer.is_synonym)))
        return;
    gboolean is_rare = offer.kind == COMPLETION_VALUE && offer.column->examples->len == 0;
    RankedOffer ranked = { offer, (at > offer.folded) * RANK_INSIDE + !fits * RANK_OUT_OF_PLACE +
                                      is_far * RANK_FAR + is_rare * RANK_RARE + offer.kind };
    g_array_append_val(completer->ranked, ranked);
}

/* Addresses and prose are indexed too, but nobody wants them typed for them. */
static gboolean
is_worth_typing(const Column *column, const char *value)
{
    return !(column->roles & ROLE_SEARCHABLE) && !value_is_contact(value) && !column_is_contact(column);
}

static void
consider_all(const Completer *completer)
{
    FOR_EACH (const CompletionOffer, offer, offers_of(completer->registry))
        consider(completer, *offer);
    if (g_utf8_strlen(completer->stub, -1) < LEAST_STUB_CHARS)
        return;
    g_autoptr(GArray) matches =
        values_starting_with(completer->registry->values, completer->stub, is_worth_typing);
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        consider(completer, (CompletionOffer){ COMPLETION_VALUE,
                                               arena_take(completer->arena, text_squeeze(match->value)),
                                               arena_take(completer->arena, text_fold(match->value)),
                                               match->column->table, match->column });
    }
}

/* "Of" is a whole word far more often than the start of "Ofelia". */
static gboolean
is_worth_completing(const Completer *completer)
{
    if (completer->place == PLACE_GROUP || completer->place == PLACE_RANKING)
        return TRUE;
    g_autofree char *word = g_strchomp(g_strdup(completer->stub));
    return g_utf8_strlen(word, -1) >= LEAST_STUB_CHARS &&
           (!word_is_filler(word) || g_str_equal(word, "this"));
}

static void
try_stub(Completer *completer, const char *typed, const char *start)
{
    Arena *arena = completer->arena;
    const char *folded = arena_take(arena, text_fold(start));
    completer->before = arena_strndup(arena, typed, start - typed);
    completer->stub =
        *folded != '\0' && g_str_has_suffix(start, " ") ? arena_printf(arena, "%s ", folded) : folded;
    read_before(completer);
    if (is_worth_completing(completer))
        consider_all(completer);
}

static int
compare_ranks(gconstpointer a, gconstpointer b)
{
    return (int)((const RankedOffer *)a)->rank - (int)((const RankedOffer *)b)->rank;
}

static const char *
detail_of(Arena *arena, const CompletionOffer *offer)
{
    if (offer->column == NULL)
        return NULL;
    g_autofree char *table = name_in_singular(offer->table->name);
    g_autofree char *column = name_in_words(offer->column->name);
    if (offer->kind != COMPLETION_VALUE)
        return arena_take(arena, name_in_plural(offer->table->name));
    return g_str_has_prefix(column, table) ? arena_printf(arena, "%s", column)
                                           : arena_printf(arena, "%s %s", table, column);
}

static List
take_best(const Completer *completer, guint count)
{
    Arena *arena = completer->arena;
    List best = { 0 };
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(taken, (gpointer)completer->stub);
    g_array_sort(completer->ranked, compare_ranks);
    for (guint i = 0; i < completer->ranked->len && best.len < count; i++) {
        const CompletionOffer *offer = &g_array_index(completer->ranked, RankedOffer, i).offer;
        if (!g_hash_table_add(taken, (gpointer)offer->folded))
            continue;
        Completion completion = { offer->kind, offer->label, detail_of(arena, offer),
                                  arena_printf(arena, "%s%s", completer->before, offer->label) };
        best = list_append(arena, best, arena_copy(arena, &completion));
    }
    return best;
}

List
completions_of(Arena *arena, const Registry *registry, const char *typed, guint count)
{
    const char *starts[MAX_STUB_WORDS];
    guint start_count = 0;
    for (gsize at = strlen(typed) + 1; at-- > 0 && start_count < MAX_STUB_WORDS;) {
        if (typed[at] != ' ' && (at == 0 || typed[at - 1] == ' '))
            starts[start_count++] = typed + at;
    }
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(RankedOffer));
    Completer completer = { arena, registry, .stub = "", .near = near, .ranked = ranked };
    /* The longest stub that anything has wins: "last mo" is no start of "Morocco". */
    while (start_count > 0 && ranked->len == 0)
        try_stub(&completer, typed, starts[--start_count]);
    return take_best(&completer, count);
}
