/* Reads what fires a transition, its guards and its actions. */
#include "engine/read/table/parser.h"

#include <glib/gi18n-lib.h>

#define ANY_EVENT "*|any|(any)|any event|<any>"
#define OTHER_CHARACTER "other|others|else|otherwise|default|any|(other)|(any)"
#define EPSILON "ε|ϵ|λ|eps|epsilon|lambda"
#define NO_ACTION SW_NOTHING "|(no-op)|(no action)"

static const SwCell *
get_trigger (const SwTableRow *row)
{
  for (SwColumn column = SW_COLUMN_EVENT; column <= SW_COLUMN_PATTERN; column++)
    if (row->cells[column] != NULL)
      return row->cells[column];
  return NULL;
}

static gboolean
is_one_character (const char *text)
{
  return *text != '\0' && *g_utf8_next_char (text) == '\0';
}

/* The regular expression for a character or a class as people write them, or NULL. */
static char *
dup_symbol_pattern (const SwCell *cell)
{
  const char *text = *cell->text != '\0' || cell->padded == NULL ? cell->text : cell->padded;
  gsize length = strlen (text);

  if (*cell->text == '\0')
    return length > 0 ? g_strndup (text + length - 1, 1) : NULL;
  if (is_one_character (text))
    return g_regex_escape_string (text, -1);
  if (length == 3 && text[0] == text[2] && (*text == '\'' || *text == '"'))
    return g_regex_escape_string (text + 1, 1);
  if (length == 3 && text[1] == '-' && g_ascii_isalnum (*text) && *text < text[2]
      && g_ascii_isalnum (text[2]))
    return g_strdup_printf ("[%s]", text);
  if ((length == 2 && *text == '\\')
      || (*text == '[' && text[length - 1] == ']' && (text[1] == '^' || strpbrk (text, "-\\"))
          && strchr (text, ' ') == NULL))
    return g_strdup (text);
  return NULL;
}

/* Sets the characters of “0, 1” or of one symbol, as one regular expression. */
static char *
dup_symbols_pattern (SwTableParser *parser, const SwCell *cell)
{
  g_auto (SwCells) parts = { 0 };
  g_autoptr (GString) all = NULL;
  char *whole = dup_symbol_pattern (cell);

  if (whole != NULL || (strchr (cell->text, ',') == NULL && cell->n_items == 0))
    return whole;
  all = g_string_new (NULL);
  sw_cell_split (parser->arena, cell, (const char *const[]){ ",", NULL }, &parts);
  for (guint32 i = 0; i < parts.length; i++)
    {
      g_autofree char *pattern = dup_symbol_pattern (&parts.items[i]);

      if (pattern == NULL)
        return NULL;
      g_string_append_printf (all, "%s%s", i > 0 ? "|" : "", pattern);
    }
  return parts.length > 0 ? g_string_free (g_steal_pointer (&all), FALSE) : NULL;
}

/* Leaves the event of “event / action” in the cell, and returns the rest. */
static SwCell
split_effect (SwTableParser *parser, SwCell *cell)
{
  const char *slash =
      parser->labels_have_slash && *cell->text ? strchr (cell->text + 1, '/') : NULL;
  SwCell effect = { .text = "" };

  /* With a guard before it, as in “pay [in stock] / charge”, the slash lists no events. */
  if (slash == NULL && !parser->layout.columns.is_native && parser->keys == SW_KEYS_EVENTS
      && (slash = strrchr (cell->text, ']')) != NULL)
    {
      slash += 1 + strspn (slash + 1, " ");
      if (*slash != '/' || strstr (cell->text, " [") == NULL)
        slash = NULL;
    }
  if (slash != NULL)
    {
      effect = sw_cell_slice (parser->arena, cell, slash + 1, strchr (slash, '\0'));
      *cell = sw_cell_slice (parser->arena, cell, cell->text, slash);
    }
  return effect;
}

/* Counts a symbol as a character, as a word, or as neither. */
static void
weigh_symbol (SwTableParser *parser, SwCell cell, guint *n_characters, guint *n_words)
{
  g_autofree char *pattern = NULL;

  split_effect (parser, &cell);
  if (sw_cell_is_blank (&cell) && parser->layout.kind == SW_LAYOUT_LIST)
    return;
  pattern = dup_symbols_pattern (parser, &cell);
  if (pattern != NULL)
    ++*n_characters;
  else if (!sw_cell_is (&cell, OTHER_CHARACTER "|" EPSILON))
    ++*n_words;
}

