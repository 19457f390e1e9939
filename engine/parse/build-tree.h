/* Makes the parse tree of a run's history. */
#pragma once

#include "engine/parse/history.h"
#include "engine/parse/parse-tree.h"

/* FALSE if it is cancelled or passes the limit. Otherwise the caller clears the tree. */
gboolean sw_parse_tree_build (SwParseTree *tree, const SwHistory *history, const SwLimits *limits,
                              GCancellable *cancellable, GError **error);
