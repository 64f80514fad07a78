librowsay_a_SOURCES += \
	src/db/background.c src/db/background.h \
	src/db/conn.c src/db/conn.h \
	src/db/conn_limit.c src/db/conn_limit.h \
	src/db/conn_pool.c src/db/conn_pool.h \
	src/db/db.c src/db/db.h \
	src/db/dependencies.c src/db/dependencies.h \
	src/db/driver.h \
	src/db/estimate.c src/db/estimate.h \
	src/db/introspect.c \
	src/db/listing.c src/db/listing.h \
	src/db/mask.c src/db/mask.h \
	src/db/output.c src/db/output.h \
	src/db/pool.c src/db/pool.h \
	src/db/remote.c src/db/remote.h \
	src/db/rows.c src/db/rows.h \
	src/db/semaphore.c src/db/semaphore.h \
	src/db/tls_probe.c src/db/tls_probe.h \
	src/db/url.c src/db/url.h \
	src/db/mysql/certificate.c \
	src/db/mysql/connection.h \
	src/db/mysql/describe.c \
	src/db/mysql/driver.c \
	src/db/mysql/estimate.c \
	src/db/mysql/grants.c \
	src/db/mysql/greeting.c \
	src/db/mysql/query.c \
	src/db/mysql/session.c \
	src/db/mysql/values.c \
	src/db/postgresql/cancel.c \
	src/db/postgresql/describe.c \
	src/db/postgresql/driver.c \
	src/db/postgresql/estimate.c \
	src/db/postgresql/money.c src/db/postgresql/money.h \
	src/db/postgresql/postgresql.h \
	src/db/postgresql/query.c \
	src/db/sqlite/describe.c \
	src/db/sqlite/driver.c \
	src/db/sqlite/memory.c src/db/sqlite/memory.h \
	src/db/sqlite/sqlite.h \
	src/db/sqlite/values.c \
	src/db/trino/describe.c \
	src/db/trino/driver.c \
	src/db/trino/errors.c \
	src/db/trino/query.c \
	src/db/trino/trino.h \
	src/db/trino/values.c

check_PROGRAMS += tests/unit/check_db
tests_unit_check_db_LDADD = $(unit_libs)
tests_unit_check_db_SOURCES = $(unit_main) \
	tests/unit/db/background.c \
	tests/unit/db/describe.c \
	tests/unit/db/fixture.c tests/unit/db/fixture.h \
	tests/unit/db/money.c \
	tests/unit/db/pool.c \
	tests/unit/db/rows.c \
	tests/unit/db/sqlite.c \
	tests/unit/db/url.c