static SwTableKeys
weigh_symbols (SwTableParser *parser)
{
  guint n_characters = 0, n_words = 0;

  for (guint32 i = 0; i < parser->alphabet.length; i++)
    weigh_symbol (parser, parser->alphabet.items[i], &n_characters, &n_words);
  for (guint32 i = 0; i < parser->rows.length && parser->alphabet.length == 0 && n_words == 0; i++)
    if (parser->rows.items[i].cells[SW_COLUMN_SYMBOL] != NULL)
      weigh_symbol (parser, *parser->rows.items[i].cells[SW_COLUMN_SYMBOL], &n_characters,
                    &n_words);
  return n_characters > 0 && n_words == 0 ? SW_KEYS_SYMBOLS : SW_KEYS_EVENTS;
}

/* Outside a native table, a condition is more often a few words than a regular expression. */
static SwTableKeys
weigh_conditions (SwTableParser *parser)
{
  guint n_patterns = 0;

  for (guint32 i = 0; i < parser->rows.length && !parser->layout.columns.is_native; i++)
    {
      const SwCell *cell = parser->rows.items[i].cells[SW_COLUMN_CONDITION];
      g_autoptr (GError) error = NULL;
      const SwTableCondition *condition;

      if (sw_cell_is_blank (cell) || (*cell->text == '[' && strchr (cell->text, ' ') != NULL))
        continue;
      condition = sw_conditions_read (parser->conditions, cell->text, &error);
      n_patterns += condition != NULL && condition->n_ranges > 0;
    }
  return parser->layout.columns.is_native || n_patterns * 2 > parser->rows.length ? SW_KEYS_PATTERNS
                                                                                  : SW_KEYS_EVENTS;
}

static gboolean
has_text (const SwTableParser *parser, SwColumn column)
{
  for (guint32 i = 0; i < parser->rows.length; i++)
    if (!sw_cell_is_blank (parser->rows.items[i].cells[column]))
      return TRUE;
  return FALSE;
}

void
sw_table_choose_keys (SwTableParser *parser)
{
  const SwColumns *columns = &parser->layout.columns;
  SwColumn stand_in = SW_N_COLUMNS;

  if (sw_columns_have (columns, SW_COLUMN_PATTERN))
    parser->keys = parser->layout.kind == SW_LAYOUT_LIST ? SW_KEYS_PATTERNS : SW_KEYS_SYMBOLS;
  else if (has_text (parser, SW_COLUMN_EVENT)
           || (sw_columns_have (columns, SW_COLUMN_EVENT)
               && !sw_columns_have (columns, SW_COLUMN_CONDITION)))
    parser->keys = SW_KEYS_EVENTS;
  else if (has_text (parser, SW_COLUMN_SYMBOL) || parser->layout.kind != SW_LAYOUT_LIST)
    parser->keys = weigh_symbols (parser);
  else if (sw_columns_have (columns, SW_COLUMN_CONDITION))
    {
      stand_in = SW_COLUMN_CONDITION;
      parser->keys = weigh_conditions (parser);
    }
  else
    stand_in = SW_COLUMN_GUARD;
  for (guint32 i = 0; i < parser->rows.length; i++)
    {
      SwTableRow *row = &parser->rows.items[i];

      row->cells[SW_COLUMN_EVENT] =
          stand_in != SW_N_COLUMNS ? g_steal_pointer (&row->cells[stand_in]) : get_trigger (row);
    }
  parser->builder->chart->reads_characters = parser->keys != SW_KEYS_EVENTS;
  parser->builder->chart->ignores_unmatched |= parser->keys != SW_KEYS_EVENTS;

  /* Among other signs, as in a calculator's table, * is an event like them. */
  for (guint32 i = 0; i < parser->rows.length + parser->alphabet.length; i++)
    {
      const SwCell *cell = i < parser->rows.length
                               ? parser->rows.items[i].cells[SW_COLUMN_EVENT]
                               : &parser->alphabet.items[i - parser->rows.length];

      parser->has_sign_events |= cell != NULL && g_ascii_ispunct (*cell->text) && !cell->text[1]
                                 && *cell->text != '*' && *cell->text != '-';
    }
  for (guint32 i = 0; i < parser->alphabet.length && parser->keys == SW_KEYS_EVENTS; i++)
    if (!sw_cell_is (&parser->alphabet.items[i], EPSILON))
      sw_table_read_trigger (parser, &parser->alphabet.items[i], &(SwChartTransition){ 0 });
}

