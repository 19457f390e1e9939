/* A change to the text of a grammar that may put a finding right.
 *
 * A check proposes edits with sw_finding_propose(), the likeliest first, and need not be sure of
 * them: only those that engine/fix has proved are shown. */
#pragma once

#include "engine/base/diagnostic.h"

typedef struct
{
  SwSpan span; /* in the main file or an included one; empty for an insertion */
  char *text;  /* empty for a deletion */
} SwReplacement;

/* With none of these, an edit must change what the machine does, or its host code: one that changes
 * neither would only silence its finding. */
typedef enum
{
  SW_EDIT_TIDIES = 1 << 0, /* the fault is in the text alone, so the machine may stay as it is */
  SW_EDIT_KEEPS_INPUT = 1 << 1, /* it is wrong if it changes what is accepted */
} SwEditAims;

typedef enum
{
  SW_EDIT_UNPROVED,
  SW_EDIT_CHANGES_NOTHING, /* the same input is accepted, with the same actions */
  SW_EDIT_CHANGES_ACTIONS, /* the same input is accepted, but other actions or code may run */
  SW_EDIT_CHANGES_INPUT,   /* some input gets another verdict */
  SW_EDIT_UNDECIDED,       /* no input got another verdict, but not every input was tried */
} SwEditEffect;

typedef struct
{
  char *title;          /* an imperative with no full stop: "Write `**` for `*`" */
  GArray *replacements; /* of SwReplacement; those of one source ascend, and do not overlap */

  guint aims; /* SwEditAims */
  /* A static clause on what the proof cannot know, such as "the action then sees another p"; or
   * NULL. It joins the effect, and such an edit is never applied unasked. */
  const char *caveat;

  /* The proof sets these. */
  SwEditEffect effect;
  char *effect_text; /* a clause: "accepts the same input", "no longer accepts “22x”" */
  gboolean is_safe;  /* it may be applied without being read first */
  guint n_changes;   /* how many kinds of change the comparison found */
} SwEdit;

static inline const SwReplacement *
sw_edit_get_replacement (const SwEdit *edit, guint index)
{
  return &g_array_index (edit->replacements, SwReplacement, index);
}

/* Takes the title. */
SwEdit *sw_edit_new (char *title);
/* Without what the proof has set. */
SwEdit *sw_edit_copy (const SwEdit *edit);
/* The one that a diagnostic's replacement makes, or NULL if it has none. It is not proved. */
SwEdit *sw_edit_new_for_diagnostic (const SwDiagnostic *diagnostic);
void sw_edit_free (SwEdit *edit);

/* Each copies the text, in which '\n' becomes the line end that the source uses. They may be called
 * in any order, and insertions at one place keep theirs. */
void sw_edit_replace (SwEdit *edit, SwSpan span, const char *text);
void sw_edit_insert_before (SwEdit *edit, SwSpan span, const char *text);
void sw_edit_insert_after (SwEdit *edit, SwSpan span, const char *text);
/* Also takes the blanks that would be left over, and the lines if nothing else is on them. */
void sw_edit_delete (SwEdit *edit, SwSpan span);

/* FALSE if it has no replacement, one that has no source, or two that overlap. */
gboolean sw_edit_is_valid (const SwEdit *edit);
/* Of SwSource, borrowed: those that it changes. The caller frees the array. */
GPtrArray *sw_edit_list_sources (const SwEdit *edit);
/* The text of a span after the replacements inside it. The edit must be valid. */
GString *sw_edit_apply_to_span (const SwEdit *edit, SwSpan span);
/* A new source with the same path. The edit must be valid. */
SwSource *sw_edit_apply (const SwEdit *edit, SwSource *source);
/* Whether an offset in the edited text is where one in the source has got to. One at the edge of a
 * replacement or inside it may be anywhere in the new text. */
gboolean sw_edit_maps_back (const SwEdit *edit, const SwSource *source, guint32 edited,
                            guint32 original);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwEdit, sw_edit_free)
