/* An input that a search found, and how to write it so that it can be pasted back. */
#pragma once

#include "engine/run/run.h"

typedef struct
{
  SwKey *keys;
  guint length;
  /* The answers that the run rests on, each a value for --assume: "more=yes,no". Never NULL, and
   * empty if the run meets no choice. */
  GStrv assumptions;
} SwWitness;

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

/* The key of some sorted ranges that people read most easily: a named key, a letter, a digit,
 * punctuation, white space, and so on. rank, which may be NULL, is lower for easier keys. */
SwKey sw_pick_readable_key (const SwMachine *machine, const SwRange *ranges, guint n, guint *rank);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwWitness, sw_witness_free)
