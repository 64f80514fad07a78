#include "base/array.h"
#include "base/regex.h"
#include "catalog/infer/infer.h"
#include "english/names.h"
#include "english/words.h"

typedef struct {
    const char *name;
    guint fit;
} RoleFit;

/* Whole names. A first and a last name fit equally, and label a row together. */
static const RoleFit label_fits[] = {
    { "name", 9 },      { "fullname", 8 }, { "displayname", 8 }, { "firstname", 6 }, { "lastname", 6 },
    { "givenname", 6 }, { "surname", 6 },  { "familyname", 6 },  { "forename", 6 },  { "fname", 6 },
    { "lname", 6 },     { "title", 5 },    { "label", 4 },       { "username", 4 },  { "companyname", 4 },
    { "subject", 3 },   { "headline", 3 }, { "login", 2 },       { "email", 1 },     { NULL },
};
#define OWN_NAME_FIT 7
#define PLATE_FIT 3
#define LONGEST_MARK 6 /* a longer prefix, such as "billing_", says whose name it is */

/* Words in a name. Those that score nothing mark a time that says nothing of how recent a row is. */
static const RoleFit time_fits[] = {
    { "birth", 0 },      { "born", 0 },     { "dob", 0 },      { "birthday", 0 },  { "birthdate", 0 },
    { "death", 0 },      { "deleted", 0 },  { "expires", 0 },  { "expiry", 0 },    { "expiration", 0 },
    { "due", 0 },        { "until", 0 },    { "updated", 1 },  { "update", 1 },    { "modified", 1 },
    { "last", 1 },       { "end", 1 },      { "ended", 1 },    { "cancelled", 1 }, { "closed", 1 },
    { "created", 3 },    { "creation", 3 }, { "create", 3 },   { "start", 3 },     { "started", 3 },
    { "registered", 4 }, { "placed", 4 },   { "occurred", 4 }, { NULL },
};
#define OTHER_TIME_FIT 2
#define OWN_TIME_FIT 5

static const char *const time_words[] = { "date", "time", "timestamp", "datetime", "day", NULL };

static const RoleFit *
find_fit(const RoleFit *fits, const char *name)
{
    while (fits->name != NULL && !g_str_equal(fits->name, name))
        fits++;
    return fits->name != NULL ? fits : NULL;
}

/* A table's noun, whole and by its last word alone. */
typedef struct {
    const char *whole;
    const char *last;
    const GPtrArray *words;
    gsize prefix; /* of all its columns */
    const ValueIndex *values;
} RoleSubject;

/* Whether all words but the last start those of the table's name: ship_meth_name in shipping_methods. */
static gboolean
shortens_each_word(const RoleSubject *subject, const GPtrArray *words)
{
    if (words->len != subject->words->len + 1)
        return FALSE;
    for (guint i = 0; i < subject->words->len; i++)
        if (!g_str_has_prefix(subject->words->pdata[i], words->pdata[i]))
            return FALSE;
    return TRUE;
}

static guint
words_fit(const RoleSubject *subject, const GPtrArray *words)
{
    g_autofree char *name = infer_noun(words, 0, words->len);
    const RoleFit *known = find_fit(label_fits, name);
    if (known != NULL)
        return known->fit;

    /* In products: product, product_name, prod_name; but not supplier_name. */
    if (g_str_has_suffix(name, "name"))
        name[strlen(name) - strlen("name")] = '\0';
    else if (g_str_has_suffix(name, "title"))
        name[strlen(name) - strlen("title")] = '\0';
    else
        return g_str_equal(name, subject->whole) ? 2 : 0;
    gboolean own = g_str_has_prefix(subject->whole, name) || g_str_has_prefix(subject->last, name) ||
                   shortens_each_word(subject, words);
    return own ? OWN_NAME_FIT : 0;
}

/* The name as it is, or with its short forms in full: dept_nm. */
static guint
name_fit(const RoleSubject *subject, const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    g_autoptr(GPtrArray) in_full = g_ptr_array_new();
    FOR_EACH (char, word, words)
        g_ptr_array_add(in_full, word_expand(word) != NULL ? (char *)word_expand(word) : word);
    guint fit = words_fit(subject, words);
    guint fit_in_full = words_fit(subject, in_full);
    return MAX(fit, fit_in_full);
}

