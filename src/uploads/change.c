#include "uploads/change.h"

#include <errno.h>
#include <stdio.h>

#include "catalog/uploads/reading.h"
#include "db/semaphore.h"
#include "store/owner.h"
#include "store/uploads/parts.h"
#include "store/uploads/uploads.h"
#include "uploads/choices.h"

#define FILE_NAME_CHARS 120
/* The limits count only what is stored, so this bounds the disk that one user's unfinished changes take. */
#define CHANGES_AT_ONCE 2

struct UploadChange {
    Services *services;
    const UploadSettings *limits;
    User user;
    Deadline deadline;
    Permit *permit;
    json_object *old;
    json_object *upload; /* as upload_save() takes it */
    UploadFolder *folder;
    gboolean has_new_file;
    FILE *out;
    guint64 bytes;
    gboolean has_new_parts;
};

gboolean
uploads_allow(const Settings *settings, User user)
{
    const Members *members = &settings->uploads.members;
    gboolean is_for_all = members->users[0] == NULL && members->groups[0] == NULL;
    return settings->uploads.enabled && (is_for_all || user_is_among(user, members));
}

static Permit *
await_turn(const Services *services, User user, Deadline deadline, GError **error)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, store_owner(user.name), -1);
    g_autofree char *name = g_strdup_printf("+uploads.%.16s", digest);
    return semaphore_acquire(services->settings->server.state, name, CHANGES_AT_ONCE, deadline, error);
}

static void
set_new_id(json_object *upload, const char *key)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    json_set_string(upload, key, id);
}

UploadChange *
upload_change_begin(Services *services, User user, const char *name, Deadline deadline, GError **error)
{
    g_autoptr(UploadChange) change = g_new(UploadChange, 1);
    *change = (UploadChange){ services, &services->settings->uploads, user, deadline,
                              .upload = json_object_new_object() };
    if (name != NULL && (change->old = upload_get_own(services->store, user, name, error)) == NULL)
        return NULL;
    if (!uploads_allow(services->settings, user))
        return fail_null(error, ERROR_FORBIDDEN, "you may not upload files; ask an administrator");
    change->permit =
        await_turn(services, user, deadline_within(deadline, change->limits->load_timeout), error);
    static const char *const kept[] = { "source", "filename", "file", "bytes" };
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        json_set(change->upload, kept[i], json_object_get(json_get(change->old, kept[i])));
    json_set_string(change->upload, "owner", user.name);
    set_new_id(change->upload, "version");
    return change->permit != NULL ? g_steal_pointer(&change) : NULL;
}

void
upload_change_free(UploadChange *change)
{
    Services *services = change->services;
    g_clear_pointer(&change->out, fclose);
    if (change->has_new_parts)
        parts_discard(services->store, json_get_string(change->upload, "file"), NULL);
    if (change->folder != NULL) {
        upload_folder_release(change->folder);
        upload_folders_sweep(services->settings, services->store);
    }
    g_clear_pointer(&change->permit, permit_release);
    json_object_put(change->old);
    json_object_put(change->upload);
    g_free(change);
}

json_object *
upload_change_old(const UploadChange *change)
{
    return change->old;
}

static gboolean
hold_folder(UploadChange *change, GError **error)
{
    g_autofree char *path =
        upload_folder_path(change->services->settings, json_get_string(change->upload, "source"),
                           json_get_string(change->upload, "version"));
    change->folder = upload_folder_hold(path, change->deadline, error);
    return change->folder != NULL;
}

static gboolean
check_size(const UploadChange *change, guint64 bytes, GError **error)
{
    return bytes <= (guint64)change->limits->file_mb << 20 ||
           fail_with(error, ERROR_TOO_LARGE, "the file is larger than the limit of %u MB",
                     change->limits->file_mb);
}

static gboolean
check_room(const UploadChange *change, guint64 bytes, GError **error)
{
    return uploads_check_room(change->services->store, change->limits, change->user.name,
                              json_get_string(change->old, "source"), (gint64)bytes, error);
}

static gboolean
fail_to_write(const UploadChange *change, GError **error)
{
    return fail_with(error, ERROR_STORE, "cannot write in %s: %s", change->folder->path, g_strerror(errno));
}

/* Some browsers send the whole path. */
static char *
tidy_file_name(const char *sent)
{
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(sent != NULL ? sent : "", -1), "\\", '/');
    const char *slash = strrchr(valid, '/');
    g_autofree char *line = text_one_line(slash != NULL ? slash + 1 : valid);
    return text_shorten(line, FILE_NAME_CHARS);
}

