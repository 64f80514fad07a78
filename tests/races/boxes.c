/*
 * Linked only with ThreadSanitizer, which cannot see GLib count references. This tells it that whoever frees
 * a box comes after all who let go of it. A suppression would also hide a use with no reference.
 */
#include <glib.h>

void tsan_acquire(void *address) __asm__("__tsan_acquire");
void tsan_release(void *address) __asm__("__tsan_release");
void glib_release(gpointer box, GDestroyNotify clear) __asm__("__real_g_atomic_rc_box_release_full");
void watched_release(gpointer box, GDestroyNotify clear) __asm__("__wrap_g_atomic_rc_box_release_full");

static _Thread_local GDestroyNotify pending_clear;

static void
clear_after_the_others(gpointer box)
{
    tsan_acquire(box);
    pending_clear(box);
}

void
watched_release(gpointer box, GDestroyNotify clear)
{
    tsan_release(box);
    pending_clear = clear;
    glib_release(box, clear_after_the_others);
}
