librowsay_a_SOURCES += \
	src/sql/dialect.c src/sql/dialect.h \
	src/sql/lexer.c src/sql/lexer.h \
	src/sql/literal.c src/sql/literal.h \
	src/sql/schema.c src/sql/schema.h \
	src/sql/wordlist.c src/sql/wordlist.h \
	src/sql/dialects/mysql.c \
	src/sql/dialects/postgresql.c \
	src/sql/dialects/spatial.c src/sql/dialects/spatial.h \
	src/sql/dialects/sqlite.c \
	src/sql/dialects/trino.c \
	src/sql/faults/bare.c \
	src/sql/faults/division.c \
	src/sql/faults/fan_out.c src/sql/faults/fan_out.h \
	src/sql/faults/faults.h \
	src/sql/faults/fractions.c src/sql/faults/fractions.h \
	src/sql/faults/limits.c src/sql/faults/limits.h \
	src/sql/faults/not_in.c \
	src/sql/faults/number_rows.c src/sql/faults/number_rows.h \
	src/sql/faults/operators.c \
	src/sql/faults/repeats.c \
	src/sql/faults/suspect.c src/sql/faults/suspect.h \
	src/sql/guard/bounded.c src/sql/guard/bounded.h \
	src/sql/guard/expansion.c src/sql/guard/expansion.h \
	src/sql/guard/fields.c src/sql/guard/fields.h \
	src/sql/guard/grouping.c src/sql/guard/grouping.h \
	src/sql/guard/guard.c src/sql/guard/guard.h \
	src/sql/guard/headings.c src/sql/guard/headings.h \
	src/sql/guard/inspection.c src/sql/guard/inspection.h \
	src/sql/guard/leakproof.c src/sql/guard/leakproof.h \
	src/sql/guard/precheck.c src/sql/guard/precheck.h \
	src/sql/guard/redact_error.c src/sql/guard/redact_error.h \
	src/sql/guard/restrict.c src/sql/guard/restrict.h \
	src/sql/guard/routines.c src/sql/guard/routines.h \
	src/sql/guard/row_filter.c src/sql/guard/row_filter.h \
	src/sql/guard/syntax.c src/sql/guard/syntax.h \
	src/sql/guard/tables.c src/sql/guard/tables.h \
	src/sql/scan/columns_read.c src/sql/scan/columns_read.h \
	src/sql/scan/constants.c src/sql/scan/constants.h \
	src/sql/scan/definition.c src/sql/scan/definition.h \
	src/sql/scan/log.c src/sql/scan/log.h \
	src/sql/scan/text.c src/sql/scan/text.h \
	src/sql/tree/build.h src/sql/tree/build_expr.c src/sql/tree/build_select.c \
	src/sql/tree/edits.c src/sql/tree/edits.h \
	src/sql/tree/embed.c src/sql/tree/embed.h \
	src/sql/tree/excerpt.c src/sql/tree/excerpt.h \
	src/sql/tree/explain.c src/sql/tree/explain.h \
	src/sql/tree/fragment.c src/sql/tree/fragment.h \
	src/sql/tree/like.c src/sql/tree/like.h \
	src/sql/tree/match.c src/sql/tree/match.h \
	src/sql/tree/nodes.c src/sql/tree/nodes.h \
	src/sql/tree/parse.h \
	src/sql/tree/parse_call.c \
	src/sql/tree/parse_expr.c \
	src/sql/tree/parse_from.c \
	src/sql/tree/parse_phrase.c \
	src/sql/tree/parse_query.c \
	src/sql/tree/parse_select.c \
	src/sql/tree/parse_type.c \
	src/sql/tree/parse_value.c \
	src/sql/tree/parser.c src/sql/tree/parser.h \
	src/sql/tree/phrase.c src/sql/tree/phrase.h \
	src/sql/tree/precedence.c src/sql/tree/precedence.h \
	src/sql/tree/print.c src/sql/tree/print.h \
	src/sql/tree/resolve.c \
	src/sql/tree/rewrite.c src/sql/tree/rewrite.h \
	src/sql/tree/standard.c src/sql/tree/standard.h \
	src/sql/tree/tree.c src/sql/tree/tree.h \
	src/sql/tree/widen.c src/sql/tree/widen.h

check_PROGRAMS += tests/unit/check_sql
tests_unit_check_sql_LDADD = $(unit_libs)
tests_unit_check_sql_SOURCES = $(unit_main) \
	tests/unit/sql/admissions.c \
	tests/unit/sql/censor.c \
	tests/unit/sql/depot.c tests/unit/sql/depot.h \
	tests/unit/sql/dialect.c \
	tests/unit/sql/expansion.c \
	tests/unit/sql/leakproof.c \
	tests/unit/sql/lexer.c \
	tests/unit/sql/parser.c \
	tests/unit/sql/refusals.c \
	tests/unit/sql/scan.c \
	tests/unit/sql/shadow.c \
	tests/unit/sql/shape.c tests/unit/sql/shape.h \
	tests/unit/sql/syntax.c \
	tests/unit/sql/trino.c
