librowsay_a_SOURCES += \
	src/sql/syntax/explain.c src/sql/syntax/explain.h \
	src/sql/syntax/parse_expr.c \
	src/sql/syntax/parse_query.c \
	src/sql/syntax/parser.c src/sql/syntax/parser.h \
	src/sql/syntax/resolve.c \
	src/sql/syntax/rewrite.c src/sql/syntax/rewrite.h \
	src/sql/syntax/syntax.c src/sql/syntax/syntax.h
