#include "catalog/profile.h"

#include <pthread.h>

#include "base/array.h"
#include "base/text.h"
#include "catalog/profile_dates.h"
#include "catalog/standing_rules.h"
#include "catalog/taught/column_lessons.h"
#include "english/names.h"
#include "english/words.h"

typedef struct {
    pthread_mutex_t lock;
    GHashTable *by_column;
} Profiles;

static gboolean
is_named_like_flag(const Column *column)
{
    g_autofree char *words = name_in_words(column->name);
    return name_has_word(words, "is|has|was|can|flag|flg|yn|ind|active|test|paid|sold|done|sent|won|lost") ||
           g_str_has_suffix(words, "ed") || g_str_has_suffix(words, "ble");
}

static void
read_flag(const Column *column, Profile *profile)
{
    static Regex stated =
        REGEX("(?:^|[.:;,] )['\"]?(-?1|(?-i:[YJT])|yes|true|t)['\"]? (?:if|for|when|means yes|= yes)\\b");
    static Regex no_flag = REGEX("\\bnot a flag\\b");
    const ColumnSample *sample = &profile->sample;
    if (column_is_key(column) || column_is_described(column, &no_flag) ||
        sample->distinct > 2 + (sample->shape.blanks > 0))
        return;
    g_autofree char *said = column->description != NULL ? regex_capture(&stated, column->description) : NULL;
    gboolean is_one = sample->shape.least == sample->shape.greatest &&
                      (sample->shape.least == 1 || sample->shape.least == -1);
    if (*sample->shape.yes != '\0')
        profile->yes = sample->shape.yes;
    else if (said != NULL && column->type != TYPE_BOOLEAN)
        profile->yes = g_intern_string(said);

    else if (column->type == TYPE_BOOLEAN)
        profile->yes = is_one && sample->shape.least < 0 ? "-1" : NULL;
    else if (profile->type == TYPE_INTEGER && is_named_like_flag(column) &&
             (is_one || sample->shape.greatest == 0))
        profile->yes = sample->shape.least < 0 ? "-1" : "1";
    else
        return;
    profile->type = TYPE_BOOLEAN;
}

static guint
find_scale(const Registry *registry, const Column *column)
{
    static Regex in_cents =
        REGEX("(?<!not )\\bin (?:\\w+ )?(?:cents|pence|minor units)\\b|^(?:cents|pence)\\b");
    static Regex not_in_cents = REGEX("\\bnot in (?:cents|pence)\\b");
    gboolean is_money =
        column->type == TYPE_INTEGER && !column_is_key(column) &&
        name_ends_in(column->name, "amount|price|cost|fee|revenue|balance|total|subtotal|tax|mrr");
    static Regex by_ending = REGEX("\\bend(?:s|ing)? in `?(_\\w+)`? (?:are|is) in (?:cents|pence)\\b");
    g_autofree char *ending =
        registry->description != NULL ? regex_capture(&by_ending, registry->description) : NULL;
    gboolean all_are =
        ending == NULL && registry->description != NULL && regex_matches(&in_cents, registry->description);
    return !column_is_described(column, &not_in_cents) &&
                   (column_is_described(column, &in_cents) || name_ends_in(column->name, "cent|pence") ||
                    (is_money && all_are) || (ending != NULL && g_str_has_suffix(column->name, ending)))
               ? 100
               : 1;
}

static void
code_meaning_free(gpointer data)
{
    CodeMeaning *code = data;
    g_free(code->code);
    g_free(code->meaning);
    g_strfreev(code->also);
    g_free(code);
}

