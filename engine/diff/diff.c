#include "engine/base/escape.h"
#include "engine/diff/diff-private.h"
#include "engine/machine/describe.h"
#include "engine/machine/flattening.h"

#include <glib/gi18n-lib.h>

static void
pair_clear (SwDiffPair *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      g_clear_pointer (&pair->symbol_maps[side], g_array_unref);
      g_clear_pointer (&pair->codes[side], g_ptr_array_unref);
      g_clear_pointer (&pair->scopes[side], sw_diff_scope_free);
    }
  sw_hybrids_free (pair->hybrids);
  sw_touches_free (pair->touches);
  sw_edits_free (pair->edits);
  sw_arena_free (pair->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDiffPair, pair_clear)

/* Makes the sentence printable. */
G_GNUC_PRINTF (2, 3)
static void
add_caveat (SwDiff *diff, const char *format, ...)
{
  g_autofree char *before = diff->caveat;
  GString *caveat = g_string_new (before);
  g_autofree char *sentence = NULL;
  va_list values;

  va_start (values, format);
  sentence = g_strdup_vprintf (format, values);
  va_end (values);
  g_string_append (caveat, before ? " " : "");
  sw_append_printable (caveat, sentence, -1);
  diff->caveat = g_string_free (caveat, FALSE);
}

static gboolean
is_cut_off (const SwDiffPair *pair)
{
  return pair->machines[0]->cut_off != NULL || pair->machines[1]->cut_off != NULL;
}

/* The states of a lexer know only the rule that wins, so they prove nothing about the next best. */
static gboolean
may_reject_to_edit (const SwDiffPair *pair)
{
  if (pair->is_of_acceptance || (!pair->has_edits && pair->edits->tree.length == 0))
    return FALSE;
  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; pair->machines[side]->lexer && i < pair->machines[side]->n_actions; i++)
      if (sw_lexemes_find (pair->scopes[side]->definitions->program->actions[i].lexemes,
                           "yy_reject"))
        return TRUE;
  return FALSE;
}

/* Says how far the searches went, where that bears on the result. */
static void
add_extent_caveats (const SwDiffPair *pair, SwDiffExtent extent, SwDiff *diff)
{
  gboolean has_gap = extent.first_gap != G_MAXUINT32;

  diff->depth = has_gap ? MAX (extent.first_gap, 1) - 1 : G_MAXUINT;
  if (diff->kind != SW_DIFF_EQUAL)
    {
      if (extent.may_hide_more)
        add_caveat (diff, "%s", _ ("Not every input was compared, so there may be more changes."));
      return;
    }
  if (has_gap)
    add_caveat (diff,
                ngettext ("Every input of up to %u key was compared, but only some longer ones.",
                          "Every input of up to %u keys was compared, but only some longer ones.",
                          diff->depth),
                diff->depth);
  if (extent.has_guessed)
    add_caveat (diff, "%s", _ ("Not every answer that host code can give was tried."));
  if (is_cut_off (pair))
    add_caveat (diff, "%s", _ ("Input that nests deeper than --depth was not compared."));
  if (may_reject_to_edit (pair))
    add_caveat (diff, "%s", _ ("The rules that REJECT leads to were not compared."));
  if (has_gap || extent.has_guessed || pair->lacks_keys || is_cut_off (pair)
      || may_reject_to_edit (pair))
    diff->kind = SW_DIFF_UNKNOWN;
}

/* Each event has a name in at least one of the machines. */
static SwSpelling
spell_events (const SwDiffPair *pair, SwWitness *const witnesses[2])
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < witnesses[0]->length; i++)
    {
      const char *first = sw_describe_find_key_name (pair->machines[0], witnesses[0]->keys[i]);
      const char *second = sw_describe_find_key_name (pair->machines[1], witnesses[1]->keys[i]);
      /* The other is a prefix or a wildcard that matches it. */
      guint side = !first || (second && (strlen (second) > strlen (first) || strchr (first, '*')));
      g_autofree char *name =
          sw_spell_keys (pair->machines[side], &witnesses[side]->keys[i], 1).text;

      g_string_append (g_string_append (names, i > 0 ? "," : ""), name);
    }
  return (SwSpelling){ .text = g_strdup (names->str) };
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
add_unseen_caveats (const SwDiffPair *pair, SwDiff *diff)
{
  for (guint side = 0; side < 2; side++)
    if (pair->scopes[side] && pair->scopes[side]->unseen)
      add_caveat (diff, _ ("%s was not compared, since %s cannot find its own version of it."),
                  pair->scopes[side]->unseen->span.source->path,
                  pair->compilations[1 - side]->source->path);
}

