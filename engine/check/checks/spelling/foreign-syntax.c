#include "engine/check/checks/spelling/foreign-syntax.h"

#include <string.h>

#define NO_CODE (-1)

typedef struct
{
  char letter;
  const char *expression;
  const char *ranges; /* pairs of ends */
} Shorthand;

/* The capital of each letter stands for all other keys. */
static const Shorthand shorthands[] = {
  { 'd', "digit", "09" },
  { 's', "space", "\t\r  " },
  { 'w', "(alnum | '_')", "09AZ__az" },
};

/* One character or escape. */
typedef struct
{
  guint32 start;
  guint32 end;
  gboolean is_foreign;
  SwForeignKind kind;
  gint64 code; /* or NO_CODE */
  gboolean is_code_point;
  const Shorthand *shorthand;
  gboolean is_inverted;
} Atom;

typedef struct
{
  const SwAlphabet *alphabet;
  SwForeignSyntax *found;
  const char *text;
  guint32 at;
  guint32 end;       /* of the inside of the literal */
  const char *flags; /* "i" or "" */
  gboolean is_open;  /* the meaning of some part is */
} Reader;

static gboolean
is_at (const Reader *self, const char *prefix)
{
  return self->at + strlen (prefix) <= self->end
         && strncmp (self->text + self->at, prefix, strlen (prefix)) == 0;
}

/* NO_CODE, with nothing read, if there are too few digits. */
static gint64
read_digits (Reader *self, int base, guint least, guint most)
{
  gint64 value = 0;
  guint n = 0;

  for (; n < most && self->at + n < self->end; n++)
    {
      int digit = g_ascii_xdigit_value (self->text[self->at + n]);

      if (digit < 0 || digit >= base)
        break;
      value = value * base + digit;
    }
  if (n < least)
    return NO_CODE;
  self->at += n;
  return value;
}

/* After \x or \u: so many digits, or any number of them in braces. */
static gint64
read_hex (Reader *self, guint least, guint most)
{
  gint64 value;

  if (!is_at (self, "{"))
    return read_digits (self, 16, least, most);
  self->at++;
  value = read_digits (self, 16, 1, 8);
  self->at += value == NO_CODE ? -1 : is_at (self, "}");
  return value;
}

/* From the letter or digit after a backslash. */
static void
read_foreign_escape (Reader *self, Atom *atom)
{
  char letter = self->text[self->at];

  atom->code = read_digits (self, 8, 2, 3);
  self->at += atom->code == NO_CODE;
  if (letter == 'x')
    atom->code = read_hex (self, 1, 2);
  else if (letter == 'u' || letter == 'U')
    atom->code = letter == 'u' ? read_hex (self, 4, 4) : read_hex (self, 8, 8);
  else if (letter == 'e')
    atom->code = '\033';
  for (gsize i = 0; i < G_N_ELEMENTS (shorthands); i++)
    if (shorthands[i].letter == g_ascii_tolower (letter))
      atom->shorthand = &shorthands[i];
  atom->is_foreign = TRUE;
  atom->is_inverted = g_ascii_isupper (letter);
  atom->is_code_point = g_ascii_tolower (letter) == 'u' || atom->code >= SW_N_BYTES;
  atom->kind = atom->code != NO_CODE || atom->shorthand != NULL ? SW_FOREIGN_ESCAPE
                                                                : SW_FOREIGN_UNKNOWN_ESCAPE;
}

/* With one digit, as in [0xa-f], it is a number only at an end of a range of numbers. */
static gboolean
is_at_number (const Reader *self, gboolean ends_range)
{
  const char *rest = self->text + self->at;

  return (is_at (self, "0x") || is_at (self, "0X")) && g_ascii_isxdigit (rest[2])
         && (g_ascii_isxdigit (rest[3]) || ends_range || strncmp (rest + 3, "-0x", 3) == 0
             || strncmp (rest + 3, "..", 2) == 0);
}

