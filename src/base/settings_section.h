/*
 * Reads and frees the keys of one section of the settings. `section` points to the struct that
 * settings_table.h uses for sections of that `kind`.
 */
#pragma once

#include "base/ini.h"
#include "base/settings.h"

/* Sets the defaults in a zeroed section, and returns it. */
gpointer section_init(const Settings *settings, const char *kind, gpointer section);
void section_clear(const char *kind, gpointer section);

/* Reads one of the entries under `heading`. An error does not cite the line. */
gboolean section_read_entry(const Settings *settings, const IniSection *heading, const IniEntry *entry,
                            gpointer section, GError **error);
