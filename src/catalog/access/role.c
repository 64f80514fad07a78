#include "catalog/access/role.h"

#include "base/array.h"
#include "catalog/access/trial.h"
#include "catalog/merge.h"
#include "sql/row_filter.h"

/* What mends a filter, such as a new function, may leave the schema as it was. */
#define RETRY_PAUSE (5 * G_TIME_SPAN_SECOND)

static void
seat_free(gpointer data)
{
    Source *seat = data;
    g_clear_pointer(&seat->registry, registry_unref);
    g_free(seat->user);
    g_free(seat);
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
                    .seats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, seat_free) };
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
    GHashTableIter seats;
    g_hash_table_iter_init(&seats, role->seats);
    for (Source *seat; g_hash_table_iter_next(&seats, NULL, (gpointer *)&seat);)
        g_clear_pointer(&seat->registry, registry_unref);
    g_clear_pointer(&role->registry, registry_unref);
    g_clear_pointer(&role->made_of, registry_unref);
}

void
role_free(Role *role)
{
    drop_registries(role);
    g_hash_table_unref(role->seats);
    g_clear_pointer(&role->tried, reading_unref);
    g_clear_pointer(&role->tried_own, reading_unref);
    if (role->watch != NULL) {
        watch_free(role->watch);
        db_pool_free(role->pool);
    }
    pthread_mutex_destroy(&role->lock);
    g_free(role);
}

static Source *
seat_new(Role *role, const char *user)
{
    const Source *whole = role->whole;
    Source *seat = g_new(Source, 1);
    *seat = (Source){ .all_settings = whole->all_settings,
                      .settings = whole->settings,
                      .pool = role->pool,
                      .watch = whole->watch,
                      .learnt = whole->learnt,
                      .folder = whole->folder,
                      .changed_at = whole->changed_at,
                      .role = role,
                      .user = g_strdup(user) };
    return seat;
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
    Source *seat = g_hash_table_lookup(role->seats, key);
    if (seat == NULL) {
        seat = seat_new(role, role->is_personal ? user : NULL);
        g_hash_table_insert(role->seats, g_strdup(key), seat);
    }
    pthread_mutex_unlock(&role->lock);
    return seat;
}

Restriction *
role_try_rules(const Role *role, const Schema *described, const Schema *own, Deadline deadline,
               Misfits *misfits, GError **error)
{
    g_autoptr(Restriction) restriction = restriction_new(role->access, described, own, misfits);
    return trial_of_filters(restriction, role->login.functions, role->pool, deadline, misfits, error)
               ? g_steal_pointer(&restriction)
               : NULL;
}

static const Schema *
schema_of(const Reading *reading)
{
    return reading != NULL ? reading->schema : NULL;
}

static gboolean
has_tried(const Role *role, const Reading *reading, const Reading *own)
{
    return role->tried == reading && role->tried_own == own &&
           (role->fits || g_get_monotonic_time() < role->retry_at);
}

static void
note_trial(Role *role, Reading *reading, Reading *own, const Misfits *misfits)
{
    if (role->tried != reading || role->fits) {
        FOR_EACH (const Misfit, misfit, misfits)
            log_error("%s:%u: [access %s] is closed to its users: %s", role->whole->all_settings->path,
                      misfit->line, role->access->head.name, misfit->text);
    }
    drop_registries(role);
    g_clear_pointer(&role->tried, reading_unref);
    g_clear_pointer(&role->tried_own, reading_unref);
    role->tried = reading_ref(reading);
    role->tried_own = own != NULL ? reading_ref(own) : NULL;
    role->fits = misfits->len == 0;
    role->retry_at = g_get_monotonic_time() + RETRY_PAUSE;
}

/* It lets go of the lock while the engine is asked. */
static gboolean
try_rules(Role *role, Reading *reading, Reading *own, Deadline deadline, GError **error)
{
    pthread_mutex_unlock(&role->lock);
    g_autoptr(GPtrArray) misfits = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Restriction) restriction =
        role_try_rules(role, reading->schema, schema_of(own), deadline, misfits, error);
    pthread_mutex_lock(&role->lock);
    if (restriction != NULL && !has_tried(role, reading, own))
        note_trial(role, reading, own, misfits);
    return restriction != NULL;
}

static Registry *
seat_registry(Source *seat, const Makings *makings)
{
    Role *role = seat->role;
    if (role->registry == NULL || role->made_of != makings->registry) {
        drop_registries(role);
        g_autoptr(Restriction) restriction =
            restriction_new(role->access, role->tried->schema, schema_of(role->tried_own), NULL);
        role->registry = merge_for_role(makings->registry, makings->blocks, makings->examples, restriction);
        role->made_of = registry_ref(makings->registry);
    }
    if (seat->registry == NULL) {
        SqlScope scope = role->registry->scope;
        scope.user = seat->user;
        Witness *witness = witness_new(role->pool, scope, role->login.cache_ttl, seat->changed_at);
        seat->registry = registry_for_user(role->registry, role->access->role, seat->user, witness);
    }
    return registry_ref(seat->registry);
}

Registry *
role_registry(Source *seat, Deadline deadline, GError **error)
{
    Role *role = seat->role;
    g_auto(Makings) makings = { 0 };
    if (!source_makings(role->whole, deadline, &makings, error))
        return NULL;
    g_autoptr(Reading) own = role->watch != NULL ? watch_reading(role->watch, deadline, error) : NULL;
    if (role->watch != NULL && own == NULL)
        return NULL;

    pthread_mutex_lock(&role->lock);
    gboolean tried =
        has_tried(role, makings.reading, own) || try_rules(role, makings.reading, own, deadline, error);
    Registry *registry = tried && role->fits ? seat_registry(seat, &makings) : NULL;
    pthread_mutex_unlock(&role->lock);

    /* Which rule it is would name what is hidden. */
    if (tried && registry == NULL)
        g_set_error(
            error, ROWSAY_ERROR, ERROR_SOURCE,
            "source %s is closed to you for now, because an access rule of your role does not fit the "
            "database; an administrator can find it with \"rowsay check\"",
            source_name(seat));
    return registry;
}
