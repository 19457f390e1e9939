#include "app/commands/check/print-edits.h"

#include "app/cli/json-line.h"
#include "app/cli/report.h"
#include "engine/check/report/preview.h"

#include <glib/gi18n-lib.h>

static void
print_label (const char *label, const char *text)
{
  sw_print_styled (stdout, SW_STYLE_BOLD, "  %s", label);
  sw_print_line (stdout, SW_STYLE_PLAIN, " %s", text);
}

void
sw_print_hunks (FILE *stream, const SwEdit *edit, const SwSource *usual_source)
{
  g_autoptr (GArray) lines = sw_edit_preview (edit);
  const SwSource *source = usual_source;

  for (guint i = 0; i < lines->len; i++)
    {
      const SwPreviewLine *line = &g_array_index (lines, SwPreviewLine, i);

      if (line->source != source)
        sw_print_line (stream, SW_STYLE_DIM, "    %s", (source = line->source)->path);
      if (line->number > 0)
        sw_print_styled (stream, SW_STYLE_DIM, "%5u ", line->number);
      else
        fputs ("      ", stream);
      sw_print_line (stream, line->sign == '-' ? SW_STYLE_ERROR : SW_STYLE_GOOD, "%c %s",
                     line->sign, line->text);
    }
}

void
sw_print_fixes (const SwFinding *finding)
{
  for (guint i = 0; i < finding->edits->len; i++)
    {
      const SwEdit *edit = finding->edits->pdata[i];
      g_autofree char *text = g_strconcat (edit->title, ".", NULL);

      print_label (i == 0 ? _ ("fix:") : _ ("or:"), text);
      sw_print_hunks (stdout, edit, finding->span.source);
      sw_print_styled (stdout, SW_STYLE_BOLD, "    %s", _ ("effect:"));
      sw_print_line (stdout, SW_STYLE_PLAIN, " %s", edit->effect_text);
    }
  if (finding->edits->len == 0)
    print_label (_ ("fix:"), finding->fix);
}

static void
add_replacement (GString *line, const SwReplacement *replacement)
{
  SwSpan span = replacement->span;
  SwPosition end = sw_source_get_position (span.source, span.end);

  sw_json_begin_object (line, NULL);
  sw_json_add_place (line, span);
  sw_json_add_int (line, "end_line", end.line);
  sw_json_add_int (line, "end_column", end.column);
  sw_json_add_int (line, "start", span.start);
  sw_json_add_int (line, "end", span.end);
  sw_json_add_string (line, "text", replacement->text);
  sw_json_end_object (line);
}

void
sw_json_add_edits (GString *line, const SwFinding *finding)
{
  sw_json_begin_array (line, "edits");
  for (guint i = 0; i < finding->edits->len; i++)
    {
      const SwEdit *edit = finding->edits->pdata[i];

      sw_json_begin_object (line, NULL);
      sw_json_add_string (line, "title", edit->title);
      sw_json_add_string (line, "effect", edit->effect_text);
      sw_json_add_boolean (line, "safe", edit->is_safe);
      sw_json_begin_array (line, "replacements");
      for (guint j = 0; j < edit->replacements->len; j++)
        add_replacement (line, sw_edit_get_replacement (edit, j));
      sw_json_end_array (line);
      sw_json_end_object (line);
    }
  sw_json_end_array (line);
  sw_json_add_flag (line, "edits_untried", finding->has_untried_edits);
}
