#include "catalog/taught/record_trial.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/access/role.h"
#include "catalog/taught/taught.h"

static void
sort_problems(RecordTrial *trial, const GPtrArray *records, const Diagnostics *diagnostics)
{
    /* Whoever reports a record's problem names the record. */
    static Regex lead = REGEX("^the (?:SQL of the term|term|example) \".*?\" is not used: ");
    trial->problems = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    trial->file_problems = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        gpointer record = diagnostic->line >= FIRST_RECORD_LINE
                              ? records->pdata[diagnostic->line - FIRST_RECORD_LINE]
                              : NULL;
        if (record == NULL)
            g_hash_table_insert(trial->file_problems, GUINT_TO_POINTER(diagnostic->line),
                                g_strdup_printf("line %u: %s", diagnostic->line, diagnostic->text));
        else if (!g_hash_table_contains(trial->problems, record))
            g_hash_table_insert(trial->problems, record, regex_replace(&lead, diagnostic->text, ""));
    }
}

gboolean
source_try_records(Source *source, const GPtrArray *records, guint tried, TrialSight sight, Deadline deadline,
                   RecordTrial *trial, GError **error)
{
    Source *whole = source->role != NULL ? source->role->whole : source;
    g_autoptr(Registry) seen = source_registry(source, deadline, error);
    g_auto(RegistryParts) parts = { 0 };
    if (seen == NULL || !source_registry_parts(whole, deadline, &parts, error))
        return FALSE;
    g_autoptr(json_object) findings = source_findings(whole);
    RegistryInputs inputs = source_inputs(whole, &parts);
    inputs.findings = findings;
    inputs.records = records;
    inputs.seen = sight == TRIAL_AS_SEEN ? seen : NULL;
    inputs.tried = tried;

    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new_with_free_func(g_free);
    trial->registry = sight == TRIAL_AS_SEEN && source != whole
                          ? role_merge(source, parts.registry, &inputs, diagnostics)
                          : merge_registry(&inputs, diagnostics);
    if (trial->registry == NULL)
        return fail_with(error, ERROR_SOURCE, "source %s has just been closed to you", source_name(source));
    sort_problems(trial, records, diagnostics);
    return TRUE;
}

void
record_trial_clear(RecordTrial *trial)
{
    g_clear_pointer(&trial->registry, registry_unref);
    g_clear_pointer(&trial->problems, g_hash_table_unref);
    g_clear_pointer(&trial->file_problems, g_hash_table_unref);
}