/* A vehicle that has no name is known by its plate. */
static gboolean
is_plate(const Column *column)
{
    static Regex plate = REGEX("^(?:vehicle |licen[cs]e |number )?(?:reg|registration|plate|vrn)(?: "
                               "(?:plate|number|no|num|mark))?$");
    if (!name_ends_in(column->table->name,
                      "vehicle|car|van|truck|lorry|bus|coach|taxi|trailer|motorcycle|aircraft|fleet"))
        return FALSE;
    g_autofree char *name = name_in_words(column->name);
    return regex_matches(&plate, name);
}

/* In a list of codes, such as of offences, the description may be all the name that a row has. */
static gboolean
describes_a_code(const Column *column)
{
    guint texts = 0;
    guint numbers = 0;
    FOR_EACH (const Column, other, column->table->columns) {
        texts += other->type == TYPE_TEXT;
        numbers += value_type_is_number(other->type) && !name_ends_in(other->name, "id");
    }
    return g_ascii_strcasecmp(column->name, "description") == 0 && texts == 1 && numbers <= 1 &&
           column->table->columns->len == texts + numbers + 1;
}

static guint
label_fit(const RoleSubject *subject, const Column *column)
{
    if (column->type != TYPE_TEXT)
        return 0;
    if (is_plate(column))
        return PLATE_FIT;
    if (describes_a_code(column))
        return 1;
    guint fit = name_fit(subject, column->name);
    return fit > 0 || subject->prefix == 0 || subject->prefix > LONGEST_MARK
               ? fit
               : name_fit(subject, column->name + subject->prefix);
}

static guint
time_fit(const RoleSubject *subject, const Column *column)
{
    ColumnSample profile = { .holds = column->type };
    gboolean sampled = column->type == TYPE_TEXT && subject->values != NULL &&
                       values_sample(subject->values, column, &profile);
    ValueType holds = sampled ? profile.holds : column->type;
    if (holds != TYPE_DATE && holds != TYPE_TIMESTAMP)
        return 0;
    if (values_sample(subject->values, column, &profile) && sample_is_sparse(&profile))
        return 0;

    g_autoptr(GPtrArray) words = words_split(column->name);
    FOR_EACH (const char, word, words) {
        const RoleFit *known = find_fit(time_fits, word);
        if (known != NULL)
            return known->fit;
    }
    /* In orders: order_date, ordered_at, date. */
    const char *first = words->len > 0 ? words->pdata[0] : "";
    gboolean own =
        g_str_has_prefix(first, subject->last) || (words->len == 1 && g_strv_contains(time_words, first));
    return own ? OWN_TIME_FIT : OTHER_TIME_FIT;
}

static void
give_role(Table *table, ColumnRole role, const RoleSubject *subject,
          guint (*fit_of)(const RoleSubject *, const Column *))
{
    if (table_column_with_role(table, role) != NULL)
        return;
    g_autoptr(GPtrArray) best = g_ptr_array_new();
    guint best_fit = 1;
    FOR_EACH (Column, column, table->columns) {
        guint fit = fit_of(subject, column);
        if (fit > best_fit)
            g_ptr_array_set_size(best, 0);
        if (fit >= best_fit && (role == ROLE_LABEL || best->len == 0))
            g_ptr_array_add(best, column);
        best_fit = MAX(best_fit, fit);
    }
    FOR_EACH (Column, column, best)
        column->roles |= role;
}

void
infer_roles(Table *table, const ValueIndex *values)
{
    g_autoptr(GPtrArray) words = words_split(table->name);
    g_autofree char *whole = infer_noun(words, 0, words->len);
    g_autofree char *last = infer_noun(words, MAX(words->len, 1) - 1, words->len);
    RoleSubject subject = { whole, last, words, infer_column_prefix(table, INFER_LEAST_SHARING), values };
    give_role(table, ROLE_LABEL, &subject, label_fit);
    give_role(table, ROLE_TIMESTAMP, &subject, time_fit);
}
