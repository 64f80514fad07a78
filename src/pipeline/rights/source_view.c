#include "pipeline/rights/source_view.h"

#include "base/array.h"
#include "catalog/access/secrets.h"
#include "catalog/schema_copy.h"
#include "db/url.h"

/*
 * The whole schema, kept with the registry. It is read at first need, because an Attachment is built without
 * a pool.
 */
typedef struct {
    _Atomic(Schema *) schema;
} LazySchema;

static gpointer
lazy_schema_new(const Registry *registry G_GNUC_UNUSED)
{
    return g_new0(LazySchema, 1);
}

static void
lazy_schema_free(gpointer data)
{
    LazySchema *lazy = data;
    if (lazy->schema != NULL)
        schema_free(lazy->schema);
    g_free(lazy);
}

SqlScope
source_view_unrestricted_scope(const SourceView *view)
{
    static const Attachment attachment = { lazy_schema_new, lazy_schema_free };
    LazySchema *lazy = registry_attachment(view->registry, &attachment);
    if (lazy->schema == NULL) {
        Schema *described = db_describe(source_pool(view->source), view->deadline, NULL);
        Schema *unset = NULL;
        if (described != NULL && !atomic_compare_exchange_strong(&lazy->schema, &unset, described))
            schema_free(described);
    }
    return (SqlScope){ .schema = lazy->schema, .functions = view->registry->scope.functions };
}

/* The login's name alone, since another host, password or option changes nobody's rights. */
static char *
login_in(const char *url)
{
    g_autoptr(DbUrl) parts = db_url_parse_server(url, "/", NULL);
    return g_strdup(parts != NULL && parts->user != NULL ? parts->user : "");
}

char *
source_view_default_login(const SourceView *view)
{
    return login_in(source_settings(view->source)->url);
}

char *
source_view_login(const SourceView *view)
{
    const GPtrArray *roles = source_settings(view->source)->roles;
    if (roles == NULL)
        return source_view_default_login(view);
    g_autoptr(GPtrArray) role_and_user = g_ptr_array_new();
    catalog_list_rights(view->services->catalog, view->user, source_name(view->source), role_and_user);
    FOR_EACH (const AccessSettings, access, roles) {
        if (access->url != NULL && g_strcmp0(access->role, role_and_user->pdata[0]) == 0)
            return login_in(access->url);
    }
    return source_view_default_login(view);
}

/* The names, borrowed, of the tables and columns of `whole` that `part` lacks. */
static GPtrArray *
missing_names(const Schema *whole, const Schema *part)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Table, table, whole->tables) {
        const Table *kept = schema_same_table(part, table);
        if (kept == NULL)
            g_ptr_array_add(names, table->name);
        FOR_EACH (const Column, column, table->columns) {
            if (kept != NULL && table_same_column(kept, column) == NULL)
                g_ptr_array_add(names, column->name);
        }
    }
    return names;
}

gboolean
source_view_allows_words(const SourceView *view, const char *words)
{
    Source *source = catalog_find_unrestricted(view->services->catalog, source_name(view->source), NULL);
    g_autoptr(Registry) whole = source_registry(source, view->deadline, NULL);
    if (whole == NULL || whole->values == NULL)
        return FALSE;
    g_autoptr(GPtrArray) hidden = missing_names(whole->schema, view->registry->schema);
    g_auto(Secrets) secrets;
    secrets_init(&secrets, view->registry->schema, whole->values, hidden);
    secrets.known = view->registry->values;
    return !secrets_are_named(&secrets, words) && !secrets_are_quoted(&secrets, words, LONE_WORD_ALWAYS);
}
