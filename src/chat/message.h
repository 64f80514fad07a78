/* Tells what a message asks of the memory from what it asks of the data. */
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *told;  /* char *: "remember that…" and its like, without those words */
    char *forget;     /* what follows "forget", which may be ""; or NULL */
    gboolean recalls; /* "what do you remember?" */
    char *question;   /* the rest, or NULL */
    gboolean hints;   /* the rest seems to hold something lasting, which only a model can pick out */
} Message;

/* `text` is valid UTF-8. Where no sentence is for the memory, `question` is all of it, unchanged. */
void message_read(Message *message, const char *text);
void message_clear(Message *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Message, message_clear)

/* What others may read of a message: its question, or else only what kind it is. The caller frees it. */
char *message_without_facts(const char *text);

/* Whether it starts as a question or a request for data does. */
gboolean message_opens_question(const char *text);
