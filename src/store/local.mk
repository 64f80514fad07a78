librowsay_a_SOURCES += \
	src/store/copy.c src/store/copy.h \
	src/store/engine.h \
	src/store/group.c src/store/group.h \
	src/store/health.c src/store/health.h \
	src/store/insert.c \
	src/store/listing.c src/store/listing.h \
	src/store/marker.c src/store/marker.h \
	src/store/migrate.c \
	src/store/owner.h \
	src/store/postgresql.c \
	src/store/readers.c src/store/readers.h \
	src/store/uploads/erase.c src/store/uploads/erase.h \
	src/store/uploads/name.c src/store/uploads/name.h \
	src/store/uploads/parts.c src/store/uploads/parts.h \
	src/store/uploads/uploads.c src/store/uploads/uploads.h \
	src/store/shape.c src/store/shape.h \
	src/store/sqlite.c \
	src/store/store.c src/store/store.h \
	src/store/values.c src/store/values.h \
	src/store/teaching/askings.c src/store/teaching/askings.h \
	src/store/teaching/regression_table.c src/store/teaching/regression_table.h \
	src/store/accounts/accounts.c src/store/accounts/accounts.h \
	src/store/accounts/keys.c src/store/accounts/keys.h \
	src/store/accounts/known_clients.c src/store/accounts/known_clients.h \
	src/store/accounts/login_throttle.c src/store/accounts/login_throttle.h \
	src/store/accounts/sessions.c src/store/accounts/sessions.h \
	src/store/accounts/token.c src/store/accounts/token.h \
	src/store/boards/boards.c src/store/boards/boards.h \
	src/store/boards/pins.c src/store/boards/pins.h \
	src/store/chat/conversations.c src/store/chat/conversations.h \
	src/store/chat/facts.c src/store/chat/facts.h \
	src/store/chat/feedback.c src/store/chat/feedback.h \
	src/store/chat/forgetting.c src/store/chat/forgetting.h \
	src/store/chat/links.c src/store/chat/links.h \
	src/store/chat/turns.c src/store/chat/turns.h \
	src/store/knowledge/knowledge.c src/store/knowledge/knowledge.h \
	src/store/queue/lease.c src/store/queue/lease.h \
	src/store/queue/queue.c src/store/queue/queue.h \
	src/store/queue/queue_views.c \
	src/store/queue/schedules.c src/store/queue/schedules.h \
	src/store/queue/wakeup.c src/store/queue/wakeup.h \
	src/store/reports/recipients.c src/store/reports/recipients.h \
	src/store/reports/reports.c src/store/reports/reports.h \
	src/store/runs/run_log.c \
	src/store/runs/run_record.c \
	src/store/runs/run_table.c src/store/runs/run_table.h \
	src/store/runs/run_totals.c src/store/runs/run_totals.h \
	src/store/runs/runs.h \
	src/store/runs/token_budget.c src/store/runs/token_budget.h \
	src/store/runs/user_totals.c src/store/runs/user_totals.h \
	src/store/sources/cache_invalidation.c src/store/sources/cache_invalidation.h \
	src/store/sources/source_events.c src/store/sources/source_events.h

assets += \
	src/store/migrations/001_runs.sql \
	src/store/migrations/002_conversations.sql \
	src/store/migrations/003_facts_and_feedback.sql \
	src/store/migrations/004_jobs.sql \
	src/store/migrations/005_accounts.sql \
	src/store/migrations/006_usage_and_links.sql \
	src/store/migrations/007_job_indexes.sql \
	src/store/migrations/008_no_cache_keys.sql \
	src/store/migrations/009_footprints_and_origins.sql \
	src/store/migrations/010_known_clients_and_probe.sql \
	src/store/migrations/011_meanings.sql \
	src/store/migrations/012_standings.sql \
	src/store/migrations/013_boards.sql \
	src/store/migrations/014_knowledge.sql \
	src/store/migrations/015_reports.sql \
	src/store/migrations/016_inbox.sql \
	src/store/migrations/017_uploads.sql

# tests/e2e/test_store.py runs this program again, on PostgreSQL.
check_PROGRAMS += tests/unit/check_store
tests_unit_check_store_LDADD = $(unit_libs)
tests_unit_check_store_SOURCES = $(unit_main) \
	tests/unit/store/accounts.c \
	tests/unit/store/boards.c \
	tests/unit/store/chat.c \
	tests/unit/store/copy.c \
	tests/unit/store/fixture.c tests/unit/store/fixture.h \
	tests/unit/store/group.c \
	tests/unit/store/links.c \
	tests/unit/store/queue.c \
	tests/unit/store/runs.c \
	tests/unit/store/schedules.c \
	tests/unit/store/store.c \
	tests/unit/store/token_budget.c
