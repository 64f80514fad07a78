#include "knowledge/stored.h"

#include <linkhash.h>

#include "base/text.h"
#include "store/knowledge/knowledge.h"

static json_object *
parse(const char *text)
{
    return text != NULL ? json_parse(text, strlen(text), JSON_OWN_DEPTH, NULL) : NULL;
}

/* Takes `rows`, which may be NULL. */
static GPtrArray *
records_of(StoreRows *rows)
{
    if (rows == NULL)
        return NULL;
    GPtrArray *records = records_new();
    while (store_next(rows)) {
        KnowledgeRow row = knowledge_row(rows);
        int kind = text_choice(row.kind, record_kind_names);
        int state = text_choice(row.state, record_state_names);
        g_autoptr(json_object) fields = parse(row.fields);
        if (kind < 0 || state < 0 || !json_object_is_type(fields, json_type_object))
            continue;
        Record *record = g_new(Record, 1);
        *record = (Record){ kind,
                            g_strdup(row.subject),
                            g_steal_pointer(&fields),
                            g_strdup(row.origin),
                            .evidence = g_strdup(row.evidence),
                            g_strdup(row.id),
                            row.version,
                            state,
                            g_strdup(row.author),
                            row.changed_at,
                            parse(row.imported) };
        g_ptr_array_add(records, record);
    }
    store_rows_free(rows);
    return records;
}

GPtrArray *
records_load_active(Store *store, const char *source, GError **error)
{
    return records_of(knowledge_rows(store, source, record_state_names[RECORD_ACTIVE], error));
}

GPtrArray *
records_load_all(Store *store, const char *source, GError **error)
{
    return records_of(knowledge_rows(store, source, NULL, error));
}

GPtrArray *
record_history(Store *store, const char *source, const char *id, GError **error)
{
    return records_of(knowledge_versions(store, source, id, error));
}

char *
record_stored_identity(const Record *record)
{
    g_autofree char *identity = record_identity(record);
    if (record->state < RECORD_SUGGESTED)
        return g_steal_pointer(&identity);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, json_text(record->fields), -1);
    return g_strdup_printf("%.32s %s", digest, identity);
}

gboolean
record_write(Store *store, const char *source, Record *record, GError **error)
{
    if (record->id == NULL) {
        record->id = g_malloc(ID_LENGTH + 1);
        text_new_id(record->id);
    }
    record->version++;
    record->changed_at = store_now();
    g_autofree char *identity = record_stored_identity(record);
    KnowledgeRow row = { record->id,
                         record_kind_names[record->kind],
                         record->subject,
                         json_text(record->fields),
                         record_state_names[record->state],
                         record->origin,
                         record->evidence,
                         record->imported != NULL ? json_text(record->imported) : NULL,
                         record->version,
                         record->author,
                         record->changed_at };
    return knowledge_write(store, source, identity, &row, error);
}

json_object *
record_to_json(const Record *record)
{
    json_object *object = json_object_new_object();
    json_set_string(object, "kind", record_kind_names[record->kind]);
    json_set_string(object, "subject", record->subject);
    json_object_object_foreach(record->fields, name, value)
    {
        json_object *copy = NULL;
        json_object_deep_copy(value, &copy, NULL);
        json_set(object, name, copy);
    }
    return object;
}

Record *
record_from_json(json_object *object, const char *origin, GError **error)
{
    const char *name = json_get_string(object, "kind");
    const char *subject = json_get_string(object, "subject");
    int kind = name != NULL ? text_choice(name, record_kind_names) : -1;
    if (kind < 0 || subject == NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "a record needs a \"kind\", such as \"term\", and a \"subject\"");
    g_autoptr(Record) record = record_new(kind, subject, origin);
    json_object_object_foreach(object, field, value)
    {
        if (!g_str_equal(field, "kind") && !g_str_equal(field, "subject"))
            json_set(record->fields, field, json_object_get(value));
    }
    return record_tidy(record, error) ? g_steal_pointer(&record) : NULL;
}
