libcore_a_SOURCES += \
	common/solver/claim_period.c \
	common/solver/claim_search.c \
	common/solver/claims.c common/solver/claims.h \
	common/solver/explain.c \
	common/solver/graph.c common/solver/graph.h \
	common/solver/infer_move.c \
	common/solver/misere.c \
	common/solver/moves.c \
	common/solver/pattern.c common/solver/pattern.h \
	common/solver/quotient.c common/solver/quotient.h \
	common/solver/ranking.c common/solver/ranking.h \
	common/solver/sample.c \
	common/solver/search.c common/solver/search.h \
	common/solver/seek.c \
	common/solver/solver.c common/solver/solver.h \
	common/solver/starts.c common/solver/starts.h \
	common/solver/state_formula.c common/solver/state_formula.h \
	common/solver/sum_counts.c \
	common/solver/survey.c common/solver/survey.h \
	common/solver/totals.c common/solver/totals.h

check_PROGRAMS += tests/unit/test_claims
