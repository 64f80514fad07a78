#include "teach/audit.h"

#include "base/array.h"
#include "catalog/taught/taught.h"
#include "catalog/taught/unstored.h"
#include "catalog/terms.h"
#include "teach/change.h"
#include "teach/check.h"

static void
audit_file(const Teacher *teacher, Registry *registry, GPtrArray *warnings)
{
    FOR_EACH (const Term, term, registry->terms) {
        if (term->sql == NULL || term->line >= FIRST_RECORD_LINE)
            continue;
        g_autofree char *probe = term_probe(term, registry->schema->dialect);
        g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
        unstored_values_in(teacher->source, registry, probe, teacher->deadline, sentences);
        FOR_EACH (const char, sentence, sentences)
            g_ptr_array_add(warnings,
                            g_strdup_printf("%s:%u: the term \"%s\": %s", registry->source->schema_file,
                                            term->line, term->name, sentence));
    }
}

gboolean
teach_audit(const Teacher *teacher, GPtrArray *broken, GPtrArray *warnings, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    g_auto(RecordTrial) trial = { 0 };
    if (shelf == NULL || !shelf_try_present(shelf, &trial, error))
        return FALSE;
    audit_file(teacher, trial.registry, warnings);
    g_autoptr(GPtrArray) active = shelf_list(shelf, RECORD_ACTIVE);
    FOR_EACH (const Record, record, active) {
        g_autofree char *problem = NULL;
        g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
        if (!record_check(teacher, &trial, record, &problem, doubts, error))
            return FALSE;
        if (problem != NULL)
            g_ptr_array_add(broken, record_say(record, problem));
        FOR_EACH (const char, doubt, doubts)
            g_ptr_array_add(warnings, record_say(record, doubt));
    }
    return TRUE;
}
