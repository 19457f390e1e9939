#include "engine/read/table/cell.h"

/* A spreadsheet saves its truth values in the user's language. */
#define YES "yes|y|true|t|1|1.0|x|*|✓|✔|✅|final|accept|accepting|wahr|vrai|verdadero"
#define NO "no|n|false|f|0|0.0|✗|❌|falsch|faux|falso|" SW_DASHES

int
sw_find_word (const char *words, const char *word)
{
  for (int place = 0;; place++, words++)
    {
      const char *rest = word;

      while (*rest != '\0' && *rest != '|' && *words == g_ascii_tolower (*rest))
        words++, rest++;
      if (*rest == '\0' && (*words == '|' || *words == '\0'))
        return place;
      if ((words = strchr (words, '|')) == NULL)
        return -1;
    }
}

static gboolean
is_space (const char *text)
{
  return (guchar) *text < 0x80 ? g_ascii_isspace (*text)
                               : g_unichar_isspace (g_utf8_get_char (text));
}

SwCell
sw_cell_new (SwArena *arena, const char *text, gsize length, SwSpan span)
{
  const char *padded = sw_arena_strndup (arena, text, length);
  const char *start = padded;
  const char *end = padded + length;

  while (start < end && is_space (start))
    start = g_utf8_next_char (start);
  while (start < end && is_space (g_utf8_prev_char (end)))
    end = g_utf8_prev_char (end);
  return (SwCell){ *end == '\0' ? start : sw_arena_strndup (arena, start, end - start), padded,
                   .span = span };
}

SwCell
sw_cell_slice (SwArena *arena, const SwCell *cell, const char *start, const char *end)
{
  SwSpan span = cell->span;
  SwCell part = sw_cell_new (arena, start, end - start, span);
  gsize length = strlen (part.text);
  guint32 from = (guint32) MIN (span.start + (start - cell->text), span.end);
  const char *found = memmem (span.source->text + from, span.end - from, part.text, length);

  if (found != NULL && length > 0)
    {
      part.span.start = (guint32) (found - span.source->text);
      part.span.end = part.span.start + (guint32) length;
    }
  part.padded = part.text;
  return part;
}

/* Passes one byte, or all that is in the brackets or quotes that open there. One that is never
 * closed takes the rest. */
static const char *
skip (const char *text)
{
  int depth = 0;

  do
    {
      const char *quote = *text == '"' ? strchr (text + 1, '"') : NULL;

      depth += (*text == '(' || *text == '[' || *text == '{')
               - (*text == ')' || *text == ']' || *text == '}');
      text = (quote != NULL ? quote : text) + 1;
    }
  while (depth > 0 && *text != '\0');
  return text;
}

SwCell
sw_cell_unwrap (SwArena *arena, const SwCell *cell, const char *pairs)
{
  const char *text = cell->text;

  for (; *pairs != '\0'; pairs += 2)
    if (*text == pairs[0] && text[1] != '\0' && *skip (text) == '\0' && skip (text)[-1] == pairs[1])
      return sw_cell_slice (arena, cell, text + 1, skip (text) - 1);
  return *cell;
}

static gsize
match_separator (const char *text, const char *const *separators)
{
  for (; *separators != NULL; separators++)
    if (*text == **separators && strncmp (text, *separators, strlen (*separators)) == 0)
      return strlen (*separators);
  return 0;
}

void
sw_cell_split (SwArena *arena, const SwCell *cell, const char *const *separators, SwCells *parts)
{
  parts->length = 0;
  for (guint32 i = 0; i < cell->n_items; i++)
    if (!sw_cell_is_blank (&cell->items[i]))
      sw_vector_push (parts, cell->items[i]);
  for (const char *start = cell->text, *end; *start != '\0';
       start = end + match_separator (end, separators))
    {
      SwCell part;

      for (end = start; *end != '\0' && match_separator (end, separators) == 0;)
        end = skip (end);
      part = start == cell->text && *end == '\0' ? *cell : sw_cell_slice (arena, cell, start, end);
      if (*part.text != '\0')
        sw_vector_push (parts, part);
    }
}

gboolean
sw_cell_split_tail (SwArena *arena, SwCell *cell, char bracket, SwCell *tail)
{
  const char *last = cell->text;
  const char *end = last;

  if (strchr (cell->text, bracket) == NULL)
    return FALSE;
  while (*end != '\0')
    end = skip (last = end);
  if (*last != bracket || last == cell->text || !g_ascii_isspace (last[-1])
      || end[-1] != (bracket == '(' ? ')' : ']'))
    return FALSE;
  *tail = sw_cell_slice (arena, cell, last + 1, end - 1);
  *cell = sw_cell_slice (arena, cell, cell->text, last);
  return TRUE;
}

SwCell
sw_cell_take_marks (SwArena *arena, const SwCell *cell, gboolean *is_initial, gboolean *is_final)
{
  static const char *const arrows[] = { "-->", "->", "=>", "→", "⟶", "➔", "⇒", ">", NULL };
  const char *start = cell->text;
  const char *end = start + strlen (start);
  SwCell name, bare, tail;

  for (gsize length; (length = match_separator (start, arrows)) > 0 || *start == '*';)
    {
      *(length > 0 ? is_initial : is_final) = TRUE;
      start += MAX (length, 1);
      start += strspn (start, " ");
    }
  if (end > start + 1 && end[-1] == '*')
    {
      *is_final = TRUE;
      end--;
    }
  name = bare =
      start > cell->text || *end != '\0' ? sw_cell_slice (arena, cell, start, end) : *cell;
  if (!sw_cell_split_tail (arena, &bare, '(', &tail))
    return name;
  if (sw_cell_is (&tail, "start|initial|start state|initial state"))
    *is_initial = TRUE;
  else if (sw_cell_is (&tail, "final|accept|accepting|final state"))
    *is_final = TRUE;
  else
    return name;
  return bare;
}

gboolean
sw_cell_get_truth (const SwCell *cell, gboolean *truth)
{
  *truth = sw_cell_is (cell, YES);
  return *truth || sw_cell_is_blank (cell) || sw_cell_is (cell, NO);
}

gboolean
sw_cell_has_arrow (const SwCell *cell)
{
  return cell != NULL && (strstr (cell->text, "->") != NULL || strstr (cell->text, "→") != NULL);
}
