# All but main() is a library, so that the unit tests can link it.
noinst_LIBRARIES += libclient.a
libclient_a_CPPFLAGS = $(AM_CPPFLAGS) $(EDIT_CFLAGS)
libclient_a_SOURCES = \
	client/util/buffer.h \
	client/util/console.c client/util/console.h \
	client/util/options.c client/util/options.h \
	client/util/pool.c client/util/pool.h \
	client/util/queue.h \
	client/util/words.c client/util/words.h \
	client/link/backlog.c \
	client/link/endpoint.c \
	client/link/link.c client/link/link.h \
	client/link/progress.c client/link/progress.h \
	client/link/remote.c \
	client/link/sides.h \
	client/request/arithmetic.c client/request/arithmetic.h \
	client/request/batch.c client/request/batch.h \
	client/request/builder.c client/request/builder.h \
	client/request/columns.c client/request/columns.h \
	client/request/fill.c \
	client/request/fit.c \
	client/request/form.c client/request/form.h \
	client/request/query.c client/request/query.h \
	client/request/range.c \
	client/request/record.c client/request/record.h \
	client/request/request_template.c client/request/request_template.h \
	client/request/template.c client/request/template.h \
	client/input/cells.c client/input/cells.h \
	client/input/doubts.c client/input/doubts.h \
	client/input/field.c client/input/field.h \
	client/input/fold.c client/input/fold.h \
	client/input/header.c client/input/header.h \
	client/input/reader.c client/input/reader.h \
	client/input/row.c client/input/row.h \
	client/input/rows.c client/input/rows.h \
	client/input/source.c client/input/source.h \
	client/output/answer_texts.c client/output/answer_texts.h \
	client/output/automaton.c client/output/automaton.h \
	client/output/display.c client/output/display.h \
	client/output/json.c \
	client/output/printer.c client/output/printer.h \
	client/terminal/board.c client/terminal/board.h \
	client/terminal/editor.c client/terminal/editor.h \
	client/terminal/screen.c client/terminal/screen.h \
	client/play/coach.c \
	client/play/draw_board.c \
	client/play/infer_move.c \
	client/play/move_input.c \
	client/play/move_text.c \
	client/play/play.c client/play/play.h \
	client/plot/chart.c client/plot/chart.h \
	client/plot/draw_svg.c \
	client/plot/draw_text.c \
	client/plot/plot.c client/plot/plot.h \
	client/plot/plot_data.c \
	client/prompt/commands.c \
	client/prompt/completion.c \
	client/prompt/prompt.c client/prompt/prompt.h \
	client/drivers.h \
	client/single.c \
	client/stream.c

CLIENT_LIBS = libclient.a $(EDIT_LIBS) $(UNISTRING_LIBS)

bin_PROGRAMS += grundy
grundy_SOURCES = client/main.c
grundy_LDADD = $(CLIENT_LIBS) $(CORE_LIBS)

check_PROGRAMS += tests/unit/test_input
tests_unit_test_input_LDADD = $(CLIENT_LIBS) $(UNIT_LIBS)

check_PROGRAMS += tests/unit/test_client
tests_unit_test_client_LDADD = $(CLIENT_LIBS) $(UNIT_LIBS)

dist_doc_DATA = etc/haproxy.cfg
dist_bashcompletion_DATA = etc/completion/grundy.bash
dist_zshcompletion_DATA = etc/completion/_grundy
