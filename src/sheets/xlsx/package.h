/* The XML parts of a workbook's zip file, parsed as they are unpacked. */
#pragma once

#include "sheets/load.h"

typedef struct Package Package;

/* Opens the load's present file. */
Package *package_open(SheetLoad *load, GError **error);
void package_free(Package *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Package, package_free)

gboolean package_has(const Package *package, const char *part);

/* Names come without their prefix. Either callback may be NULL, and stops the parsing by setting `error`. */
typedef struct {
    void (*start)(gpointer data, const char *name, const char **attributes, GError **error);
    /* `text` is what stands since the last tag. */
    void (*end)(gpointer data, const char *name, const GString *text, GError **error);
} PartReader;

gboolean package_parse(Package *package, const char *part, const PartReader *reader, gpointer data,
                       GError **error);

/* The value of the attribute with that name, whatever its prefix; or "". */
const char *part_attribute(const char **attributes, const char *name);

/* Appends a string's text, in which "_x000D_" stands for a character. */
void part_append_text(GString *out, const char *text);
