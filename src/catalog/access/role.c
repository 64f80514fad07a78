#include "catalog/access/role.h"

#include "base/array.h"
#include "catalog/access/trial.h"
#include "catalog/merge.h"
#include "sql/guard/row_filter.h"

/* Rules that do not fit are retried on a timer too: a new function mends a filter but changes no table. */
#define RETRY_PAUSE (5 * G_TIME_SPAN_SECOND)

static void
role_view_free(gpointer data)
{
    Source *view = data;
    g_clear_pointer(&view->registry, registry_unref);
    g_free(view->user);
    g_free(view);
}

static gboolean
fail_section(const Role *role, const char *problem, GError **error)
{
    return fail_with(error, ERROR_SETTINGS, "%s:%u: [access %s] %s", role->whole->all_settings->path,
                     role->access->head.line, role->access->head.name, problem);
}

static gboolean
open_login(Role *role, GError **error)
{
    const AccessSettings *access = role->access;
    if (access->url == NULL)
        return (access->password_env == NULL && access->password_file == NULL) ||
               fail_section(role, "has a password, so it needs a \"url\" with the role's login", error);

    role->login.head = access->head;
    role->login.url = access->url;
    role->login.password_env = access->password_env;
    role->login.password_file = access->password_file;
    role->pool = db_pool_new(role->whole->all_settings, &role->login, error);
    if (role->pool == NULL)
        return FALSE;
    role->watch = watch_new(&role->login, role->pool, role->whole->shm);
    return db_dialect(role->pool) == db_dialect(role->whole->pool) ||
           fail_section(role, "needs the \"url\" of the source's own database", error);
}

Role *
role_new(Source *whole, const AccessSettings *access, GError **error)
{
    Role *role = g_new(Role, 1);
    *role = (Role){ access, whole, .login = *whole->settings, .pool = whole->pool,
                    .views = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, role_view_free) };
    pthread_mutex_init(&role->lock, NULL);
    FOR_EACH (const RowRule, rule, access->rows)
        role->is_personal |= row_filter_names_user(db_dialect(whole->pool), rule->condition);
    if (!open_login(role, error))
        g_clear_pointer(&role, role_free);
    return role;
}

static void
drop_registries(Role *role)
{
    GHashTableIter views;
    g_hash_table_iter_init(&views, role->views);
    for (Source *view; g_hash_table_iter_next(&views, NULL, (gpointer *)&view);)
        g_clear_pointer(&view->registry, registry_unref);
    g_clear_pointer(&role->registry, registry_unref);
    g_clear_pointer(&role->made_of, registry_unref);
}

void
role_free(Role *role)
{
    drop_registries(role);
    g_hash_table_unref(role->views);
    g_clear_pointer(&role->tried, snapshot_unref);
    g_clear_pointer(&role->tried_own, snapshot_unref);
    if (role->watch != NULL) {
        watch_free(role->watch);
        db_pool_free(role->pool);
    }
    pthread_mutex_destroy(&role->lock);
    g_free(role);
}

static Source *
role_view_new(Role *role, const char *user)
{
    const Source *whole = role->whole;
    Source *view = g_new(Source, 1);
    *view = (Source){ .all_settings = whole->all_settings,
                      .settings = whole->settings,
                      .pool = role->pool,
                      .watch = whole->watch,
                      .learned = whole->learned,
                      .folder = whole->folder,
                      .changed_at = whole->changed_at,
                      .role = role,
                      .user = g_strdup(user) };
    return view;
}

SectionChoice
role_choose(const Source *whole, User user)
{
    return user_choose_section(user, whole->settings->roles, offsetof(AccessSettings, members));
}

Source *
role_open(Role *role, const char *user)
{
    const AccessSettings *access = role->access;
    if (access->hide[0] == NULL && access->rows->len == 0 && access->url == NULL)
        return role->whole;

    const char *key = role->is_personal ? user : "";
    pthread_mutex_lock(&role->lock);
    Source *view = g_hash_table_lookup(role->views, key);
    if (view == NULL) {
        view = role_view_new(role, role->is_personal ? user : NULL);
        g_hash_table_insert(role->views, g_strdup(key), view);
    }
    pthread_mutex_unlock(&role->lock);
    return view;
}

Restriction *
role_try_rules(const Role *role, const Schema *described, const Schema *own, Deadline deadline,
               Diagnostics *diagnostics, GError **error)
{
    g_autoptr(Restriction) restriction = restriction_new(role->access, described, own, diagnostics);
    return trial_of_filters(restriction, role->login.functions, role->pool, deadline, diagnostics, error)
               ? g_steal_pointer(&restriction)
               : NULL;
}

static const Schema *
schema_of(const SchemaSnapshot *snapshot)
{
    return snapshot != NULL ? snapshot->schema : NULL;
}

