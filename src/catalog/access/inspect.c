#include "catalog/access/inspect.h"

#include "base/array.h"
#include "catalog/access/role.h"
#include "catalog/filter.h"

#define MOST_VIEWS_NAMED 10

static const AccessSettings *
earlier_role_of(const Role *role, User user)
{
    FOR_EACH (const AccessSettings, earlier, role->whole->settings->roles) {
        if (earlier == role->access)
            break;
        if (user_is_among(user, &earlier->members))
            return earlier;
    }
    return NULL;
}

static void
warn_if_shadowed(const Role *role, User user, const char *kind, const char *name, Misfits *warnings)
{
    const AccessSettings *earlier = earlier_role_of(role, user);
    if (earlier != NULL)
        misfit_add(warnings, role->access->head.line,
                   "the %s \"%s\" never gets this role: [access %s] on line %u comes first", kind, name,
                   earlier->head.name, earlier->head.line);
}

static void
check_members(const Role *role, Misfits *warnings)
{
    for (GStrv name = role->access->members.users; *name != NULL; name++)
        warn_if_shadowed(role, (User){ *name }, "user", *name, warnings);
    for (GStrv name = role->access->members.groups; *name != NULL; name++)
        warn_if_shadowed(role, (User){ "", (const char *const[]){ *name, NULL } }, "group", *name, warnings);
}

static void
check_views(const Restriction *restriction, Misfits *warnings)
{
    const AccessSettings *access = restriction->access;
    for (GStrv entry = access->views; *entry != NULL; entry++) {
        gboolean matches = FALSE;
        FOR_EACH (const Table, table, restriction->described->tables)
            matches = matches || restriction_allows(restriction->described, *entry, table);
        if (!matches)
            misfit_no_table(warnings, access->head.line, restriction->described, *entry);
    }
    FOR_EACH (const RowRule, rule, access->rows) {
        FOR_EACH (const Table, table, restriction->barred) {
            if (table_matches(table, rule->table))
                misfit_add(warnings, rule->line, "%s has a filter, but stays hidden until \"views\" lists it",
                           table->display);
        }
    }
}

static gboolean
check_login(const Role *role, Deadline deadline, Misfits *warnings, GError **error)
{
    DbFacts facts;
    if (!db_probe(role->pool, deadline, &facts, error))
        return FALSE;
    if (facts.login_can_write)
        misfit_add(warnings, role->access->head.line,
                   "the role's login can write; Rowsay will not, but one with only SELECT is safer");
    return TRUE;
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

    const GPtrArray *barred = restriction->barred;
    for (guint i = 0; i < MIN(barred->len, MOST_VIEWS_NAMED); i++)
        g_string_append_printf(summary, "%s%s", i == 0 ? "; hidden until \"views\" lists them: " : ", ",
                               ((const Table *)barred->pdata[i])->display);
    if (barred->len > MOST_VIEWS_NAMED)
        g_string_append_printf(summary, " and %u more", barred->len - MOST_VIEWS_NAMED);
    return g_string_free(summary, FALSE);
}

gboolean
role_inspect(Source *source, guint index, Deadline deadline, RoleReport *report, GError **error)
{
    Role *role = source->roles->pdata[index];
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Reading) reading = watch_reading(source->watch, deadline, error);
    if (reading == NULL)
        return FALSE;
    g_autoptr(Reading) own = role->watch != NULL ? watch_reading(role->watch, deadline, error) : NULL;
    if (role->watch != NULL && (own == NULL || !check_login(role, deadline, warnings, error)))
        return FALSE;
    g_autoptr(Restriction) restriction =
        role_try_rules(role, reading->schema, own != NULL ? own->schema : NULL, deadline, faults, error);
    if (restriction == NULL)
        return FALSE;

    check_members(role, warnings);
    check_views(restriction, warnings);
    *report = (RoleReport){ g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free) };
    misfits_report(report->faults, source->all_settings->path, faults);
    misfits_report(report->warnings, source->all_settings->path, warnings);
    if (report->faults->len > 0)
        return TRUE;
    g_autoptr(Registry) registry = source_registry(role_open(role, ""), deadline, error);
    report->summary = registry != NULL ? summarize(restriction, registry) : NULL;
    return registry != NULL;
}

void
role_report_clear(RoleReport *report)
{
    g_clear_pointer(&report->faults, g_ptr_array_unref);
    g_clear_pointer(&report->warnings, g_ptr_array_unref);
    g_free(report->summary);
}
