bin_PROGRAMS += rowsay
rowsay_SOURCES = \
	src/cli/ask.c \
	src/cli/cli.h \
	src/cli/index.c src/cli/index.h \
	src/cli/key.c \
	src/cli/main.c \
	src/cli/mcp.c \
	src/cli/owner.c src/cli/owner.h \
	src/cli/print.c src/cli/print.h \
	src/cli/schema.c \
	src/cli/serve.c \
	src/cli/store.c \
	src/cli/terminal.c src/cli/terminal.h \
	src/cli/user.c \
	src/cli/user_input.c src/cli/user_input.h \
	src/cli/check/checkup.h \
	src/cli/check/command.c \
	src/cli/check/models.c \
	src/cli/check/source.c \
	src/cli/eval/command.c \
	src/cli/eval/read.c \
	src/cli/eval/report.c \
	src/cli/eval/suite.h \
	src/cli/eval/try.c \
	src/cli/knowledge/knowledge.c src/cli/knowledge/knowledge.h \
	src/cli/knowledge/mine.c \
	src/cli/knowledge/transfer.c \
	src/cli/files/files.h \
	src/cli/files/load.c \
	src/cli/files/report.c \
	src/cli/files/source.c \
	src/cli/init/add.c \
	src/cli/init/command.c \
	src/cli/init/model.c \
	src/cli/init/setup.c src/cli/init/setup.h \
	src/cli/init/try.c \
	src/cli/init/write.c
