#include "knowledge/notes_records.h"

#include "base/array.h"
#include "base/format.h"
#include "base/regex.h"
#include "knowledge/phrases.h"
#include "knowledge/record_names.h"

typedef struct {
    GPtrArray *records;
    GHashTable *by_identity;
} Gathering;

static Record *
record_for(const Gathering *gathering, RecordKind kind, const char *subject, guint line)
{
    g_autofree char *identity = record_identity(&(Record){ kind, (char *)subject });
    Record *record = g_hash_table_lookup(gathering->by_identity, identity);
    if (record != NULL)
        return record;
    record = record_new(kind, subject, "markdown");
    record->place = g_strdup_printf("line %u", line);
    g_ptr_array_add(gathering->records, record);
    g_hash_table_insert(gathering->by_identity, g_steal_pointer(&identity), record);
    return record;
}

static void
add_synonyms(Record *record, const GPtrArray *synonyms)
{
    FOR_EACH (const char, synonym, synonyms)
        record_add_item(record, "synonyms", synonym);
}

static void
add_words(Record *record, const char *text)
{
    g_autofree char *description = g_strdup(record_text(record, "description"));
    phrases_append(&description, text);
    record_set_text(record, "description", description);
}

static void
add_remark(const Gathering *gathering, const Remark *remark)
{
    const Column *column = remark->column;
    g_autofree char *name = column != NULL ? column_full_name(column) : g_strdup(remark->table->display);
    Record *record = record_for(gathering, column != NULL ? RECORD_COLUMN : RECORD_TABLE, name, remark->line);
    g_autoptr(GPtrArray) synonyms = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rest = phrases_take_synonyms(remark->text, synonyms);
    add_words(record, rest);
    add_synonyms(record, synonyms);
    for (guint i = 0; role_names[i] != NULL; i++) {
        if (remark->roles & 1U << i)
            record_set_flag(record, role_names[i]);
    }
    if (remark->is_key)
        record_set_flag(record, "primary_key");
    if (remark->is_required)
        record_set_flag(record, "required");
    g_autofree char *target = remark->references != NULL ? column_full_name(remark->references) : NULL;
    if (target != NULL)
        record_set_text(record_for(gathering, RECORD_KEY, name, remark->line), "references", target);
}

Record *
term_note_record(const TermNote *note, char **code)
{
    static Regex dated = REGEX("(?:^|(?<=[.:\\n]))\\s*dated by:\\s*" CODE_OPEN "?([^\\s" CODE_CLOSE
                               "]+\\.[^\\s." CODE_CLOSE "]+)" CODE_CLOSE "?(?:\\.|(?=\\s|$))");
    g_autoptr(GPtrArray) synonyms = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) times = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = phrases_take_names(note->name, synonyms);
    g_autofree char *undated = regex_take(&dated, note->text, times);
    g_autofree char *text = phrases_take_synonyms(undated, synonyms);
    g_autofree char *sql = g_strdup(note->sql);
    g_autofree char *meaning = sql != NULL ? g_strdup(text) : phrases_take_sql(text, &sql);
    *code = phrases_code(meaning);

    Record *record = record_new(RECORD_TERM, name, "markdown");
    add_words(record, meaning);
    add_synonyms(record, synonyms);
    record_set_text(record, "sql", sql);
    record_set_text(record, "time", times->len > 0 ? times->pdata[0] : NULL);
    return record;
}

/* A format that cannot be read stays in the description, as the prose that it then is. */
static void
take_format(Record *record)
{
    static Regex stated = REGEX("(?:^|(?<=[.;] ))format: ([^.;]+)(?:[.;] ?|$)");
    const char *description = record_text(record, "description");
    g_autofree char *text = description != NULL ? regex_capture(&stated, description) : NULL;
    Format format;
    if (text == NULL || !format_parse(text, &format, NULL))
        return;
    g_autofree char *rest = regex_replace(&stated, description, "");
    json_object_object_del(record->fields, "description");
    record_set_text(record, "description", g_strstrip(rest));
    record_set_text(record, "format", text);
}

GPtrArray *
notes_records(const Notes *notes)
{
    g_autoptr(GHashTable) by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Gathering gathering = { records_new(), by_identity };
    Record *source = record_for(&gathering, RECORD_SOURCE, "", 1);
    record_set_text(source, "title", notes->title);
    record_set_text(source, "description", notes->description);
    FOR_EACH (const Remark, remark, notes->remarks) {
        if (!g_hash_table_contains(notes->hidden, remark->table) &&
            !g_hash_table_contains(notes->hidden, remark->column))
            add_remark(&gathering, remark);
    }
    FOR_EACH (const TermNote, note, notes->terms) {
        g_autofree char *code = NULL;
        g_autoptr(Record) term = term_note_record(note, &code);
        record_merge(record_for(&gathering, RECORD_TERM, term->subject, note->line), term);
    }
    FOR_EACH (const ExampleNote, note, notes->examples)
        record_set_text(record_for(&gathering, RECORD_EXAMPLE, note->question, note->line), "sql", note->sql);
    for (guint i = gathering.records->len; i-- > 0;) {
        Record *record = gathering.records->pdata[i];
        g_autofree char *identity = record_identity(record);
        if (record->kind == RECORD_COLUMN || record->kind == RECORD_TERM)
            take_format(record);
        if (record->kind <= RECORD_COLUMN && json_object_object_length(record->fields) == 0) {
            g_hash_table_remove(by_identity, identity);
            g_ptr_array_remove_index(gathering.records, i);
        }
    }
    FOR_EACH (const RecordNote, note, notes->records)
        record_merge(record_for(&gathering, note->record->kind, note->record->subject, note->line),
                     note->record);
    return gathering.records;
}