/* What "equal" does not cover. */
static void
add_equality_caveats (const SwDiffPair *pair, const SwSource *shared, SwDiff *diff)
{
  const char *header = NULL;

  for (guint side = 0; side < 2 && pair->scopes[side] && !header; side++)
    header = pair->scopes[side]->definitions->program->missing_header;
  if (header && !pair->scopes[0]->unseen && !pair->scopes[1]->unseen)
    add_caveat (diff, _ ("The header “%s” could not be read, so it was not compared."), header);
  if (pair->scopes[0] && !sw_diff_have_same_surroundings (pair->scopes))
    add_caveat (diff, "%s",
                _ ("The host code around the machines is not the same. Of that, only the macros, "
                   "functions and constants that they use were compared."));
  if (shared)
    add_caveat (diff, _ ("Both include the one file %s."), shared->path);
}

static void
spell_change (const SwDiffPair *pair, SwChange *change)
{
  SwWitness *witnesses[] = { change->runs[0].witness, change->runs[1].witness };

  if (!witnesses[0])
    return;
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; pair->machines[side]->reads == SW_READS_EVENTS && i < witnesses[side]->length;
         i++)
      change->runs[side].lacks_event |=
          witnesses[side]->keys[i] > pair->machines[side]->alphabet.max;
  change->spelling = spell_with_names (pair, witnesses);
  change->as_text = spell (pair, witnesses);
}

/* Another alphtype gives one text other keys. */
static gboolean
is_spelled_alike (const SwDiffEdit *edit)
{
  g_autofree char *first = edit->exprs[0] ? sw_span_dup_text (edit->places[0]) : NULL;
  g_autofree char *second = edit->exprs[1] ? sw_span_dup_text (edit->places[1]) : NULL;

  return first && second && g_str_equal (first, second);
}

static void
list_edits (const SwDiffPair *pair, SwDiff *diff)
{
  for (guint32 i = 0; i < pair->edits->tree.length; i++)
    {
      SwDiffEdit edit = pair->edits->tree.items[i].shown;

      edit.is_shown = sw_diff_has_cause (diff->changes, edit.cause);
      if (edit.is_shown || !is_spelled_alike (&edit))
        g_array_append_val (diff->edits, edit);
    }
}

static void
compare (const SwDiffPair *pair, gboolean all_entries, SwDiff *diff)
{
  static const SwDiffKind kinds[] = { SW_DIFF_VERDICT, SW_DIFF_VERDICT, SW_DIFF_VERDICT,
                                      SW_DIFF_ACTIONS, SW_DIFF_CODE };
  SwDiffFound found = { .changes = diff->changes };
  SwDiffExtent extent = sw_diff_compare_runs (pair, all_entries, &found, diff->edges);
  guint open = pair->lacks_keys ? SW_ACCEPTED_EVIDENCE : extent.open;

  G_STATIC_ASSERT (G_N_ELEMENTS (kinds) == SW_N_CHANGE_KINDS);
  if (!pair->is_of_acceptance)
    sw_diff_add_statements (pair, all_entries, &found);
  sw_diff_settle_changes (diff->changes);
  for (guint i = 0; i < diff->changes->len; i++)
    spell_change (pair, diff->changes->pdata[i]);
  if (diff->changes->len > 0)
    diff->kind = kinds[sw_diff_find_change (diff, SW_N_CHANGE_KINDS)->kind];
  add_extent_caveats (pair, extent, diff);

  diff->is_open[SW_CHANGE_NOW_ACCEPTED] = open >> SW_EVIDENCE_NOW_ACCEPTED & 1;
  diff->is_open[SW_CHANGE_NOW_REJECTED] = open >> SW_EVIDENCE_NOW_REJECTED & 1;
  diff->is_open[SW_CHANGE_ACTIONS] = open >> SW_EVIDENCE_ACCEPTED_ACTIONS & 1;
  diff->is_open[SW_CHANGE_FAILURE] = (open | found.seen) & SW_ACCEPTED_EVIDENCE;
  if (pair->lacks_keys
      || (pair->key_caveat && diff->kind != SW_DIFF_VERDICT && diff->kind != SW_DIFF_CODE))
    add_caveat (diff, "%s", pair->key_caveat);
  for (guint side = 0; side < 2 && diff->kind == SW_DIFF_EQUAL; side++)
    g_array_set_size (diff->edges[side], 0);
  if (diff->kind != SW_DIFF_EQUAL && !pair->options.is_quick)
    list_edits (pair, diff);
}

