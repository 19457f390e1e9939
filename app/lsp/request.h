/* A request about one document, and the functions that answer it on a thread of its own. */
#pragma once

#include "app/lsp/review.h"
#include "engine/assist/index.h"

#define SW_OPEN_COMMAND "statewalk.openWindow"

typedef struct
{
  gboolean reads_markdown;
  gboolean nests_symbols;
} SwClientTraits;

typedef struct
{
  GVariant *params;
  SwClientTraits client;
  SwSnapshot *snapshot;
  SwSource *source; /* the snapshot's */
  SwRoots *roots;   /* these two may be NULL, as in SwOpenDocument */
  SwReview *review;
} SwRequest;

/* Returns a floating result, or NULL for null or an error. */
typedef GVariant *(*SwRequestHandler) (SwRequest *request, GError **error);

SwIndex *sw_request_make_index (SwRequest *request, SwIndexScope scope);
/* Of its "position". */
guint32 sw_request_get_offset (SwRequest *request);
/* A floating WorkspaceEdit. */
GVariant *sw_request_make_edit (SwRequest *request, const SwEdit *edit);

/* names.c */
GVariant *sw_answer_definition (SwRequest *request, GError **error);
GVariant *sw_answer_references (SwRequest *request, GError **error);
GVariant *sw_answer_highlights (SwRequest *request, GError **error);
GVariant *sw_answer_prepare_rename (SwRequest *request, GError **error);
GVariant *sw_answer_rename (SwRequest *request, GError **error);
GVariant *sw_answer_symbols (SwRequest *request, GError **error);
GVariant *sw_answer_completion (SwRequest *request, GError **error);
/* hover.c */
GVariant *sw_answer_hover (SwRequest *request, GError **error);
/* actions.c */
GVariant *sw_answer_code_actions (SwRequest *request, GError **error);
/* Its parameters are the command's one argument, a TextDocumentPositionParams. */
GVariant *sw_answer_open_window (SwRequest *request, GError **error);
