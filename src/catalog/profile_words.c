/* A Profile in words, for people who check what Rowsay makes of a column. */
#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"

#define MOST_COUNTED 1000 /* different values: see ColumnSample */

static const char *const date_facts[] = {
    [DATES_DIGITS] = "YYYYMMDD",
    [DATES_YEAR] = "holds years",
    [DATES_UTC] = "in UTC",
    [DATES_OFFSET_TEXT] = "with offsets",
    [DATES_EPOCH_SECONDS] = "epoch seconds",
    [DATES_EPOCH_MILLISECONDS] = "epoch milliseconds",
};

static const char *
type_fact(const Column *column, const Profile *profile)
{
    if (profile->is_code && value_type_is_number(profile->type))
        return "holds codes";
    if (value_type_is_number(column->type) && profile->type == TYPE_TEXT)
        return "holds text";
    if (column->type != TYPE_TEXT || (profile->dates != DATES_NONE && profile->dates != DATES_TEXT))
        return NULL;
    return value_type_is_number(profile->type) ? "holds numbers"
           : profile->type == TYPE_DATE        ? "holds dates"
           : profile->type == TYPE_TIMESTAMP   ? "holds timestamps"
                                               : NULL;
}

GPtrArray *
profile_facts(const Column *column, const Profile *profile)
{
    gboolean is_bare_utc = profile->dates == DATES_OFFSET_TEXT && !profile->sample.shape.has_offsets;
    const char *fixed[] = {
        type_fact(column, profile),
        date_facts[is_bare_utc ? DATES_UTC : profile->dates],
        profile->scale > 1 ? "in cents" : NULL,
        profile->list == LIST_JSON ? "JSON list" : NULL,
        profile->mark == MARK_DELETED ? "marks deleted rows" : NULL,
        profile->mark == MARK_TEST ? "marks test rows" : NULL,
    };
    GPtrArray *facts = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < G_N_ELEMENTS(fixed); i++) {
        if (fixed[i] != NULL)
            g_ptr_array_add(facts, g_strdup(fixed[i]));
    }
    if (profile->yes != NULL)
        g_ptr_array_add(facts, g_strdup_printf("%s means yes", profile->yes));
    if (profile->text_is_missing)
        g_ptr_array_add(facts, g_strdup("text counts as missing"));
    if (profile->missing != NULL && (*profile->missing != '\0' || !profile->text_is_missing))
        g_ptr_array_add(facts, g_strdup_printf("\"%s\" means missing", profile->missing));
    if (profile->list == LIST_SEPARATED)
        g_ptr_array_add(facts, g_strdup_printf("separated by \"%s\"", profile->separator));
    if (profile->rule != NULL) {
        g_autofree char *states = text_list(profile->rule->states, "or");
        g_ptr_array_add(facts,
                        g_strdup_printf("%s %s rows%s", profile->rule->keeps ? "count only" : "leave out",
                                        states, profile->rule->scope != NULL ? profile->rule->scope : ""));
    }
    FOR_EACH (const CodeMeaning, code, profile->codes)
        g_ptr_array_add(facts, g_strdup_printf("%s = %s", code->code, code->meaning));
    return facts;
}

char *
profile_summary(const Column *column, const Profile *profile)
{
    const ColumnSample *sample = &profile->sample;
    if (sample->sampled == 0 || table_hides_rows(column->table))
        return NULL;
    GString *text = g_string_new(sample->distinct >= MOST_COUNTED && !sample->complete ? "at least " : "");
    g_autofree char *grouped = text_of_count((gint64)sample->distinct);
    g_string_append_printf(text, "%s %s", grouped, sample->distinct == 1 ? "value" : "different values");
    gsize empty = sample->nulls + sample->shape.blanks;
    if (empty > 0)
        g_string_append_printf(text, ", %zu%% empty", MAX(100 * empty / sample->sampled, 1));
    char first[DAY_TEXT_SIZE];
    char last[DAY_TEXT_SIZE];
    if (profile->days.until != 0)
        g_string_append_printf(text, ", %s to %s", day_format(profile->days.from, first),
                               day_format(profile->days.until - 1, last));
    return g_string_free(text, FALSE);
}
