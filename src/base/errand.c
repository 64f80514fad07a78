#include "base/errand.h"

#include <signal.h>

int
errand_start(Errand *errand, void *(*run)(void *data), void *data)
{
    errand_join(errand);
    sigset_t all_signals;
    sigfillset(&all_signals);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setsigmask_np(&attributes, &all_signals);
    int failure = pthread_create(&errand->thread, &attributes, run, data);
    pthread_attr_destroy(&attributes);
    errand->joinable = failure == 0;
    return failure;
}

void
errand_join(Errand *errand)
{
    if (errand->joinable)
        pthread_join(errand->thread, NULL);
    errand->joinable = FALSE;
}
