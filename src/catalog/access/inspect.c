#include "catalog/access/inspect.h"

#include "base/array.h"
#include "catalog/access/follow.h"
#include "catalog/access/role.h"
#include "catalog/merge.h"
#include "catalog/patterns.h"
#include "sql/tree/build.h"
#include "sql/tree/print.h"

#define MOST_TABLES_NAMED 10

static void
warn_if_shadowed(const Role *role, User user, const char *kind, const char *name, Diagnostics *warnings)
{
    const AccessSettings *earlier = role->whole->settings->roles->pdata[role_choose(role->whole, user).index];
    if (earlier != role->access)
        diagnostic_add(warnings, role->access->head.line,
                       "the %s \"%s\" never gets this role: [access %s] on line %u comes first", kind, name,
                       earlier->head.name, earlier->head.line);
}

static void
check_members(const Role *role, Diagnostics *warnings)
{
    for (GStrv name = role->access->members.users; *name != NULL; name++)
        warn_if_shadowed(role, (User){ *name }, "user", *name, warnings);
    for (GStrv name = role->access->members.groups; *name != NULL; name++)
        warn_if_shadowed(role, (User){ "", (const char *const[]){ *name, NULL } }, "group", *name, warnings);
}

static void
check_views(const Restriction *restriction, Diagnostics *warnings)
{
    const AccessSettings *access = restriction->access;
    for (GStrv entry = access->views; *entry != NULL; entry++) {
        gboolean matches = FALSE;
        FOR_EACH (const Table, table, restriction->described->tables)
            matches = matches || restriction_allows(restriction->described, *entry, table);
        if (!matches)
            diagnostic_no_table(warnings, access->head.line, restriction->described, *entry);
    }
    FOR_EACH (const RowRule, rule, access->rows) {
        FOR_EACH (const Table, table, restriction->barred) {
            if (table_matches(table, rule->table))
                diagnostic_add(warnings, rule->line,
                               "%s has a filter, but stays hidden until \"views\" lists it", table->display);
        }
    }
}

static gboolean
check_login(const Role *role, Deadline deadline, Diagnostics *warnings, GError **error)
{
    DbFacts facts;
    if (!db_probe(role->pool, deadline, &facts, error))
        return FALSE;
    if (facts.login_can_write)
        diagnostic_add(warnings, role->access->head.line,
                       "the role's login can write; Rowsay will not, but one with only SELECT is safer");
    return TRUE;
}

static void
append_names(GString *summary, const char *title, const GPtrArray *tables)
{
    if (tables->len > 0)
        g_string_append_printf(summary, "; %s: ", title);
    for (guint i = 0; i < MIN(tables->len, MOST_TABLES_NAMED); i++)
        g_string_append_printf(summary, "%s%s", i == 0 ? "" : ", ",
                               ((const Table *)tables->pdata[i])->display);
    if (tables->len > MOST_TABLES_NAMED)
        g_string_append_printf(summary, " and %u more", tables->len - MOST_TABLES_NAMED);
}

/* The visible Tables that have a filter, but no rule of their own. */
static GPtrArray *
followers_in(const Registry *registry, const AccessSettings *access)
{
    GPtrArray *followers = g_ptr_array_new();
    FOR_EACH (Table, table, registry->schema->tables) {
        if (table->row_filter != NULL && !access_has_row_rule(access, table))
            g_ptr_array_add(followers, table);
    }
    return followers;
}

static char *
summarize(const Restriction *restriction, const Registry *registry)
{
    guint filtered = 0;
    FOR_EACH (const Table, table, registry->schema->tables)
        filtered += table->row_filter != NULL;
    GString *summary = g_string_new(NULL);
    g_string_printf(summary, "tables %u, with a row filter %u, terms %u, examples %u",
                    registry->schema->tables->len, filtered, registry->terms->len, registry->examples->len);
    g_autoptr(GPtrArray) followers = followers_in(registry, restriction->access);
    append_names(summary, "filtered through their keys", followers);
    append_names(summary, "hidden until \"views\" lists them", restriction->barred);
    return g_string_free(summary, FALSE);
}

/* Such a table is closed to the role, but the rest of the source is not. */
static void
check_followers(const Role *role, const Restriction *restriction, const Registry *registry, Deadline deadline,
                Diagnostics *warnings)
{
    static const char advice[] = "give it a \"rows\" rule of its own";
    guint line = role->access->head.line;
    FOR_EACH (const char, sentence, restriction->unfiltered)
        diagnostic_add(warnings, line, "%s; %s", sentence, advice);
    g_autoptr(GPtrArray) followers = followers_in(registry, role->access);
    FOR_EACH (const Table, table, followers) {
        g_autoptr(SqlTree) tree = sql_tree_new(registry->schema);
        Select *select = select_new(tree, NULL);
        select_join_table(select, JOIN_INNER, table, NULL);
        select_add_item(select, sql_integer(tree, 1), NULL);
        g_autofree char *text = select_print(select);
        g_autoptr(GError) failure = NULL;
        g_autoptr(CheckedSql) sql = guard_check(&registry->scope, text, &failure);
        if (sql == NULL || (!db_validate(role->pool, sql, deadline, &failure) && db_rejects_sql(failure)))
            diagnostic_add(warnings, line, "%s cannot be read, because its keys cannot be followed; %s",
                           table->display, advice);
    }
}

static gboolean
inspect_sight(const Role *role, Restriction *restriction, Deadline deadline, Diagnostics *warnings,
              RoleReport *report, GError **error)
{
    g_auto(RegistryParts) parts = { 0 };
    if (!source_registry_parts(role->whole, deadline, &parts, error))
        return FALSE;
    RegistryInputs inputs = source_inputs(role->whole, &parts);
    g_autoptr(Registry) registry = merge_for_role(parts.registry, &inputs, restriction, NULL);
    check_followers(role, restriction, registry, deadline, warnings);
    report->summary = summarize(restriction, registry);
    return TRUE;
}

gboolean
role_inspect(Source *source, guint index, Deadline deadline, RoleReport *report, GError **error)
{
    Role *role = source->roles->pdata[index];
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SchemaSnapshot) snapshot = watch_snapshot(source->watch, deadline, error);
    if (snapshot == NULL)
        return FALSE;
    g_autoptr(SchemaSnapshot) own = role->watch != NULL ? watch_snapshot(role->watch, deadline, error) : NULL;
    if (role->watch != NULL && (own == NULL || !check_login(role, deadline, warnings, error)))
        return FALSE;
    g_autoptr(Restriction) restriction =
        role_try_rules(role, snapshot->schema, own != NULL ? own->schema : NULL, deadline, faults, error);
    if (restriction == NULL)
        return FALSE;

    check_members(role, warnings);
    check_views(restriction, warnings);
    *report = (RoleReport){ g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free) };
    diagnostics_report(report->faults, source->all_settings->path, faults);
    gboolean inspected =
        report->faults->len > 0 || inspect_sight(role, restriction, deadline, warnings, report, error);
    diagnostics_report(report->warnings, source->all_settings->path, warnings);
    return inspected;
}

void
role_report_clear(RoleReport *report)
{
    g_clear_pointer(&report->faults, g_ptr_array_unref);
    g_clear_pointer(&report->warnings, g_ptr_array_unref);
    g_free(report->summary);
}
