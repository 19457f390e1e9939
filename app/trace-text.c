#include "app/trace-text.h"

#include "engine/base/decimal.h"
#include "engine/base/escape.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define KEY_WIDTH 5
#define MAX_COLUMN_WIDTH 24
#define MAX_GUARDS_SHOWN 3

/* Pads what has been appended since start. */
static void
pad (GString *line, gsize start, glong width)
{
  for (glong n = g_utf8_strlen (line->str + start, (gssize) (line->len - start)); n < width; n++)
    g_string_append_c (line, ' ');
}

static void
append_offset (GString *line, gint64 offset, glong width)
{
  sw_append_padded_int (line, MAX (offset, 0), (guint) width);
}

static void
append_state (const SwTraceText *table, guint32 state, glong width)
{
  gsize start = table->line->len;

  if (state == table->machine->error && (state != 0 || table->machine->reads != SW_READS_KEYS))
    g_string_append (table->line, _ ("error"));
  else if (table->machine->reads == SW_READS_KEYS)
    append_offset (table->line, state, 0);
  else
    sw_describe_state (table->line, table->machine, state);
  pad (table->line, start, width);
}

void
sw_trace_text_print_heading (SwTraceText *table)
{
  const SwMachine *machine = table->machine;
  GString *line = table->line;

  append_offset (line, sw_input_get_length (table->setup->input), 0);
  table->p_width = MAX ((glong) line->len, 4);
  table->key_width = MAX (KEY_WIDTH, g_utf8_strlen (_ ("key"), -1));
  table->state_width = 2;
  for (guint32 i = machine->reads == SW_READS_KEYS ? machine->n_states - 1 : 0;
       i < machine->n_states; i++)
    {
      g_string_truncate (line, 0);
      append_state (table, i, 0);
      table->state_width =
          CLAMP (g_utf8_strlen (line->str, -1), table->state_width, MAX_COLUMN_WIDTH);
    }
  for (guint32 i = 0; i < machine->n_key_names; i++)
    table->key_width =
        CLAMP (g_utf8_strlen (machine->key_names[i].name, -1), table->key_width, MAX_COLUMN_WIDTH);
  for (guint i = 0; i < G_N_ELEMENTS (table->styles); i++)
    table->styles[i] = sw_style (stdout, i);

  g_string_printf (line, "%s%*s  ", table->styles[SW_STYLE_DIM], (int) table->p_width, "p");
  g_string_append (line, _ ("key"));
  pad (line, line->len, table->key_width - g_utf8_strlen (_ ("key"), -1));
  printf ("%s  cs%s\n", line->str, table->styles[SW_STYLE_PLAIN]);
}

/* Whether the anonymous action just shown, as {fret;}, has the very words of its event. */
static gboolean
repeats_code (const SwTraceText *table, const SwEvent *event, gsize action_start, gsize start)
{
  const GString *line = table->line;

  return event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_BREAK
         && table->machine->actions[event->index].name == NULL
         && g_strstr_len (line->str + action_start, (gssize) (start - action_start),
                          line->str + start)
                != NULL;
}

/* What an action does follows it in brackets. */
static void
append_events (const SwTraceText *table, const SwStep *step)
{
  const SwEffects *effects = table->setup->effects;
  GString *line = table->line;
  const char *separator = "  ";
  gboolean is_open = FALSE;
  gsize action_start = line->len;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      gboolean is_inner = event->effect != NULL
                          || (event->kind == SW_EVENT_ANSWER
                              && effects->choices[event->index].kind != SW_CHOICE_CONDITION);
      gsize before = line->len;
      gsize start;

      if (event->kind == SW_EVENT_MOVE && event->effect == NULL && event->to == event->from - 1)
        continue;
      g_string_append (line, is_open && !is_inner ? ")" : "");
      g_string_append (line, is_inner && !is_open ? " (" : separator);
      start = line->len;
      sw_describe_event (line, event, effects, table->setup->input);
      if (event->kind == SW_EVENT_ACTION)
        action_start = start;
      if (repeats_code (table, event, action_start, start))
        {
          g_string_truncate (line, before);
          continue;
        }
      separator = ", ";
      is_open = is_inner;
    }
  g_string_append (line, is_open ? ")" : "");
}

