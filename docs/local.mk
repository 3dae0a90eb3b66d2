# The manual, and the man pages that lowdown makes of four of its pages.

DOCUMENTS = $(call sources,*.md docs/*.md docs/*/*.md docs/*/*.svg)
nobase_doc_DATA = $(DOCUMENTS)

MAN_PAGES = docs/grundy.1 docs/grundyd.conf.5 docs/grundy-protocol.7 docs/grundyd.8
docs/grundy.1: docs/grundy.md
docs/grundyd.conf.5: docs/configuration.md
docs/grundy-protocol.7: docs/protocol.md
docs/grundyd.8: docs/grundyd.md

LOWDOWN_FLAGS = -t man -M shiftheadinglevelby=-1 --out-no-smarty --nroff-nolinks --nroff-no-skiphtml \
	--parse-no-super --parse-no-intraemph --parse-no-metadata --parse-no-autolink

# A page's title, less its "# ", is the text of the section Name.
$(MAN_PAGES): docs/style.roff configure.ac
	$(AM_V_GEN)$(MKDIR_P) docs && { \
		echo '.TH $(basename $(@F)) $(subst .,,$(suffix $@)) "" "$(PACKAGE_STRING)"' && \
		cat $(srcdir)/docs/style.roff && \
		tail -c +3 $(filter %.md,$^) | $(LOWDOWN) $(LOWDOWN_FLAGS); \
	} >docs/$(@F).new && mv docs/$(@F).new docs/$(@F)

if INSTALL_MAN
man_MANS = $(MAN_PAGES)
endif
EXTRA_DIST += $(DOCUMENTS) $(MAN_PAGES) docs/style.roff
MAINTAINERCLEANFILES = $(MAN_PAGES)
