/* What the commands of `rowsay knowledge` share. */
#pragma once

#include "cli/cli.h"
#include "teach/teach.h"

/* Whoever runs a command can read the settings, and so teaches with full rights. `source` may be NULL. */
gboolean command_teacher(const Invocation *invocation, const char *source, Teacher *teacher, GError **error);

/* Each of `lines`, which are char *, after `heading`. */
void print_lines(const char *heading, const GPtrArray *lines);

void print_lesson(const Lesson *lesson, gboolean is_trial);