void
sw_trace_text_print_step (const SwTraceText *table, const SwStep *step, const SwConfig *after,
                          gboolean begins_buffer)
{
  gboolean is_skip = step->edge != SW_NONE && table->machine->edges[step->edge].is_skip;
  gboolean has_more = is_skip || step->n_events > 0;
  gboolean fails = sw_step_fails (step, table->machine);
  GString *line = table->line;
  gsize start;

  if (begins_buffer)
    printf ("%s%*s  %s%s\n", table->styles[SW_STYLE_DIM], (int) table->p_width, "--",
            _ ("next buffer"), table->styles[SW_STYLE_PLAIN]);
  g_string_assign (line, fails ? table->styles[SW_STYLE_ERROR] : "");
  append_offset (line, step->p, table->p_width);
  g_string_append (line, "  ");
  start = line->len;
  if (step->is_eof)
    g_string_append (line, "EOF");
  else
    sw_describe_key (line, table->machine, step->key);
  pad (line, start, table->key_width);
  g_string_append (line, "  ");
  append_state (table, step->cs, table->state_width);
  g_string_append (line, " → ");
  append_state (table, step->target, has_more ? table->state_width : 0);
  g_string_append (line, fails ? table->styles[SW_STYLE_PLAIN] : "");
  if (is_skip)
    g_string_append_printf (line, "  %s", _ ("skipped"));
  append_events (table, step);
  if (step->next != step->target)
    {
      g_string_append (line, " ⇢ ");
      append_state (table, step->next, 0);
    }
  if (fails && !step->is_eof && step->next != table->machine->error && step->next_p > step->p)
    g_string_append_printf (line, "  %s", _ ("with no fhold, this key is not read again"));
  g_string_append_c (line, '\n');
  fwrite (line->str, 1, line->len, stdout);
  if (after->p != step->next_p || after->cs != step->next)
    {
      printf ("%*s  ", (int) table->p_width, "--");
      printf (_ ("the recorded program went on at p = %lld, cs = %u\n"), (long long) after->p,
              after->cs);
    }
}

static void
print_how_to_answer (const SwChoice *choice)
{
  if (choice->kind == SW_CHOICE_ENCODING)
    puts (_ ("Answer with --encoding bytes, signed-bytes, utf-8 or utf-16."));
  else if (choice->kind == SW_CHOICE_STATE)
    printf (_ ("Answer with --assume %s=STATE, a number or an entry point.\n"), choice->id);
  else if (choice->kind == SW_CHOICE_OFFSET)
    printf (_ ("Answer with --assume %s=OFFSET, such as 12, or +3 from p.\n"), choice->id);
  else
    printf (_ ("Answer with --assume %s=yes or --assume %s=no.\n"), choice->id, choice->id);
}

/* A guarded part, and the expressions around it whose brackets are left to precedence. */
typedef struct
{
  SwSpan part;
  char *reading; /* the outermost of those with the brackets put in; NULL if there is none */
} Guard;

static gboolean
has_brackets (const SwExpr *expr)
{
  return expr->span.source->text[expr->span.start] == '('
         && expr->span.start < sw_expr_get_child (expr, 0)->span.start;
}

/* path leads from a definition down to the embedding. Only what fits on its line is shown. */
static char *
dup_reading (const GPtrArray *path)
{
  const SwExpr *inner = path->pdata[path->len - 1];
  const char *text = inner->span.source->text;
  g_autoptr (GString) reading =
      g_string_new_len (text + inner->span.start, inner->span.end - inner->span.start);
  guint i = path->len - 1;

  for (; i > 0 && !has_brackets (inner); i--)
    {
      const SwExpr *outer = path->pdata[i - 1];

      if (outer->kind == SW_EXPR_SCANNER
          || memchr (text + outer->span.start, '\n', outer->span.end - outer->span.start) != NULL)
        break;
      g_string_prepend_c (reading, '(');
      g_string_prepend_len (reading, text + outer->span.start,
                            inner->span.start - outer->span.start);
      g_string_append_c (reading, ')');
      g_string_append_len (reading, text + inner->span.end, outer->span.end - inner->span.end);
      inner = outer;
    }
  return i < path->len - 1 ? sw_printable (reading->str, reading->len) : NULL;
}

