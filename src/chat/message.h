/* Splits a user's message into requests to remember or forget, and the question about the data. */
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *told;  /* char *: "remember that…" and its like, without those words */
    char *forget;     /* what follows "forget", which may be ""; or NULL */
    gboolean recalls; /* "what do you remember?" */
    char *question;   /* the rest of the message, or NULL */
    gboolean hints;   /* the question seems to hold a fact, which only a model can pick out */
} Message;

/* `text` is valid UTF-8. Where no sentence is for the memory, `question` is all of it, unchanged. */
void message_read(Message *message, const char *text);
void message_clear(Message *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Message, message_clear)

/*
 * The message as others may read it in the audit: its question, or else only what kind of message it is. The
 * caller frees it.
 */
char *message_without_facts(const char *text);

/* Whether it starts as a question or a request for data does. */
gboolean message_opens_question(const char *text);
