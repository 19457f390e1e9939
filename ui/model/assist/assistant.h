/* Puts an editor's queries to engine/assist, on a thread, about the documents as they stand.
 *
 * Signal: "query-finished" (const SwQueryResult *), which lasts for the emission. A query cancels
 * the last one of its kind, which then gets no result. */
#pragma once

#include "engine/assist/complete.h"
#include "engine/assist/hover.h"
#include "engine/assist/outline.h"
#include "engine/assist/references.h"
#include "ui/model/source/project.h"

typedef enum
{
  SW_QUERY_COMPLETIONS,
  SW_QUERY_HOVER,
  SW_QUERY_OUTLINE,
  SW_QUERY_DECLARATIONS,
  SW_QUERY_USES,
  SW_QUERY_OLD_NAME, /* what a rename would start from */
  SW_QUERY_RENAME,
  SW_N_QUERIES
} SwQuery;

/* Only the members for its query are set. */
typedef struct
{
  SwQuery query;
  SwSpan place;
  gboolean is_stale; /* a document has changed since the query */

  GArray *items;  /* of SwCompletion, of SwOutlineItem, or of SwSpan for declarations and uses */
  SwHover *hover; /* may be NULL */
  SwSpan name;    /* these two are unset if there is an error */
  SwEdit *edit;
  GError *error;
} SwQueryResult;

#define SW_TYPE_ASSISTANT (sw_assistant_get_type ())
G_DECLARE_FINAL_TYPE (SwAssistant, sw_assistant, SW, ASSISTANT, GObject)

/* Its owner calls g_object_run_dispose() to end its work. */
SwAssistant *sw_assistant_new (SwProject *project);
/* The place is in the present source of one of the documents. Only a rename takes a name. */
void sw_assistant_ask (SwAssistant *self, SwQuery query, SwSpan place, const char *name);
void sw_assistant_cancel (SwAssistant *self, SwQuery query);
gboolean sw_assistant_is_busy (SwAssistant *self);

/* Makes the edit of a result as one change of each document, and opens the files that are not open.
 * It saves nothing. Returns how many files it changed, or 0 with an error. */
guint sw_assistant_rename (SwAssistant *self, const SwQueryResult *result, GError **error);
