/* An item in the list of findings: a finding, what the compiler says, or a part not checked. */
#pragma once

#include "engine/check/check.h"

#define SW_TYPE_FINDING_ITEM (sw_finding_item_get_type ())
G_DECLARE_FINAL_TYPE (SwFindingItem, sw_finding_item, SW, FINDING_ITEM, GObject)

/* It borrows all from a report or a compilation, and is valid only while it is in the list. */
struct _SwFindingItem
{
  GObject parent_instance;

  SwSeverity severity;
  const char *title;
  SwSpan span;
  const char *message;
  const SwFinding *finding; /* NULL if it is none */
  const SwMachine *machine; /* the finding's */
};

SwFindingItem *sw_finding_item_new (SwSeverity severity, const char *title, SwSpan span,
                                    const char *message);
