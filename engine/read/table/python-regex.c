#include "engine/read/table/python-regex.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define NO_CHARACTER ((gunichar) -1)

/* What each class holds, as the inside of a set: by default, and under (?a). */
static const struct
{
  char letter;
  const char *unicode;
  const char *ascii;
} classes[] = {
  { 'd', "\\d", "0-9" },
  { 'D', "\\D", "\\0-/:-\\x{10ffff}" },
  { 'w', "\\w", "0-9A-Z_a-z" },
  { 'W', "\\W", "\\0-/:-@\\[-\\^`{-\\x{10ffff}" },
  { 's', "\\t-\\r\\x1c-\\x1f\\x85\\p{Z}", "\\t-\\r\\x20" },
  { 'S',
    "\\0-\\x08\\x0e-\\x1b!-\\x84\\x86-\\x9f\\xa1-\\x{167f}\\x{1681}-\\x{1fff}\\x{200b}-\\x{2027}"
    "\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{10ffff}",
    "\\0-\\x08\\x0e-\\x1f!-\\x{10ffff}" },
};

typedef struct
{
  SwPythonRegex *regex;
  const char *p;
  gboolean is_ascii;
  gboolean is_verbose;
  GError *error;
} Translator;

static void
fail (Translator *translator, const char *reason)
{
  if (translator->error == NULL)
    g_set_error_literal (&translator->error, G_REGEX_ERROR, G_REGEX_ERROR_COMPILE, reason);
}

static void
mention (Translator *translator, gunichar low, gunichar high)
{
  SwRange range = { low, high };

  g_array_append_val (translator->regex->mentioned, range);
}

static gunichar
read_plain (Translator *translator)
{
  gunichar character = g_utf8_get_char (translator->p);

  translator->p = g_utf8_next_char (translator->p);
  return character;
}

static gunichar
read_hex (Translator *translator, guint n_digits)
{
  gunichar value = 0;

  for (guint i = 0; i < n_digits; i++)
    if (g_ascii_isxdigit (*translator->p))
      value = value * 16 + (gunichar) g_ascii_xdigit_value (*translator->p++);
    else
      fail (translator, _ ("\\x takes two hexadecimal digits, \\u four and \\U eight"));
  if (value > 0x10FFFF)
    fail (translator, _ ("there is no character past \\U0010ffff"));
  return translator->error == NULL ? value : 0;
}

static gunichar
read_octal (Translator *translator)
{
  gunichar value = 0;

  for (guint i = 0; i < 3 && *translator->p >= '0' && *translator->p <= '7'; i++)
    value = value * 8 + (gunichar) (*translator->p++ - '0');
  return value;
}

/* Appends the class, and returns FALSE if the letter names none. */
static gboolean
translate_class (Translator *translator, char letter, gboolean is_in_set)
{
  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    if (classes[i].letter == letter)
      {
        g_string_append_printf (translator->regex->pattern, is_in_set ? "%s" : "[%s]",
                                translator->is_ascii ? classes[i].ascii : classes[i].unicode);
        return TRUE;
      }
  return FALSE;
}

/* After a backslash. Returns the character that it stands for, or else appends what it means. */
static gunichar
read_escape (Translator *translator, gboolean is_in_set)
{
  static const char letters[] = "afnrtvb";
  char c = *translator->p;
  const char *letter = strchr (letters, c);

  if (c == '\0')
    {
      fail (translator, _ ("it ends with a backslash; write \\\\ for the backslash itself"));
      return NO_CHARACTER;
    }
  if (c == '0' || strspn (translator->p, "01234567") >= (is_in_set ? 1 : 3))
    return read_octal (translator);
  if (!g_ascii_isalnum (c))
    return read_plain (translator);
  translator->p++;
  if (c == 'x' || c == 'u' || c == 'U')
    return read_hex (translator, c == 'x' ? 2 : c == 'u' ? 4 : 8);
  if (letter != NULL && (c != 'b' || is_in_set))
    return (gunichar) "\a\f\n\r\t\v\b"[letter - letters];

  translator->regex->uses_classes = TRUE;
  if (!is_in_set && strchr ("AbBZz123456789", c) != NULL)
    g_string_append_printf (translator->regex->pattern, "\\%c", c == 'Z' ? 'z' : c);
  else if (c == 'N')
    fail (translator, _ ("\\N{…} is not supported; write the character itself, or \\uXXXX"));
  else if (!translate_class (translator, c, is_in_set))
    {
      g_autofree char *reason = g_strdup_printf (_ ("Python has no escape \\%c"), c);

      fail (translator, reason);
    }
  return NO_CHARACTER;
}