/* "1 open (unpaid), 2 paid" or "A = active; C = closed". One alone may be any remark about a value. */
static void
read_codes(const Column *column, GPtrArray *codes)
{
    static Regex pair = REGEX(
        "(?:^|[,;:.]| and| or) *(?|['\"`]?(-?\\d+|(?-i:[A-Z][A-Z0-9]{0,3}))['\"`]?(?: *[=:–] *| (?:is |for "
        "|means |- )?(?:an? )?)|['\"`]?(\\w+)['\"`]? *= *)"
        "(?!(?:to|if|or|and)\\b)(\\pL[\\w' -]*?)(?: \\(([^)]+)\\))?(?= *(?:[,;.]|$| (?:and|or) \\S+ ))");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex_compiled(&pair), column->description, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        CodeMeaning *code = g_new(CodeMeaning, 1);
        g_autofree char *also = g_match_info_fetch(match, 3);
        *code = (CodeMeaning){ g_match_info_fetch(match, 1), g_match_info_fetch(match, 2),
                               g_strdupv((char *[]){ also, NULL }) };
        if (g_str_equal(code->meaning, "missing") ||
            (value_type_is_number(column->type) && !text_is_number(code->code)))
            code_meaning_free(code);
        else
            g_ptr_array_add(codes, code);
    }
    static Regex single = REGEX("^\\d+ is (?:an? )?[\\w -]+(?:[.;]|$)");
    if (codes->len < 2 && !regex_matches(&single, column->description))
        g_ptr_array_set_size(codes, 0);
}

/* "LATE (late fee), DMG (damages)": other words for values that the column holds. */
static void
read_glosses(const Registry *registry, const Column *column, GPtrArray *codes)
{
    static Regex gloss = REGEX("(?:^|[,;:.] | or | and )(?:or |and )?([\\w -]+?) \\((\\pL[\\w -]{1,30})\\)");
    g_autoptr(GArray) values = registry->values != NULL ? values_commonest(registry->values, column) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex_compiled(&gloss), column->description, 0, &match);
         values != NULL && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *said = g_match_info_fetch(match, 1);
        for (guint i = 0; i < values->len; i++) {
            const char *stored = g_array_index(values, ValueCount, i).value;
            if (g_ascii_strcasecmp(strstr(said, " or ") != NULL ? g_strrstr(said, " or ") + strlen(" or ")
                                                                : said,
                                   stored) == 0)
                g_ptr_array_add(codes,
                                g_memdup2(&(CodeMeaning){ g_strdup(stored), g_match_info_fetch(match, 2) },
                                          sizeof(CodeMeaning)));
        }
    }
}

static RowMark
find_mark(const Column *column, const Profile *profile)
{
    static Regex no_mark = REGEX("\\bmarks no rows\\b");
    static Regex deletion = REGEX("\\bmarks deleted rows\\b|\\bsoft[- ]delet");
    static Regex test =
        REGEX("\\bmarks test rows\\b|\\btest (?:accounts?|users?|customers?|orders?|rows?|data|records?)\\b");
    static Regex deleted_name =
        REGEX("^(?:is |was )?(?:soft )?(?:deleted?|del)(?: at| on| date| time| ts| flag| flg| yn)?$");
    static Regex test_name = REGEX("^(?:is (?:test|demo|dummy|fake|sandbox)(?: \\w+)?|(?:test|demo) "
                                   "(?:flag|flg|yn|account|user|mode|data))$");
    gboolean is_flag = profile->type == TYPE_BOOLEAN;
    g_autofree char *name = name_in_words(column->name);
    if (column_is_described(column, &no_mark) ||
        !(is_flag || (profile->dates != DATES_NONE && (column->nullable || profile->missing != NULL))))
        return MARK_NONE;
    /* Where every row is marked, the table is a record of deletions or of tests. */
    const ColumnSample *sample = &profile->sample;
    if (!is_flag && sample->sampled > 0 && sample->nulls + sample->shape.blanks + sample->shape.zeros == 0)
        return MARK_NONE;
    if (regex_matches(&deleted_name, name) || column_is_described(column, &deletion))
        return MARK_DELETED;
    return is_flag && (regex_matches(&test_name, name) || column_is_described(column, &test)) ? MARK_TEST
                                                                                              : MARK_NONE;
}

