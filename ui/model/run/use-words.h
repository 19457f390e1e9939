/* Uses, and places in a grammar, in words. The caller frees each result, which is printable. */
#pragma once

#include "engine/parse/readings.h"
#include "ui/model/run/crumbs.h"

/* A rule's name, or else the start of the expression as it is written. */
char *sw_use_dup_name (SwUse use);
/* The rules around a use, from its instance on: "main › request › header". Empty for an instance.
 */
char *sw_use_dup_surroundings (const SwUses *uses, guint32 use);
/* The same with the use itself at the end. */
char *sw_use_dup_path (const SwUses *uses, guint32 use);
/* "field_name in main › request › header" */
char *sw_use_dup_title (const SwUses *uses, guint32 use);

/* The rules that some leaves all lie in, and then those in which they part: "main › line › method
 * or version". NULL if there are no leaves. */
char *sw_uses_dup_place (const SwUses *uses, const SwIndices *leaves);
/* The same as crumbs, for where a run stands. There are none if that is not known. */
GArray *sw_readings_list_crumbs (const SwReadings *readings, const SwUses *uses);

/* The leaves that show where a run stands: those that read the last key, or else the next. */
static inline const SwIndices *
sw_readings_get_leaves (const SwReadings *readings)
{
  return readings->current.length > 0 ? &readings->current : &readings->next;
}
