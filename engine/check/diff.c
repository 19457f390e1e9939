#include "engine/base/escape.h"
#include "engine/check/diff-private.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

static void
pair_clear (SwDiffPair *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      sw_effects_unref (pair->effects[side]);
      g_array_unref (pair->key_maps[side]);
      g_free (pair->identities[side]);
      g_free (pair->questions[side]);
      g_free (pair->marks[side]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDiffPair, pair_clear)

G_GNUC_PRINTF (2, 3)
static void
add_caveat (SwDiff *diff, const char *format, ...)
{
  g_autofree char *before = diff->caveat;
  g_autofree char *sentence = NULL;
  va_list values;

  va_start (values, format);
  sentence = g_strdup_vprintf (format, values);
  va_end (values);
  diff->caveat = before ? g_strjoin (" ", before, sentence, NULL) : g_steal_pointer (&sentence);
}

/* Says how far the searches went, where that bears on the result. */
static void
state_depth (SwDiff *diff, guint32 verdict_gap, guint32 action_gap)
{
  guint32 gap = MIN (verdict_gap, action_gap);
  guint length = diff->witnesses[0] ? diff->witnesses[0]->length : 0;

  diff->depth = gap == G_MAXUINT32 ? G_MAXUINT : MAX (gap, 1) - 1;
  if (gap == G_MAXUINT32)
    return;
  if (!diff->witnesses[0])
    {
      diff->kind = SW_DIFF_UNKNOWN;
      add_caveat (diff,
                  ngettext ("Every input of up to %u key was compared, but only some longer ones.",
                            "Every input of up to %u keys was compared, but only some longer ones.",
                            diff->depth),
                  diff->depth);
    }
  else if (gap < length || (diff->kind == SW_DIFF_ACTIONS && verdict_gap != G_MAXUINT32))
    add_caveat (diff,
                ngettext ("Not every input of more than %u key was compared, so one of those may "
                          "show more.",
                          "Not every input of more than %u keys was compared, so one of those may "
                          "show more.",
                          diff->depth),
                diff->depth);
}

static void
search_both (const SwDiffPair *pair, SwSearch *search, SwDiffProof proof, SwDiff *diff)
{
  SwSearchOutcome verdicts = { .first_gap = G_MAXUINT32 };
  SwSearchOutcome actions = verdicts;

  if (!proof.same_verdicts)
    verdicts = sw_diff_search_runs (pair, search, SW_DIFF_VERDICT, diff);
  if (!proof.same_actions && diff->kind == SW_DIFF_EQUAL && !verdicts.is_cancelled)
    actions = sw_diff_search_runs (pair, search, SW_DIFF_ACTIONS, diff);
  state_depth (diff, verdicts.first_gap, actions.first_gap);
  if (diff->witnesses[0])
    return;
  if (verdicts.has_guessed || actions.has_guessed)
    {
      diff->kind = SW_DIFF_UNKNOWN;
      add_caveat (diff, "%s", _ ("Not every answer that host code can give was tried."));
    }
  if (pair->lacks_keys)
    diff->kind = SW_DIFF_UNKNOWN;
}

/* Each event has a name in at least one of the tables. */
static SwSpelling
spell_events (const SwDiffPair *pair, SwWitness *const witnesses[2])
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < witnesses[0]->length; i++)
    {
      const char *name = sw_describe_find_key_name (pair->machines[0], witnesses[0]->keys[i]);

      g_string_append (names, i > 0 ? "," : "");
      g_string_append (names,
                       name ? name
                            : sw_describe_find_key_name (pair->machines[1], witnesses[1]->keys[i]));
    }
  return (SwSpelling){ .text = sw_escape ((const guint8 *) names->str, names->len) };
}

/* Bytes mean the same to any machine, so a machine that reads them spells the input. */
static SwSpelling
spell (const SwDiffPair *pair, SwWitness *const witnesses[2])
{
  guint side = pair->machines[1]->alphabet.size < pair->machines[0]->alphabet.size;
  const SwMachine *other = pair->machines[1 - side];
  SwSpelling spelling;

  if (other->reads == SW_READS_EVENTS)
    return spell_events (pair, witnesses);
  spelling =
      sw_spell_keys_as_text (pair->machines[side], witnesses[side]->keys, witnesses[side]->length);
  if (pair->machines[side]->alphabet.size == 1 && other->alphabet.size > 1)
    for (guint i = 0; i < witnesses[1 - side]->length; i++)
      {
        SwKey key = witnesses[1 - side]->keys[i];

        if (key < 0 || key > G_MAXINT8)
          spelling.encoding = key < 0 ? SW_ENCODING_SIGNED_BYTES : SW_ENCODING_BYTES;
      }
  return spelling;
}

