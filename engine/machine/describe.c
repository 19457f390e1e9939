#include "engine/machine/describe.h"

#include "engine/base/escape.h"
#include "engine/base/vector.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A range with more keys than this is given by its ends, even if its keys have names. */
#define MOST_NAMES_IN_A_RANGE 64

void
sw_describe_state (GString *out, const SwMachine *machine, guint32 state)
{
  if (state < machine->n_states && machine->states[state].name != NULL)
    sw_append_printable (out, machine->states[state].name, -1);
  else
    g_string_append_printf (out, "%u", state);
}

const char *
sw_describe_find_key_name (const SwMachine *machine, SwKey key)
{
  /* Events are numbered in order, which spares a search among thousands. */
  if (machine->reads == SW_READS_EVENTS && key >= 0 && key < machine->n_key_names
      && machine->key_names[key].key == key)
    return machine->key_names[key].name;
  for (guint32 i = 0; i < machine->n_key_names; i++)
    if (machine->key_names[i].key == key)
      return machine->key_names[i].name;
  return NULL;
}

static void
describe_unnamed_key (GString *out, const SwMachine *machine, SwKey key)
{
  static const char *const controls[] = {
    "NUL",   "SOH",   "STX",   "ETX", "EOT", "ENQ", "ACK", "BEL", "BS",  "'\\t'", "'\\n'",
    "'\\v'", "'\\f'", "'\\r'", "SO",  "SI",  "DLE", "DC1", "DC2", "DC3", "DC4",   "NAK",
    "SYN",   "ETB",   "CAN",   "EM",  "SUB", "ESC", "FS",  "GS",  "RS",  "US",    "SP",
  };

  if (key >= 0 && key <= ' ')
    g_string_append (out, controls[key]);
  else if (key == '\\' || key == '\'')
    g_string_append_printf (out, "'\\%c'", (char) key);
  else if (key > ' ' && key < 127)
    g_string_append_printf (out, "'%c'", (char) key);
  else if (key == 127)
    g_string_append (out, "DEL");
  else if (machine->reads == SW_READS_CHARACTERS && g_unichar_isgraph ((gunichar) key)
           && !g_unichar_iszerowidth ((gunichar) key))
    {
      g_string_append_c (out, '\'');
      g_string_append_unichar (out, (gunichar) key);
      g_string_append_c (out, '\'');
    }
  else if (machine->reads == SW_READS_CHARACTERS)
    g_string_append_printf (out, "U+%04X", (guint) key);
  else if (machine->alphabet.size == 1)
    g_string_append_printf (out, "0x%02X", (guint8) key);
  else
    g_string_append_printf (out, "%" G_GINT64_FORMAT, key);
}

void
sw_describe_key (GString *out, const SwMachine *machine, SwKey key)
{
  const char *name = sw_describe_find_key_name (machine, key);

  if (name != NULL)
    sw_append_printable (out, name, -1);
  else
    describe_unnamed_key (out, machine, key);
}

/* Names have no order that a reader knows, so a range of named keys is spelled out. */
static gboolean
is_all_named (const SwMachine *machine, SwRange range)
{
  if (machine->reads == SW_READS_EVENTS)
    return TRUE;
  if ((guint64) range.high - (guint64) range.low >= MOST_NAMES_IN_A_RANGE)
    return FALSE;
  for (SwKey i = 0; i <= range.high - range.low; i++)
    if (sw_describe_find_key_name (machine, range.low + i) == NULL)
      return FALSE;
  return TRUE;
}

static void
describe_range (GString *out, const SwMachine *machine, SwRange range, const char *suffix)
{
  if (range.low == range.high || is_all_named (machine, range))
    for (SwKey i = 0; i <= range.high - range.low; i++)
      {
        g_string_append (out, i > 0 ? ", " : "");
        sw_describe_key (out, machine, range.low + i);
        g_string_append (out, suffix);
      }
  else if (range.low == machine->alphabet.min && range.high == machine->alphabet.max)
    g_string_append_printf (out, "any%s", suffix);
  else if (machine->alphabet.size == 1 && range.low < 0 && range.high >= 0)
    {
      /* Negative keys are shown as bytes, and 0x80..'a' would read backwards. */
      describe_range (out, machine, (SwRange){ range.low, -1 }, suffix);
      g_string_append (out, ", ");
      describe_range (out, machine, (SwRange){ 0, range.high }, suffix);
    }
  else
    {
      sw_describe_key (out, machine, range.low);
      g_string_append (out, "..");
      sw_describe_key (out, machine, range.high);
      g_string_append (out, suffix);
    }
}

void
sw_describe_ranges (GString *out, const SwMachine *machine, const SwRange *ranges, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      g_string_append (out, i > 0 ? ", " : "");
      describe_range (out, machine, ranges[i], "");
    }
}

