#include "ui/chart/statechart/paragraph.h"

#include "engine/base/vector.h"

/* A word is not broken for the sake of this many columns. */
#define OVERHANG 10
/* A phrase that is no longer than this is not worth a line of its own. */
#define SHORT_PHRASE 7

typedef struct
{
  SwArena *arena;
  SwWrapping wrapping;
  SW_VECTOR (SwLine) lines;
  GString *text; /* of the line being filled */
  GString *inks;
} Wrapper;

static void
append (Wrapper *self, const char *text, gsize length, SwInk ink)
{
  g_string_append_len (self->text, text, (gssize) length);
  while (self->inks->len < self->text->len)
    g_string_append_c (self->inks, (char) ink);
}

static void
end_line (Wrapper *self)
{
  if (self->text->len == 0)
    return;
  sw_vector_push (&self->lines,
                  (SwLine){ sw_arena_strdup (self->arena, self->text->str),
                            sw_arena_copy (self->arena, self->inks->str, self->inks->len),
                            sw_text_count_columns (self->text->str, -1) });
  g_string_truncate (self->text, 0);
  g_string_truncate (self->inks, 0);
}

/* How many bytes of a text go on a line: up to a space, or else to punctuation, or else what fits.
 * A space right after a slash or a bracket at the start will not do. */
static gsize
find_break (const char *text, guint columns)
{
  gsize space = 0;
  gsize mark = 0;
  guint used = 0;
  const char *at;

  for (at = text; *at != '\0' && used < columns + OVERHANG; at = g_utf8_next_char (at))
    {
      if (*at == ' ' && used > 1 && (used <= columns || space < columns / 3))
        space = at - text;
      else if (at > text && strchr ("._,(/-;:=&|", at[-1]) != NULL && used > columns / 3)
        mark = at - text;
      used += sw_text_count_columns (at, g_utf8_next_char (at) - at);
    }
  if (*at == '\0' && (used <= columns + 2 || space == 0))
    return at - text;
  if (space > 0 && (space >= columns / 3 || *at == '\0' || mark == 0))
    return space;
  return mark > 0 ? mark : (gsize) (at - text);
}

/* Returns FALSE if there were too few lines for it. */
static gboolean
add_phrase (Wrapper *self, SwInkedText phrase)
{
  guint columns = sw_text_count_columns (phrase.text, -1);
  guint room = self->wrapping.columns + (columns <= SHORT_PHRASE ? SHORT_PHRASE : 0);
  guint used = sw_text_count_columns (self->text->str, -1);
  const char *rest = phrase.text;

  if (used > 0 && !phrase.starts_line
      && (used + 1 + columns <= room
          || (self->wrapping.runs_on && columns > room && 2 * used < room)))
    {
      gsize length =
          used + 1 + columns <= room ? strlen (rest) : find_break (rest, room - used - 1);

      append (self, " ", 1, phrase.ink);
      append (self, rest, length, phrase.ink);
      rest += length + (rest[length] == ' ');
    }
  for (; *rest != '\0'; rest += *rest == ' ')
    {
      gsize length = find_break (rest, self->wrapping.columns);

      if (self->lines.length + (self->text->len > 0) == self->wrapping.max_lines)
        return FALSE;
      end_line (self);
      append (self, rest, length, phrase.ink);
      rest += length;
    }
  return TRUE;
}

SwParagraph
sw_paragraph_wrap (SwArena *arena, const SwInkedText *phrases, guint n_phrases, SwWrapping wrapping)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) inks = g_string_new (NULL);
  Wrapper self = { arena, wrapping, { 0 }, text, inks };
  SwParagraph paragraph = { 0 };

  for (guint i = 0; i < n_phrases; i++)
    if (*phrases[i].text != '\0' && !add_phrase (&self, phrases[i]))
      {
        append (&self, " …", strlen (" …"), SW_INK_FAINT);
        break;
      }
  end_line (&self);
  if (self.lines.length == 0)
    return paragraph;
  paragraph.lines = sw_arena_copy (arena, self.lines.items, self.lines.length * sizeof (SwLine));
  paragraph.n_lines = self.lines.length;
  paragraph.height = paragraph.n_lines * SW_LINE_HEIGHT;
  for (guint i = 0; i < paragraph.n_lines; i++)
    paragraph.width = MAX (paragraph.width, paragraph.lines[i].columns * wrapping.pitch);
  sw_vector_clear (&self.lines);
  return paragraph;
}