/* Names of keys serve only if they mean the same to both machines. */
static SwSpelling
spell_with_names (const SwDiffPair *pair, SwWitness *const witnesses[2])
{
  SwSpelling first = sw_spell_keys (pair->machines[0], witnesses[0]->keys, witnesses[0]->length);
  g_autofree char *second =
      sw_spell_keys (pair->machines[1], witnesses[1]->keys, witnesses[1]->length).text;

  if (first.is_key_list && g_str_equal (first.text, second))
    return first;
  g_free (first.text);
  return spell (pair, witnesses);
}

static void
compare (const SwDiffPair *pair, SwDiff *diff)
{
  const SwSearchSide sides[] = {
    { pair->effects[0], pair->key_maps[0], pair->questions[0] },
    { pair->effects[1], pair->key_maps[1], pair->questions[1] },
  };
  g_autoptr (SwSearch) search =
      sw_search_new (sides, 2, pair->options.no_eof, pair->options.resume);

  search_both (pair, search,
               sw_diff_walk_charts (pair, sw_search_get_trails (search)->sets, diff->edges), diff);
  if (diff->witnesses[0])
    {
      diff->spelling = spell_with_names (pair, diff->witnesses);
      diff->as_text = spell (pair, diff->witnesses);
    }
  if (diff->witnesses[0]
      && (diff->witnesses[0]->assumptions[0] || diff->witnesses[1]->assumptions[0]))
    add_caveat (diff, "%s", _ ("This rests on answers that only host code can give."));
  if (pair->key_caveat && (diff->kind != SW_DIFF_VERDICT))
    add_caveat (diff, "%s", pair->key_caveat);
  if (pair->changed && !diff->witnesses[0])
    add_caveat (diff, _ ("The code of the action “%s” is not the same; it was known by its name."),
                pair->changed);
  for (guint side = 0; side < 2 && diff->kind == SW_DIFF_EQUAL; side++)
    g_array_set_size (diff->edges[side], 0);
}

SwDiff *
sw_diff (const SwDiffSide *first, const SwDiffSide *second, const SwDiffOptions *options,
         GError **error)
{
  g_autoptr (SwDiff) diff = g_new0 (SwDiff, 1);
  g_auto (SwDiffPair) pair = {
    .options = options ? *options : (SwDiffOptions){ 0 },
    .machines = { first->machine, second->machine },
    .effects = { sw_effects_new (first->machine), sw_effects_new (second->machine) },
    .starts = { first->start, second->start },
  };

  for (guint side = 0; side < 2; side++)
    diff->edges[side] = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (!sw_diff_map_keys (&pair, error))
    return NULL;
  sw_diff_match_names (&pair);
  compare (&pair, diff);
  if (g_cancellable_set_error_if_cancelled (pair.options.cancellable, error))
    return NULL;
  return g_steal_pointer (&diff);
}

void
sw_diff_free (SwDiff *diff)
{
  if (!diff)
    return;
  for (guint side = 0; side < 2; side++)
    {
      sw_witness_free (diff->witnesses[side]);
      g_strfreev (diff->actions[side]);
      g_array_unref (diff->edges[side]);
    }
  g_free (diff->spelling.text);
  g_free (diff->as_text.text);
  g_free (diff->caveat);
  g_free (diff);
}

static char *
describe_verdicts (const SwDiff *diff, const char *const names[2])
{
  guint good = diff->verdicts[1] == SW_VERDICT_ACCEPTED;
  const char *input = diff->spelling.text;

  switch (diff->verdicts[1 - good])
    {
    case SW_VERDICT_REJECTED:
      return g_strdup_printf (_ ("%s accepts “%s”, but %s rejects it."), names[good], input,
                              names[1 - good]);
    case SW_VERDICT_INCOMPLETE:
      return g_strdup_printf (_ ("%s accepts “%s”, but %s needs more input."), names[good], input,
                              names[1 - good]);
    default:
      return g_strdup_printf (_ ("%s accepts “%s”, but %s gets stuck on it."), names[good], input,
                              names[1 - good]);
    }
}

char *
sw_diff_describe (const SwDiff *diff, const char *first_name, const char *second_name)
{
  g_autofree char *sentence = NULL;

  if (diff->kind == SW_DIFF_VERDICT)
    sentence = describe_verdicts (diff, (const char *const[]){ first_name, second_name });
  else if (diff->kind == SW_DIFF_ACTIONS)
    sentence =
        g_strdup_printf (_ ("%s and %s both accept “%s”, but their actions differ at p = %u."),
                         first_name, second_name, diff->spelling.text, diff->parts_at);
  else if (diff->kind == SW_DIFF_EQUAL)
    sentence = g_strdup_printf (_ ("%s and %s accept the same inputs, with the same actions."),
                                first_name, second_name);
  else
    sentence =
        g_strdup_printf (_ ("No difference between %s and %s was found, but there may be one."),
                         first_name, second_name);
  return sw_printable (sentence, -1);
}
