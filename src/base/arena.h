/* Memory for many small things that are freed together, and lists that live in it. */
#pragma once

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Zeroed. */
gpointer arena_alloc(Arena *arena, gsize size);

/* A copy of the struct that `pointer` points to. */
#define arena_copy(arena, pointer) arena_memdup(arena, pointer, sizeof *(pointer))
gpointer arena_memdup(Arena *arena, gconstpointer data, gsize size);

const char *arena_strndup(Arena *arena, const char *text, gsize length);
G_GNUC_PRINTF(2, 3) const char *arena_printf(Arena *arena, const char *format, ...);

/* Moves `text` into the arena, and frees the original. Takes NULL. */
const char *arena_take(Arena *arena, char *text);

/* A list never changes, so copies may share it. All zeros is the empty list. FOR_EACH takes its address. */
typedef struct {
    gconstpointer *pdata;
    guint len;
} List;

/* Each gives a new list. */
List list_append(Arena *arena, List list, gconstpointer item);
List list_concat(Arena *arena, List first, List second);
List list_without(Arena *arena, List list, guint index);

gboolean list_has(List list, gconstpointer item);

/* NULL past the end. */
static inline gconstpointer
list_at(List list, guint index)
{
    return index < list.len ? list.pdata[index] : NULL;
}
