/* What the files that build items share. */
#pragma once

#include "ui/chart/rules/build.h"

typedef struct
{
  const SwRailBuild *options;
  const SwGrammarFacts *facts;
  GString *text; /* the line that is being written */
  guint level;
  guint32 opened;              /* the part of the innermost open box */
  const SwPatternDef *pattern; /* the last that was begun, or NULL */
} SwRailBuilder;

/* builder.c */
SwRailItem *sw_rail_item_new (SwRailBuilder *builder, SwRailKind kind, SwUse use);
/* Returns the parent. */
SwRailItem *sw_rail_item_append (SwRailItem *parent, SwRailItem *child);
/* Appends a sign with static words, which stands for no use. */
void sw_rail_append_sign (SwRailBuilder *builder, SwRailItem *parent, SwRailKind kind,
                          const char *words);
/* Takes the text that has been written, and cuts it to this many columns. */
SwLine sw_rail_take_line (SwRailBuilder *builder, guint max_columns);
void sw_rail_take_note (SwRailBuilder *builder, SwRailItem *item, SwInk ink);
/* Returns whether all of it fits. */
gboolean sw_rail_write_expr (SwRailBuilder *builder, const SwExpr *expr, guint max_columns);
/* The use inside any augmentations. */
SwUse sw_rail_strip (const SwRailBuilder *builder, SwUse use);
/* Whether a closed item is to be built open instead. */
gboolean sw_rail_should_open (const SwRailBuilder *builder, const SwRailItem *item);

/* notes.c: gives an item the marks and notes of the augmentations from its use down to its body. A
 * closed one also gets those of all that it hides. */
void sw_rail_add_notes (SwRailBuilder *builder, SwRailItem *item);
/* Puts the jumps of a pattern's action, and the notes of a closed pattern, at the right of its row.
 */
void sw_rail_add_row_notes (SwRailBuilder *builder, SwRailItem *row, const SwPatternDef *pattern);
/* Puts the labels and epsilon transitions of the augmentations from a use down to the number body
 * on the wire, around an item. Returns what stands for all that. */
SwRailItem *sw_rail_add_signs (SwRailBuilder *builder, SwRailItem *item, SwUse use, guint32 body,
                               gboolean with_labels);

/* build.c: a use as a diagram, and as one box or pill of up to this many columns. */
SwRailItem *sw_rail_build_use (SwRailBuilder *builder, SwUse use, gboolean with_labels);
SwRailItem *sw_rail_build_line (SwRailBuilder *builder, SwUse use, guint max_columns);

/* build-lists.c */
SwRailItem *sw_rail_build_panel (SwRailBuilder *builder, SwUse whole, const SwUse *members,
                                 guint n);
SwRailItem *sw_rail_build_scanner (SwRailBuilder *builder, SwUse use);
SwRailItem *sw_rail_build_join (SwRailBuilder *builder, SwUse use);