/* Space around a condition is padding, since with it the condition could match no one character.
 * But a space is meant where it stands alone, is escaped, is repeated or is an alternative. */
static char *
dup_trimmed_pattern (const char *text)
{
  const char *start = text + strspn (text, " \t");
  const char *end = start + strlen (start);
  gsize n_backslashes = 0;
  char last;

  if (start == end)
    return g_strdup (start > text ? start - 1 : text);
  while (end[-1] == ' ' || end[-1] == '\t')
    end--;
  last = end[-1];
  while (end - n_backslashes - (last == '|') > start
         && *(end - n_backslashes - (last == '|') - 1) == '\\')
    n_backslashes++;
  if (*end != '\0' && (last == '|' ? n_backslashes % 2 == 0 : n_backslashes % 2 == 1))
    end++;
  if (start > text && strchr ("|+*?", *start) != NULL)
    start--;
  return g_strndup (start, end - start);
}

static void
read_characters (SwTableParser *parser, const SwCell *cell, SwChartTransition *transition)
{
  g_autofree char *pattern = NULL;
  g_autoptr (GError) error = NULL;
  const SwTableCondition *condition;

  if (parser->keys == SW_KEYS_SYMBOLS)
    pattern = dup_symbols_pattern (parser, cell);
  else if (cell->n_items == 0)
    pattern = parser->layout.grid.format == SW_FORMAT_JSON ? g_strdup (cell->padded)
                                                           : dup_trimmed_pattern (cell->padded);
  if (pattern == NULL)
    {
      sw_table_error (parser, cell->span, _ ("this must be one character, or a class such as a-z"));
      return;
    }
  condition = sw_conditions_read (parser->conditions, pattern, &error);
  if (condition == NULL)
    {
      sw_table_error (parser, cell->span, _ ("this condition is not a regular expression: %s"),
                      error->message);
      return;
    }
  transition->trigger = condition->pattern;
  transition->keys = condition->ranges;
  transition->n_keys = condition->n_ranges;
}

/* As a name: each run of white space that has a line end in it is one space. */
static const char *
get_name (SwTableParser *parser, const SwCell *cell)
{
  char *name, *end;

  if (strpbrk (cell->text, "\r\n") == NULL)
    return cell->text;
  name = end = sw_arena_strdup (parser->arena, cell->text);
  for (const char *at = cell->text; *at != '\0'; at++)
    if (!g_ascii_isspace (*at))
      *end++ = *at;
    else if (!g_ascii_isspace (at[1]))
      *end++ = ' ';
  *end = '\0';
  return name;
}

/* “a, b” and “a / b” are two events, but “no stock, or no buyer” is one. */
static gboolean
are_names (SwTableParser *parser, const SwCells *parts)
{
  g_auto (SwCells) words = { 0 };

  for (guint32 i = 0; i < parts->length; i++)
    {
      sw_cell_split (parser->arena, &parts->items[i], (const char *const[]){ " ", NULL }, &words);
      if (words.length > 1)
        return FALSE;
    }
  return parts->length > 1;
}

static void
read_events (SwTableParser *parser, SwCell cell, SwChartTransition *transition)
{
  static const char *const separators[] = { " / ", " or ", " | ", ",", "\n", NULL };
  gboolean is_native = parser->layout.columns.is_native;
  g_auto (SwCells) parts = { 0 };
  SwCell guard;

  if (!is_native && sw_cell_split_tail (parser->arena, &cell, '[', &guard))
    sw_table_add_guards (parser, &guard, FALSE, transition);
  if (cell.n_items > 0 || strpbrk (cell.text, is_native ? ",\n" : " ,\n") != NULL)
    sw_cell_split (parser->arena, &cell, separators + (is_native ? 3 : 0), &parts);
  if (cell.n_items == 0 && !are_names (parser, &parts))
    {
      sw_statechart_builder_add_trigger (
          parser->builder, transition, *cell.text ? get_name (parser, &cell) : "space", cell.span);
      return;
    }
  for (guint32 i = 0; i < parts.length; i++)
    sw_statechart_builder_add_trigger (parser->builder, transition, parts.items[i].text,
                                       parts.items[i].span);
  transition->trigger_span = cell.span;
  if (cell.n_items == 0)
    transition->trigger = sw_arena_strdup (parser->builder->chart->arena, get_name (parser, &cell));
}

