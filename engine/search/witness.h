/* A witness: an input that a search found, with the answers that it needs, and how to write it so
 * that it can be pasted back. */
#pragma once

#include "engine/run/run.h"
#include "engine/search/readable-key.h"

typedef struct
{
  SwKey *keys;
  guint length;
  /* The answers that the run rests on, each a value for --assume: "more=yes,no". Never NULL, and
   * empty if the run meets no choice. */
  GStrv assumptions;
  /* Set by sw_witness_complete(). Until then it holds only in a run that ignores the host's
   * variables. */
  gboolean is_complete;
  gboolean follows_values; /* its search evaluated the host's variables */
  gboolean overrides_code; /* an answer goes against what the host code gives */
} SwWitness;

/* What a witness is to show: a step that meets this. */
typedef struct
{
  gboolean (*is_met) (const SwStep *step, gconstpointer data);
  gconstpointer data;
} SwClaim;

/* Copies the keys and the assumptions, which may be NULL. */
SwWitness *sw_witness_new (const SwKey *keys, guint length, const char *const *assumptions);
void sw_witness_free (SwWitness *witness);

/* Options for a shell: --input 'a\n' --assume 'more=yes'. The caller frees the result. For the
 * input alone, there is sw_spell_keys(). */
char *sw_witness_to_options (const SwWitness *witness, const SwMachine *machine);
char *sw_spelling_to_options (const SwSpelling *spelling, GStrv assumptions);

/* Runs the machine on a witness, with its answers. The setup gives all else; its input and answers
 * are not used. The caller frees the run. */
SwRun *sw_witness_start_run (const SwWitness *witness, const SwRunSetup *setup);

/* Gives a witness just the answers with which `trace` shows its claim and comes to a verdict. They
 * override the code only where nothing else will do. A NULL claim stands for every step, and for
 * how the run ends. Returns FALSE, and leaves the witness as it was, if no answers will do. */
gboolean sw_witness_complete (SwWitness *witness, const SwRunSetup *setup, const SwClaim *claim);
/* The same with no claim and no override: the run goes wherever the code takes it. */
gboolean sw_witness_defer_to_code (SwWitness *witness, const SwRunSetup *setup);

/* Where a complete witness says "no" many times, says that once for all open choices, if the run
 * stays the same. */
void sw_witness_shorten_answers (SwWitness *witness, const SwRunSetup *setup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwWitness, sw_witness_free)
