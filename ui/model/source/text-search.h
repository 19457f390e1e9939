/* Finds and replaces text in a project's documents, as the editor shows it. Every byte outside a
 * match stays as it is. */
#pragma once

#include "ui/model/source/project.h"
#include "ui/model/source/source-marks.h"

typedef struct
{
  const char *text; /* plain, in UTF-8 */
  gboolean matches_case;
  gboolean wants_whole_words;
  gboolean covers_includes; /* the main file and all that it includes, besides the one on show */
} SwTextQuery;

/* A list of source marks, in the order of the project's documents. The caller frees it. */
GArray *sw_text_search (SwProject *project, SwDocument *shown, const SwTextQuery *query);
/* The index of the first match that starts at or after a place in a document; if there is none,
 * the number of matches. */
guint sw_text_matches_find (SwProject *project, const GArray *matches, SwSpan place);

typedef struct
{
  guint n_matches;
  guint n_files;
  SwSpan last; /* the last new text, in its document's source, which keeps it until an edit */
} SwReplaced;

/* Replaces n matches from the first, as one change of each document, with the text in that
 * document's encoding and line ends. It leaves out one that is read-only or has changed since. */
SwReplaced sw_text_replace (SwProject *project, GArray *matches, guint first, guint n,
                            const char *text);
