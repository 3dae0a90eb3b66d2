noinst_LIBRARIES += libcore.a
libcore_a_SOURCES = \
	common/base/limit.c common/base/limit.h \
	common/base/memory.c common/base/memory.h \
	common/base/octet.h \
	common/base/quote.c common/base/quote.h \
	common/base/socket_path.c common/base/socket_path.h \
	common/base/span.c common/base/span.h \
	common/base/suggest.c common/base/suggest.h \
	common/base/text.c common/base/text.h \
	common/base/work.c common/base/work.h \
	common/number/big.c common/number/big.h \
	common/number/decimal.c common/number/decimal.h \
	common/number/number.c common/number/number.h \
	common/number/numeral.c common/number/numeral.h \
	common/number/reply.c common/number/reply.h \
	common/math/beatty.c common/math/beatty.h \
	common/math/fibonacci_numbers.c common/math/fibonacci_numbers.h \
	common/math/histogram.c common/math/histogram.h \
	common/math/interner.c common/math/interner.h \
	common/math/nim_sum.c common/math/nim_sum.h \
	common/math/recurrence.c common/math/recurrence.h \
	common/math/walsh.h \
	common/tables/period.c common/tables/period.h \
	common/tables/pile_values.c common/tables/pile_values.h \
	common/tables/sequence.c common/tables/sequence.h \
	common/tables/sieve.c common/tables/sieve.h \
	common/tables/table.c common/tables/table.h \
	common/tables/value_set.h \
	common/quotient/candidate.c common/quotient/candidate.h \
	common/quotient/table.c common/quotient/table.h \
	common/quotient/text.c \
	common/quotient/verifier.c common/quotient/verifier.h \
	common/model/game.c common/model/game.h \
	common/model/move.c common/model/move.h \
	common/model/position.c common/model/position.h \
	common/model/shape.c common/model/shape.h \
	common/model/theory.c common/model/theory.h \
	common/games/candy.c \
	common/games/euclid.c \
	common/games/lasker.c \
	common/games/nim.c \
	common/games/registry.c common/games/registry.h \
	common/games/rule/clauses.c \
	common/games/rule/compiler.c \
	common/games/rule/draft.c \
	common/games/rule/factors.c \
	common/games/rule/lexer.c \
	common/games/rule/machine.c common/games/rule/program.h \
	common/games/rule/memo.c common/games/rule/memo.h \
	common/games/rule/moves.c \
	common/games/rule/operators.c common/games/rule/operators.h \
	common/games/rule/parser.c common/games/rule/tree.h \
	common/games/rule/rule.c \
	common/games/rule/values.c common/games/rule/values.h \
	common/games/rule/window.c \
	common/games/staircase.c \
	common/games/wythoff.c \
	common/games/fibonacci/fibonacci.c common/games/fibonacci/fibonacci.h \
	common/games/fibonacci/golden_digits.c \
	common/games/fibonacci/numeration.c common/games/fibonacci/numeration.h \
	common/games/fibonacci/proof.c \
	common/games/fibonacci/term_walk.c \
	common/games/fibonacci/totals.c \
	common/games/fibonacci/values.c \
	common/games/fibonacci/zeckendorf.c common/games/fibonacci/zeckendorf.h \
	common/games/moore/moore.c common/games/moore/moore.h \
	common/games/moore/theory.c \
	common/games/moore/values.c \
	common/games/octal/octal.c \
	common/games/octal/split_kernel.c common/games/octal/split_kernel.h \
	common/games/octal/split_plan.c common/games/octal/split_plan.h \
	common/games/octal/split_values.c common/games/octal/split_values.h \
	common/games/subtract/list.c \
	common/games/subtract/outlier.c \
	common/games/subtract/powers.c \
	common/games/subtract/primes.c \
	common/games/subtract/range.c \
	common/games/subtract/subtract.c common/games/subtract/subtract.h \
	common/games/subtract/table.c \
	common/games/subtract/take_values.c common/games/subtract/take_values.h \
	common/syntax/notation.c common/syntax/notation.h \
	common/syntax/operands.c common/syntax/operands.h \
	common/syntax/reply_line.c common/syntax/reply_line.h \
	common/syntax/syntax.c common/syntax/syntax.h \
	common/solver/explain.c \
	common/solver/graph.c common/solver/graph.h \
	common/solver/infer_move.c \
	common/solver/misere.c \
	common/solver/moves.c \
	common/solver/pattern.c \
	common/solver/quotient.c common/solver/quotient.h \
	common/solver/ranking.c common/solver/ranking.h \
	common/solver/sample.c \
	common/solver/search.c \
	common/solver/solver.c common/solver/solver.h \
	common/solver/starts.c common/solver/starts.h \
	common/solver/sum_counts.c \
	common/solver/totals.c common/solver/totals.h \
	common/protocol/core.c common/protocol/core.h \
	common/protocol/request.c common/protocol/request.h \
	common/protocol/verb_arrange.c \
	common/protocol/verb_check.c \
	common/protocol/verb_classify.c \
	common/protocol/verb_count.c \
	common/protocol/verb_describe.c \
	common/protocol/verb_help.c \
	common/protocol/verb_losing.c \
	common/protocol/verb_move.c \
	common/protocol/verb_pattern.c \
	common/protocol/verb_period.c \
	common/protocol/verb_quotient.c \
	common/protocol/verb_ping.c \
	common/protocol/verb_sample.c \
	common/protocol/verb_zeckendorf.c \
	common/protocol/verbs.c common/protocol/verbs.h