static Atom
read_atom (Reader *self, gboolean is_number)
{
  static const char letters[] = "0abtnvfr";
  static const char values[] = "\0\a\b\t\n\v\f\r";
  const char *rest = self->text + self->at;
  Atom atom = { self->at, .code = (guchar) rest[0] };

  self->at++;
  if (is_number)
    {
      self->at++;
      atom.code = read_digits (self, 16, 1, 2 * self->alphabet->size);
      atom.is_foreign = TRUE;
      atom.kind = SW_FOREIGN_NUMBER;
    }
  else if (rest[0] == '\\')
    {
      const char *letter = g_ascii_isalnum (rest[1]) ? strchr (letters, rest[1]) : NULL;
      gboolean is_octal = strspn (rest + 1, "01234567") >= 3;

      if (g_ascii_isalnum (rest[1]) && (letter == NULL || is_octal))
        read_foreign_escape (self, &atom);
      else
        {
          atom.code = (guchar) (letter != NULL ? values[letter - letters] : rest[1]);
          self->at++;
        }
    }
  atom.end = self->at;
  return atom;
}

/* Returns whether it is the first. */
static gboolean
note (Reader *self, SwForeignKind kind, guint32 start, guint32 end)
{
  if (self->found->span.source != NULL)
    return FALSE;
  self->found->kind = kind;
  self->found->span = (SwSpan){ self->found->literal.source, start, end };
  return TRUE;
}

/* Whether a code point is several keys of the alphabet. */
static gboolean
needs_utf8 (const Reader *self, const Atom *atom)
{
  return atom->is_code_point && atom->code > 0x7F && self->alphabet->size == 1;
}

static void
append_code (GString *out, gint64 code)
{
  g_string_append_printf (out, "0x%02" G_GINT64_MODIFIER "X", (guint64) code);
}

static void
append_atom (Reader *self, GString *out, const Atom *atom)
{
  char bytes[6];

  if (atom->shorthand != NULL)
    g_string_append_printf (out, "%s%s", atom->is_inverted ? "^" : "", atom->shorthand->expression);
  else if (atom->code == NO_CODE || atom->code > 0x10FFFF)
    self->is_open = TRUE;
  else if (!needs_utf8 (self, atom))
    append_code (out, atom->code);
  else
    for (int i = 0, n = g_unichar_to_utf8 ((gunichar) atom->code, bytes); i < n; i++)
      g_string_append_printf (out, "%s0x%02X%s", i == 0 ? "(" : " ", (guchar) bytes[i],
                              i == n - 1 ? ")" : "");
}

/* In a signed byte, 0x80 lies below 0x7F. */
static void
append_range (Reader *self, GString *out, const Atom *low, const Atom *high)
{
  self->is_open |= low->code == NO_CODE || low->code > high->code || needs_utf8 (self, high);
  append_code (out, low->code);
  if (self->alphabet->max == 0x7F && low->code <= 0x7F && high->code > 0x7F)
    g_string_append (out, "..0x7F | 0x80");
  g_string_append (out, "..");
  append_code (out, high->code);
}

static void
add_meant (guint8 *meant, const Atom *low, const Atom *high)
{
  for (int byte = 0; byte < SW_N_BYTES; byte++)
    {
      gboolean is_listed = FALSE;

      if (low->shorthand == NULL)
        meant[byte] |= byte >= low->code && byte <= high->code;
      for (const char *ends = low->shorthand != NULL ? low->shorthand->ranges : ""; *ends != '\0';
           ends += 2)
        is_listed |= byte >= ends[0] && byte <= ends[1];
      meant[byte] |= low->shorthand != NULL && is_listed != low->is_inverted;
    }
}

/* Ragel ends the brackets at the class's own. */
static void
pass_posix_class (Reader *self)
{
  guint32 start = self->at - 1;
  gsize length = is_at (self, ":") ? strspn (self->text + self->at + 1, "abcdeghilmnoprstuwx") : 0;

  if (self->text[start] == '[' && length >= 4
      && strncmp (self->text + self->at + 1 + length, ":]", 2) == 0)
    {
      self->at += length + 2;
      self->is_open = TRUE;
      note (self, SW_FOREIGN_POSIX_CLASS, start, self->at + 1);
    }
}

