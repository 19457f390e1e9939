#include "app/cli/json-line.h"

#include "engine/base/decimal.h"
#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/run/step/step.h"

#include <stdio.h>

static void
begin_value (GString *line, const char *name)
{
  if (line->len > 0 && line->str[line->len - 1] != '{' && line->str[line->len - 1] != '[')
    g_string_append_c (line, ',');
  if (name != NULL)
    {
      g_string_append_c (line, '"');
      g_string_append (line, name);
      g_string_append (line, "\":");
    }
}

void
sw_json_print (GString *line)
{
  g_string_append (line, "}\n");
  fwrite (line->str, 1, line->len, stdout);
  g_string_truncate (line, 0);
}

/* Appends the character at text, and returns what follows it. */
static const char *
append_character (GString *line, const char *text)
{
  gunichar character =
      (guchar) *text < 0x80 ? (gunichar) *text : g_utf8_get_char_validated (text, -1);

  if (character >= (gunichar) -2)
    {
      g_string_append_printf (line, "\\\\x%02x", (guchar) *text);
      return text + 1;
    }
  if (character == '"' || character == '\\')
    g_string_append_c (line, '\\');

  if (character >= ' ' && character <= '~')
    g_string_append_c (line, *text);
  else if (sw_char_is_disruptive (character))
    g_string_append_printf (line, "\\u%04x", character);
  else
    g_string_append_unichar (line, character);
  return g_utf8_next_char (text);
}

void
sw_json_add_string (GString *line, const char *name, const char *value)
{
  begin_value (line, name);
  if (value == NULL)
    {
      g_string_append (line, "null");
      return;
    }
  g_string_append_c (line, '"');
  while (*value != '\0')
    value = append_character (line, value);
  g_string_append_c (line, '"');
}

void
sw_json_add_answer (GString *line, const char *name, gboolean value)
{
  sw_json_add_string (line, NULL, name);
  g_string_append (line, value ? ":true" : ":false");
}

void
sw_json_add_strings (GString *line, const char *name, GStrv values)
{
  sw_json_begin_array (line, name);
  for (guint i = 0; values[i] != NULL; i++)
    sw_json_add_string (line, NULL, values[i]);
  sw_json_end_array (line);
}

void
sw_json_add_int (GString *line, const char *name, gint64 value)
{
  begin_value (line, name);
  sw_append_int (line, value);
}

void
sw_json_add_place (GString *line, SwSpan span)
{
  SwPosition position = sw_span_get_position (span);

  sw_json_add_string (line, "file", span.source != NULL ? span.source->path : NULL);
  sw_json_add_int (line, "line", position.line);
  sw_json_add_int (line, "column", position.column);
}

void
sw_json_add_boolean (GString *line, const char *name, gboolean value)
{
  begin_value (line, name);
  g_string_append (line, value ? "true" : "false");
}

void
sw_json_add_optional (GString *line, const char *name, const char *value)
{
  if (value != NULL)
    sw_json_add_string (line, name, value);
}

void
sw_json_add_flag (GString *line, const char *name, gboolean value)
{
  if (value)
    sw_json_add_boolean (line, name, TRUE);
}

void
sw_json_begin_array (GString *line, const char *name)
{
  begin_value (line, name);
  g_string_append_c (line, '[');
}

void
sw_json_end_array (GString *line)
{
  g_string_append_c (line, ']');
}

void
sw_json_begin_object (GString *line, const char *name)
{
  begin_value (line, name);
  g_string_append_c (line, '{');
}

void
sw_json_end_object (GString *line)
{
  g_string_append_c (line, '}');
}

void
sw_json_add_witness (GString *line, const SwSpelling *as_text, const SwSpelling *best)
{
  sw_json_add_string (line, "witness", as_text->text);
  sw_json_add_flag (line, "witness_is_keys", as_text->is_key_list);
  if (as_text->encoding != SW_ENCODING_UNKNOWN)
    sw_json_add_string (line, "encoding", sw_encoding_get_id (as_text->encoding));
  if (best->is_key_list)
    sw_json_add_string (line, "keys", best->text);
}

void
sw_json_add_unless (GString *line, const SwMachine *machine, const GArray *sites)
{
  sw_json_begin_array (line, "unless");
  for (guint i = 0; i < sites->len; i++)
    {
      const SwPossibleAbort *site = &g_array_index (sites, SwPossibleAbort, i);
      g_autofree char *action = sw_dup_description (sw_describe_action_id, machine, site->action);

      sw_json_begin_object (line, NULL);
      sw_json_add_string (line, "action", action);
      sw_json_add_int (line, "p", site->p);
      if (site->span.source != NULL)
        sw_json_add_place (line, site->span);
      sw_json_end_object (line);
    }
  sw_json_end_array (line);
}
