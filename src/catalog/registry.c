#include "catalog/registry.h"

#include <pthread.h>
#include <stdatomic.h>

#include "catalog/digest.h"
#include "catalog/merge.h"
#include "catalog/taught/column_lessons.h"

typedef struct AttachmentSlot {
    struct AttachmentSlot *older;
    const Attachment *attachment;
    pthread_mutex_t building; /* a lock of its own, so that builds nest and hold up no other attachment */
    atomic_bool built;
    gpointer value;
} AttachmentSlot;

struct RegistryAttachments {
    _Atomic(AttachmentSlot *) newest;
    pthread_mutex_t lock;
    GPtrArray *finished; /* AttachmentSlot, each after those that its build used */
};

static void
term_free(gpointer data)
{
    Term *term = data;
    g_free(term->name);
    g_free(term->meaning);
    g_free(term->format);
    g_free(term->sql);
    g_clear_pointer(&term->times, g_array_unref);
    g_ptr_array_unref(term->synonyms);
    g_ptr_array_unref(term->tables);
    g_ptr_array_unref(term->columns);
    g_free(term);
}

static void
example_free(gpointer data)
{
    Example *example = data;
    g_free(example->question);
    g_free(example->sql);
    g_free(example->meaning);
    g_ptr_array_unref(example->tables);
    g_free(example);
}

Registry *
registry_new(const SourceSettings *source, Schema *schema)
{
    Registry *registry = g_atomic_rc_box_new0(Registry);
    registry->source = source;
    registry->schema = schema;
    registry->scope = (SqlScope){ .schema = schema, .functions = source->functions };
    registry->terms = g_ptr_array_new_with_free_func(term_free);
    registry->examples = g_ptr_array_new_with_free_func(example_free);
    registry->lessons = g_hash_table_new_full(NULL, NULL, NULL, column_lesson_free);
    registry->hidden = g_ptr_array_new();
    registry->attachments = g_new0(struct RegistryAttachments, 1);
    registry->attachments->finished = g_ptr_array_new_with_free_func(g_free);
    pthread_mutex_init(&registry->attachments->lock, NULL);
    return registry;
}

Registry *
registry_for_user(Registry *shared, const char *role, const char *user, ValueVisibility *visibility)
{
    Registry *registry = g_atomic_rc_box_dup(sizeof *shared, shared);
    registry->shared = registry_ref(shared);
    registry->version = user_digest(shared, role, user);
    registry->scope.user = user;
    if (shared->values != NULL)
        registry->values = values_with_visibility(shared->values, visibility);
    else
        value_visibility_free(visibility);
    return registry;
}

Registry *
registry_with_looked_up(Registry *registry, LookedUp *found)
{
    Registry *copy = g_atomic_rc_box_dup(sizeof *registry, registry);
    copy->shared = registry_ref(registry);
    copy->version = g_strdup(registry->version);
    copy->values = values_with_looked_up(registry->values, found);
    return copy;
}

Registry *
registry_ref(Registry *registry)
{
    return g_atomic_rc_box_acquire(registry);
}

static void
attachments_free(struct RegistryAttachments *attachments)
{
    for (guint i = attachments->finished->len; i-- > 0;) {
        AttachmentSlot *slot = attachments->finished->pdata[i];
        if (slot->value != NULL && slot->attachment->free != NULL)
            slot->attachment->free(slot->value);
        pthread_mutex_destroy(&slot->building);
    }
    g_ptr_array_unref(attachments->finished);
    pthread_mutex_destroy(&attachments->lock);
    g_free(attachments);
}

static void
registry_clear(gpointer data)
{
    Registry *registry = data;
    g_free(registry->version);
    if (registry->shared != NULL) {
        values_close(registry->values);
        registry_unref(registry->shared);
        return;
    }
    attachments_free(registry->attachments);
    g_clear_pointer(&registry->values, values_close);
    g_clear_pointer(&registry->whole, registry_unref);
    g_free(registry->closed_by);
    g_ptr_array_unref(registry->hidden);
    g_hash_table_unref(registry->lessons);
    g_ptr_array_unref(registry->examples);
    g_ptr_array_unref(registry->terms);
    schema_free(registry->schema);
    g_free(registry->description);
    g_free(registry->title);
}

void
registry_unref(Registry *registry)
{
    g_atomic_rc_box_release_full(registry, registry_clear);
}

static AttachmentSlot *
find_slot(struct RegistryAttachments *attachments, const Attachment *attachment)
{
    AttachmentSlot *slot = atomic_load(&attachments->newest);
    while (slot != NULL && slot->attachment != attachment)
        slot = slot->older;
    return slot;
}

static AttachmentSlot *
add_slot(struct RegistryAttachments *attachments, const Attachment *attachment)
{
    pthread_mutex_lock(&attachments->lock);
    AttachmentSlot *slot = find_slot(attachments, attachment);
    if (slot == NULL) {
        slot = g_new0(AttachmentSlot, 1);
        slot->older = atomic_load(&attachments->newest);
        slot->attachment = attachment;
        pthread_mutex_init(&slot->building, NULL);
        atomic_store(&attachments->newest, slot);
    }
    pthread_mutex_unlock(&attachments->lock);
    return slot;
}

gpointer
registry_attachment(const Registry *registry, const Attachment *attachment)
{
    struct RegistryAttachments *attachments = registry->attachments;
    AttachmentSlot *slot = find_slot(attachments, attachment);
    if (slot != NULL && atomic_load(&slot->built))
        return slot->value;

    slot = add_slot(attachments, attachment);
    pthread_mutex_lock(&slot->building);
    if (!atomic_load(&slot->built)) {
        while (registry->shared != NULL)
            registry = registry->shared;
        slot->value = attachment->build(registry);
        pthread_mutex_lock(&attachments->lock);
        g_ptr_array_add(attachments->finished, slot);
        pthread_mutex_unlock(&attachments->lock);
        atomic_store(&slot->built, TRUE);
    }
    pthread_mutex_unlock(&slot->building);
    return slot->value;
}
