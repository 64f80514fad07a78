librowsay_a_SOURCES += \
	src/shm/breaker.c src/shm/breaker.h \
	src/shm/cache.c src/shm/cache.h \
	src/shm/counters.c src/shm/counters.h \
	src/shm/flight.c \
	src/shm/segment.c src/shm/segment.h \
	src/shm/shm.c src/shm/shm.h \
	src/shm/windows.c src/shm/windows.h

check_PROGRAMS += tests/unit/check_shm
tests_unit_check_shm_LDADD = $(unit_libs)
tests_unit_check_shm_SOURCES = $(unit_main) \
	tests/unit/shm/cache.c \
	tests/unit/shm/fixture.c tests/unit/shm/fixture.h \
	tests/unit/shm/flight.c \
	tests/unit/shm/shm.c