/* Appends one character or range to the members that are Ragel's own, or to the others. */
static void
read_member (Reader *self, GString *own, GString *others, guint8 *meant)
{
  Atom low = read_atom (self, is_at_number (self, FALSE)), high = low;
  gboolean has_dots = is_at (self, "..") && (low.is_foreign || g_ascii_isalnum (low.code))
                      && (g_ascii_isalnum (self->text[self->at + 2]) || is_at (self, "..\\"));
  gboolean is_range = has_dots || (is_at (self, "-") && low.shorthand == NULL);

  if (is_range)
    {
      self->at += has_dots ? 2 : 1;
      high = read_atom (self, is_at_number (self, low.is_foreign));
    }
  add_meant (meant, &low, &high);
  if (low.is_foreign || high.is_foreign)
    {
      const Atom *first = low.is_foreign ? &low : &high;

      note (self, first->kind, first->start, first->end);
      self->is_open |= needs_utf8 (self, &low);
      g_string_append (others, " | ");
      if (is_range)
        append_range (self, others, &low, &high);
      else
        append_atom (self, others, &low);
      return;
    }
  if (has_dots)
    note (self, SW_FOREIGN_DOTS, low.start, high.end);
  g_string_append (own, own->len == 0 && self->text[low.start] == '^' ? "\\" : "");
  g_string_append_len (own, self->text + low.start, low.end - low.start);
  if (is_range)
    g_string_append_printf (own, "-%.*s", (int) (high.end - high.start), self->text + high.start);
}

/* From the '['. Appends an expression with the meaning that it was to have, and returns whether
 * Ragel reads it otherwise. */
static gboolean
read_brackets (Reader *self, GString *out)
{
  SwForeignSyntax *found = self->found;
  gboolean is_first = found->span.source == NULL;
  gboolean is_inverted = is_at (self, "[^");
  g_autoptr (GString) own = g_string_new (NULL);
  g_autoptr (GString) others = g_string_new (NULL);
  guint8 meant[SW_N_BYTES] = { 0 };
  guint32 start = self->at += 1 + is_inverted;
  gboolean has_union, is_foreign;

  for (pass_posix_class (self); self->at < self->end && !is_at (self, "]"); pass_posix_class (self))
    read_member (self, own, others, meant);
  is_foreign = others->len > 0 || own->len != self->at - start;
  self->at++;
  if (is_first && found->span.source != NULL)
    {
      found->is_in_brackets = TRUE;
      found->knows_meant = !self->is_open && *self->flags == '\0';
      for (guint byte = 0; byte < SW_N_BYTES; byte++)
        found->meant[byte] = meant[byte] != is_inverted;
    }
  if (own->len > 0 || others->len == 0)
    {
      g_autofree char *brackets =
          g_strdup_printf (*self->flags != '\0' ? " | /[%s%s]/i" : " | [%s%s]",
                           is_inverted && others->len == 0 ? "^" : "", own->str);

      is_inverted &= others->len > 0;
      g_string_prepend (others, brackets);
    }
  has_union = strstr (others->str + 3, " | ") != NULL || (is_inverted && others->str[3] == '^');
  g_string_append_printf (out, "%s%s%s%s", is_inverted ? "^" : "", has_union ? "(" : "",
                          others->str + 3, has_union ? ")" : "");
  return is_foreign;
}

/* The length of a repeat that Ragel's regular expressions lack, or 0. */
static guint32
measure_repeat (const Reader *self)
{
  const char *rest = self->text + self->at;
  guint32 length = is_at (self, "{") ? (guint32) strspn (rest + 1, "0123456789,") : 0;

  if (is_at (self, "+") || is_at (self, "?"))
    return 1;
  return length > 0 && rest[length + 1] == '}' ? length + 2 : 0;
}