gboolean
upload_change_open(UploadChange *change, const char *file_name, guint64 bytes, GError **error)
{
    if (change->has_new_file)
        return fail_with(error, ERROR_BAD_REQUEST, "send one file at a time");
    g_autofree char *tidy = tidy_file_name(file_name);
    if (*tidy != '\0')
        json_set_string(change->upload, "filename", tidy);
    else if (change->old == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "give the file's name, as in ?filename=spending.csv");
    if (change->old == NULL) {
        g_autofree char *name = upload_name_new(tidy);
        json_set_string(change->upload, "source", name);
    }
    if (!check_size(change, bytes, error) || !check_room(change, bytes, error) || !hold_folder(change, error))
        return FALSE;
    change->has_new_file = TRUE;
    change->out = fopen(change->folder->original, "wbe");
    return change->out != NULL || fail_to_write(change, error);
}

gboolean
upload_change_write(UploadChange *change, const char *bytes, gsize count, GError **error)
{
    change->bytes += count;
    return check_size(change, change->bytes, error) &&
           (fwrite(bytes, 1, count, change->out) == count || fail_to_write(change, error));
}

gboolean
upload_change_has_file(const UploadChange *change)
{
    return change->has_new_file;
}

/* Leaves the whole file in the folder, as its original. */
static gboolean
complete_file(UploadChange *change, GError **error)
{
    if (change->has_new_file) {
        set_new_id(change->upload, "file");
        json_set_int(change->upload, "bytes", (gint64)change->bytes);
        return (fclose(g_steal_pointer(&change->out)) == 0 || fail_to_write(change, error)) &&
               check_room(change, change->bytes, error);
    }
    return hold_folder(change, error) &&
           parts_read(change->services->store, json_get_string(change->old, "file"),
                      json_get_int(change->old, "bytes"), change->folder->original, change->deadline, error);
}

static void
note_report(json_object *upload, json_object *report)
{
    gint64 rows = 0;
    gint64 questions = 0;
    json_object *tables = json_get(report, "tables");
    for (gsize i = 0; i < json_length(tables); i++) {
        json_object *table = json_at(tables, i);
        json_set_string(table, "file", json_get_string(upload, "filename"));
        rows += json_get_int(table, "rows");
        for (gsize j = 0; j < json_length(json_get(table, "columns")); j++)
            questions += json_get_bool(json_at(json_get(table, "columns"), j), "ask");
    }
    json_set_int(upload, "row_count", rows);
    json_set_int(upload, "question_count", questions);
    json_set(upload, "report", json_object_get(report));
}

static gboolean
read_file(UploadChange *change, const UploadChoices *choices, GError **error)
{
    const UploadReading reading = { change->folder, json_get(change->upload, "choices"),
                                    change->has_new_file ? change->limits->unpacked_mb : 0, choices->progress,
                                    change->deadline };
    g_autoptr(json_object) report = NULL;
    g_autoptr(GError) failure = NULL;
    if (upload_read(&reading, &report, &failure) ||
        (choices->may_wait && error_is(failure, ERROR_DAY_OR_MONTH))) {
        note_report(change->upload, report);
        return TRUE;
    }
    /* The readers know the file by its first name. */
    g_autoptr(GString) message = g_string_new(failure->message);
    g_string_replace(message, json_get_string(reading.choices, "name"),
                     json_get_string(change->upload, "filename"), 1);
    g_set_error_literal(error, failure->domain, failure->code, message->str);
    return FALSE;
}

static void
begin_step(const Progress *progress, const char *step)
{
    if (progress != NULL)
        progress->report(progress->data, step, 0, 0);
}

static gboolean
save(UploadChange *change, GError **error)
{
    Store *store = change->services->store;
    change->has_new_parts = change->has_new_file;
    if (change->has_new_file && !parts_write(store, json_get_string(change->upload, "file"),
                                             change->folder->original, change->deadline, error))
        return FALSE;
    if (!upload_save(store, change->limits, change->upload, json_get_string(change->old, "version"), error))
        return FALSE;
    change->has_new_parts = FALSE;
    g_clear_pointer(&change->folder, upload_folder_release);
    upload_folders_sweep(change->services->settings, store);
    return TRUE;
}

json_object *
upload_change_finish(UploadChange *change, const UploadChoices *choices, GError **error)
{
    Services *services = change->services;
    change->deadline = deadline_within(change->deadline, change->limits->load_timeout);
    json_object *merged = choices_merge(change->old, json_get_string(change->upload, "filename"),
                                        change->has_new_file, choices, error);
    if (json_set(change->upload, "choices", merged) == NULL || !complete_file(change, error) ||
        !read_file(change, choices, error))
        return NULL;
    begin_step(choices->progress, "saving");
    if (!save(change, error))
        return NULL;
    const char *name = json_get_string(change->upload, "source");
    log_info("%s the upload %s", change->old == NULL ? "added" : "changed", name);

    /* Its first registry builds its index, so that the first question already finds its values. */
    begin_step(choices->progress, "indexing");
    Source *source = catalog_open(services->catalog, change->user, name, NULL);
    g_autoptr(Registry) registry = source != NULL ? source_registry(source, change->deadline, NULL) : NULL;
    return upload_get(services->store, &change->user, name, error);
}
