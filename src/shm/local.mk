librowsay_a_SOURCES += \
	src/shm/breaker.c src/shm/breaker.h \
	src/shm/cache.c src/shm/cache.h \
	src/shm/counters.c src/shm/counters.h \
	src/shm/flight.c \
	src/shm/segment.c src/shm/segment.h \
	src/shm/shm.c src/shm/shm.h
