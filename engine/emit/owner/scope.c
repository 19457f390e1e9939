#include "engine/emit/owner/scope.h"

#include "engine/base/vector.h"
#include "engine/emit/owner/text.h"

#include <string.h>

/* Where a function's parts begin and end in the file's text. */
typedef struct
{
  gsize header;
  gsize body;
  gsize end;
} Function;

static char *
dup_open_text (const char *text, gsize start, gsize end)
{
  GString *open = g_string_new (NULL);
  g_auto (SwIndices) braces = { 0 };

  for (gsize i = start; i < end; i++)
    {
      if (text[i] == '{')
        sw_vector_push (&braces, (guint32) open->len + 1);
      else if (text[i] == '}' && braces.length > 0)
        g_string_truncate (open, braces.items[--braces.length]);
      g_string_append_c (open, text[i]);
    }
  return g_string_free (open, FALSE);
}

static gsize
find_block_end (const char *text, gsize at)
{
  for (guint depth = 0; text[at] != '\0' && (text[at] != '}' || depth > 0); at++)
    depth += (guint) ((text[at] == '{') - (text[at] == '}'));
  return at;
}

/* The outermost block around the place that is not a namespace or a class. */
static Function
find_c_function (const char *text, gsize place)
{
  Function function = { 0, 0, strlen (text) };
  guint depth = 0;

  for (gsize i = place; i-- > 0;)
    if (text[i] == '{' && depth == 0)
      {
        gsize start = i;
        g_autofree char *header = NULL;

        while (start > 0 && strchr (";{}", text[start - 1]) == NULL)
          start--;
        /* The parameters may be declared after their list, in the old style. */
        if (start == i)
          while (start > 0 && text[start] != '(')
            start--;
        header = g_strndup (text + start, i - start);
        if (strchr (header, '(') != NULL
            || !sw_text_has (header, "\\b(?:namespace|class|struct|union|extern)\\b"))
          function = (Function){ start, i + 1, find_block_end (text, i + 1) };
      }
    else
      depth += (guint) ((text[i] == '}') - (text[i] == '{'));
  return function;
}

/* From one def to the next. */
static Function
find_ruby_method (const char *text, gsize place)
{
  g_autofree char *before = g_strndup (text, place);
  gsize header = 0;
  g_autofree char *found =
      sw_text_dup_last (before, &header, SW_ALONE "def [^;(]*(?:\\([^)]*\\))?");
  g_autofree char *rest = sw_text_dup_last (text + place, NULL, "^.*?(?=" SW_ALONE "def |$)");

  return (Function){ header, header + (found != NULL ? strlen (found) : 0),
                     place + (rest != NULL ? strlen (rest) : 0) };
}

SwRecorderScope *
sw_recorder_scope_new (const SwSegment *segments, guint n_segments, const SwSegment *statement,
                       SwHost host)
{
  SwRecorderScope *scope = g_new0 (SwRecorderScope, 1);
  GString *file = g_string_new (";");
  gsize start = 0;
  gsize end = 0;
  Function function;

  for (const SwSegment *segment = segments; segment < segments + n_segments; segment++)
    {
      start = segment == statement ? file->len : start;
      if (segment->command == NULL)
        sw_append_compact (file, segment->span, host);
      else if (g_str_equal (segment->command, "init") || g_str_equal (segment->command, "exec"))
        g_string_append_printf (file, "%%%%%s;", segment->command);
      else if (g_str_equal (segment->command, "start"))
        g_string_append (file, "(1)");
      end = segment == statement ? file->len : end;
    }
  function = (host == SW_HOST_RUBY ? find_ruby_method : find_c_function) (file->str, start);

  scope->host = host;
  scope->outside = dup_open_text (file->str, 0, function.header);
  scope->header = g_strndup (file->str + function.header, function.body - function.header);
  scope->before = g_strndup (file->str + function.body, start - function.body);
  scope->open = host == SW_HOST_RUBY ? g_strdup (scope->before)
                                     : dup_open_text (file->str, function.body, start);
  scope->after = g_strndup (file->str + end, MAX (function.end, end) - end);
  scope->file = g_string_free (file, FALSE);
  return scope;
}

void
sw_recorder_scope_free (SwRecorderScope *scope)
{
  g_free (scope->file);
  g_free (scope->outside);
  g_free (scope->header);
  g_free (scope->before);
  g_free (scope->open);
  g_free (scope->after);
  g_free (scope);
}

/* A type, then the name as the first or a later declarator, but not as a reference. */
gboolean
sw_c_declares (const char *text, const char *name)
{
  return sw_text_has (
      text,
      "(?:^|[;{}]|\\bfor\\()(?!(?:else|return|do|case|goto|static|extern)\\b)"
      "[A-Za-z_][\\w:]*(?:<[^;]*?>|(?=[ *]))(?:[^;{}()]|\\([^;]*?\\)|\\{[^;]*?\\})*?"
      "(?:(?<=[ ,>])(?<!->)|(?<=\\*)(?<!=\\*))%s[=;,({]",
      name);
}

gboolean
sw_recorder_scope_has_local (const SwRecorderScope *scope, const char *name)
{
  if (scope->host == SW_HOST_RUBY)
    return g_ascii_islower (*name) && !g_str_equal (name, "self");
  return sw_text_has (scope->header, "(?:[ *)]|[^-]>)%s[,;)={ ]", name)
         || sw_c_declares (scope->open, name);
}
