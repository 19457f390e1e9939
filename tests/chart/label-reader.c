#include "tests/chart/label-reader.h"

#include "engine/machine/describe.h"
#include "tests/support/support.h"

typedef struct
{
  const SwMachine *machine;
  const char *at;
} Parser;

static gboolean
accept_text (Parser *self, const char *text)
{
  gboolean is_there = g_str_has_prefix (self->at, text);

  self->at += is_there ? strlen (text) : 0;
  return is_there;
}

static guint
parse_number (Parser *self)
{
  return (guint) g_ascii_strtoull (self->at, (char **) &self->at, 10);
}

/* Returns -1 if there is none. */
static int
parse_key (Parser *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize longest = 0;
  int found = -1;

  if (self->at[0] == '\'' && self->at[1] != '\\')
    return (self->at += 3)[-2];
  for (int key = 0; key < KEY_EOF && !g_ascii_islower (*self->at); key++)
    {
      sw_describe_key (g_string_truncate (text, 0), self->machine, (gint8) key);
      if (text->len > longest && g_str_has_prefix (self->at, text->str))
        {
          longest = text->len;
          found = key;
        }
    }
  self->at += longest;
  return found;
}

/* The compiler says what a name stands for. */
static KeySet
parse_name (Parser *self)
{
  static GHashTable *known;
  gsize length = strspn (self->at, "abcdefghijklmnopqrstuvwxyz");
  g_autofree char *grammar =
      g_strdup_printf (LABEL_CLASSES "main := %.*s;", (int) length, self->at);
  KeySet *keys;

  if (length == 0)
    g_error ("no key or name at \"%s\"", self->at);
  self->at += length;
  if (known == NULL)
    known = g_hash_table_new (g_str_hash, g_str_equal);
  if ((keys = g_hash_table_lookup (known, grammar)) == NULL)
    {
      g_autoptr (SwMachine) machine = sw_test_build (grammar);

      keys = g_new0 (KeySet, 1);
      for (int key = 0; key < KEY_EOF; key++)
        keys->has[key] =
            sw_machine_find_edge (machine, machine->start, (gint8) key, SW_NONE, 0) != SW_NONE;
      g_hash_table_insert (known, g_steal_pointer (&grammar), keys);
    }
  return *keys;
}

/* atom = 'EOF' | name | key 'i' | key ('..' key)? */
static KeySet
parse_atom (Parser *self)
{
  KeySet keys = { 0 };
  int low = accept_text (self, "EOF") ? KEY_EOF : parse_key (self);

  if (low < 0)
    return parse_name (self);
  if (accept_text (self, "i"))
    keys.has[(int) g_ascii_toupper ((char) low)] = TRUE;
  for (int high = accept_text (self, "..") ? parse_key (self) : low; low <= high; low++)
    keys.has[low] = TRUE;
  return keys;
}

/* list = 'not '? term (', ' term)*, where term = atom (' - ' atom)* */
static KeySet
parse_list (Parser *self)
{
  gboolean is_negated = accept_text (self, "not ");
  KeySet keys = { 0 };

  do
    {
      KeySet term = parse_atom (self);

      while (accept_text (self, " - "))
        term.has[parse_key (self)] = FALSE;
      for (int key = 0; key <= KEY_EOF; key++)
        keys.has[key] |= term.has[key];
    }
  while (accept_text (self, ", "));
  for (int key = 0; is_negated && key < KEY_EOF; key++)
    keys.has[key] = !keys.has[key];
  return keys;
}

/* Some steps of: (atom | '(' list ')') ('{' number '}')?, with spaces between. */
static void
parse_sequence (Parser *self, GArray *steps, guint n_steps)
{
  while (steps->len < n_steps)
    {
      KeySet keys = accept_text (self, "(") ? parse_list (self) : parse_atom (self);
      guint count = 1;

      if (steps->len + 1 < n_steps || g_str_has_prefix (self->at, "))"))
        accept_text (self, ")");
      if (n_steps > 1 && accept_text (self, "{"))
        {
          count = parse_number (self);
          g_assert_true (accept_text (self, "}"));
        }
      while (count-- > 0)
        g_array_append_val (steps, keys);
      accept_text (self, " ");
    }
}

