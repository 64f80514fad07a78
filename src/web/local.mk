librowsay_a_SOURCES += \
	src/web/auth.c src/web/auth.h \
	src/web/error_page.c \
	src/web/fields.c src/web/fields.h \
	src/web/heartbeat.c src/web/heartbeat.h \
	src/web/page.c src/web/page.h \
	src/web/paging.h \
	src/web/quota.c src/web/quota.h \
	src/web/reply.c src/web/reply.h \
	src/web/request.c src/web/request.h \
	src/web/routes.c src/web/routes.h \
	src/web/static.c \
	src/web/viewer.h \
	src/web/web.c src/web/web.h \
	src/web/account/account.c \
	src/web/account/cookie.c src/web/account/cookie.h \
	src/web/account/handlers.h \
	src/web/account/name.c src/web/account/name.h \
	src/web/account/own_keys.c src/web/account/own_keys.h \
	src/web/account/password.c src/web/account/password.h \
	src/web/account/proxy.c src/web/account/proxy.h \
	src/web/account/recognise.c src/web/account/recognise.h \
	src/web/account/sign_in.c \
	src/web/account/usage.c src/web/account/usage.h \
	src/web/account/verify.c src/web/account/verify.h \
	src/web/answer/answer.c src/web/answer/answer.h \
	src/web/answer/citations.c src/web/answer/citations.h \
	src/web/answer/download.c \
	src/web/answer/earlier.c src/web/answer/earlier.h \
	src/web/answer/grid.c src/web/answer/grid.h \
	src/web/answer/highlight.c src/web/answer/highlight.h \
	src/web/answer/saved.c src/web/answer/saved.h \
	src/web/answer/sorting.c src/web/answer/sorting.h \
	src/web/answer/view_options.c src/web/answer/view_options.h \
	src/web/answer/why.c src/web/answer/why.h \
	src/web/ask/api.c \
	src/web/ask/complete.c \
	src/web/ask/page.c \
	src/web/ask/question.c src/web/ask/question.h \
	src/web/ask/sql.c \
	src/web/ask/suggestions.c src/web/ask/suggestions.h \
	src/web/boards/api.c \
	src/web/boards/board.c \
	src/web/boards/filter_bar.c src/web/boards/filter_bar.h \
	src/web/boards/handlers.h \
	src/web/boards/input.c src/web/boards/input.h \
	src/web/boards/manage.c \
	src/web/boards/pins.c \
	src/web/boards/tile.c \
	src/web/chat/conversation_page.c src/web/chat/conversation_page.h \
	src/web/chat/conversations.c \
	src/web/chat/facts.c \
	src/web/chat/feedback.c \
	src/web/chat/feedback_page.c \
	src/web/chat/handlers.h \
	src/web/chat/history_page.c \
	src/web/chat/memory_page.c \
	src/web/chat/review_page.c \
	src/web/edit/editing.c src/web/edit/editing.h \
	src/web/edit/filter_menu.c \
	src/web/edit/menu.c src/web/edit/menu.h \
	src/web/edit/posted.c src/web/edit/posted.h \
	src/web/links/handlers.h \
	src/web/links/open.c \
	src/web/links/share.c \
	src/web/operator/figures.c src/web/operator/figures.h \
	src/web/operator/handlers.h \
	src/web/operator/health.c \
	src/web/operator/metrics.c \
	src/web/operator/overview.c \
	src/web/operator/run.c \
	src/web/operator/runs.c \
	src/web/operator/visible.c src/web/operator/visible.h \
	src/web/sources/api.c \
	src/web/sources/diagram.c src/web/sources/diagram.h \
	src/web/sources/source_page.c \
	src/web/sources/sources.c src/web/sources/sources.h \
	src/web/sources/table_page.c src/web/sources/table_page.h \
	src/web/workflows/handlers.h \
	src/web/workflows/schedules.c \
	src/web/workflows/workflows.c

librowsay_a_SOURCES += \
	src/web/reports/actions.c src/web/reports/actions.h \
	src/web/reports/api.c \
	src/web/reports/form.c \
	src/web/reports/handlers.h \
	src/web/reports/pages.c src/web/reports/pages.h \
	src/web/reports/stop.c

assets += \
	static/reports.css static/reports.js \
	templates/pages/report.cs \
	templates/pages/report_answer.cs \
	templates/pages/report_form.cs \
	templates/pages/report_parts.cs \
	templates/pages/report_stop.cs \
	templates/pages/reports.cs

assets += static/openapi.json

check_PROGRAMS += tests/unit/check_web
tests_unit_check_web_LDADD = $(unit_libs)
tests_unit_check_web_SOURCES = $(unit_main) \
	tests/unit/web/answer.c \
	tests/unit/web/auth.c \
	tests/unit/web/exchange.c tests/unit/web/exchange.h \
	tests/unit/web/request.c \
	tests/unit/web/templates.c

