/* A run, explained in its grammar's words: its parse tree, its readings at any position, and what
 * it expected where it failed. */
#pragma once

#include "engine/parse/parse-tree.h"
#include "engine/parse/readings.h"
#include "engine/run/run.h"

/* What all parses by one grammar share. It is reference-counted, and threads may share it. */
typedef struct SwParser SwParser;

/* It does no work until it is used, so keep one for each compilation. NULL if the compilation has
 * no uses, as a table has not. The limits may be NULL. */
SwParser *sw_parser_new (SwCompilation *compilation, const SwLimits *limits);
SwParser *sw_parser_ref (SwParser *parser);
void sw_parser_unref (SwParser *parser);

/* Takes a run again, to say what its grammar expected where it ended. NULL unless the result is
 * rejected or incomplete and that can be said, and if the parser is NULL. */
SwRejection *sw_parser_explain (SwParser *parser, const SwRunSetup *setup, const SwResult *result,
                                GCancellable *cancellable);

/* Immutable and reference-counted, and threads may share it. */
typedef struct SwParse SwParse;

/* Takes a whole run, of a machine that is the parser's or was built again from the same tree. NULL
 * if it is cancelled or passes a limit, or if the input cannot be read. */
SwParse *sw_parse_new (SwParser *parser, const SwRunSetup *setup, GCancellable *cancellable,
                       GError **error);
/* The same for a new run of the caller's, whose result can then be read. */
SwParse *sw_parse_new_from_run (SwParser *parser, SwRun *run, GCancellable *cancellable,
                                GError **error);
SwParse *sw_parse_ref (SwParse *parse);
void sw_parse_unref (SwParse *parse);

/* The parse owns these two. The second is NULL as for sw_parser_explain(). */
const SwParseTree *sw_parse_get_tree (const SwParse *parse);
const SwRejection *sw_parse_get_rejection (const SwParse *parse);
/* At a position as a timeline counts them, or else at the last. It takes well under a frame. */
SwReadings *sw_parse_dup_readings (SwParse *parse, guint64 position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwParser, sw_parser_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwParse, sw_parse_unref)