static void
parse_repeat (Parser *self, Label *label)
{
  guint n_rounds;

  label->period = label->row->period;
  if (label->period > 1)
    g_assert_true (accept_text (self, "("));
  parse_sequence (self, label->steps, label->period);
  accept_text (self, ")");
  accept_text (self, ")");
  g_assert_true (accept_text (self, "{"));
  n_rounds = parse_number (self);
  label->min_steps = n_rounds * label->period;
  if (accept_text (self, ","))
    n_rounds = parse_number (self);
  while (label->steps->len < n_rounds * label->period)
    {
      KeySet keys = g_array_index (label->steps, KeySet, label->steps->len - label->period);

      g_array_append_val (label->steps, keys);
    }
}

static void
parse_word (Parser *self, GArray *steps)
{
  const char *end = strchr (self->at, '"');

  for (; self->at < end; self->at++)
    {
      KeySet keys = { 0 };

      keys.has[(int) *self->at] = TRUE;
      keys.has[(int) g_ascii_toupper (*self->at)] |= end[1] == 'i';
      g_array_append_val (steps, keys);
    }
}

static void
parse_keys (Parser *self, Label *label)
{
  KeySet keys = { 0 };

  if (label->row->period > 0)
    parse_repeat (self, label);
  else if (accept_text (self, "\""))
    parse_word (self, label->steps);
  else if (label->row->kind == SW_ROW_CHAIN)
    parse_sequence (self, label->steps, label->row->n_edges);
  else
    {
      keys.has[KEY_EOF] = accept_text (self, "else") || accept_text (self, "DEF, EOF");
      label->takes_rest =
          keys.has[KEY_EOF] || accept_text (self, "DEF") || accept_text (self, "on failure");
      if (!label->takes_rest)
        keys = parse_list (self);
      g_array_append_val (label->steps, keys);
    }
}

Label *
read_label (const SwMachine *machine, const SwChartLabel *written)
{
  Label *label = g_new (Label, 1);
  GString *text = g_string_new (NULL);
  g_autofree char *actions = NULL;
  const char *slash;

  for (guint i = 0; i < written->n_lines; i++)
    g_string_append_printf (text, i > 0 ? " %s" : "%s", written->lines[i].text);
  *label = (Label){ .written = written,
                    .row = written->row,
                    .text = g_string_free (text, FALSE),
                    .steps = g_array_new (FALSE, TRUE, sizeof (KeySet)),
                    .period = 1,
                    .min_steps = G_MAXUINT };
  slash = strstr (label->text, " / ");
  actions = slash != NULL ? g_strndup (slash + 3, strcspn (slash, "=") - 3) : g_strdup ("");
  label->actions = g_strsplit (g_strchomp (actions), ", ", -1);
  label->is_cut = strstr (label->text, "…") != NULL;
  if (label->is_cut)
    g_array_set_size (label->steps, written->row->n_edges);
  else
    parse_keys (&(Parser){ machine, label->text }, label);
  return label;
}

void
label_free (Label *label)
{
  g_free (label->text);
  g_array_unref (label->steps);
  g_strfreev (label->actions);
  g_free (label);
}

char *
dup_user_actions (const SwMachine *machine, guint32 list)
{
  GString *names = g_string_new (NULL);

  for (guint32 i = 0; i < machine->lists[list].length; i++)
    if (machine->actions[machine->lists[list].items[i]].kind == SW_ACTION_USER)
      g_string_append_printf (names, "%s ", machine->actions[machine->lists[list].items[i]].name);
  return g_string_free (names, FALSE);
}

/* A round of several keys lists its actions in turn, and does not say which key runs which. So each
 * step takes as many of them as it has in the last round. */
static gboolean
is_at_step (const Label *label, const SwMachine *machine, guint index, guint step)
{
  const guint32 *last_round = label->row->edges + label->steps->len - label->period;

  for (guint i = 0; i < label->period; i++)
    {
      g_autofree char *own = dup_user_actions (machine, machine->edges[last_round[i]].actions);

      for (const char *at = own; (at = strchr (at, ' ')) != NULL; at++)
        if (index-- == 0)
          return i == step % label->period;
    }
  return TRUE;
}

char *
label_dup_actions (const Label *label, const SwMachine *machine, guint step)
{
  GString *names = g_string_new (NULL);
  guint n_unsigned = 0;

  for (char **action = label->actions; *action != NULL; action++)
    {
      gboolean has_sign = strchr (">$@", **action) != NULL;

      if (has_sign ? **action == '$' || step == (**action == '>' ? 0 : label->steps->len - 1)
                   : label->period == 1 || is_at_step (label, machine, n_unsigned++, step))
        g_string_append_printf (names, "%s ", *action + has_sign);
    }
  return g_string_free (names, FALSE);
}