gboolean
sw_table_read_trigger (SwTableParser *parser, const SwCell *whole, SwChartTransition *transition)
{
  SwCell cell = *whole;
  SwCell effect = split_effect (parser, &cell);
  gboolean is_native = parser->layout.columns.is_native;

  transition->trigger_span = cell.span;
  sw_table_append_actions (parser, &effect, &transition->effect);
  if (parser->keys == SW_KEYS_SYMBOLS ? sw_cell_is (&cell, OTHER_CHARACTER)
                                      : parser->keys == SW_KEYS_EVENTS && !parser->has_sign_events
                                            && sw_cell_is (&cell, is_native ? "*" : ANY_EVENT))
    {
      transition->trigger = sw_arena_strdup (parser->builder->chart->arena, cell.text);
      return TRUE;
    }
  if (!is_native && parser->keys != SW_KEYS_PATTERNS && sw_cell_is (&cell, EPSILON))
    sw_table_error (parser, cell.span,
                    _ ("an NFA's moves on “%s”, which read nothing, are not supported; remove them "
                       "by their closure"),
                    cell.text);
  else if (parser->keys == SW_KEYS_EVENTS)
    read_events (parser, cell, transition);
  else
    read_characters (parser, &cell, transition);
  return FALSE;
}

static void
add_guard (SwTableParser *parser, const SwCell *cell, gboolean is_negated,
           SwChartTransition *transition)
{
  SwStatechartBuilder *builder = parser->builder;
  const char *name = get_name (parser, cell);
  SwCondition guard = { SW_CONDITION_ELSE, .span = cell->span };
  const SwCondition *condition;
  g_autofree char *text = NULL;

  if (!sw_cell_is (cell, "else|otherwise") || is_negated || transition->condition != NULL)
    {
      guard.kind = SW_CONDITION_GUARD;
      guard.guard = sw_chart_names_add (&builder->guards, name, cell->span);
    }
  condition = sw_statechart_builder_add_condition (builder, guard);
  if (is_negated)
    condition = sw_statechart_builder_add_condition (
        builder, (SwCondition){ SW_CONDITION_NOT, cell->span, .left = condition });
  /* The “else” of a row with a further guard is only its place after the others. */
  if (transition->condition != NULL && transition->condition->kind != SW_CONDITION_ELSE)
    condition = sw_statechart_builder_add_condition (
        builder, (SwCondition){ SW_CONDITION_AND, cell->span, .left = transition->condition,
                                .right = condition });
  text =
      g_strconcat (transition->condition != NULL ? transition->condition_text : "",
                   transition->condition != NULL ? " && " : "", is_negated ? "!" : "", name, NULL);
  transition->condition = condition;
  transition->condition_text = sw_arena_strdup (builder->chart->arena, text);
}

void
sw_table_add_guards (SwTableParser *parser, const SwCell *cell, gboolean is_negated,
                     SwChartTransition *transition)
{
  g_auto (SwCells) parts = { 0 };

  if (sw_cell_is_blank (cell) || sw_cell_is (cell, SW_NOTHING "|none|always|(always)|true"))
    return;
  sw_cell_split (parser->arena, cell, (const char *const[]){ NULL }, &parts);
  if (parts.length > sw_limits_get (parser->options->limits, SW_LIMIT_NESTING))
    {
      sw_table_error (parser, cell->span, _ ("this row has too many guards"));
      return;
    }
  for (guint32 i = 0; i < parts.length; i++)
    {
      SwCell guard = sw_cell_unwrap (parser->arena, &parts.items[i], "[]");

      if (*guard.text != '\0')
        add_guard (parser, &guard, is_negated, transition);
    }
}

void
sw_table_append_actions (SwTableParser *parser, const SwCell *cell, const SwStatement **list)
{
  static const char *const separators[] = { ";", ",", "\n", NULL };
  g_auto (SwCells) parts = { 0 };

  if (sw_cell_is_blank (cell) || sw_cell_is (cell, NO_ACTION)
      || (!parser->layout.columns.is_native && sw_cell_is (cell, "none|no-op")))
    return;
  sw_cell_split (parser->arena, cell, separators, &parts);
  if (parts.length == 0)
    sw_vector_push (&parts, *cell);
  for (guint32 i = 0; i < parts.length; i++)
    {
      SwStatement action = { SW_STATEMENT_ACTION, .span = parts.items[i].span };

      action.name =
          sw_chart_names_add (&parser->builder->actions, parts.items[i].text, action.span);
      list = sw_statechart_builder_append (parser->builder, list, action);
    }
}
