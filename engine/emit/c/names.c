#include "engine/emit/c/names.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/host/lex/lexeme.h"

#define MAX_COMMENT 60

/* The header must compile as C++ too. */
static const char keywords[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl "
    "concept const const_cast consteval constexpr constinit continue decltype default delete do "
    "double dynamic_cast else enum explicit export extern false float for friend goto if inline "
    "int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
    "protected public register reinterpret_cast requires restrict return short signed sizeof "
    "static static_assert static_cast std struct switch template this thread_local throw true "
    "try typedef typeid typename typeof union unsigned using virtual void volatile while xor "
    "xor_eq";
/* A header of such a name would hide the C library's. The rest are its macros and structs, and the
 * names that would give one of its functions, as mtx gives mtx_init(). */
static const char library_names[] =
    "alloca assert complex ctype endian errno features fenv inttypes iso646 limits locale math "
    "setjmp signal stdalign stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib "
    "stdnoreturn string strings tgmath threads time uchar unistd wchar wctype "
    "BUFSIZ EOF FILE NULL atomic cnd lconv linux mtx offsetof sem stderr stdin stdout timespec "
    "tm unix";

gboolean
sw_c_check_parser_name (const char *name, GError **error)
{
  g_autofree char *identifier = sw_c_dup_identifier (name);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (!g_str_equal (identifier, name) || *name == '\0' || g_ascii_isdigit (*name))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                 _ ("“%s” cannot name a parser; use ASCII letters, digits, “_” and “-”, and start "
                    "with a letter"),
                 name);
  else if (*name == '_' || strstr (name, "__") != NULL || g_str_has_suffix (name, "_t")
           || sw_word_is (name, keywords) || sw_word_is (name, library_names))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                 _ ("“%s” cannot name a parser, because C or C++ reserves it"), name);
  else if (g_str_has_prefix (lower, "statewalk") || sw_word_is (name, "memcpy memset"))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                 _ ("“%s” cannot name a parser, because the generated code uses it"), name);
  else
    return TRUE;
  return FALSE;
}

char *
sw_c_dup_identifier (const char *name)
{
  GString *out = g_string_new (NULL);

  for (const guchar *c = (const guchar *) name; *c != '\0'; c++)
    if (*c > G_MAXINT8)
      g_string_append_printf (out, "x%02X", *c);
    else
      g_string_append_c (out, g_ascii_isalnum (*c) ? (char) *c : '_');
  return g_string_free (out, FALSE);
}

/* Whether two characters would make or end a comment, or begin a trigraph. */
static gboolean
must_part (char first, char second)
{
  return (first == '*' && second == '/') || (first == '/' && second == '*')
         || (first == '?' && second == '?');
}

void
sw_c_append_comment_text (GString *out, const char *text, gsize length)
{
  gsize start = out->len;
  gboolean needs_space = FALSE;

  for (gsize i = 0; i < length; i++)
    {
      if (g_ascii_isspace (text[i]))
        {
          needs_space = out->len > start;
          continue;
        }
      if (out->len - start >= MAX_COMMENT)
        {
          g_string_append (out, " ...");
          return;
        }
      if (needs_space || (out->len > start && must_part (out->str[out->len - 1], text[i])))
        g_string_append_c (out, ' ');
      needs_space = FALSE;
      if (g_ascii_isprint (text[i]))
        g_string_append_c (out, text[i]);
      else
        g_string_append_printf (out, "\\x%02x", (guchar) text[i]);
    }
}
