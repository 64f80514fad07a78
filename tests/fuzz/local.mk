fuzz_targets = $(bench_scratch) tests/unit/sql/depot.c tests/unit/sql/depot.h \
	tests/fuzz/club.c tests/fuzz/club.h \
	tests/fuzz/cron.c \
	tests/fuzz/events.c \
	tests/fuzz/form.c \
	tests/fuzz/lift.c \
	tests/fuzz/mcp.c \
	tests/fuzz/logs.c \
	tests/fuzz/models.c \
	tests/fuzz/multipart.c \
	tests/fuzz/notes.c \
	tests/fuzz/planner.c \
	tests/fuzz/query.c \
	tests/fuzz/reply.c \
	tests/fuzz/settings.c \
	tests/fuzz/sheets.c tests/unit/sheets/book.c tests/unit/sheets/book.h \
	tests/fuzz/sql.c \
	tests/fuzz/target.c tests/fuzz/target.h

check_PROGRAMS += tests/unit/check_fuzz
tests_unit_check_fuzz_LDADD = $(unit_libs)
tests_unit_check_fuzz_SOURCES = $(unit_main) $(fuzz_targets) tests/fuzz/replay.c

# Only clang links this one: see scripts/fuzz.
EXTRA_PROGRAMS += tests/fuzz/fuzz
tests_fuzz_fuzz_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer
tests_fuzz_fuzz_SOURCES = $(fuzz_targets) tests/fuzz/driver.c
