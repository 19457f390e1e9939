/* What `check` says of a workspace's machine, kept up to date while the user types, underlined in
 * the source and marked on the chart.
 *
 * Properties: "busy", "with-notes", and "count", of the warnings and errors.
 * Signal: "edits-tried", for some finding. */
#pragma once

#include "engine/check/check.h"
#include "ui/model/workspace.h"

#define SW_TYPE_FINDING_ITEM (sw_finding_item_get_type ())
G_DECLARE_FINAL_TYPE (SwFindingItem, sw_finding_item, SW, FINDING_ITEM, GObject)

/* A finding, what the compiler says, or a part not checked. It borrows all from a report or a
 * compilation, and is valid only while it is in the list. Its signal "edits-found" says that its
 * finding, which had no edits, now has some, or other advice. */
struct _SwFindingItem
{
  GObject parent_instance;

  SwSeverity severity;
  const char *title;
  SwSpan span;
  const char *message;
  const SwFinding *finding; /* NULL if it is none */
  const SwMachine *machine; /* the finding's */
  GPtrArray *own_edits;     /* of an error */
};

/* Of SwEdit, the best first: a finding's proved ones, or what an error's text was meant to be. */
const GPtrArray *sw_finding_item_get_edits (const SwFindingItem *self);

#define SW_TYPE_FINDINGS (sw_findings_get_type ())
G_DECLARE_FINAL_TYPE (SwFindings, sw_findings, SW, FINDINGS, GObject)

/* For a workspace with no file yet. */
SwFindings *sw_findings_new (SwWorkspace *workspace);

/* NULL before the first, and after a check was stopped. Until the next is ready, it is that of the
 * machine before. */
const SwReport *sw_findings_get_report (SwFindings *self);
/* Of SwFindingItem: what the compiler says, then the report. */
GListModel *sw_findings_get_items (SwFindings *self);
gboolean sw_findings_is_busy (SwFindings *self);
void sw_findings_check (SwFindings *self);
void sw_findings_stop (SwFindings *self);
/* Edits are proved only while they are wanted: for a small machine with the check, so that a card
 * comes whole, and for a large one after it. */
void sw_findings_want_edits (SwFindings *self, gboolean wants_edits);
/* Has a listed item's edits proved next in any case. TRUE if that is done. */
gboolean sw_findings_prove_now (SwFindings *self, const SwFindingItem *item);

/* Reveals an item. If it is a finding, highlights its places, runs its witness, and draws its
 * two readings until the input or the source changes. */
void sw_findings_show (SwFindings *self, const SwFindingItem *item);
