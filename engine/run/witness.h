/* An input that a search found, and how to write it so that it can be pasted back. */
#pragma once

#include "engine/machine/machine.h"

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

/* The option that reads a text back. */
typedef enum
{
  SW_WITNESS_INPUT, /* --input: escaped bytes or characters, or a table's event names */
  SW_WITNESS_KEYS,  /* --keys: only where a wide alphabet has a key outside ASCII */
} SwWitnessForm;

/* Printable UTF-8, which the caller frees. form may be NULL. */
char *sw_keys_to_text (const SwMachine *machine, const SwKey *keys, guint length,
                       SwWitnessForm *form);
/* Options for a shell: --input 'a\n' --assume more=yes. Where the machine names its keys, this uses
 * the names. The caller frees the result. */
char *sw_witness_to_options (const SwWitness *witness, const SwMachine *machine);

/* The key of some sorted ranges that people read most easily: a named key, a letter, a digit,
 * punctuation, white space, and so on. rank, which may be NULL, is lower for easier keys. */
SwKey sw_pick_readable_key (const SwMachine *machine, const SwRange *ranges, guint n, guint *rank);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwWitness, sw_witness_free)
