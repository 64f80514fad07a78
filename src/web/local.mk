librowsay_a_SOURCES += \
	src/web/answers.c src/web/answers.h \
	src/web/api/ask.c \
	src/web/api/health.c \
	src/web/api/registry.c \
	src/web/api/sql.c \
	src/web/auth.c src/web/auth.h \
	src/web/fields.c src/web/fields.h \
	src/web/heartbeat.c src/web/heartbeat.h \
	src/web/paging.h \
	src/web/question.c src/web/question.h \
	src/web/reply.c src/web/reply.h \
	src/web/request.c src/web/request.h \
	src/web/routes.c src/web/routes.h \
	src/web/sources.c src/web/sources.h \
	src/web/static.c \
	src/web/viewer.h \
	src/web/web.c src/web/web.h

assets += static/openapi.json

include src/web/account/local.mk
include src/web/chat/local.mk
include src/web/limits/local.mk
include src/web/links/local.mk
include src/web/operator/local.mk
include src/web/pages/local.mk
include src/web/workflows/local.mk

check_PROGRAMS += tests/unit/check_web
tests_unit_check_web_LDADD = $(unit_libs)
tests_unit_check_web_SOURCES = $(unit_main) \
	tests/unit/web/answer.c \
	tests/unit/web/auth.c \
	tests/unit/web/exchange.c tests/unit/web/exchange.h \
	tests/unit/web/request.c \
	tests/unit/web/templates.c
