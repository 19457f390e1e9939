/* Comments that silence findings: "# statewalk: ignore KIND", at the end of a line or above it. */
#include "engine/check/checker.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ALL_KINDS ((1u << SW_N_FINDING_KINDS) - 1)

char *
sw_finding_dup_silencer (const SwFinding *finding)
{
  return g_strconcat ("# statewalk: ignore ", sw_finding_kind_get_name (finding->kind), NULL);
}

/* The names at the start of the text, as bits; what follows them is the author's reason. */
static guint
parse_kinds (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t\r\n,:;.", -1);
  gboolean has_words = FALSE;
  guint kinds = 0;

  for (guint i = 0; words[i] != NULL; i++)
    {
      guint kind = 0;

      if (*words[i] == '\0')
        continue;
      has_words = TRUE;
      while (kind < SW_N_FINDING_KINDS
             && g_ascii_strcasecmp (words[i], sw_finding_kind_get_name (kind)) != 0)
        kind++;
      if (kind == SW_N_FINDING_KINDS)
        break;
      kinds |= 1u << kind;
    }
  return has_words ? kinds : ALL_KINDS;
}

/* The first character of a line that is no white space, or the line's end. */
static guint32
skip_indent (SwSpan line)
{
  while (line.start < line.end && g_ascii_isspace (line.source->text[line.start]))
    line.start++;
  return line.start;
}

/* Its own line if it follows code; else the next line of code, and any definition begun there. */
static SwSpan
find_scope (const SwSpec *spec, SwSpan comment)
{
  SwSource *source = comment.source;
  guint number = sw_span_get_position (comment).line;
  guint last = sw_source_get_position (source, source->length).line;
  SwSpan line = sw_source_get_line (source, number);
  guint32 start = skip_indent (line);

  if (start < comment.start)
    return line;
  while (number < last && (start == line.end || source->text[start] == '#'))
    {
      line = sw_source_get_line (source, ++number);
      start = skip_indent (line);
    }
  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];

      if (definition->span.source == source && definition->span.start == start
          && definition->expr->kind != SW_EXPR_SCANNER)
        line.end = MAX (line.end, definition->span.end);
    }
  return line;
}

static gboolean
starts_in (SwSpan scope, SwSpan span)
{
  return span.source == scope.source && span.start >= scope.start && span.start <= scope.end;
}

static void
silence (GPtrArray *findings, SwSpan scope, guint kinds)
{
  for (guint i = findings->len; i-- > 0;)
    {
      const SwFinding *finding = findings->pdata[i];

      if (kinds & 1u << finding->kind && starts_in (scope, finding->span))
        g_ptr_array_remove_index_fast (findings, i);
    }
}

void
sw_silence_findings (SwChecker *checker)
{
  const SwFile *file = checker->compilation->file;
  g_autoptr (GRegex) form = NULL;

  for (guint i = 0; i < file->n_comments; i++)
    {
      g_autofree char *text = sw_span_dup_text (file->comments[i]);
      g_autofree char *lower = g_ascii_strdown (text, -1);
      g_autoptr (GMatchInfo) match = NULL;
      int end;
      guint kinds;

      if (strstr (lower, "statewalk") == NULL)
        continue;
      if (form == NULL)
        form = g_regex_new ("\\bstatewalk\\s*:\\s*ignore\\b", G_REGEX_RAW, 0, NULL);
      if (!g_regex_match (form, lower, 0, &match))
        continue;
      g_match_info_fetch_pos (match, 0, NULL, &end);
      if ((kinds = parse_kinds (lower + end)) != 0)
        silence (checker->report->findings, find_scope (checker->spec, file->comments[i]), kinds);
      else
        sw_checker_add (checker, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, file->comments[i],
                        g_strdup (_ ("this comment names no kind of finding, so it silences none")),
                        _ ("Put the finding's name right after “ignore”, as in “# statewalk: "
                           "ignore stray-action”."));
    }
}
