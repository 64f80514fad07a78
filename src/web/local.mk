librowsay_a_SOURCES += \
	src/web/api/ask.c \
	src/web/api/health.c \
	src/web/api/registry.c \
	src/web/api/sql.c \
	src/web/auth.c src/web/auth.h \
	src/web/fields.c src/web/fields.h \
	src/web/pages/answer.c src/web/pages/answer.h \
	src/web/pages/ask.c \
	src/web/pages/diagram.c src/web/pages/diagram.h \
	src/web/pages/grid.c src/web/pages/grid.h \
	src/web/pages/highlight.c src/web/pages/highlight.h \
	src/web/pages/page.c src/web/pages/page.h \
	src/web/pages/source.c \
	src/web/pages/table.c src/web/pages/table.h \
	src/web/question.c src/web/question.h \
	src/web/reply.c src/web/reply.h \
	src/web/request.c src/web/request.h \
	src/web/routes.c src/web/routes.h \
	src/web/sources.c src/web/sources.h \
	src/web/static.c \
	src/web/web.c src/web/web.h

assets += \
	static/icon.svg \
	static/rowsay.css \
	templates/pages/answer.cs \
	templates/pages/ask_form.cs \
	templates/pages/asked.cs \
	templates/pages/bottom.cs \
	templates/pages/diagram.cs \
	templates/pages/error.cs \
	templates/pages/grid.cs \
	templates/pages/home.cs \
	templates/pages/macros.cs \
	templates/pages/source.cs \
	templates/pages/sources.cs \
	templates/pages/table.cs \
	templates/pages/top.cs \
	templates/pages/work.cs

check_PROGRAMS += tests/unit/check_web
tests_unit_check_web_LDADD = $(unit_libs)
tests_unit_check_web_SOURCES = $(unit_main) \
	tests/unit/web/answer.c \
	tests/unit/web/auth.c \
	tests/unit/web/exchange.c tests/unit/web/exchange.h \
	tests/unit/web/request.c \
	tests/unit/web/templates.c
