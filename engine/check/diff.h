/* Compares two machines by their runs, and finds the shortest input that tells them apart. */
#pragma once

#include "engine/run/witness.h"

#include <gio/gio.h>

typedef enum
{
  SW_DIFF_EQUAL,   /* on every input, whatever host code answers */
  SW_DIFF_VERDICT, /* one accepts the witness, and the other does not */
  SW_DIFF_ACTIONS, /* both accept it, but run other actions, or run them at other positions */
  SW_DIFF_UNKNOWN, /* no difference was found, but not every input was tried */
} SwDiffKind;

typedef struct
{
  SwMachine *machine;
  guint32 start;
} SwDiffSide;

/* All zeroes gives the defaults. */
typedef struct
{
  gboolean no_eof; /* as --no-eof */
  gboolean resume; /* as --resume */
  guint64 budget;  /* as in SwExploreOptions; the default takes some tenths of a second */
  /* What a wide alphabet makes of the bytes that the other machine reads: SW_ENCODING_SIGNED_BYTES,
   * or else SW_ENCODING_BYTES. */
  SwEncoding encoding;
  GCancellable *cancellable;
} SwDiffOptions;

/* The arrays have an item for each side. */
typedef struct
{
  SwDiffKind kind;
  SwWitness *witnesses[2]; /* the same input in each one's keys; NULL if there is no difference */
  SwSpelling spelling;     /* of that input */
  SwSpelling as_text;      /* the same, as sw_spell_keys_as_text() has it */
  SwVerdict verdicts[2];   /* on the witness */
  GStrv actions[2];        /* on the witness, for SW_DIFF_ACTIONS: "emit@3", or "{n++;}@0" */
  guint parts_at;          /* the position in the witness at which the two runs part */
  /* Of guint32, ascending: the edges that have no like edge in the other machine, where the same
   * input leads to both of their states, and those that only such edges lead to. */
  GArray *edges[2];
  /* Sentences that say what was not compared, or NULL if it does not matter. */
  char *caveat;
  guint depth; /* every input up to this length was compared; G_MAXUINT if there is no bound */
} SwDiff;

/* options may be NULL. Fails if cancelled, or if no input can be given to both machines. */
SwDiff *sw_diff (const SwDiffSide *first, const SwDiffSide *second, const SwDiffOptions *options,
                 GError **error);
void sw_diff_free (SwDiff *diff);

/* The result in one translated sentence, without the caveat: printable, not markup. The names are
 * those that the user knows the machines by. The caller frees it. */
char *sw_diff_describe (const SwDiff *diff, const char *first_name, const char *second_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDiff, sw_diff_free)
