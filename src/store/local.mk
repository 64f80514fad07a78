librowsay_a_SOURCES += \
	src/store/bell.c src/store/bell.h \
	src/store/conversations.c src/store/conversations.h \
	src/store/copy.c src/store/copy.h \
	src/store/doubts.c src/store/doubts.h \
	src/store/engine.h \
	src/store/facts.c src/store/facts.h \
	src/store/feedback.c src/store/feedback.h \
	src/store/forgetting.c src/store/forgetting.h \
	src/store/group.c src/store/group.h \
	src/store/health.c src/store/health.h \
	src/store/insert.c \
	src/store/lease.c src/store/lease.h \
	src/store/ledger.c src/store/ledger.h \
	src/store/links.c src/store/links.h \
	src/store/listing.c src/store/listing.h \
	src/store/marker.c src/store/marker.h \
	src/store/migrate.c \
	src/store/news.c src/store/news.h \
	src/store/owner.h \
	src/store/pins.c src/store/pins.h \
	src/store/postgresql.c \
	src/store/queue.c src/store/queue.h \
	src/store/queue_views.c \
	src/store/run_log.c \
	src/store/run_record.c \
	src/store/run_table.c src/store/run_table.h \
	src/store/run_totals.c src/store/run_totals.h \
	src/store/runs.h \
	src/store/schedules.c src/store/schedules.h \
	src/store/shape.c src/store/shape.h \
	src/store/sqlite.c \
	src/store/store.c src/store/store.h \
	src/store/turns.c src/store/turns.h \
	src/store/user_totals.c src/store/user_totals.h \
	src/store/values.c src/store/values.h

assets += \
	src/store/migrations/001_runs.sql \
	src/store/migrations/002_conversations.sql \
	src/store/migrations/003_facts_and_feedback.sql \
	src/store/migrations/004_jobs.sql \
	src/store/migrations/006_usage_and_links.sql \
	src/store/migrations/007_job_indexes.sql \
	src/store/migrations/008_no_cache_keys.sql \
	src/store/migrations/009_footprints_and_origins.sql

# tests/e2e/test_store.py runs this program again, on PostgreSQL.
check_PROGRAMS += tests/unit/check_store
tests_unit_check_store_LDADD = $(unit_libs)
tests_unit_check_store_SOURCES = $(unit_main) \
	tests/unit/store/chat.c \
	tests/unit/store/copy.c \
	tests/unit/store/fixture.c tests/unit/store/fixture.h \
	tests/unit/store/group.c \
	tests/unit/store/ledger.c \
	tests/unit/store/links.c \
	tests/unit/store/queue.c \
	tests/unit/store/runs.c \
	tests/unit/store/schedules.c \
	tests/unit/store/store.c

include src/store/accounts.mk
