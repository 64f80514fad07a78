#include "teach/intake.h"

#include "base/array.h"
#include "catalog/profile.h"
#include "catalog/taught/taught.h"
#include "semantic/tables.h"
#include "teach/change.h"
#include "teach/markdown.h"
#include "teach/mine/mine.h"
#include "teach/obvious/obvious.h"
#include "teach/preview.h"
#include "teach/shelf.h"

static void
prepend_lines(GPtrArray *lines, const GPtrArray *earlier)
{
    for (guint i = 0; i < earlier->len; i++)
        g_ptr_array_insert(lines, (int)i, g_strdup(earlier->pdata[i]));
}

static Lesson *
save(const Teacher *teacher, const Harvest *harvest, TeachOptions options, GPtrArray *notes, GError **error)
{
    options.skips_unfit = TRUE;
    Lesson *lesson = teach_save(teacher, harvest->records, options, error);
    if (lesson != NULL)
        prepend_lines(lesson->refused, harvest->left_out);
    if (notes != NULL)
        prepend_lines(notes, harvest->notes);
    return lesson;
}

static GHashTable *
identities_of(const GPtrArray *records)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Record, record, records)
        g_hash_table_add(names, record_identity(record));
    return names;
}

/* The Tables of which queries leave out deleted or test rows. */
static GHashTable *
marked_tables(const Registry *registry)
{
    g_autoptr(QueryContext) context = query_context_new(registry, (Clock){ 0 });
    GHashTable *marked = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Table, table, registry->schema->tables) {
        List marks = table_marks(context, table, (List){ 0 });
        FOR_EACH (const Formula, mark, &marks) {
            if (profile_of(registry, mark->column)->rule == NULL)
                g_hash_table_add(marked, (gpointer)table);
        }
    }
    return marked;
}

static void
warn_of_leftovers(const Shelf *shelf, const Harvest *harvest, Lesson *lesson)
{
    g_autoptr(GHashTable) imported = identities_of(harvest->records);
    g_autoptr(GPtrArray) active = shelf_list(shelf, RECORD_ACTIVE);
    FOR_EACH (const Record, record, active) {
        const char *identity = json_get_string(record->imported, "identity");
        if (record->kind == RECORD_TERM && harvest->origin != NULL && identity != NULL &&
            json_get(record->imported, harvest->origin) != NULL && !g_hash_table_contains(imported, identity))
            g_ptr_array_add(
                lesson->warnings,
                record_say(record,
                           "it came from an earlier import but not from this one, and stays as it was"));
    }
}

/* A record wins over the schema_file, whose author should hear of it. */
static void
warn_of_overruled(const Shelf *shelf, Lesson *lesson)
{
    FOR_EACH (const Record, record, lesson->saved) {
        const Term *term = record->kind == RECORD_TERM ? record_term(shelf->registry, record) : NULL;
        if (term != NULL && term->sql != NULL && term->line < FIRST_RECORD_LINE &&
            record_text(record, "sql") != NULL && !g_str_equal(term->sql, record_text(record, "sql")))
            g_ptr_array_add(lesson->warnings,
                            record_say(record, "its SQL takes the place of the schema_file's; delete it to "
                                               "keep the file's"));
    }
}

Lesson *
teach_import_file(const Teacher *teacher, const char *text, TeachOptions options, GError **error)
{
    if (!import_is_model(text))
        return teach_import_markdown(teacher, text, options, error);
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    if (shelf == NULL)
        return NULL;
    g_autoptr(GHashTable) marked = marked_tables(shelf->registry);
    g_autoptr(Harvest) harvest =
        import_model(&(ImportTarget){ shelf->registry->schema, marked }, text, error);
    options.mode = TEACH_IMPORT;
    Lesson *lesson = harvest != NULL ? save(teacher, harvest, options, NULL, error) : NULL;
    if (lesson != NULL) {
        warn_of_leftovers(shelf, harvest, lesson);
        warn_of_overruled(shelf, lesson);
    }
    return lesson;
}

Lesson *
teach_suggest_obvious(const Teacher *teacher, GError **error)
{
    g_autoptr(Registry) registry = source_registry(teacher->source, teacher->deadline, error);
    if (registry == NULL)
        return NULL;
    g_autoptr(Harvest) harvest = harvest_new();
    obvious_suggest(teacher->source, registry, teacher->deadline, harvest);
    return save(teacher, harvest, (TeachOptions){ TEACH_SUGGEST }, NULL, error);
}

static Lesson *
accept_found(const Teacher *teacher, const Harvest *harvest, const Lesson *suggested, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    if (shelf == NULL)
        return NULL;
    g_autoptr(GHashTable) found = identities_of(harvest->records);
    g_autoptr(GPtrArray) open = shelf_list(shelf, RECORD_SUGGESTED);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    /* Of several for one thing, the latest is the one that was just found. */
    for (guint i = open->len; i-- > 0;) {
        const Record *record = open->pdata[i];
        g_autofree char *identity = record_identity(record);
        if ((g_str_equal(record->origin, "mined") || g_str_equal(record->origin, "schema")) &&
            g_hash_table_remove(found, identity))
            g_ptr_array_insert(ids, 0, record->id);
    }
    g_ptr_array_add(ids, NULL);
    Lesson *lesson =
        teach_accept(teacher, (const char *const *)ids->pdata, (TeachOptions){ .skips_unfit = TRUE }, error);
    if (lesson != NULL)
        prepend_lines(lesson->refused, suggested->refused);
    return lesson;
}

Lesson *
teach_mine(const Teacher *teacher, const char *log, gboolean accepts, GPtrArray *notes, GError **error)
{
    g_autoptr(Registry) registry = source_registry(teacher->source, teacher->deadline, error);
    if (registry == NULL)
        return NULL;
    /* The other half of the time is for checking what is found. */
    Deadline deadline = deadline_within(teacher->deadline,
                                        MIN(deadline_seconds_left(teacher->deadline) / 2, MINE_MAX_SECONDS));
    g_autoptr(Harvest) harvest =
        log != NULL ? mine_log(registry, log, deadline) : mine_database(teacher->source, registry, deadline);
    if (log == NULL)
        obvious_suggest(teacher->source, registry, deadline, harvest);
    g_autoptr(Lesson) lesson = save(teacher, harvest, (TeachOptions){ TEACH_SUGGEST }, notes, error);
    return lesson != NULL && accepts ? accept_found(teacher, harvest, lesson, error)
                                     : g_steal_pointer(&lesson);
}
