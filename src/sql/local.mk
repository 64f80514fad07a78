librowsay_a_SOURCES += \
	src/sql/dialect.h \
	src/sql/guard.h \
	src/sql/lexer.h \
	src/sql/schema.c src/sql/schema.h