librowsay_a_SOURCES += \
	src/web/inbox/checks.c \
	src/web/inbox/handlers.h \
	src/web/inbox/inbox.c \
	src/web/inbox/offers.c \
	src/web/inbox/pages.c \
	src/web/inbox/start.c \
	src/web/inbox/topic.c \
	src/web/knowledge/api.c \
	src/web/knowledge/edit.c \
	src/web/knowledge/form.c src/web/knowledge/form.h \
	src/web/knowledge/handlers.h \
	src/web/knowledge/list.c \
	src/web/knowledge/suggestions.c \
	src/web/knowledge/term.c \
	src/web/knowledge/view.c src/web/knowledge/view.h

assets += \
	static/inbox.css \
	templates/pages/checks.cs \
	templates/pages/inbox.cs \
	templates/pages/inbox_offers.cs \
	templates/pages/inbox_parts.cs \
	templates/pages/inbox_questions.cs \
	templates/pages/inbox_topic.cs \
	templates/pages/start.cs \
	static/knowledge.css \
	templates/pages/knowledge.cs \
	templates/pages/record.cs \
	templates/pages/record_fields.cs \
	templates/pages/record_parts.cs \
	templates/pages/record_preview.cs \
	templates/pages/save_term.cs \
	templates/pages/suggestion.cs \
	templates/pages/term.cs

assets += templates/pages/account.cs templates/pages/sign_in.cs

check_PROGRAMS += tests/unit/check_account
tests_unit_check_account_LDADD = $(unit_libs)
tests_unit_check_account_SOURCES = $(unit_main) \
	tests/unit/web/account.c \
	tests/unit/web/exchange.c tests/unit/web/exchange.h

assets += \
	templates/pages/link.cs \
	templates/pages/links.cs

assets += \
	templates/pages/operator.cs \
	templates/pages/operator_run.cs \
	templates/pages/operator_runs.cs \
	templates/pages/operator_status.cs

assets += \
	static/diagram.css \
	static/icon.svg \
	static/rowsay.css \
	static/complete.js \
	static/edit.css static/edit.js templates/pages/menu.cs templates/pages/pivot.cs templates/pages/reading.cs \
	static/rowsay.js \
	templates/pages/answer.cs \
	templates/pages/ask_form.cs \
	templates/pages/bottom.cs \
	templates/pages/chat.cs \
	templates/pages/definitions.cs \
	templates/pages/diagram.cs \
	templates/pages/early_rows.cs \
	templates/pages/error.cs \
	templates/pages/exports.cs \
	templates/pages/feedback.cs \
	templates/pages/grid.cs \
	templates/pages/history.cs \
	templates/pages/icons.cs \
	templates/pages/macros.cs \
	templates/pages/manage.cs \
	templates/pages/memory.cs \
	templates/pages/navigation.cs \
	templates/pages/result.cs \
	templates/pages/why.cs \
	templates/pages/review.cs \
	templates/pages/source.cs \
	templates/pages/sources.cs \
	templates/pages/table.cs \
	templates/pages/top.cs \
	templates/pages/work.cs

EXTRA_DIST += static/jsconfig.json static/popover.d.ts

librowsay_a_SOURCES += \
	src/web/uploads/api.c \
	src/web/uploads/columns.c src/web/uploads/columns.h \
	src/web/uploads/conceal.c src/web/uploads/conceal.h \
	src/web/uploads/handlers.h \
	src/web/uploads/pages.c \
	src/web/uploads/receive.c src/web/uploads/receive.h \
	src/web/uploads/view.c src/web/uploads/view.h

assets += \
	static/upload_pages.css \
	static/uploads.css \
	static/uploads.js \
	templates/pages/upload.cs \
	templates/pages/upload_columns.cs \
	templates/pages/upload_form.cs \
	templates/pages/uploads.cs

assets += \
	static/board.css \
	static/board.js \
	templates/pages/board.cs \
	templates/pages/board_filters.cs \
	templates/pages/board_manage.cs \
	templates/pages/boards.cs \
	templates/pages/pin.cs \
	templates/pages/pinning.cs \
	templates/pages/tile.cs \
	templates/pages/tile_menu.cs \
	templates/pages/tile_scope.cs

librowsay_a_SOURCES += \
	src/web/importing/handlers.h \
	src/web/importing/page.c \
	src/web/multipart.c src/web/multipart.h
assets += static/import.css templates/pages/import.cs

librowsay_a_SOURCES += \
	src/web/account/assistants.c src/web/account/assistants.h \
	src/web/answer/page.c \
	src/web/mcp/fit.c src/web/mcp/fit.h \
	src/web/mcp/http.c \
	src/web/mcp/mcp.c src/web/mcp/mcp.h \
	src/web/mcp/message.c src/web/mcp/message.h \
	src/web/mcp/relay.c src/web/mcp/relay.h \
	src/web/mcp/results.c src/web/mcp/results.h \
	src/web/mcp/tools.c src/web/mcp/tools.h \
	src/web/sources/search.c
assets += static/mcp.json templates/pages/assistants.cs templates/pages/lone_answer.cs