static void
add_answer_caveats (SwDiff *diff)
{
  const SwChange *change = sw_diff_find_change (diff, SW_N_CHANGE_KINDS);

  diff->general_caveat = g_strdup (diff->caveat);
  if (change && sw_change_overrides_code (change))
    add_caveat (diff, "%s", _ ("These answers override what the host code gives."));
  else if (change && diff->kind != SW_DIFF_CODE
           && (change->runs[0].witness->assumptions[0] || change->runs[1].witness->assumptions[0]))
    add_caveat (diff, "%s", _ ("This rests on answers that only host code can give."));
}

static guint8 *
find_error_actions (const SwMachine *machine, SwArena *arena)
{
  guint8 *is_error_action = sw_arena_new0 (arena, guint8, machine->n_actions);

  for (const SwEdge *edge = machine->edges; edge < machine->edges + machine->n_edges; edge++)
    for (guint32 i = 0; edge->target == machine->error && i < machine->lists[edge->actions].length;
         i++)
      is_error_action[machine->lists[edge->actions].items[i]] = TRUE;
  return is_error_action;
}

gboolean
sw_diff_wants_rejection (const SwCompilation *compilation)
{
  return compilation->machine != NULL && compilation->machine->reads == SW_READS_EVENTS
         && !compilation->reject_unmatched
         && compilation->notation.unmatched == SW_UNMATCHED_DEFAULT;
}

/* Those of a lexer are pieces of code, which no other notation can name. */
static gboolean
has_named_actions (const SwMachine *machine)
{
  for (guint32 i = 0; machine->lexer == NULL && i < machine->n_actions; i++)
    if (machine->actions[i].kind == SW_ACTION_USER && machine->actions[i].is_used
        && &machine->actions[i] != machine->cut_off
        && (machine->flattening == NULL || i < machine->flattening->first_guard))
      return TRUE;
  return FALSE;
}

SwDiff *
sw_diff (const SwDiffSide *first, const SwDiffSide *second, const SwDiffOptions *options,
         GError **error)
{
  const SwDiffSide *sides[] = { first, second };
  g_autoptr (SwDiff) diff = g_new0 (SwDiff, 1);
  g_auto (SwDiffPair) pair = { .options = *options, .arena = sw_arena_new () };
  gboolean all_entries = TRUE;
  const SwSource *shared;

  diff->changes = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_change_free);
  diff->edits = g_array_new (FALSE, FALSE, sizeof (SwDiffEdit));
  for (guint side = 0; side < 2; side++)
    {
      SwCompilation *compilation = sides[side]->compilation;

      pair.compilations[side] = diff->compilations[side] = sw_compilation_ref (compilation);
      pair.machines[side] = compilation->machine;
      pair.effects[side] = sw_compilation_get_effects (compilation);
      pair.is_error_action[side] = find_error_actions (compilation->machine, pair.arena);
      diff->edges[side] = g_array_new (FALSE, FALSE, sizeof (guint32));
      all_entries &= !sides[side]->has_entry && compilation->has.grammar;
    }
  diff->is_of_acceptance = pair.is_of_acceptance =
      first->compilation->reader != second->compilation->reader
      && !(has_named_actions (pair.machines[0]) && has_named_actions (pair.machines[1]));
  if (!sw_diff_check_includes (&pair, &shared, error) || !sw_diff_map_keys (&pair, error))
    return NULL;
  sw_diff_match_actions (&pair);
  if (!sw_diff_check_unseen (&pair, error))
    return NULL;
  sw_diff_match_questions (&pair);
  sw_diff_summarise_lists (&pair, &pair.by_role);
  sw_diff_summarise_lists (&pair, &pair.by_code);
  pair.edits = sw_edits_new (pair.compilations, pair.by_role.numbers, pair.by_code.numbers);
  pair.touches = sw_touches_new (pair.compilations, pair.edits, options->cancellable);
  pair.hybrids = sw_hybrids_new (pair.compilations, options->cancellable);
  compare (&pair, all_entries, diff);
  add_unseen_caveats (&pair, diff);
  if (diff->kind == SW_DIFF_EQUAL || diff->kind == SW_DIFF_UNKNOWN)
    add_equality_caveats (&pair, shared, diff);
  add_answer_caveats (diff);
  if (g_cancellable_set_error_if_cancelled (pair.options.cancellable, error))
    return NULL;
  return g_steal_pointer (&diff);
}

void
sw_diff_free (SwDiff *diff)
{
  if (!diff)
    return;
  g_ptr_array_unref (diff->changes);
  g_array_unref (diff->edits);
  for (guint side = 0; side < 2; side++)
    {
      g_array_unref (diff->edges[side]);
      sw_compilation_unref (diff->compilations[side]);
    }
  g_free (diff->caveat);
  g_free (diff->general_caveat);
  g_free (diff);
}
