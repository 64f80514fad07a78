/*
 * Teaches a source from what a company already has. What fits is saved. The Lesson's `refused` names the
 * rest, with what could not be taken at all. Sentences on what was read are added to `notes`, as char *.
 */
#pragma once

#include "teach/teach.h"

/*
 * `text` is Apache Ossie, one of dbt's files, or else goes to teach_import_markdown(). `options.mode` is
 * ignored.
 */
Lesson *teach_import_file(const Teacher *teacher, const char *text, TeachOptions options, GError **error);

/* Saves as suggestions what the schema and the profile make obvious, such as revenue. It needs the index. */
Lesson *teach_suggest_obvious(const Teacher *teacher, GError **error);

/*
 * Saves as suggestions what a `log` of SQL shows, which is valid UTF-8. With none, it goes by the source's
 * views, by the statements that its server remembers, and by what is obvious. `accepts` takes all that it
 * finds and nobody has dismissed; the Lesson is then of that.
 */
Lesson *teach_mine(const Teacher *teacher, const char *log, gboolean accepts, GPtrArray *notes,
                   GError **error);
