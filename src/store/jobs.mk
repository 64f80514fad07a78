librowsay_a_SOURCES += \
	src/store/bell.c src/store/bell.h \
	src/store/group.c src/store/group.h \
	src/store/lease.c src/store/lease.h \
	src/store/news.c src/store/news.h \
	src/store/pins.c src/store/pins.h \
	src/store/queue.c src/store/queue.h \
	src/store/queue_views.c \
	src/store/schedules.c src/store/schedules.h \
	src/store/shape.c src/store/shape.h

assets += src/store/migrations/004_jobs.sql src/store/migrations/007_job_indexes.sql

tests_unit_check_store_SOURCES += tests/unit/store/group.c tests/unit/store/queue.c tests/unit/store/schedules.c
