#include "catalog/taught/column_lessons.h"

#include <linkhash.h>

#include "base/array.h"
#include "base/regex.h"
#include "english/names.h"
#include "english/words.h"

void
column_lesson_add(GHashTable *lessons, const Column *column, const Record *record)
{
    ColumnLesson *lesson = g_hash_table_lookup(lessons, column);
    if (lesson == NULL) {
        lesson = g_memdup2(&(ColumnLesson){ json_object_new_object() }, sizeof *lesson);
        g_hash_table_insert(lessons, (gpointer)column, lesson);
    }
    /* The record is shared among threads, and json-c's counts of references are not safe to share. */
    g_autoptr(json_object) fields = NULL;
    json_object_deep_copy(record->fields, &fields, NULL);
    if (record->kind == RECORD_DEFAULT_FILTER) {
        json_object_put(lesson->filter);
        lesson->filter = g_steal_pointer(&fields);
        return;
    }
    json_object_object_foreach(json_get(fields, "meanings"), stored, words)
    {
        json_set(lesson->meanings, stored, json_object_get(words));
    }
}

void
column_lesson_free(gpointer data)
{
    ColumnLesson *lesson = data;
    json_object_put(lesson->meanings);
    json_object_put(lesson->filter);
    g_free(lesson);
}

int
flag_value(const Profile *profile, const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (g_strcmp0(text, profile->yes) == 0 || words_have("1|true|t|y|yes", lower))
        return TRUE;
    return words_have("0|false|f|n|no", lower) ? FALSE : -1;
}

/* Every engine compares a boolean with 1 and 0, but only some with "true". */
static const char *
as_stored(const Column *column, const Profile *profile, const char *code)
{
    int value = column->type == TYPE_BOOLEAN && profile->yes == NULL ? flag_value(profile, code) : -1;
    return value < 0 ? code : value ? "1" : "0";
}

void
lesson_give_codes(const ColumnLesson *lesson, const Column *column, Profile *profile)
{
    GPtrArray *codes = profile->codes;
    for (guint i = codes->len; i-- > 0;) {
        if (json_get(lesson->meanings, ((const CodeMeaning *)codes->pdata[i])->code) != NULL)
            g_ptr_array_remove_index(codes, i);
    }
    json_object_object_foreach(lesson->meanings, stored, words)
    {
        CodeMeaning code = { g_strdup(as_stored(column, profile, stored)),
                             g_strdup(json_object_get_string(json_at(words, 0))),
                             g_new0(char *, json_length(words)) };
        for (gsize i = 1; i < json_length(words); i++)
            code.also[i - 1] = g_strdup(json_object_get_string(json_at(words, i)));
        g_ptr_array_add(codes, g_memdup2(&code, sizeof code));
    }
}

static const char *
meaning_of(const Profile *profile, const char *stored)
{
    FOR_EACH (const CodeMeaning, code, profile->codes) {
        if (g_str_equal(code->code, stored))
            return code->meaning;
    }
    return stored;
}

/* "is_void" marks void rows, and "cancelled_at" cancelled ones. */
static char *
state_of(const Column *column)
{
    static Regex trimmings = REGEX("^(?:is|was) | (?:flag|flg|yn|at|on|date|time|id)$");
    g_autofree char *words = name_in_words(column->name);
    return regex_replace(&trimmings, words, "");
}

StandingRule *
lesson_rule(const ColumnLesson *lesson, const Column *column, const Profile *profile)
{
    json_object *values = json_get(lesson->filter, "values");
    gboolean keeps = json_get_bool(lesson->filter, "only");
    /* To leave out the rows where a flag is 0 is to keep those where it is set. */
    if (profile->type == TYPE_BOOLEAN && json_length(values) == 1) {
        keeps ^= flag_value(profile, json_object_get_string(json_at(values, 0))) != TRUE;
        values = NULL;
    }
    if (values == NULL && !keeps && profile->mark != MARK_NONE)
        return NULL;

    StandingRule *rule = g_new(StandingRule, 1);
    *rule = (StandingRule){ g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                            keeps };
    if (values == NULL)
        g_ptr_array_add(rule->states, state_of(column));
    for (gsize i = 0; i < json_length(values); i++) {
        const char *stored = json_object_get_string(json_at(values, i));
        g_ptr_array_add(rule->values, g_strdup(stored));
        g_ptr_array_add(rule->states, g_strdup(meaning_of(profile, stored)));
    }
    return rule;
}
