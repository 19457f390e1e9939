/* How a reader of any notation but Ragel makes a grammar with one specification. All that a
 * function takes is copied, and all that it returns belongs to the file.
 *
 * Past a limit, or once cancelled, the builder adds an error and sets has_failed. It goes on giving
 * nodes, so a reader need only look at that where it loops or recurses. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/vector.h"
#include "engine/syntax/reader.h"

typedef struct
{
  SwFile *file;
  /* It is named after the file. A reader may set its name, and its host if it has host code. */
  SwSpec *spec;
  SwArena *arena; /* the file's */
  gboolean has_failed;

  /*< private >*/
  const SwReadOptions *options;
  GPtrArray *diagnostics;
  SW_VECTOR (const SwDefinition *) definitions;
  SW_VECTOR (const SwActionDef *) actions;
  SW_VECTOR (SwSpan) comments;
} SwGrammarBuilder;

/* Its keys are bytes from 0 to 255, or with reads_characters the code points of UTF-8 text. The
 * options and the diagnostics must outlive it. */
SwGrammarBuilder *sw_grammar_builder_new (SwSource *source, gboolean reads_characters,
                                          const SwReadOptions *options, GPtrArray *diagnostics);
void sw_grammar_builder_free (SwGrammarBuilder *builder);

/* Keeps alive another source that spans point into. */
void sw_grammar_builder_add_source (SwGrammarBuilder *builder, SwSource *source);
/* Comments can silence findings. */
void sw_grammar_builder_add_comment (SwGrammarBuilder *builder, SwSpan span);
/* Adds an error, and returns FALSE, if the value is past the limit. */
gboolean sw_grammar_builder_check_limit (SwGrammarBuilder *builder, SwSpan span, SwLimit limit,
                                         guint64 value);

/* The ranges may come in any order, and may overlap. */
SwKeySet sw_grammar_builder_make_set (SwGrammarBuilder *builder, const SwRange *ranges, guint n,
                                      SwSpan span);

/* Views quote an expression by its span, so that should be its whole spelling. A reader may widen
 * it later, to take in brackets. A node may have only one parent. */
SwExpr *sw_grammar_builder_add_literal (SwGrammarBuilder *builder, const SwKeySet *sets, guint n,
                                        SwSpan span);
/* A literal of one set. */
SwExpr *sw_grammar_builder_add_keys (SwGrammarBuilder *builder, const SwRange *ranges, guint n,
                                     SwSpan span);
/* Each gives a lone operand back as it is. With none, a sequence matches the empty string, and a
 * union matches nothing. */
SwExpr *sw_grammar_builder_add_sequence (SwGrammarBuilder *builder, SwExpr *const *operands,
                                         guint n, SwSpan span);
SwExpr *sw_grammar_builder_add_union (SwGrammarBuilder *builder, SwExpr *const *operands, guint n,
                                      SwSpan span);
/* max is SW_NONE if there is no bound. */
SwExpr *sw_grammar_builder_add_repeat (SwGrammarBuilder *builder, const SwExpr *operand, guint min,
                                       guint max, SwSpan span);
SwExpr *sw_grammar_builder_add_reference (SwGrammarBuilder *builder, const SwDefinition *definition,
                                          SwSpan span);
/* For any other kind. What the node points to must be in the arena. */
SwExpr *sw_grammar_builder_add_expr (SwGrammarBuilder *builder, const SwExpr *expr);

/* The expression may refer only to earlier definitions, and to no instance. A built-in definition
 * has a literal and spans with no source, and comes before all that are not built in. */
SwDefinition *sw_grammar_builder_define (SwGrammarBuilder *builder, const char *name,
                                         SwSpan name_span, SwSpan span, const SwExpr *expr);
/* The same for a machine to build. Runs start at the one named main, or else at the last. */
SwDefinition *sw_grammar_builder_instantiate (SwGrammarBuilder *builder, const char *name,
                                              SwSpan name_span, SwSpan span, const SwExpr *expr);
/* The name may be NULL. The code must be in the arena. */
SwActionDef *sw_grammar_builder_add_action (SwGrammarBuilder *builder, const char *name,
                                            SwSpan span, const SwCode *code);

/* There must be a definition. Returns NULL if the diagnostics have an error, unless the options are
 * for an editor. The builder must still be freed. */
SwFile *sw_grammar_builder_finish (SwGrammarBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwGrammarBuilder, sw_grammar_builder_free)