/* Appends an expression for one item of a string or a regular expression, if it needs one. */
static gboolean
read_item (Reader *self, gboolean is_regex, GString *out)
{
  gboolean is_class = is_regex && (is_at (self, "[") || is_at (self, "."));
  gboolean is_foreign;
  guint32 repeat = 0;

  if (is_regex && is_at (self, "["))
    is_foreign = read_brackets (self, out);
  else
    {
      Atom atom = read_atom (self, FALSE);

      is_foreign = atom.is_foreign;
      if (is_foreign)
        {
          note (self, atom.kind, atom.start, atom.end);
          append_atom (self, out, &atom);
        }
      else
        g_string_append (out, "any");
    }
  if (is_regex && (is_class || is_foreign) && (repeat = measure_repeat (self)) > 0)
    note (self, SW_FOREIGN_REPEAT, self->at, self->at + repeat);
  is_foreign |= repeat > 0;
  repeat += repeat == 0 && is_regex && is_at (self, "*");
  g_string_append_len (out, self->text + self->at, repeat);
  self->at += repeat;
  return is_foreign;
}

/* Adds what Ragel reads as it was meant, between the literal's own delimiters. */
static void
add_plain (const Reader *self, GPtrArray *parts, guint32 start, guint32 end)
{
  char delimiter = self->text[self->end];

  if (end > start)
    g_ptr_array_add (parts, g_strdup_printf ("%c%.*s%c%s", delimiter, (int) (end - start),
                                             self->text + start, delimiter, self->flags));
}

static void
read_items (Reader *self, gboolean is_regex, GString *out)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) item = g_string_new (NULL);
  guint32 plain = self->at;
  gboolean is_whole;

  for (guint32 start = self->at; start < self->end; start = self->at)
    if (read_item (self, is_regex, g_string_truncate (item, 0)))
      {
        add_plain (self, parts, plain, start);
        g_ptr_array_add (parts, g_strdup (item->str));
        plain = self->at;
      }
  add_plain (self, parts, plain, self->end);
  is_whole = parts->len == 1;
  for (guint i = 0; i < parts->len; i++)
    g_string_append_printf (out, "%s%s",
                            i > 0      ? " "
                            : is_whole ? ""
                                       : "(",
                            (const char *) parts->pdata[i]);
  g_string_append (out, is_whole ? "" : ")");
}

gboolean
sw_find_foreign_syntax (const SwExpr *literal, const SwAlphabet *alphabet, SwForeignSyntax *found)
{
  const SwKeySet *sets = literal->literal.sets;
  guint n_sets = literal->literal.n_sets;
  Reader self = { alphabet, found, .flags = "" };
  SwSpan inside;
  gboolean is_string;

  *found = (SwForeignSyntax){ 0 };
  if (n_sets == 0 || sets[0].span.source == NULL)
    return FALSE;
  inside = (SwSpan){ sets[0].span.source, sets[0].span.start, sets[n_sets - 1].span.end };
  self.text = inside.source->text;
  self.at = inside.start;
  self.end = inside.end;
  /* Brackets, numbers and ranges are one key set that has all of the token. */
  is_string = inside.start > literal->span.start && strchr ("'\"/", self.text[inside.start - 1])
              && self.text[inside.end] == self.text[inside.start - 1];
  if (!is_string && (literal->literal.is_regex || self.text[inside.start] != '['))
    return FALSE;
  if (is_string && inside.end + 1 < literal->span.end && self.text[inside.end + 1] == 'i')
    self.flags = "i";
  found->literal = (SwSpan){ inside.source, inside.start - is_string,
                             inside.end + is_string + (guint32) strlen (self.flags) };
  found->rewritten = g_string_new (NULL);
  if (is_string)
    read_items (&self, literal->literal.is_regex, found->rewritten);
  else
    read_brackets (&self, found->rewritten);
  if (self.is_open)
    g_string_free (g_steal_pointer (&found->rewritten), TRUE);
  for (guint i = 0; i < n_sets && sets[i].span.start < found->span.end; i++)
    found->set = &sets[i];
  return found->set != NULL;
}

void
sw_foreign_syntax_clear (SwForeignSyntax *found)
{
  if (found->rewritten != NULL)
    g_string_free (g_steal_pointer (&found->rewritten), TRUE);
}
