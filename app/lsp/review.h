/* The errors and findings of one document, as `statewalk check` gives them. It is immutable and
 * reference-counted. */
#pragma once

#include "app/lsp/snapshot.h"
#include "engine/check/project/plan.h"
#include "engine/check/report/report.h"

typedef struct
{
  SwSpan span; /* in the document; for an error in another file, where that is included */
  const SwDiagnostic *diagnostic; /* this, */
  const SwFinding *finding;       /* or these two */
  const SwReport *report;
  GVariant *variant; /* the protocol's Diagnostic */
} SwProblem;

typedef struct
{
  GArray *problems;  /* of SwProblem */
  GHashTable *paths; /* the real paths of the files that it rests on, as a set */
  gboolean lacks_a_file;

  /*< private >*/
  SwCheckPlan *plan; /* the reports borrow from it */
  GPtrArray *compilations;
  GPtrArray *reports;
} SwReview;

/* Returns NULL if the snapshot's work is cancelled. */
SwReview *sw_review_new (SwSnapshot *snapshot, SwSource *source);
SwReview *sw_review_ref (SwReview *review);
void sw_review_unref (SwReview *review);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwReview, sw_review_unref)