static void
read_list(const Column *column, Profile *profile)
{
    static Regex no_list = REGEX("\\bnot a list\\b");
    static Regex in_json = REGEX("\\bJSON (?:list|array)\\b");
    static Regex separated = REGEX("\\bseparated by \"([^\"%_]{1,3})\"");
    g_autofree char *said =
        column->description != NULL ? regex_capture(&separated, column->description) : NULL;
    const char *opener = said != NULL                            ? g_intern_string(said)
                         : column_is_described(column, &in_json) ? "["
                                                                 : profile->sample.shape.list_mark;
    if (column_is_described(column, &no_list))
        profile->list = LIST_NONE;
    else if (column_is_array(column))
        profile->list = LIST_ARRAY;
    else if (*opener != '\0' || g_str_equal(column->base_type, "set"))
        profile->list = *opener == '[' ? LIST_JSON : LIST_SEPARATED;
    profile->separator = *opener != '\0' ? opener : ",";
}

static gboolean
may_hold_text_among_numbers(const Dialect *dialect, const Column *column)
{
    return !dialect->enforces_types && value_type_is_number(column->type);
}

/* What the values of a text column spell, where the description or else the sample says so. */
static ValueType
find_type(const Dialect *dialect, const Column *column, const ColumnSample *sample)
{
    static Regex plain = REGEX("\\bholds text\\b");
    static Regex numbers = REGEX("\\bholds numbers\\b");
    static Regex dates = REGEX("\\bholds dates\\b");
    static Regex timestamps = REGEX("\\bholds timestamps\\b");
    gboolean is_dated = column->type == TYPE_DATE || column->type == TYPE_TIMESTAMP;
    /* "$1,200" is neither a number to the engine nor missing, so no sum or comparison would be right. */
    if (may_hold_text_among_numbers(dialect, column) && !column_is_described(column, &numbers) &&
        (sample->shape.mixed > 0 || column_is_described(column, &plain)))
        return TYPE_TEXT;
    if (column->type != TYPE_TEXT && (dialect->enforces_types || !(is_dated || column->type == TYPE_OTHER)))
        return column->type;
    return column_is_described(column, &plain)                      ? TYPE_TEXT
           : column_is_described(column, &numbers)                  ? TYPE_DECIMAL
           : column_is_described(column, &dates)                    ? TYPE_DATE
           : column_is_described(column, &timestamps)               ? TYPE_TIMESTAMP
           : sample->sampled > sample->nulls + sample->shape.blanks ? sample->holds
                                                                    : column->type;
}

static const char *
find_missing(const Column *column, const ColumnSample *sample)
{
    static Regex stated = REGEX("(?|\"([^\"]*)\"|(?<![\\w-])(-?\\d+)) means missing\\b");
    static Regex blanks_count = REGEX("\\bblanks are values\\b");
    g_autofree char *said = column->description != NULL ? regex_capture(&stated, column->description) : NULL;
    if (said != NULL && (!value_type_is_number(column->type) || text_is_number(said)))
        return g_intern_string(said);
    return sample->shape.blanks > 0 && !column_is_described(column, &blanks_count) ? "" : NULL;
}

static gboolean
holds_codes(const Column *column, const ColumnSample *sample)
{
    static Regex stated = REGEX("\\bholds codes\\b");
    static Regex numbers = REGEX("\\bholds numbers\\b");
    if (column_is_described(column, &stated))
        return TRUE;
    return column->type == TYPE_TEXT && !column_is_described(column, &numbers) &&
           (column_is_key(column) || sample->shape.has_leading_zeros ||
            name_has_word(column->name, "id|code|zip|postcode|zipcode|phone|fax|sku|isbn"));
}

static void
read_numbers(const Registry *registry, const Column *column, Profile *profile)
{
    static Regex stated = REGEX("\\btext counts as missing\\b");
    const ValueShape *shape = &profile->sample.shape;
    gboolean has_both = (shape->zeros > 0 || shape->least != 0) && shape->words + shape->mixed > 0;
    profile->scale = find_scale(registry, column);
    profile->text_is_missing = may_hold_text_among_numbers(registry->schema->dialect, column) &&
                               (has_both || column_is_described(column, &stated));
    if (profile->text_is_missing && profile->missing == NULL)
        profile->missing = "";
}

