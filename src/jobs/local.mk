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
	src/jobs/tutor.c src/jobs/tutor.h \
	src/jobs/work.c src/jobs/work.h \
	src/jobs/workflows.c src/jobs/workflows.h

librowsay_a_SOURCES += \
	src/jobs/reports/alert.c src/jobs/reports/alert.h \
	src/jobs/reports/audience.c src/jobs/reports/audience.h \
	src/jobs/reports/bulletin.c src/jobs/reports/bulletin.h \
	src/jobs/reports/channels.c src/jobs/reports/channels.h \
	src/jobs/reports/choices.c src/jobs/reports/choices.h \
	src/jobs/reports/content.c src/jobs/reports/content.h \
	src/jobs/reports/deliver.c src/jobs/reports/deliver.h \
	src/jobs/reports/digest.c src/jobs/reports/digest.h \
	src/jobs/reports/digest_table.c src/jobs/reports/digest_table.h \
	src/jobs/reports/letter.c src/jobs/reports/letter.h \
	src/jobs/reports/mail_charts.c src/jobs/reports/mail_charts.h \
	src/jobs/reports/manage.c src/jobs/reports/manage.h \
	src/jobs/reports/run.c src/jobs/reports/run.h \
	src/jobs/reports/slack.c \
	src/jobs/reports/teams.c \
	src/jobs/reports/view.c src/jobs/reports/view.h

assets += templates/mail/report.cs templates/mail/report_text.cs templates/mail/tile.cs

check_PROGRAMS += tests/unit/check_jobs
tests_unit_check_jobs_LDADD = $(unit_libs)
tests_unit_check_jobs_SOURCES = $(unit_main) tests/unit/jobs/cron.c tests/unit/jobs/reports.c

EXTRA_PROGRAMS += bench/jobs
bench_jobs_SOURCES = bench/jobs.c bench/scratch.c bench/scratch.h
