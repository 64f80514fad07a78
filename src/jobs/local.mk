librowsay_a_SOURCES += \
	src/jobs/across.c src/jobs/across.h \
	src/jobs/ask.c src/jobs/ask.h \
	src/jobs/attempt.c src/jobs/attempt.h \
	src/jobs/changes.c src/jobs/changes.h \
	src/jobs/cron.c src/jobs/cron.h \
	src/jobs/hooks.c src/jobs/hooks.h \
	src/jobs/indexer.c src/jobs/indexer.h \
	src/jobs/lease_keeper.c src/jobs/lease_keeper.h \
	src/jobs/quota.c src/jobs/quota.h \
	src/jobs/reindex.c src/jobs/reindex.h \
	src/jobs/results.c src/jobs/results.h \
	src/jobs/runner.c src/jobs/runner.h \
	src/jobs/scheduler.c src/jobs/scheduler.h \
	src/jobs/work.c src/jobs/work.h \
	src/jobs/workflows.c src/jobs/workflows.h

check_PROGRAMS += tests/unit/check_jobs
tests_unit_check_jobs_LDADD = $(unit_libs)
tests_unit_check_jobs_SOURCES = $(unit_main) tests/unit/jobs/cron.c

EXTRA_PROGRAMS += bench/jobs
bench_jobs_SOURCES = bench/jobs.c bench/scratch.c bench/scratch.h
