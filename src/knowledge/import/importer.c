#include "knowledge/import/importer.h"

#include "base/array.h"
#include "base/error.h"
#include "english/names.h"
#include "knowledge/record_names.h"

Importer
importer_begin(const ImportTarget *target, Harvest *harvest)
{
    return (Importer){ target,
                       target->schema,
                       harvest,
                       .arena = arena_new(),
                       .records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .keys = g_hash_table_new(NULL, NULL) };
}

void
importer_clear(Importer *importer)
{
    arena_free(importer->arena);
    g_hash_table_unref(importer->records);
    g_hash_table_unref(importer->keys);
}

gpointer
importer_fail(Importer *importer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    importer->fault = arena_take(importer->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return NULL;
}

void
importer_leave_out(Importer *importer, const char *what, const char *name)
{
    harvest_leave_out(importer->harvest, what, name, importer->fault);
}

gboolean
importer_check_list(json_object *owner, const char *key, const char *place, GError **error)
{
    json_object *list = json_get(owner, key);
    if (list != NULL && !json_object_is_type(list, json_type_array))
        return fail_with(error, ERROR_BAD_REQUEST, "%s: \"%s\" must be a list", place, key);
    for (gsize i = 0; i < json_length(list); i++) {
        const char *name = json_get_string(json_at(list, i), "name");
        if (name == NULL || *name == '\0')
            return fail_with(error, ERROR_BAD_REQUEST, "%s: entry %zu of \"%s\" has no \"name\"", place,
                             i + 1, key);
    }
    return TRUE;
}

json_object *
importer_find_named(json_object *array, const char *name)
{
    FOR_EACH_JSON (item, array) {
        const char *own = json_get_string(item, "name");
        if (own != NULL && name != NULL && g_ascii_strcasecmp(own, name) == 0)
            return item;
    }
    return NULL;
}

static Record *
record_of(Importer *importer, RecordKind kind, const char *subject)
{
    g_autoptr(Record) fresh = record_new(kind, subject, importer->harvest->origin);
    g_autofree char *identity = record_identity(fresh);
    Record *record = g_hash_table_lookup(importer->records, identity);
    if (record != NULL)
        return record;
    g_hash_table_insert(importer->records, g_steal_pointer(&identity), fresh);
    g_ptr_array_add(importer->harvest->records, fresh);
    return g_steal_pointer(&fresh);
}

static const char *
spaced(Importer *importer, const char *name)
{
    return g_strstrip(g_strdelimit((char *)arena_printf(importer->arena, "%s", name), "_", ' '));
}

static List
add_synonym(Importer *importer, List synonyms, const char *own_name, const char *name)
{
    if (name == NULL || *spaced(importer, name) == '\0')
        return synonyms;
    g_autofree char *own = name_in_singular(own_name);
    g_autofree char *other = name_in_singular(name);
    return g_str_equal(own, other) ? synonyms
                                   : list_append(importer->arena, synonyms, spaced(importer, name));
}

/* Makes no record where there is nothing to say. The first description stays. */
static void
describe(Importer *importer, RecordKind kind, const char *subject, const char *own_name, ImportedWords words)
{
    List synonyms = add_synonym(importer, (List){ 0 }, own_name, words.name);
    synonyms = add_synonym(importer, synonyms, own_name, words.label);
    FOR_EACH_JSON (synonym, words.synonyms) {
        if (json_object_is_type(synonym, json_type_string))
            synonyms = add_synonym(importer, synonyms, own_name, json_object_get_string(synonym));
    }
    if (synonyms.len == 0 && (words.description == NULL || *words.description == '\0'))
        return;
    Record *record = record_of(importer, kind, subject);
    if (record_text(record, "description") == NULL)
        record_set_text(record, "description", words.description);
    FOR_EACH (const char, synonym, &synonyms)
        record_add_item(record, "synonyms", synonym);
}

static const char *
subject_of(Importer *importer, List columns)
{
    const char *subject = NULL;
    FOR_EACH (const Column, column, &columns)
        subject = subject == NULL ? arena_take(importer->arena, column_full_name(column))
                                  : arena_printf(importer->arena, "%s,%s", subject, column->name);
    return subject;
}

static const char *
subject_of_column(Importer *importer, const Column *column)
{
    return subject_of(importer, list_append(importer->arena, (List){ 0 }, column));
}

void
importer_describe_source(Importer *importer, const char *description)
{
    describe(importer, RECORD_SOURCE, "", "", (ImportedWords){ .description = description });
}

void
importer_describe_table(Importer *importer, const Table *table, ImportedWords words)
{
    describe(importer, RECORD_TABLE, table->display, table->name, words);
}

void
importer_describe_column(Importer *importer, const Column *column, ImportedWords words)
{
    describe(importer, RECORD_COLUMN, subject_of_column(importer, column), column->name, words);
}

void
importer_set_time(Importer *importer, const Column *column)
{
    record_set_flag(record_of(importer, RECORD_COLUMN, subject_of_column(importer, column)), "timestamp");
}

Record *
importer_add_term(Importer *importer, ImportedWords words, const char *sql)
{
    const char *name = spaced(importer, words.name);
    Record *term = record_of(importer, RECORD_TERM, name);
    if (record_text(term, "sql") != NULL)
        return importer_fail(importer, "another metric or field has that name");
    record_set_text(term, "sql", sql);
    describe(importer, RECORD_TERM, name, name, words);
    return term;
}

static const ForeignKey *
declared_key(const Column *column)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (key->origin == KEY_DECLARED && key->from_columns->pdata[0] == column)
            return key;
    }
    return NULL;
}

gboolean
importer_add_key(Importer *importer, List from, List to)
{
    const Column *first = from.pdata[0];
    const Column *target = to.pdata[0];
    const ForeignKey *declared = declared_key(first);
    declared = declared != NULL && declared->from_columns->len == from.len ? declared : NULL;
    const Table *known = declared != NULL ? declared->to : g_hash_table_lookup(importer->keys, first);
    if (from.len == 1 && known != NULL && known != target->table) {
        importer_fail(importer, "%s refers to %s already", subject_of(importer, from), known->display);
        return FALSE;
    }
    if (from.len == 1)
        g_hash_table_insert(importer->keys, (gpointer)first, target->table);
    if (declared == NULL || declared->to != target->table)
        record_set_text(record_of(importer, RECORD_KEY, subject_of(importer, from)), "references",
                        subject_of(importer, to));
    return TRUE;
}

static guint
count_ways(const Importer *importer, const Table *from, const Table *to, guint hops)
{
    if (from == to || hops == 0)
        return from == to;
    guint ways = 0;
    FOR_EACH (const Column, column, from->columns) {
        const Table *next = g_hash_table_lookup(importer->keys, column);
        ways += next != NULL && next != from ? count_ways(importer, next, to, hops - 1) : 0;
    }
    FOR_EACH (const ForeignKey, key, from->keys) {
        if (key->from == from && key->to != from &&
            !g_hash_table_contains(importer->keys, key->from_columns->pdata[0]))
            ways += count_ways(importer, key->to, to, hops - 1);
    }
    return ways;
}

gboolean
importer_has_one_way(const Importer *importer, const Table *from, const Table *to, guint hops)
{
    return from != to && count_ways(importer, from, to, hops) == 1;
}
