#include "uploads/follow.h"

#include "catalog/uploads/folders.h"
#include "catalog/uploads/prepare.h"
#include "store/uploads/parts.h"
#include "store/uploads/uploads.h"

#define ROUND_SECONDS 2.0
/* With no change, a round only removes the folders that were in use when their upload went. */
#define QUIET_ROUND_SECONDS 60.0
#define DISCARD_SECONDS 3600.0

static void
prepare(Services *services, const char *name, Deadline lifetime)
{
    g_autoptr(GError) error = NULL;
    Source *source = catalog_find_unrestricted(services->catalog, name, NULL);
    Deadline deadline = deadline_within(lifetime, services->settings->uploads.load_timeout);
    if (source != NULL && !upload_is_prepared(source) && !upload_prepare(source, deadline, &error) &&
        !deadline_cancelled(lifetime))
        log_warning("cannot read the upload %s, so its next question will try: %s", name, error->message);
}

/* Each version gets one try. Replaces `*tried` with those that the store has now. */
static void
prepare_new(Services *services, GHashTable **tried, Deadline lifetime)
{
    g_autoptr(json_object) uploads = uploads_list(services->store, NULL, NULL);
    if (uploads == NULL)
        return;
    g_autoptr(GHashTable) before = *tried;
    *tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < json_length(uploads) && !deadline_cancelled(lifetime); i++) {
        const char *version = json_get_string(json_at(uploads, i), "version");
        g_hash_table_add(*tried, g_strdup(version));
        if ((before == NULL || !g_hash_table_contains(before, version)) &&
            json_get_int(json_at(uploads, i), "question_count") == 0)
            prepare(services, json_get_string(json_at(uploads, i), "source"), lifetime);
    }
}

void
uploads_follow(Services *services, Deadline lifetime)
{
    g_autoptr(GHashTable) tried = NULL;
    Deadline discarding = deadline_within(DEADLINE_NONE, DISCARD_SECONDS);
    Deadline quiet = DEADLINE_NONE;
    gint64 seen = -1;
    while (services->settings->uploads.enabled && deadline_sleep(lifetime, ROUND_SECONDS) == WAIT_READY) {
        /* An upload may have come and gone between two rounds, and left only a folder. */
        gint64 checksum = uploads_checksum(services->store) ^ upload_folders_changed_at(services->settings);
        if (checksum == seen && !deadline_passed(quiet))
            continue;
        seen = checksum;
        quiet = deadline_within(DEADLINE_NONE, QUIET_ROUND_SECONDS);
        upload_folders_sweep(services->settings, services->store);
        CatalogUse use;
        catalog_begin_use(services->catalog, &use);
        prepare_new(services, &tried, lifetime);
        catalog_end_use(services->catalog, &use);
        if (deadline_passed(discarding) && parts_discard(services->store, NULL, NULL))
            discarding = deadline_within(DEADLINE_NONE, DISCARD_SECONDS);
    }
}
