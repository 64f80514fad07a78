librowsay_a_SOURCES += \
	src/store/copy.c src/store/copy.h \
	src/store/doubts.c src/store/doubts.h \
	src/store/engine.h \
	src/store/insert.c \
	src/store/migrate.c \
	src/store/postgresql.c \
	src/store/run_log.c \
	src/store/run_record.c \
	src/store/run_table.c src/store/run_table.h \
	src/store/run_totals.c src/store/run_totals.h \
	src/store/runs.h \
	src/store/sqlite.c \
	src/store/store.c src/store/store.h \
	src/store/values.c src/store/values.h

assets += src/store/migrations/001_runs.sql src/store/migrations/008_no_cache_keys.sql

# tests/e2e/test_store.py runs this program again, on PostgreSQL.
check_PROGRAMS += tests/unit/check_store
tests_unit_check_store_LDADD = $(unit_libs)
tests_unit_check_store_SOURCES = $(unit_main) \
	tests/unit/store/copy.c \
	tests/unit/store/fixture.c tests/unit/store/fixture.h \
	tests/unit/store/runs.c \
	tests/unit/store/store.c

# Each lists its sources, its migrations and its tests.
include src/store/chat.mk
include src/store/jobs.mk
include src/store/limits.mk
include src/store/accounts.mk
