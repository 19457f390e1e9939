#include "engine/assist/hover.h"

#include "engine/assist/examples.h"
#include "engine/assist/grouping.h"
#include "engine/assist/index-private.h"
#include "engine/base/escape.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

#define N_EXAMPLES 4
#define MAX_LINES 10
#define MAX_LINE_BYTES 200
#define MAX_RANGES 12

static void
paragraph_clear (gpointer data)
{
  g_free (((SwHoverParagraph *) data)->text);
}

static SwHover *
hover_new (SwSpan span)
{
  SwHover *hover = g_new (SwHover, 1);

  *hover = (SwHover){ span, g_array_new (FALSE, FALSE, sizeof (SwHoverParagraph)) };
  g_array_set_clear_func (hover->paragraphs, paragraph_clear);
  return hover;
}

void
sw_hover_free (SwHover *hover)
{
  g_array_unref (hover->paragraphs);
  g_free (hover);
}

/* Takes the text. */
static void
add_paragraph (SwHover *hover, char *text, gboolean is_code)
{
  g_array_append_vals (hover->paragraphs, &(SwHoverParagraph){ text, is_code }, 1);
}

/* Its first lines, less the indent of the first. */
static char *
dup_statement (SwSpan span)
{
  GString *out = g_string_new (NULL);
  SwPosition first = sw_span_get_position (span);
  guint last = sw_source_get_position (span.source, span.end).line;

  for (guint number = first.line; number <= last && number < first.line + MAX_LINES; number++)
    {
      SwSpan line = sw_source_get_line (span.source, number);
      guint32 start = MAX (line.start, span.start);
      guint32 end = MIN (line.end, span.end);
      g_autofree char *text = NULL;

      while (start < end && start - line.start + 1 < first.column
             && g_ascii_isspace (span.source->text[start]))
        start++;
      text = g_strdelimit (g_strndup (span.source->text + start, MIN (end - start, MAX_LINE_BYTES)),
                           "\t", ' ');
      g_string_append (out, number > first.line ? "\n" : "");
      sw_append_printable (out, text, -1);
      g_string_append (out, end - start > MAX_LINE_BYTES ? "…" : "");
    }
  g_string_append (out, last >= first.line + MAX_LINES ? "\n…" : "");
  return g_string_free (out, FALSE);
}

static guint
count_states (const SwMachine *machine)
{
  return machine->n_states - (machine->error != SW_NONE);
}

/* Whether host code has a say in what it accepts. */
static gboolean
is_steered (const SwMachine *machine)
{
  for (const SwAction *action = machine->actions; action < machine->actions + machine->n_actions;
       action++)
    for (guint i = 0; action->is_used && action->code != NULL && i < action->code->n_pieces; i++)
      if (action->code->pieces[i].kind >= SW_PIECE_FHOLD)
        return TRUE;
  return machine->n_condition_sets > 0;
}

static gboolean
is_small_class (const SwMachine *machine)
{
  const SwState *start = &machine->states[machine->start];
  guint32 target = start->n_edges == 1 ? machine->edges[start->first_edge].target : SW_NONE;

  return target != SW_NONE && start->n_transitions <= MAX_RANGES
         && (start->n_transitions > 1 || start->transitions->low < start->transitions->high)
         && !sw_machine_is_final (machine, machine->start) && sw_machine_is_final (machine, target)
         && machine->states[target].n_edges == 0;
}

typedef struct
{
  const SwFile *file;
  const SwSpec *spec;
  const SwLimits *limits;
  GCancellable *cancellable;
} Builder;

static SwMachine *
build (const Builder *builder, const SwDefinition *definition, const SwExpr *expr)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();

  return sw_build (builder->file, builder->spec,
                   &(SwBuildOptions){ .only = definition,
                                      .only_expr = expr,
                                      .limits = builder->limits,
                                      .cancellable = builder->cancellable },
                   diagnostics);
}

static void
add_listed (SwHover *hover, char *heading, GPtrArray *examples)
{
  add_paragraph (hover, heading, FALSE);
  g_ptr_array_add (examples, NULL);
  add_paragraph (hover, g_strjoinv ("\n", (char **) examples->pdata), TRUE);
}

static void
describe_scanner (SwHover *hover, const Builder *builder, const SwExpr *scanner, const char *size)
{
  g_autoptr (GPtrArray) examples = g_ptr_array_new_with_free_func (g_free);
  guint n = scanner->scanner.n_patterns;

  for (guint i = 0; i < MIN (n, N_EXAMPLES); i++)
    {
      g_autoptr (SwMachine) pattern = build (builder, NULL, scanner->scanner.patterns[i].expr);

      if (pattern != NULL)
        sw_add_examples (examples, pattern, 1);
    }
  add_listed (
      hover,
      /* Translators: the first is a sentence such as "12 states." */
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s A scanner of %u pattern, which matches:",
                                    "%s A scanner of %u patterns. The first ones match:", n),
                       size, n),
      examples);
}

