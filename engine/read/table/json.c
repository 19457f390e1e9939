/* Reads a table's rows from a JSON array of objects. json-glib checks the text and decodes it, but
 * keeps no positions, so the places of rows and cells come from a walk over the tokens. */
#include "engine/base/host-text.h"
#include "engine/read/table/parser.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <string.h>

/* json-glib recurses on nesting. A table needs two levels; notes in it may have a few more. */
#define MAX_DEPTH 64

/* JSON's strings and json-glib's block comments are spelled as C's. Returns an empty span at the
 * end. */
static SwSpan
next_token (SwHostText *text)
{
  for (;;)
    {
      SwHostToken token = sw_host_text_next (text);

      if (token.kind != SW_HOST_TOKEN_SPACE
          && (token.kind != SW_HOST_TOKEN_COMMENT
              || text->source->text[token.span.start + 1] != '*'))
        return token.span;
    }
}

static char
first_of (SwSpan span)
{
  return span.source->text[span.start];
}

static int
depth_change (SwSpan token)
{
  char c = first_of (token);

  return (c == '[' || c == '{') - (c == ']' || c == '}');
}

/* Moves past one value and the ',' or closer after it, and returns the value's span. */
static SwSpan
skip_value (SwHostText *text)
{
  SwSpan token = next_token (text);
  SwSpan value = { token.source, token.start, token.start };

  for (int depth = 0; token.start < token.end; token = next_token (text))
    {
      depth += depth_change (token);
      if (depth < 0 || (depth == 0 && first_of (token) == ','))
        break;
      value.end = token.end;
    }
  return value;
}

/* Refuses what json-glib would overflow the stack on, or would silently leave out. */
static gboolean
check_outline (SwTableParser *parser, SwHostText text)
{
  SwSpan token = next_token (&text);
  SwSpan rest;
  int depth = 0;

  if (first_of (token) != '[')
    {
      sw_table_error (parser, token,
                      _ ("a table in JSON is an array of objects, one for each row"));
      return FALSE;
    }
  while (token.start < token.end && (depth += depth_change (token)) > 0 && depth <= MAX_DEPTH
         && first_of (token) != '/')
    token = next_token (&text);
  rest = next_token (&text);
  if (first_of (token) == '/')
    sw_table_error (parser, token, _ ("this is not valid JSON: %s"),
                    token.end - token.start > 1 ? "//" : "/");
  else if (depth > MAX_DEPTH)
    sw_table_error (parser, token, _ ("this is nested too deeply to be a table"));
  else if (rest.start < rest.end)
    sw_table_error (parser, rest, _ ("the table has ended, so nothing may come here"));
  return parser->n_errors == 0;
}

/* json-glib would read "\d" as "d", and end a string at "\u0000". */
static gboolean
check_escapes (SwTableParser *parser, SwSpan string)
{
  for (guint32 at = string.start; at < string.end; at++)
    {
      const char *text = string.source->text + at;
      SwSpan escape = { string.source, at, at + 2 };

      if (*text != '\\')
        continue;
      if (strncmp (text, "\\u0000", 6) == 0)
        {
          sw_table_error (
              parser, escape,
              _ ("a string here cannot hold a NUL; a condition matches one with \"\\\\0\""));
          return FALSE;
        }
      if (strchr ("\"\\/bfnrtu", text[1]) == NULL)
        {
          sw_table_error (
              parser, escape,
              _ ("in JSON, a regular expression's backslash must be doubled: \"\\\\d\""));
          return FALSE;
        }
      at++;
    }
  return TRUE;
}

/* A number or a truth value counts as the text that spells it. */
static const char *
read_cell (SwTableParser *parser, JsonNode *node, SwSpan span, GStringChunk *texts)
{
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return "";
  if (!JSON_NODE_HOLDS_VALUE (node))
    sw_table_error (parser, span, _ ("this value must be a string"));
  else if (json_node_get_value_type (node) != G_TYPE_STRING)
    return g_string_chunk_insert_len (texts, span.source->text + span.start, span.end - span.start);
  else if (!g_utf8_validate (json_node_get_string (node), -1, NULL))
    sw_table_error (parser, span, _ ("this string holds half of a surrogate pair"));
  else if (check_escapes (parser, span))
    return json_node_get_string (node);
  return NULL;
}

/* A key that holds a NUL or half of a surrogate pair names no column, and stays as it is spelled.
 */
