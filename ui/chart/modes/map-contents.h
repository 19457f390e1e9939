/* What a map of modes shows. Drawn in full, a real lexer's jumps are a tangle, so the commonest are
 * said in words instead:
 *
 * - An *error mode* is entered mostly by error actions, or by them from half the modes. No arrow
 *   leads into it.
 * - A *hub* is entered from five modes, and from a third of all. A jump back to it is a note, as
 *   are a return and a computed jump.
 * - Eight or more modes with the same callers are *folded* into one box. */
#pragma once

#include "ui/chart/modes/mode-graph.h"

typedef struct
{
  SwIndices modes;         /* one, or those that are folded */
  SwIndices error_sources; /* the modes that enter it, if it is an error mode */
  gboolean is_entered;     /* a run starts in it, or a jump names it */
  guint32 depth; /* the fewest jumps from the start; SW_NONE for none, and for an error mode */
  /* Its notes. */
  SwIndices hubs; /* modes */
  gboolean returns;
  gboolean computes;
} SwMapBox;

typedef struct
{
  guint32 from; /* boxes */
  guint32 to;
  SwModeJumpKind kind;
  SwIndices jumps; /* of the graph */
} SwMapArrow;

typedef struct
{
  SW_VECTOR (SwMapBox) boxes;
  SW_VECTOR (SwMapArrow) arrows;
  guint32 *boxes_of_modes;
} SwMapContents;

SwMapContents sw_map_contents_choose (const SwModeGraph *graph);
void sw_map_contents_clear (SwMapContents *contents);

/* The list ascends. */
static inline gboolean
sw_map_list_has (const SwIndices *list, guint32 number)
{
  return sw_use_holds_any ((SwUse){ number, number + 1, NULL }, list);
}