void
sw_describe_outcome (GString *out, const SwMachine *machine, guint32 conditions, guint32 outcome)
{
  const SwList *actions = &machine->lists[machine->condition_sets[conditions].actions];
  guint32 evaluated = sw_machine_find_evaluated (machine, conditions, outcome);

  for (guint32 i = 0; i < actions->length; i++)
    {
      if ((evaluated >> i & 1) == 0)
        continue;
      g_string_append (out, i > 0 ? ", " : "");
      g_string_append (out, outcome >> i & 1 ? "" : "!");
      sw_describe_action (out, machine, actions->items[i], 24);
    }
}

void
sw_describe_edge_keys (GString *out, const SwMachine *machine, guint32 edge)
{
  const SwState *state = &machine->states[machine->edges[edge].source];
  g_autoptr (GString) suffix = g_string_new (NULL);
  const char *separator = "";

  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];

      if (sw_state_get_edge (state, transition) != edge)
        continue;
      g_string_truncate (suffix, 0);
      if (transition->conditions != SW_NONE)
        {
          g_string_append_c (suffix, '(');
          sw_describe_outcome (suffix, machine, transition->conditions, transition->outcome);
          g_string_append_c (suffix, ')');
        }
      g_string_append (out, separator);
      describe_range (out, machine, (SwRange){ transition->low, transition->high }, suffix->str);
      separator = ", ";
    }
}

void
sw_describe_place (GString *out, const SwMachine *machine, SwSpan span)
{
  SwPosition position = sw_span_get_position (span);

  if (span.source != NULL && span.source != machine->sources->pdata[0])
    {
      g_autofree char *name = g_path_get_basename (span.source->path);

      sw_append_printable (out, name, -1);
      g_string_append_c (out, ':');
    }
  g_string_append_printf (out, "%u:%u", position.line, position.column);
}

void
sw_describe_action_id (GString *out, const SwMachine *machine, guint32 action)
{
  if (machine->actions[action].name != NULL)
    sw_append_printable (out, machine->actions[action].name, -1);
  else
    sw_describe_place (out, machine, machine->actions[action].span);
}

void
sw_describe_code (GString *out, SwSpan span, const char *gap, guint max_chars)
{
  /* A character takes up to four bytes. */
  gsize max_bytes = max_chars > 0 ? 4 * ((gsize) max_chars + 1) : G_MAXSIZE;
  g_autoptr (GString) words = g_string_new (NULL);
  gboolean after_space = FALSE;

  for (guint32 i = span.start; i < span.end && words->len < max_bytes; i++)
    {
      char c = span.source->text[i];

      if (!g_ascii_isspace (c))
        {
          g_string_append (words, after_space && words->len > 0 ? gap : "");
          g_string_append_c (words, c);
        }
      after_space = g_ascii_isspace (c);
    }

  g_autofree char *code = sw_printable (words->str, (gssize) words->len);
  gboolean is_cut = max_chars > 0 && g_utf8_strlen (code, -1) > max_chars;

  if (is_cut)
    *g_utf8_offset_to_pointer (code, max_chars - 1) = '\0';
  g_string_append_printf (out, "%s%s", g_strchomp (code), is_cut ? "…" : "");
}

void
sw_describe_pattern (GString *out, SwSpan span, guint max_chars)
{
  if (span.start == span.end)
    g_string_append (out, _ ("default rule"));
  else
    sw_describe_code (out, span, " ", max_chars);
}

static void
describe_action (GString *out, const SwAction *action, const char *gap, guint max_chars)
{
  SwSpan code;

  if (action->name != NULL)
    {
      sw_append_printable (out, action->name, -1);
      return;
    }
  code = action->code->span;
  /* A lexer's code has its own braces. */
  if (sw_span_equal (code, action->span) && code.end - code.start > 1
      && code.source->text[code.start] == '{' && code.source->text[code.end - 1] == '}')
    code = (SwSpan){ code.source, code.start + 1, code.end - 1 };
  g_string_append_c (out, '{');
  sw_describe_code (out, code, gap, max_chars);
  g_string_append_c (out, '}');
}

void
sw_describe_action (GString *out, const SwMachine *machine, guint32 action, guint max_chars)
{
  describe_action (out, &machine->actions[action], " ", max_chars);
}

void
sw_describe_action_identity (GString *out, const SwMachine *machine, guint32 action)
{
  describe_action (out, &machine->actions[action], "", 0);
}

void
sw_describe_rule_path (GString *out, const SwMachine *machine, guint32 rule)
{
  g_auto (SwIndices) path = { 0 };

  for (; rule != SW_NONE; rule = machine->rules[rule].parent)
    sw_vector_push (&path, rule);
  for (guint32 i = path.length; i-- > 0;)
    {
      g_string_append (out, machine->rules[path.items[i]].name);
      g_string_append (out, i > 0 ? " › " : "");
    }
}

char *
sw_dup_description (void (*describe) (GString *, const SwMachine *, guint32),
                    const SwMachine *machine, guint32 index)
{
  GString *text = g_string_new (NULL);

  describe (text, machine, index);
  return g_string_free (text, FALSE);
}
