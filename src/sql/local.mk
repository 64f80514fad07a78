librowsay_a_SOURCES += \
	src/sql/builtins.c src/sql/builtins.h \
	src/sql/censor.c src/sql/censor.h \
	src/sql/cursor.c src/sql/cursor.h \
	src/sql/dialect.c src/sql/dialect.h \
	src/sql/expansion.c src/sql/expansion.h \
	src/sql/fields.c src/sql/fields.h \
	src/sql/grouping.c src/sql/grouping.h \
	src/sql/guard.c src/sql/guard.h \
	src/sql/headings.c src/sql/headings.h \
	src/sql/inspection.c src/sql/inspection.h \
	src/sql/lexer.c src/sql/lexer.h \
	src/sql/literal.c src/sql/literal.h \
	src/sql/routines.c src/sql/routines.h \
	src/sql/row_filter.c src/sql/row_filter.h \
	src/sql/schema.c src/sql/schema.h \
	src/sql/screen.c src/sql/screen.h \
	src/sql/shadow.c src/sql/shadow.h \
	src/sql/walk.h src/sql/walk_tokens.c src/sql/walk_tree.c \
	src/sql/wordlist.c src/sql/wordlist.h

check_PROGRAMS += tests/unit/check_sql
tests_unit_check_sql_LDADD = $(unit_libs)
tests_unit_check_sql_SOURCES = $(unit_main) \
	tests/unit/sql/admissions.c \
	tests/unit/sql/censor.c \
	tests/unit/sql/depot.c tests/unit/sql/depot.h \
	tests/unit/sql/expansion.c \
	tests/unit/sql/lexer.c \
	tests/unit/sql/refusals.c \
	tests/unit/sql/shadow.c