static void
describe_machine (SwHover *hover, const Builder *builder, const SwDefinition *definition)
{
  g_autoptr (SwMachine) machine = build (builder, definition, NULL);
  g_autoptr (GPtrArray) examples = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *size = NULL;

  if (machine == NULL)
    return;
  size = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u state.", "%u states.", count_states (machine)),
      count_states (machine));
  if (definition->expr->kind == SW_EXPR_SCANNER)
    {
      describe_scanner (hover, builder, definition->expr, size);
      return;
    }
  sw_add_examples (examples, machine, N_EXAMPLES);
  if (examples->len == 0)
    /* Translators: here and below, %s is a sentence such as "12 states." */
    add_paragraph (hover, g_strdup_printf (_ ("%s No input takes it to a final state."), size),
                   FALSE);
  else if (is_steered (machine))
    add_listed (
        hover,
        g_strdup_printf (
            _ ("%s Leaving aside its conditions and jumps, some of its shortest inputs:"), size),
        examples);
  else
    add_listed (hover, g_strdup_printf (_ ("%s Some of its shortest inputs:"), size), examples);
  if (!is_small_class (machine))
    return;
  add_paragraph (hover, g_strdup (_ ("It matches one of these keys:")), FALSE);
  add_paragraph (hover,
                 sw_dup_description (sw_describe_edge_keys, machine,
                                     machine->states[machine->start].first_edge),
                 TRUE);
}

static void
describe_symbol (SwHover *hover, const SwIndex *index, const SwFoundSymbol *found, Builder *builder)
{
  const SwSymbol *symbol = found->symbol;
  const SwSymbol *shown =
      symbol->parent != SW_NONE ? &builder->file->symbols.symbols[symbol->parent] : symbol;
  const SwDefinition *definition = sw_unit_find_definition (found->unit, symbol);
  SwSpan statement = sw_index_share_span (index, shown->span);
  char *grouping;

  if (statement.source == NULL)
    add_paragraph (hover, g_strdup_printf (_ ("“%s” is built in."), symbol->name), FALSE);
  else if (!sw_span_contains (statement, found->mention) && statement.end > statement.start)
    add_paragraph (hover, dup_statement (statement), TRUE);
  if (definition != NULL)
    {
      builder->spec = builder->file->specs[symbol->spec];
      describe_machine (hover, builder, definition);
    }
  if (definition != NULL && !builder->spec->is_regex
      && (grouping = sw_dup_grouping (definition->expr)) != NULL)
    {
      add_paragraph (hover, g_strdup (_ ("Its operators group like this:")), FALSE);
      add_paragraph (hover, grouping, TRUE);
    }
  if (statement.source != NULL && statement.source != index->source)
    {
      g_autofree char *path = sw_printable (statement.source->path, -1);

      add_paragraph (
          hover,
          g_strdup_printf (_ ("From line %u of %s."), sw_span_get_position (statement).line, path),
          FALSE);
    }
}

static SwHover *
explain_token (const SwIndex *index, guint32 offset)
{
  for (guint i = 0; i < index->units->len; i++)
    {
      const SwUnit *unit = &g_array_index (index->units, SwUnit, i);
      SwSpan span;
      char *sentence =
          unit->own != NULL
              ? index->support->explain (unit->file, (SwSpan){ unit->own, offset, offset }, &span)
              : NULL;
      SwHover *hover = sentence != NULL ? hover_new (sw_index_share_span (index, span)) : NULL;

      if (hover != NULL)
        {
          add_paragraph (hover, sentence, FALSE);
          return hover;
        }
    }
  return NULL;
}

SwHover *
sw_assist_hover (const SwIndex *index, guint32 offset, const SwLimits *limits,
                 GCancellable *cancellable)
{
  g_autoptr (GArray) all = sw_index_find_symbols (index, offset);
  const SwFoundSymbol *found = (const SwFoundSymbol *) all->data;
  g_autoptr (SwHover) hover = explain_token (index, offset);

  if (hover != NULL || all->len == 0 || offset == found->mention.end)
    return g_steal_pointer (&hover);
  hover = hover_new (found->mention);
  describe_symbol (
      hover, index, found,
      &(Builder){ .file = found->unit->file, .limits = limits, .cancellable = cancellable });
  return hover->paragraphs->len > 0 && !g_cancellable_is_cancelled (cancellable)
             ? g_steal_pointer (&hover)
             : NULL;
}
