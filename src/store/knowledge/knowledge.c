#include "store/knowledge/knowledge.h"

#include "base/text.h"

StoreRows *
knowledge_rows(Store *store, const char *source, const char *state, GError **error)
{
    return store_query(
        store,
        "SELECT id, kind, subject, fields, state, origin, evidence, imported, version, author, changed_at"
        " FROM knowledge WHERE source = $1 AND ($2 IS NULL OR state = $2) ORDER BY changed_at, id",
        STORE_ARGS(source, state), error);
}

StoreRows *
knowledge_versions(Store *store, const char *source, const char *id, GError **error)
{
    return store_query(
        store,
        "SELECT h.id, k.kind, h.subject, h.fields, h.state, h.origin, k.evidence, k.imported, h.version,"
        " h.author, h.changed_at FROM knowledge k JOIN knowledge_history h ON h.id = k.id"
        " WHERE k.source = $1 AND k.id = $2 ORDER BY h.version DESC",
        STORE_ARGS(source, id), error);
}

KnowledgeRow
knowledge_row(const StoreRows *rows)
{
    return (KnowledgeRow){ store_text(rows, 0), store_text(rows, 1), store_text(rows, 2), store_text(rows, 3),
                           store_text(rows, 4), store_text(rows, 5), store_text(rows, 6), store_text(rows, 7),
                           store_int(rows, 8),  store_text(rows, 9), store_int(rows, 10) };
}

gboolean
knowledge_write(Store *store, const char *source, const char *identity, const KnowledgeRow *row,
                GError **error)
{
    gint64 changed = store_change(
        store,
        "INSERT INTO knowledge (id, source, identity, kind, subject, fields, state, origin, evidence, "
        "imported,"
        " version, author, changed_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)"
        " ON CONFLICT (id) DO UPDATE SET identity = $3, subject = $5, fields = $6, state = $7, origin = $8,"
        " evidence = $9, imported = $10, version = $11, author = $12, changed_at = $13"
        " WHERE knowledge.version + 1 = $11",
        STORE_ARGS(row->id, source, identity, row->kind, row->subject, row->fields, row->state, row->origin,
                   row->evidence, row->imported, row->version, row->author, row->changed_at),
        error);
    if (changed == 0)
        return fail_with(error, ERROR_CONFLICT, "it has been changed meanwhile");
    return changed > 0 &&
           store_execute(store,
                         "INSERT INTO knowledge_history (id, version, subject, fields, state, origin, "
                         "author, changed_at)"
                         " SELECT id, version, subject, fields, state, origin, author, changed_at"
                         " FROM knowledge WHERE id = $1",
                         STORE_ARGS(row->id), error);
}

gboolean
knowledge_note_import(Store *store, const char *id, const char *imported, GError **error)
{
    return store_execute(store, "UPDATE knowledge SET imported = $2 WHERE id = $1", STORE_ARGS(id, imported),
                         error);
}

/* It is random, so that a store which is put back from a backup cannot come to an old revision anew. */
gboolean
knowledge_revise(Store *store, const char *source, GError **error)
{
    char revision[ID_LENGTH + 1];
    text_new_id(revision);
    return store_execute(store,
                         "INSERT INTO knowledge_revisions (source, revision) VALUES ($1, $2)"
                         " ON CONFLICT (source) DO UPDATE SET revision = $2",
                         STORE_ARGS(source, revision), error);
}

char *
knowledge_revision(Store *store, const char *source, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT revision FROM knowledge_revisions WHERE source = $1", STORE_ARGS(source), error);
    return rows == NULL ? NULL : g_strdup(store_next(rows) ? store_text(rows, 0) : "");
}