static const char *
read_key (SwSpan key, GStringChunk *texts)
{
  const char *spelling =
      g_string_chunk_insert_len (texts, key.source->text + key.start + 1, key.end - key.start - 2);

  if (strchr (spelling, '\\') == NULL || strstr (spelling, "\\u0000") != NULL)
    return spelling;

  g_autofree char *quoted = sw_span_dup_text (key);
  g_autoptr (JsonNode) node = json_from_string (quoted, NULL);
  const char *text = node != NULL ? json_node_get_string (node) : NULL;

  return text != NULL && g_utf8_validate (text, -1, NULL) ? g_string_chunk_insert (texts, text)
                                                          : spelling;
}

static void
read_object (SwTableParser *parser, JsonObject *object, SwSpan span, GStringChunk *texts)
{
  SwTableCell cells[SW_N_COLUMNS] = { 0 };
  guint n_errors = parser->n_errors;
  SwHostText text = sw_host_text_new (span.source, SW_HOST_C, span.start + 1);

  while (text.position < span.end)
    {
      SwSpan key = next_token (&text);
      SwTableCell heading = { NULL, key };
      SwTableColumn column;
      SwSpan value;

      if (key.end - key.start < 2 || (first_of (key) != '"' && first_of (key) != '\''))
        break;
      heading.text = read_key (key, texts);
      column = sw_column_from_heading (heading.text);
      next_token (&text);
      value = skip_value (&text);
      if (column == SW_N_COLUMNS && parser->rows->len + parser->n_errors == 0)
        sw_table_check_heading (parser, heading);
      else if (column != SW_N_COLUMNS && cells[column].span.source != NULL)
        sw_table_error (parser, key, _ ("there are two columns named “%s”"), heading.text);
      else if (column != SW_N_COLUMNS)
        cells[column] = (SwTableCell){
          read_cell (parser, json_object_get_member (object, heading.text), value, texts), value
        };
    }
  if (parser->n_errors == n_errors && json_object_get_size (object) > 0)
    sw_table_add_row (parser, span, cells);
}

static void
read_array (SwTableParser *parser, JsonArray *array, SwHostText *text)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);

  for (guint i = 0; i < json_array_get_length (array) && !parser->has_stopped; i++)
    {
      JsonNode *node = json_array_get_element (array, i);
      SwSpan span = skip_value (text);

      if (JSON_NODE_HOLDS_OBJECT (node))
        read_object (parser, json_node_get_object (node), span, texts);
      else
        sw_table_error (parser, span, _ ("a row must be an object with src, dst and condition"));
      g_string_chunk_clear (texts);
    }
}

/* json-glib starts its message with "<data>:line:column: ", counting characters. */
static void
report_syntax_error (SwTableParser *parser, const GError *error)
{
  SwSource *source = parser->table->source;
  const char *reason = strstr (error->message, ": ");
  const char *place = strchr (error->message, ':');
  char *rest = NULL;
  guint64 number = place != NULL ? g_ascii_strtoull (place + 1, &rest, 10) : 0;
  guint64 column = rest != NULL && *rest == ':' ? g_ascii_strtoull (rest + 1, NULL, 10) : 0;
  guint last = sw_source_get_position (source, source->length).line;
  SwSpan span = sw_source_get_line (source, (guint) CLAMP (number, 1, last));

  span.start = span.end = (guint32) MIN (span.start + MAX (column, 1) - 1, span.end);
  sw_table_error (parser, span, _ ("this is not valid JSON: %s"),
                  reason != NULL ? reason + 2 : error->message);
}

void
sw_table_read_json (SwTableParser *parser)
{
  SwSource *source = parser->table->source;
  guint32 start = sw_source_get_start (source);
  g_autoptr (JsonParser) json = json_parser_new ();
  g_autoptr (GError) error = NULL;
  SwHostText text = sw_host_text_new (source, SW_HOST_C, start);

  if (!check_outline (parser, text))
    return;
  next_token (&text);
  if (!json_parser_load_from_data (json, source->text + start, source->length - start, &error))
    report_syntax_error (parser, error);
  else if (json_parser_get_root (json) != NULL
           && JSON_NODE_HOLDS_ARRAY (json_parser_get_root (json)))
    read_array (parser, json_node_get_array (json_parser_get_root (json)), &text);
}
