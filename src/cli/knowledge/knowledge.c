#include "cli/knowledge/knowledge.h"

#include <stdio.h>

#include "base/array.h"
#include "cli/terminal.h"

gboolean
command_teacher(const Invocation *invocation, const char *source, Teacher *teacher, GError **error)
{
    Source *found = catalog_find_unrestricted(invocation->services->catalog, source, error);
    *teacher = (Teacher){ invocation->services, .source = found, .deadline = DEADLINE_NONE };
    return found != NULL;
}

void
print_lines(const char *heading, const GPtrArray *lines)
{
    FOR_EACH (const char, line, lines)
        terminal_print(stdout, "%s%s", heading, line);
}

void
print_lesson(const Lesson *lesson, gboolean is_trial)
{
    print_lines("not taken: ", lesson->refused);
    print_lines("kept: ", lesson->kept);
    print_lines("warning: ", lesson->warnings);
    printf("%u added, %u changed, %u unchanged%s\n", lesson->added, lesson->changed, lesson->unchanged,
           is_trial ? "; this was a dry run, and nothing was saved" : "");
}
