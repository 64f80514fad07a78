#include "base/array.h"
#include "catalog/access/inspect.h"
#include "catalog/lint.h"
#include "catalog/passages/passages.h"
#include "cli/check/checkup.h"
#include "teach/audit.h"

static void
report_hidden(Checkup *checkup, const Registry *registry)
{
    FOR_EACH (const Hidden, hidden, registry->hidden) {
        g_autofree char *name = hidden_name(hidden);
        checkup_report(checkup, hidden->cause == HIDDEN_BY_UNFIT_RULE ? FINDING_FAILURE : FINDING_OK,
                       "source %s: %s is hidden, because %s", registry->source->head.name, name,
                       hidden->reason);
    }
}

/* A store or a source that cannot be read has been reported already. */
static void
check_records(Checkup *checkup, Source *source)
{
    g_autoptr(GPtrArray) broken = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    teach_audit(&(Teacher){ checkup->services, .source = source, .deadline = DEADLINE_NONE }, broken,
                warnings, NULL);
    FOR_EACH (const char, line, broken)
        checkup_report(checkup, FINDING_FAILURE, "source %s: a record is broken: %s", source_name(source),
                       line);
    FOR_EACH (const char, line, warnings)
        checkup_report(checkup, FINDING_WARNING, "source %s: %s", source_name(source), line);
}

static void
check_knowledge(Checkup *checkup, Source *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) diagnostics = source_lint(source, DEADLINE_NONE, &error);
    if (diagnostics == NULL) {
        checkup_report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), error->message);
        return;
    }
    FOR_EACH (const char, diagnostic, diagnostics)
        checkup_report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), diagnostic);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    source_screen_all(source, DEADLINE_NONE, warnings);
    FOR_EACH (const char, warning, warnings)
        checkup_report(checkup, FINDING_WARNING, "source %s: %s", source_name(source), warning);
    g_autoptr(Registry) registry = source_registry(source, DEADLINE_NONE, &error);
    if (registry == NULL) {
        /* Where a rule has closed the source, the lines above say so, and more exactly. */
        if (diagnostics->len == 0)
            checkup_report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), error->message);
        return;
    }
    report_hidden(checkup, registry);
    check_records(checkup, source);
    if (registry->schema->tables->len == 0)
        checkup_report(checkup, FINDING_FAILURE,
                       "source %s: no table is readable; look at the login's grants", source_name(source));
    else
        checkup_report(checkup, FINDING_OK, "source %s: tables %u, terms %u, examples %u",
                       source_name(source), registry->schema->tables->len, registry->terms->len,
                       registry->examples->len);
    if (registry->values == NULL)
        checkup_report(checkup, FINDING_WARNING,
                       "source %s: not indexed yet; \"rowsay index\" or \"rowsay serve\" does that",
                       source_name(source));
}

static void
check_role(Checkup *checkup, Source *source, guint index)
{
    const AccessSettings *access = source_settings(source)->roles->pdata[index];
    g_autoptr(GError) error = NULL;
    g_auto(RoleReport) found = { 0 };
    if (!role_inspect(source, index, DEADLINE_NONE, &found, &error)) {
        checkup_report(checkup, FINDING_FAILURE, "access %s: %s", access->head.name, error->message);
        return;
    }
    FOR_EACH (const char, fault, found.faults)
        checkup_report(checkup, FINDING_FAILURE, "access %s: %s", access->head.name, fault);
    if (found.summary != NULL)
        checkup_report(checkup, FINDING_OK, "access %s: %s", access->head.name, found.summary);
    FOR_EACH (const char, warning, found.warnings)
        checkup_report(checkup, FINDING_WARNING, "access %s: %s", access->head.name, warning);
}

static void
check_vectors(Checkup *checkup, const Source *source)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *state = passages_probe(source, checkup->services->models, &error);
    if (state != NULL || error != NULL)
        checkup_report(checkup, state != NULL ? FINDING_OK : FINDING_FAILURE, "source %s: %s",
                       source_name(source), state != NULL ? state : error->message);
}

void
check_source(Checkup *checkup, Source *source)
{
    g_autoptr(GError) error = NULL;
    DbFacts facts;
    if (!db_probe(source_pool(source), deadline_within(DEADLINE_NONE, source_settings(source)->timeout),
                  &facts, &error)) {
        checkup_report(checkup, FINDING_FAILURE, "source %s: %s", source_name(source), error->message);
        return;
    }
    checkup_report(checkup, FINDING_OK, "source %s: %s%s", source_name(source), facts.server,
                   facts.encrypted ? ", over TLS" : "");
    if (facts.login_can_write)
        checkup_report(checkup, FINDING_WARNING,
                       "source %s: this login can write; Rowsay will not, but one with only SELECT is safer",
                       source_name(source));
    check_knowledge(checkup, source);
    check_vectors(checkup, source);
    const GPtrArray *roles = source_settings(source)->roles;
    for (guint i = 0; roles != NULL && i < roles->len; i++)
        check_role(checkup, source, i);
}
