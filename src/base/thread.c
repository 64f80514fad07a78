#include "base/thread.h"

#include <signal.h>

int
thread_start(Thread *thread, void *(*run)(void *data), void *data)
{
    thread_join(thread);
    sigset_t all_signals;
    sigfillset(&all_signals);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setsigmask_np(&attributes, &all_signals);
    int failure = pthread_create(&thread->thread, &attributes, run, data);
    pthread_attr_destroy(&attributes);
    thread->joinable = failure == 0;
    return failure;
}

void
thread_join(Thread *thread)
{
    if (thread->joinable)
        pthread_join(thread->thread, NULL);
    thread->joinable = FALSE;
}