static gboolean
has_tried(const Role *role, const SchemaSnapshot *snapshot, const SchemaSnapshot *own)
{
    return role->tried == snapshot && role->tried_own == own &&
           (role->fits || g_get_monotonic_time() < role->retry_at);
}

static void
note_trial(Role *role, SchemaSnapshot *snapshot, SchemaSnapshot *own, const Diagnostics *diagnostics)
{
    if (role->tried != snapshot || role->fits) {
        FOR_EACH (const Diagnostic, diagnostic, diagnostics)
            log_error("%s:%u: [access %s] is closed to its users: %s", role->whole->all_settings->path,
                      diagnostic->line, role->access->head.name, diagnostic->text);
    }
    drop_registries(role);
    g_clear_pointer(&role->tried, snapshot_unref);
    g_clear_pointer(&role->tried_own, snapshot_unref);
    role->tried = snapshot_ref(snapshot);
    role->tried_own = own != NULL ? snapshot_ref(own) : NULL;
    role->fits = diagnostics->len == 0;
    role->retry_at = g_get_monotonic_time() + RETRY_PAUSE;
}

/* It lets go of the lock while the engine is asked. */
static gboolean
try_rules(Role *role, SchemaSnapshot *snapshot, SchemaSnapshot *own, Deadline deadline, GError **error)
{
    pthread_mutex_unlock(&role->lock);
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Restriction) restriction =
        role_try_rules(role, snapshot->schema, schema_of(own), deadline, diagnostics, error);
    pthread_mutex_lock(&role->lock);
    if (restriction != NULL && !has_tried(role, snapshot, own))
        note_trial(role, snapshot, own, diagnostics);
    return restriction != NULL;
}

static Registry *
personal_registry(const Source *view, Registry *shared)
{
    const Role *role = view->role;
    SqlScope scope = shared->scope;
    scope.user = view->user;
    ValueVisibility *visibility =
        value_visibility_new(role->pool, scope, role->login.cache_ttl, view->changed_at);
    return registry_for_user(shared, role->access->role, view->user, visibility);
}

static Registry *
role_view_registry(Source *view, const RegistryParts *parts)
{
    Role *role = view->role;
    if (role->registry == NULL || role->made_of != parts->registry) {
        drop_registries(role);
        g_autoptr(Restriction) restriction =
            restriction_new(role->access, role->tried->schema, schema_of(role->tried_own), NULL);
        RegistryInputs inputs = source_inputs(role->whole, parts);
        role->registry = merge_for_role(parts->registry, &inputs, restriction, NULL);
        role->made_of = registry_ref(parts->registry);
    }
    if (view->registry == NULL)
        view->registry = personal_registry(view, role->registry);
    return registry_ref(view->registry);
}

Registry *
role_registry(Source *view, Deadline deadline, GError **error)
{
    Role *role = view->role;
    g_auto(RegistryParts) parts = { 0 };
    if (!source_registry_parts(role->whole, deadline, &parts, error))
        return NULL;
    g_autoptr(SchemaSnapshot) own = role->watch != NULL ? watch_snapshot(role->watch, deadline, error) : NULL;
    if (role->watch != NULL && own == NULL)
        return NULL;

    pthread_mutex_lock(&role->lock);
    gboolean tried =
        has_tried(role, parts.snapshot, own) || try_rules(role, parts.snapshot, own, deadline, error);
    Registry *registry = tried && role->fits ? role_view_registry(view, &parts) : NULL;
    pthread_mutex_unlock(&role->lock);

    /* The message does not say which rule, because that would name what is hidden. */
    if (tried && registry == NULL)
        g_set_error(
            error, ROWSAY_ERROR, ERROR_SOURCE,
            "source %s is closed to you for now, because an access rule of your role does not fit the "
            "database; an administrator can find it with \"rowsay check\"",
            source_name(view));
    return registry;
}

Registry *
role_merge(Source *view, const Registry *whole, const RegistryInputs *inputs, Diagnostics *diagnostics)
{
    Role *role = view->role;
    pthread_mutex_lock(&role->lock);
    g_autoptr(SchemaSnapshot) snapshot = snapshot_ref(role->tried);
    g_autoptr(SchemaSnapshot) own = role->tried_own != NULL ? snapshot_ref(role->tried_own) : NULL;
    gboolean fits = role->fits;
    pthread_mutex_unlock(&role->lock);
    if (!fits)
        return NULL;
    g_autoptr(Restriction) restriction =
        restriction_new(role->access, snapshot->schema, schema_of(own), NULL);
    g_autoptr(Registry) shared = merge_for_role(whole, inputs, restriction, diagnostics);
    return personal_registry(view, shared);
}
