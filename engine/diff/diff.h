/* Compares two machines by their runs and their code, and finds the shortest input that tells them
 * apart. */
#pragma once

#include "engine/compile/compile.h"
#include "engine/search/witness.h"

#include <gio/gio.h>

typedef enum
{
  SW_DIFF_EQUAL,   /* from every entry point, on every input, whatever host code answers */
  SW_DIFF_VERDICT, /* they give the witness other verdicts, or reject it at other positions */
  SW_DIFF_ACTIONS, /* they run other actions on it, or at other positions, or on other tokens */
  SW_DIFF_CODE,    /* their runs are alike, but not their code; see SwDiffSubject */
  SW_DIFF_UNKNOWN, /* no difference was found, but not every input was tried */
} SwDiffKind;

/* What is not the same in SW_DIFF_CODE. Only the first two can have a witness. */
typedef enum
{
  SW_SUBJECT_ACTION,
  SW_SUBJECT_CONDITION,
  SW_SUBJECT_STATEMENT, /* getkey, prepush, postpop, access, variable, alphtype, export or write */
  SW_SUBJECT_FUNCTION,  /* the host's, which holds `write exec` */
  SW_SUBJECT_ENTRY,     /* one side lacks it */
} SwDiffSubject;

typedef struct
{
  SwDiffSubject subject;
  char *name;       /* "emit", "{ n++; }", "getkey", "variable p" */
  char *definition; /* the macro, function or constant that holds the change, or NULL */
  SwSpan places[2]; /* no source if that side lacks it, or it has no place */
  guint owner;      /* the side that has the entry point */
} SwCodeChange;

typedef struct
{
  SwCompilation *compilation; /* with a machine */
  gboolean has_entry; /* the user chose its start. If either has, no other start is compared. */
} SwDiffSide;

/* All zeroes gives the defaults. */
typedef struct
{
  gboolean no_eof; /* as --no-eof */
  gboolean resume; /* as --resume. Without it, runs are compared both ways. */
  guint64 budget;  /* as in SwExploreOptions; the default takes some tenths of a second */
  /* What a wide alphabet makes of the bytes that the other machine reads: SW_ENCODING_SIGNED_BYTES,
   * or else SW_ENCODING_BYTES. */
  SwEncoding encoding;
  /* The include folders that both sides were compiled with. Ends with NULL; may be NULL. */
  const char *const *shared_folders;
  GCancellable *cancellable;
} SwDiffOptions;

/* The arrays have an item for each side. */
typedef struct
{
  SwDiffKind kind;
  SwCompilation *compilations[2]; /* references, for the places */
  SwWitness *witnesses[2]; /* the same input in each one's keys; both NULL if there is none */
  SwSpelling spelling;     /* of that input */
  SwSpelling as_text;      /* the same, as sw_spell_keys_as_text() has it */
  char *entries[2];       /* where its run starts, as --entry takes it; NULL for the side's start */
  gboolean resumes;       /* its runs go on after each fbreak */
  SwVerdict verdicts[2];  /* on the witness */
  gint64 ends[2];         /* p after the run */
  GStrv actions[2];       /* on the witness, unless the verdict differs: "emit@3", or "{n++;}@0" */
  guint parts_at;         /* the position in the witness at which the two runs part */
  gint64 token_starts[2]; /* ts there, if only that differs; else they are equal */
  SwCodeChange change;    /* for SW_DIFF_CODE */
  /* Of guint32, ascending: the edges that have no like edge in the other machine, where the same
   * input leads to both of their states, and those that only such edges lead to. */
  GArray *edges[2];
  /* Sentences that say what was not compared, or NULL if it does not matter. */
  char *caveat;
  guint depth; /* every input up to this length was compared; G_MAXUINT if there is no bound */
} SwDiff;

/* Fails if cancelled, if no input can be given to both machines, or if a shared folder gave one
 * side an included file in place of its own. */
SwDiff *sw_diff (const SwDiffSide *first, const SwDiffSide *second, const SwDiffOptions *options,
                 GError **error);
void sw_diff_free (SwDiff *diff);

/* Whether a witness has an answer that goes against what the host code gives. */
gboolean sw_diff_overrides_code (const SwDiff *diff);

/* The result in one or two translated sentences, without the caveat: printable, not markup. The
 * names are those that the user knows the machines by. The caller frees it. */
char *sw_diff_describe (const SwDiff *diff, const char *first_name, const char *second_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDiff, sw_diff_free)