static Profile *
profile_new(const Registry *registry, const Column *column)
{
    const Dialect *dialect = registry->schema->dialect;
    Profile *profile = g_new(Profile, 1);
    *profile =
        (Profile){ column->type, .scale = 1, .codes = g_ptr_array_new_with_free_func(code_meaning_free) };
    const ColumnSample *sample = &profile->sample;
    if (!values_sample(registry->values, column, &profile->sample))
        profile->sample = (ColumnSample){ 0 };
    profile->type = find_type(dialect, column, sample);
    profile->missing = find_missing(column, sample);
    profile->is_interval = g_str_has_prefix(column->base_type, "interval");
    profile->is_code = holds_codes(column, sample);
    profile_read_dates(dialect, column, profile);
    if (profile->dates == DATES_NONE)
        read_flag(column, profile);
    if (value_type_is_number(profile->type) && profile->dates == DATES_NONE)
        read_numbers(registry, column, profile);
    if (column->description != NULL && profile->type != TYPE_BOOLEAN && profile->dates == DATES_NONE)
        read_codes(column, profile->codes);
    if (column->description != NULL && profile->codes->len == 0)
        read_glosses(registry, column, profile->codes);
    const ColumnLesson *lesson = g_hash_table_lookup(registry->lessons, column);
    if (lesson != NULL)
        lesson_give_codes(lesson, column, profile);
    read_list(column, profile);
    profile->mark = find_mark(column, profile);
    if (lesson != NULL && lesson->filter != NULL)
        profile->rule = lesson_rule(lesson, column, profile);
    else
        profile->rule = standing_rule_read(registry, column, profile);
    profile->is_stated = profile->rule != NULL && !profile->rule->keeps;
    /* A sentence on test or deleted rows only confirms their mark. */
    if (profile->mark != MARK_NONE && (lesson == NULL || lesson->filter == NULL))
        g_clear_pointer(&profile->rule, standing_rule_free);
    profile->mark = profile->rule != NULL ? MARK_STATED : profile->mark;
    if (profile->mark == MARK_NONE)
        profile->unread_rule = standing_rule_suspect(registry, column, profile);
    return profile;
}

static void
profile_free(gpointer data)
{
    g_ptr_array_unref(((Profile *)data)->codes);
    standing_rule_free(((Profile *)data)->rule);
    g_free(((Profile *)data)->unread_rule);
    g_free(data);
}

static gpointer
profiles_build(G_GNUC_UNUSED const Registry *registry)
{
    Profiles *profiles = g_new(Profiles, 1);
    pthread_mutex_init(&profiles->lock, NULL);
    profiles->by_column = g_hash_table_new_full(NULL, NULL, NULL, profile_free);
    return profiles;
}

static void
profiles_free(gpointer data)
{
    Profiles *profiles = data;
    pthread_mutex_destroy(&profiles->lock);
    g_hash_table_unref(profiles->by_column);
    g_free(profiles);
}

/* One at a time, since a question needs few of a large schema's columns. */
const Profile *
profile_of(const Registry *registry, const Column *column)
{
    static const Attachment attachment = { profiles_build, profiles_free };
    Profiles *profiles = registry_attachment(registry, &attachment);
    pthread_mutex_lock(&profiles->lock);
    Profile *profile = g_hash_table_lookup(profiles->by_column, column);
    if (profile == NULL)
        g_hash_table_insert(profiles->by_column, (gpointer)column, profile = profile_new(registry, column));
    pthread_mutex_unlock(&profiles->lock);
    return profile;
}

gboolean
column_is_quantity(const Registry *registry, const Column *column)
{
    const Profile *profile = profile_of(registry, column);
    return (value_type_is_number(profile->type) || profile->is_interval) && !column_is_key(column) &&
           !profile->is_code && profile->dates == DATES_NONE && !name_ends_in(column->name, "id");
}
