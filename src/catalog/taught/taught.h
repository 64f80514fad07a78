/*
 * Puts Records into a registry that is being built. They come after app-schema.md, as that comes after the
 * database's comments: descriptions and synonyms add up, and where only one thing can hold, the later wins.
 * One that does not fit gets a diagnostic, and is passed over. Terms and examples are in apply_notes.c.
 */
#pragma once

#include "catalog/merge.h"
#include "knowledge/notes.h"

/* The store's records are numbered from here on, in the place of a line of the file. No file has so many. */
#define FIRST_RECORD_LINE (1U << 30)

typedef struct {
    const Record *record;
    guint line;
    gboolean is_blind; /* see RegistryInputs.seen */
} TaughtRecord;

typedef struct {
    GPtrArray *by_kind[RECORD_KINDS]; /* TaughtRecord: the file's, and then the store's */
    const Registry *seen;
    Diagnostics *diagnostics;
} Taught;

/* It borrows from its arguments. */
Taught taught_gather(const Notes *notes, const RegistryInputs *inputs, Diagnostics *diagnostics);
void taught_clear(Taught *taught);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Taught, taught_clear)

/* In the order in which they are called. Keys go before the file's, and paths after all keys. */
void taught_add_keys(const Taught *taught, Schema *schema);
void taught_describe_schema(const Taught *taught, Schema *schema);
void taught_add_paths(const Taught *taught, Schema *schema);
void taught_describe_source(const Taught *taught, Registry *registry);

/* Codes and default filters: those that are blind, or the others. */
void taught_add_lessons(const Taught *taught, Registry *registry, gboolean are_blind);

/* Appends copies of those that are new, and says how many they were. */
guint taught_add_synonyms(const Record *record, GPtrArray *synonyms);

/*
 * Whether it may hold a user's question, with values from their rows. So may one that is a record: it can
 * come from the inbox, or be an approved one that was exported.
 */
gboolean example_is_learned(const Example *example);
