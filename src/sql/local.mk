librowsay_a_SOURCES += \
	src/sql/dialect.c src/sql/dialect.h \
	src/sql/guard.h \
	src/sql/lexer.c src/sql/lexer.h \
	src/sql/literal.c src/sql/literal.h \
	src/sql/schema.c src/sql/schema.h \
	src/sql/wordlist.c src/sql/wordlist.h
