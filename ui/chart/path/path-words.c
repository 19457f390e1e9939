#include "ui/chart/path/path-words.h"

#include "engine/machine/describe.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

static void
append_item (GString *out, const char *item)
{
  g_string_append (out, out->len > 0 ? ", " : "");
  g_string_append (out, item);
}

/* The keys on which a state goes on, each set once. */
static char *
dup_keys (const SwMachine *machine, guint32 index)
{
  const SwState *state = &machine->states[index];
  g_autoptr (GHashTable) said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *out = g_string_new (NULL);

  for (guint32 edge = state->first_edge; edge < state->first_edge + state->n_edges; edge++)
    if (machine->edges[edge].target != machine->error && !machine->edges[edge].is_skip)
      {
        char *keys = sw_dup_description (sw_words_append_keys, machine, edge);

        if (!g_hash_table_contains (said, keys))
          append_item (out, keys);
        g_hash_table_add (said, keys);
      }
  return g_string_free (out, FALSE);
}

char *
sw_path_words_dup_next (const SwMachine *machine, guint32 state)
{
  g_autofree char *name = sw_dup_description (sw_words_append_state_name, machine, state);
  g_autofree char *keys = dup_keys (machine, state);

  if (*keys == '\0')
    /* Translators: beside a state of a chart. Keep it short. */
    return g_strdup_printf (_ ("after %s: nothing"), name);
  /* Translators: beside a state of a chart, its name and what may come next. Keep it short. */
  return g_strdup_printf (_ ("after %s: %s"), name, keys);
}

static char *
dup_expected (const SwMachine *machine, guint32 state, const SwRejection *rejection)
{
  g_autoptr (GString) words = g_string_new (NULL);

  if (rejection != NULL)
    sw_rejection_describe_expected (
        words, rejection, sw_machine_is_final (machine, state) && machine->n_patterns == 0);
  return words->len > 0 ? g_strdup (words->str) : dup_keys (machine, state);
}

/* What the state did with a key, or with the end of the input if that is NULL. */
static void
append_refusal (GString *out, const SwMachine *machine, const SwResult *result,
                const SwRejection *rejection, const SwKey *key)
{
  g_autoptr (GString) found = g_string_new (key == NULL ? _ ("the end of the input") : NULL);
  g_autofree char *expected = dup_expected (machine, result->last_state, rejection);

  if (key != NULL)
    sw_describe_key (found, machine, *key);
  /* Translators: this and the next three stand beside the state where a run failed. */
  if (key != NULL && sw_result_expects (result, *key))
    g_string_append_printf (out,
                            sw_machine_find_conditions (machine, result->last_state, *key)
                                    != SW_NONE
                                ? _ ("%s is taken only under other conditions")
                                : _ ("an action failed the run at %s"),
                            found->str);
  else if (*expected == '\0')
    g_string_append_printf (out, _ ("found %s\nexpected no more"), found->str);
  else
    g_string_append_printf (out, _ ("found %s\nexpected %s"), found->str, expected);
}

char *
sw_path_words_dup_failure (const SwRunSetup *setup, const SwResult *result,
                           const SwRejection *rejection)
{
  const SwMachine *machine = setup->effects->machine;
  g_autoptr (GString) place = g_string_new (NULL);
  GString *out;
  gboolean has_key;
  SwKey key;

  if (result->expected == NULL || result->last_state >= machine->n_states)
    return NULL;
  has_key = result->verdict == SW_VERDICT_REJECTED
            && sw_input_read_keys (setup->input, result->last_p, &key, 1) == 1;
  /* It is not for want of input that these two stopped. */
  if (!has_key
      && (sw_machine_is_final (machine, result->last_state)
          || (result->verdict != SW_VERDICT_REJECTED && result->stop != SW_STOP_END)))
    return NULL;

  out = g_string_new (NULL);
  if (rejection != NULL)
    {
      sw_rejection_describe_place (place, rejection);
      /* Translators: the rules around the state where a run failed: "in request › header". */
      g_string_append_printf (out, _ ("in %s"), place->str);
      g_string_append_c (out, '\n');
    }
  append_refusal (out, machine, result, rejection, has_key ? &key : NULL);
  return g_string_free (out, FALSE);
}

char *
sw_path_words_dup_extent (const SwPassage *passage)
{
  unsigned long long first = passage->first;
  unsigned long long last = passage->last;

  if (passage->result == NULL && first == 0)
    return g_strdup_printf (_ ("Only the start of the run is drawn, up to step %'llu."), last);
  if (passage->result == NULL)
    return g_strdup_printf (_ ("Only steps %'llu to %'llu of the run are drawn."), first, last);
  if (first > 0)
    return g_strdup_printf (_ ("Only the end of the run is drawn, from step %'llu to %'llu."),
                            first, last);
  return NULL;
}
