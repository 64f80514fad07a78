#include "catalog/digest.h"

#include <sodium.h>

#include "base/array.h"
#include "catalog/taught/column_lessons.h"
#include "catalog/taught/taught.h"

#define DIGEST_BYTES 16

typedef crypto_generichash_state Digest;

static void
add_number(Digest *digest, guint32 number)
{
    guint32 portable = GUINT32_TO_LE(number);
    crypto_generichash_update(digest, (const guchar *)&portable, sizeof portable);
}

static void
add_text(Digest *digest, const char *text)
{
    /* No UTF-8 holds this byte, so NULL differs from every text. */
    const char *bytes = text != NULL ? text : "\xff";
    crypto_generichash_update(digest, (const guchar *)bytes, strlen(bytes) + 1);
}

static void
add_texts(Digest *digest, const GPtrArray *texts)
{
    add_number(digest, texts->len);
    FOR_EACH (const char, text, texts)
        add_text(digest, text);
}

static void
add_part_name(Digest *digest, const Table *table, const Column *column)
{
    add_text(digest, table != NULL ? table->display : NULL);
    add_text(digest, column != NULL ? column->name : NULL);
}

static void
add_column_names(Digest *digest, const GPtrArray *columns)
{
    add_number(digest, columns->len);
    FOR_EACH (const Column, column, columns)
        add_part_name(digest, column->table, column);
}

static void
add_table(Digest *digest, const Table *table)
{
    add_text(digest, table->schema);
    add_text(digest, table->display);
    add_number(digest, table->overlap << 4 | table->kind << 1 | table->restricted);
    add_text(digest, table->description);
    add_text(digest, table->row_filter);
    add_texts(digest, table->synonyms);
    add_column_names(digest, table->primary_key);
    add_number(digest, table->columns->len);
    FOR_EACH (const Column, column, table->columns) {
        add_text(digest, column->name);
        add_text(digest, column->type_name);
        if (column->collation != 0)
            add_number(digest, column->collation);
        add_number(digest, column->roles << 2 | column->nullable << 1 | column->unique);
        add_text(digest, column->description);
        add_text(digest, column->format);
        add_texts(digest, column->synonyms);
    }
    FOR_EACH (const JoinPath, path, table->paths) {
        add_part_name(digest, path->to, NULL);
        FOR_EACH (const ForeignKey, key, path->keys)
            add_column_names(digest, key->from_columns);
    }
}

static void
add_set(Digest *digest, GHashTable *set)
{
    g_autoptr(GList) texts = g_list_sort(g_hash_table_get_keys(set), (GCompareFunc)strcmp);
    for (const GList *text = texts; text != NULL; text = text->next)
        add_text(digest, text->data);
}

static void
add_schema(Digest *digest, const Schema *schema)
{
    add_number(digest, schema->table_names_ignore_case);
    add_text(digest, schema->dialect->name);
    add_number(digest, schema->tables->len);
    FOR_EACH (const Table, table, schema->tables)
        add_table(digest, table);
    add_number(digest, schema->keys->len);
    FOR_EACH (const ForeignKey, key, schema->keys) {
        add_number(digest, key->origin);
        add_column_names(digest, key->from_columns);
        add_column_names(digest, key->to_columns);
    }
    FOR_EACH (const Dependency, dependency, schema->dependencies) {
        add_part_name(digest, dependency->table, dependency->column);
        add_part_name(digest, dependency->base_table, dependency->base_column);
        add_number(digest, dependency->is_repeated << 1 | dependency->takes_whole_rows);
    }
    add_set(digest, schema->field_functions);
    add_set(digest, schema->extension_routines);
}

static void
add_lessons(Digest *digest, const Registry *registry)
{
    FOR_EACH (const Table, table, registry->schema->tables) {
        for (guint i = 0; g_hash_table_size(registry->lessons) > 0 && i < table->columns->len; i++) {
            const ColumnLesson *lesson = g_hash_table_lookup(registry->lessons, table->columns->pdata[i]);
            if (lesson == NULL)
                continue;
            add_part_name(digest, table, table->columns->pdata[i]);
            add_text(digest, json_text(lesson->meanings));
            add_text(digest, json_text(lesson->filter));
        }
    }
}

static void
begin(Digest *digest)
{
    crypto_generichash_init(digest, NULL, 0, DIGEST_BYTES);
}

static char *
finish(Digest *digest)
{
    guchar bytes[DIGEST_BYTES];
    crypto_generichash_final(digest, bytes, sizeof bytes);
    return sodium_bin2hex(g_malloc(2 * sizeof bytes + 1), 2 * sizeof bytes + 1, bytes, sizeof bytes);
}

char *
schema_digest(const Schema *schema)
{
    Digest digest;
    begin(&digest);
    add_schema(&digest, schema);
    return finish(&digest);
}

char *
registry_digest(const Registry *registry)
{
    Digest digest;
    begin(&digest);
    if (registry->source->upload_version != NULL)
        add_text(&digest, registry->source->upload_version);
    add_text(&digest, registry->title);
    add_text(&digest, registry->description);
    add_text(&digest, registry->values != NULL ? values_version(registry->values) : NULL);
    add_number(&digest, registry->terms->len);
    FOR_EACH (const Term, term, registry->terms) {
        add_text(&digest, term->name);
        add_texts(&digest, term->synonyms);
        add_text(&digest, term->meaning);
        add_text(&digest, term->format);
        add_text(&digest, term->sql);
        add_column_names(&digest, term->columns);
        for (guint i = 0; term->times != NULL && i < term->times->len; i++) {
            const TermTime *time = &g_array_index(term->times, TermTime, i);
            add_number(&digest, time->start);
            add_part_name(&digest, time->column->table, time->column);
        }
    }
    add_lessons(&digest, registry);
    /* A default filter on a hidden column ends a role's cached answers too. */
    if (registry->whole != NULL)
        add_lessons(&digest, registry->whole);
    add_number(&digest, registry->examples->len);
    FOR_EACH (const Example, example, registry->examples) {
        add_text(&digest, example->question);
        add_text(&digest, example->sql);
        add_text(&digest, example->meaning);
        add_number(&digest, example->approved + example_is_learned(example));
    }
    add_text(&digest, registry->closed_by);
    FOR_EACH (const Hidden, hidden, registry->hidden) {
        /* Tables that `exclude` names may come and go all day, and must not empty the cache. */
        if (hidden->cause == HIDDEN_BY_RULE)
            continue;
        add_text(&digest, hidden->table);
        add_text(&digest, hidden->column);
        add_text(&digest, hidden->reason);
    }
    add_schema(&digest, registry->schema);
    return finish(&digest);
}

char *
source_digest(const SourceSettings *source)
{
    Digest digest;
    begin(&digest);
    add_text(&digest, source->head.name);
    add_text(&digest, source->url);
    return finish(&digest);
}

char *
user_digest(const Registry *shared, const char *role, const char *user)
{
    Digest digest;
    begin(&digest);
    add_text(&digest, shared->version);
    add_text(&digest, role);
    add_text(&digest, user);
    return finish(&digest);
}