static gunichar
read_member (Translator *translator)
{
  gunichar character = read_plain (translator);

  return character == '\\' ? read_escape (translator, TRUE) : character;
}

/* After the '['. Every member is written as a number, so [[:alpha:]] means what it does to Python.
 */
static void
translate_set (Translator *translator)
{
  GString *out = translator->regex->pattern;

  g_string_append (out, *translator->p == '^' ? "[^" : "[");
  translator->p += *translator->p == '^';
  while (*translator->p != '\0')
    {
      gunichar low = read_member (translator);
      gunichar high = low;

      if (translator->p[0] == '-' && translator->p[1] != ']' && translator->p[1] != '\0')
        {
          translator->p++;
          high = read_member (translator);
          if (low == NO_CHARACTER || high == NO_CHARACTER || low > high)
            fail (translator, _ ("a range must go from one character up to another"));
        }
      if (low != NO_CHARACTER && translator->error == NULL)
        {
          g_string_append_printf (out, "\\x{%x}-\\x{%x}", low, high);
          mention (translator, low, high);
        }
      if (*translator->p == ']')
        {
          g_string_append_c (out, *translator->p++);
          return;
        }
    }
  fail (translator, _ ("a “[” is not closed; write \\[ for the bracket itself"));
}

/* After "(?". GRegex has no flags a and u. */
static void
translate_flags (Translator *translator)
{
  g_string_append_c (translator->regex->pattern, *translator->p++);
  for (; *translator->p != '\0' && strchr ("aimsux-", *translator->p) != NULL; translator->p++)
    {
      char flag = *translator->p;

      translator->regex->may_ignore_case |= flag == 'i';
      translator->is_ascii |= flag == 'a';
      translator->is_verbose |= flag == 'x';
      if (flag != 'a' && flag != 'u')
        g_string_append_c (translator->regex->pattern, flag);
    }
}

/* A bracket in a comment opens nothing. */
static gboolean
skip_comment (Translator *translator)
{
  const char *p = translator->p;

  if (translator->is_verbose && *p == '#')
    translator->p += strcspn (p, "\n");
  else if (strncmp (p, "(?#", 3) == 0 && strchr (p, ')') != NULL)
    translator->p = strchr (p, ')') + 1;
  return translator->p != p;
}

/* Returns how it changes the number of open groups. */
static int
translate_item (Translator *translator)
{
  GString *out = translator->regex->pattern;
  gunichar character = read_plain (translator);

  if (character == '[')
    {
      translate_set (translator);
      return 0;
    }
  if (character == '\\')
    {
      character = read_escape (translator, FALSE);
      if (character != NO_CHARACTER)
        {
          g_string_append_printf (out, "\\x{%x}", character);
          mention (translator, character, character);
        }
      return 0;
    }
  g_string_append_unichar (out, character);
  mention (translator, character, character);
  if (character == '{' && translator->p[0] == ','
      && translator->p[1 + strspn (translator->p + 1, "0123456789")] == '}')
    g_string_append_c (out, '0');
  else if (character == '(' && *translator->p == '?')
    translate_flags (translator);
  else if (character == '(' && *translator->p == '*')
    fail (translator, _ ("a “*” has nothing to repeat"));
  return (character == '(') - (character == ')');
}

gboolean
sw_python_regex_translate (SwPythonRegex *regex, const char *python, GError **error)
{
  Translator translator = { .regex = regex, .p = python };
  int depth = 0;

  while (*translator.p != '\0' && depth >= 0 && translator.error == NULL)
    if (!skip_comment (&translator))
      depth += translate_item (&translator);
  if (depth != 0)
    fail (&translator, _ ("its brackets do not match; write \\( or \\) for a bracket itself"));
  if (translator.is_ascii)
    {
      mention (&translator, 0x1c, 0x1f);
      mention (&translator, 0, 0x7f);
    }
  if (translator.error == NULL)
    return TRUE;
  g_propagate_error (error, translator.error);
  return FALSE;
}
