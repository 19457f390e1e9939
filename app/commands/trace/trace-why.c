#include "app/commands/trace/trace-why.h"

#include "app/cli/json-line.h"
#include "app/cli/report.h"
#include "engine/parse/rivals.h"

static void
add_pattern (GString *line, const SwCompilation *compilation, guint32 use, guint32 length)
{
  const SwExpr *expr = sw_uses_get (compilation->uses, use).expr;

  if (sw_expr_is_default_rule (expr))
    sw_json_add_string (line, "line", NULL);
  else
    sw_json_add_int (line, "line", sw_span_get_position (expr->span).line);
  sw_json_add_int (line, "length", length);
}

static void
print_json (const SwCompilation *compilation, const SwTokenChoice *token)
{
  static const char *const reasons[] = {
    [SW_RIVAL_LATER] = "later",        [SW_RIVAL_FAILED] = "failed",
    [SW_RIVAL_SHORTER] = "shorter",    [SW_RIVAL_MID_LINE] = "mid-line",
    [SW_RIVAL_ELSEWHERE] = "inactive",
  };
  g_autoptr (GString) line = g_string_new (NULL);

  sw_json_begin_object (line, NULL);
  sw_json_begin_object (line, "winner");
  add_pattern (line, compilation, token->winner, token->length);
  sw_json_end_object (line);
  sw_json_begin_array (line, "rivals");
  for (guint32 i = 0; i < token->rivals.length; i++)
    {
      const SwRival *rival = &token->rivals.items[i];

      sw_json_begin_object (line, NULL);
      add_pattern (line, compilation, rival->use, rival->length);
      sw_json_add_string (line, "reason", reasons[rival->reason]);
      sw_json_end_object (line);
    }
  sw_json_end_array (line);
  sw_json_print (line);
}

/* Takes the outcome. */
static void
print_line (const SwCompilation *compilation, guint32 use, SwStyle style, char *outcome)
{
  g_autofree char *title = sw_dup_pattern_title (compilation, use);

  fputs ("        ", stdout);
  sw_print_styled (stdout, style, "%s %s", title, outcome);
  putchar ('\n');
  g_free (outcome);
}

void
sw_print_why (SwParse *parse, guint64 position, gboolean is_json)
{
  const SwCompilation *compilation = sw_parse_get_tree (parse)->compilation;
  g_autoptr (SwReadings) readings = sw_parse_dup_readings (parse, position);
  const SwTokenChoice *token = &readings->token;

  if (token->winner == SW_NONE)
    return;
  if (is_json)
    {
      print_json (compilation, token);
      return;
    }
  print_line (compilation, token->winner, SW_STYLE_BOLD, sw_token_choice_describe (token));
  for (guint32 i = 0; i < token->rivals.length; i++)
    print_line (compilation, token->rivals.items[i].use, SW_STYLE_DIM,
                sw_rival_describe (&token->rivals.items[i], token, compilation));
}
