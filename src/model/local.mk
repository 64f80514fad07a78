librowsay_a_SOURCES += \
	src/model/anthropic.c \
	src/model/azure.c \
	src/model/chat.c \
	src/model/client.c src/model/client.h src/model/connections.h \
	src/model/embed.c \
	src/model/endpoint.c src/model/endpoint.h \
	src/model/failure.c src/model/failure.h \
	src/model/model.h \
	src/model/offers.c src/model/offers.h \
	src/model/ollama.c \
	src/model/openai.c \
	src/model/protocol.c src/model/protocol.h \
	src/model/reply.c src/model/reply.h \
	src/model/request.c src/model/request.h \
	src/model/sizes.c src/model/sizes.h

check_PROGRAMS += tests/unit/check_model
tests_unit_check_model_LDADD = $(unit_libs)
tests_unit_check_model_SOURCES = $(unit_main) \
	tests/unit/model/calls.c \
	tests/unit/model/endpoint.c \
	tests/unit/model/failure.c \
	tests/unit/model/fixture.c tests/unit/model/fixture.h \
	tests/unit/model/reply.c \
	tests/unit/net/server.c \
	tests/unit/shm/fixture.c