static void
find_guards (const SwExpr *expr, guint32 action, GPtrArray *path, GArray *guards)
{
  g_ptr_array_add (path, (gpointer) expr);
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    if (expr->augmented.embeddings[i].kind == SW_EMBED_CONDITION
        && expr->augmented.embeddings[i].action->index == action)
      {
        Guard guard = { expr->augmented.operand->span,
                        guards->len < MAX_GUARDS_SHOWN ? dup_reading (path) : NULL };

        g_array_append_val (guards, guard);
        break;
      }
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    find_guards (sw_expr_get_child (expr, i), action, path, guards);
  g_ptr_array_set_size (path, (int) path->len - 1);
}

/* `when` binds tightly, so a condition often guards less than its author thinks. */
static void
print_guards (const SwTraceText *table, guint32 action)
{
  g_autoptr (GPtrArray) path = g_ptr_array_new ();
  g_autoptr (GArray) guards = g_array_new (FALSE, FALSE, sizeof (Guard));
  const SwEffects *effects = table->setup->effects;
  const char *id = effects->choices[effects->actions[action].condition].id;

  for (guint i = 0; i < table->spec->n_definitions; i++)
    find_guards (table->spec->definitions[i]->expr, action, path, guards);
  for (guint i = 0; i < guards->len; i++)
    {
      const Guard *guard = &g_array_index (guards, Guard, i);
      g_autofree char *reading = guard->reading;
      g_autofree char *message =
          reading != NULL
              ? g_strdup_printf (_ ("%s guards just this part: Ragel reads `%s`"), id, reading)
              : g_strdup_printf (_ ("%s guards just this part"), id);

      if (guards->len <= MAX_GUARDS_SHOWN)
        sw_report (stdout, SW_SEVERITY_NOTE, guard->part, message);
    }
}

static void
print_last_guards (const SwTraceText *table, const SwResult *result)
{
  const SwMachine *machine = table->machine;
  const SwChoice *choices = table->setup->effects->choices;
  guint32 set = SW_NONE;
  SwKey key;

  if (result->choice != SW_NONE && choices[result->choice].kind == SW_CHOICE_CONDITION)
    print_guards (table, choices[result->choice].action);
  if (result->verdict == SW_VERDICT_REJECTED && result->last_state != machine->error
      && sw_input_read_keys (table->setup->input, result->last_p, &key, 1) == 1)
    set = sw_machine_find_conditions (machine, result->last_state, key);
  for (guint32 i = 0;
       set != SW_NONE && i < machine->lists[machine->condition_sets[set].actions].length; i++)
    print_guards (table, machine->lists[machine->condition_sets[set].actions].items[i]);
}

void
sw_trace_text_print_result (const SwTraceText *table, const SwResult *result)
{
  const SwRunSetup *setup = table->setup;
  g_autofree char *description = sw_result_describe (result, setup->effects, setup->input);
  SwStyle style = result->verdict == SW_VERDICT_ACCEPTED    ? SW_STYLE_GOOD
                  : result->verdict == SW_VERDICT_UNDECIDED ? SW_STYLE_WARNING
                                                            : SW_STYLE_ERROR;

  g_string_truncate (table->line, 0);
  append_state (table, result->cs, 0);
  sw_print_styled (stdout, style, "%s", sw_verdict_get_title (result->verdict));
  printf (": p = %" G_GINT64_FORMAT ", pe %s %" G_GINT64_FORMAT ", cs = %s\n", result->p,
          result->has_more_input ? "≥" : "=", result->pe, table->line->str);
  if (result->span.source != NULL && result->verdict >= SW_VERDICT_STUCK)
    sw_report (stdout, SW_SEVERITY_NOTE, result->span, description);
  else if (*description != '\0')
    puts (description);
  print_last_guards (table, result);
  if (result->choice != SW_NONE)
    print_how_to_answer (&setup->effects->choices[result->choice]);
  else if (result->stop == SW_STOP_BREAK && result->p < result->pe && setup->script == NULL
           && result->verdict != SW_VERDICT_REJECTED)
    puts (_ ("With --resume, the machine is entered again after each fbreak."));
}
