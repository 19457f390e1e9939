#include "ui/chart/states/row.h"

#include "engine/base/columns.h"
#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

void
sw_chart_row_append_trigger (GString *out, const SwMachine *machine, const SwChartRow *row)
{
  static const char *const names[] = { [SW_ROW_ENTRY] = "IN",
                                       [SW_ROW_EOF] = "EOF",
                                       [SW_ROW_TO_STATE] = "TO",
                                       [SW_ROW_FROM_STATE] = "FROM" };

  if (row->n_edges > 0 && machine->edges[row->edges[0]].is_skip)
    /* Translators: under a state, of the characters that none of its rows matches. */
    g_string_append (out, _ ("skips"));
  else if (row->n_edges > 0)
    sw_words_append_joint_keys (out, machine, row->edges, row->n_edges);
  else if (row->kind == SW_ROW_JUMP)
    g_string_append (out, sw_jump_get_statement (machine, row->jump));
  else if (row->kind == SW_ROW_CONTINUATION)
    {
      g_autofree char *name = sw_dup_description (sw_describe_state, machine, row->source);

      /* Translators: at the start of a line of a chart, of the state that it goes on from. */
      g_string_append_printf (out, _ ("from %s"), name);
    }
  else
    sw_append_printable (out, row->entry != NULL ? row->entry : names[row->kind], -1);
  g_string_append (out, row->has_eof ? ", EOF" : "");
}

guint32
sw_chart_row_get_actions (const SwMachine *machine, const SwChartRow *row)
{
  switch (row->kind)
    {
    case SW_ROW_EDGE:
      return machine->edges[row->edges[0]].actions;
    case SW_ROW_CHAIN:
      return machine->edges[row->edges[row->n_edges - 1]].actions;
    case SW_ROW_EOF:
      return machine->states[row->source].eof_actions;
    case SW_ROW_TO_STATE:
      return machine->states[row->source].to_actions;
    case SW_ROW_FROM_STATE:
      return machine->states[row->source].from_actions;
    default:
      return 0;
    }
}

void
sw_chart_row_append_target (GString *out, const SwMachine *machine, const SwChartRow *row)
{
  if (row->kind != SW_ROW_JUMP || row->target != SW_NONE)
    sw_words_append_state_name (out, machine, row->target);
  else
    /* Translators: where fret goes, at the end of an arrow. Keep it short. */
    g_string_append (out, row->jump == SW_JUMP_RETURN ? _ ("caller") : "?");
}

void
sw_chart_row_describe (GString *out, const SwMachine *machine, const SwChartRow *row)
{
  if (row->kind == SW_ROW_ENTRY || row->kind == SW_ROW_CONTINUATION)
    {
      sw_chart_row_append_trigger (out, machine, row);
      g_string_append (out, " → ");
      sw_describe_state (out, machine, row->target);
      return;
    }
  sw_words_append_state_name (out, machine, row->source);
  if (row->kind == SW_ROW_JUMP || row->target != SW_NONE)
    {
      g_string_append (out, " → ");
      sw_chart_row_append_target (out, machine, row);
      if (row->kind == SW_ROW_JUMP && row->tag != NULL)
        g_string_append_printf (out, " (%s)", row->tag);
    }
  g_string_append (out, ": ");
  sw_chart_row_append_trigger (out, machine, row);
  sw_words_append_actions (out, machine, sw_chart_row_get_actions (machine, row),
                           SW_MAX_CODE_IN_TITLE);
}

/* Whether a pattern's action has a name, which it shares with no other pattern of its scanner. */
static gboolean
has_own_action (const SwMachine *machine, const SwPattern *pattern)
{
  if (pattern->action == SW_NONE || machine->actions[pattern->action].name == NULL)
    return FALSE;
  for (const SwPattern *other = machine->patterns; other < machine->patterns + machine->n_patterns;
       other++)
    if (other != pattern && other->action == pattern->action && other->scanner == pattern->scanner)
      return FALSE;
  return TRUE;
}

/* A pattern's expression, less its actions and priorities; or NULL. */
static const SwExpr *
find_bare_pattern (const SwSpec *spec, guint32 number)
{
  for (guint i = 0; spec != NULL && i < spec->n_definitions; i++)
    {
      const SwExpr *expr = spec->definitions[i]->expr;

      for (guint j = 0; expr->kind == SW_EXPR_SCANNER && j < expr->scanner.n_patterns; j++)
        if (expr->scanner.patterns[j].number == number)
          {
            for (expr = expr->scanner.patterns[j].expr; expr->kind == SW_EXPR_AUGMENTED;)
              expr = expr->augmented.operand;
            return expr;
          }
    }
  return NULL;
}

static void
append_pattern (GString *out, const SwCompilation *compilation, guint32 number, guint max_chars)
{
  const SwMachine *machine = compilation->machine;
  const SwExpr *bare = find_bare_pattern (compilation->spec, number);
  const SwPattern *pattern = &machine->patterns[number - 1];
  g_autoptr (GString) name = g_string_new (NULL);

  if (bare != NULL && bare->kind == SW_EXPR_REFERENCE)
    sw_append_printable (name, bare->definition->name, -1);
  else if (pattern->name != NULL || !has_own_action (machine, pattern))
    sw_words_append_pattern (name, machine, number, max_chars);
  else
    sw_words_append_action (name, machine, pattern->action, max_chars);
  sw_text_shorten (name, max_chars);
  g_string_append (out, name->str);
}

void
sw_append_token (GString *out, const SwCompilation *compilation, guint32 action, guint max_chars)
{
  const SwMachine *machine = compilation->machine;
  SwList patterns = sw_machine_iterate_patterns (machine, action).patterns;
  g_autoptr (GString) last = g_string_new (NULL);
  guint32 highest = 0;
  guint n_others = 0;

  /* Of several, the last is mostly the general one, such as a name after the keywords. */
  for (guint32 i = 0; i < patterns.length; i++)
    {
      n_others += patterns.items[i] > 0 && highest > 0;
      highest = MAX (highest, patterns.items[i]);
    }
  if (highest == 0)
    {
      sw_words_append_state_name (out, machine, SW_NONE);
      return;
    }
  append_pattern (last, compilation, highest, max_chars);
  if (n_others == 0)
    g_string_append (out, last->str);
  else
    /* Translators: in a chart, of the patterns that a token may be. Keep it short. */
    g_string_append_printf (out, ngettext ("%s or %u other", "%s or %u others", n_others),
                            last->str, n_others);
}
