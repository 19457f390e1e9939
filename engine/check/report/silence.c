#include "engine/check/report/silence.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define FORM "statewalk\\s*:\\s*ignore\\b"
#define ALL_KINDS ((1u << SW_N_FINDING_KINDS) - 1)

/* The names at the start of the text, as bits; what follows them is the author's reason. */
static guint
parse_kinds (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t\r\n,:;.)*/", -1);
  gboolean has_words = FALSE;
  guint kinds = 0;

  for (guint i = 0; words[i] != NULL; i++)
    {
      guint kind = sw_finding_kind_from_name (words[i]);

      if (*words[i] == '\0')
        continue;
      has_words = TRUE;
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

/* Lines and definitions are known by where their text starts in memory. */
static gpointer
get_key (SwSpan span)
{
  return (gpointer) (span.source->text + span.start);
}

/* Whether the text at an offset opens as a comment does. In XML, a tag has the same first sign. */
static gboolean
opens_comment (SwSpan comment, guint32 offset)
{
  const char *own = comment.source->text + comment.start;

  return strncmp (comment.source->text + offset, own, *own == '<' ? 2 : 1) == 0;
}

/* Silences a comment's own line if it follows code; else the next line of code, and those of any
 * definition begun there. */
static void
silence_lines (GHashTable *silenced, GHashTable *definitions, SwSpan comment, guint kinds)
{
  SwSource *source = comment.source;
  guint number = sw_span_get_position (comment).line;
  guint last = sw_source_get_position (source, source->length).line;
  SwSpan line = sw_source_get_line (source, number);
  const SwDefinition *definition = NULL;

  if ((line.start = skip_indent (line)) >= comment.start)
    {
      while (number < last && (line.start == line.end || opens_comment (comment, line.start)))
        {
          line = sw_source_get_line (source, ++number);
          line.start = skip_indent (line);
        }
      definition = g_hash_table_lookup (definitions, get_key (line));
    }
  last = definition != NULL ? sw_source_get_position (source, definition->span.end).line : number;
  for (; number <= last; number++)
    {
      gpointer key = get_key (sw_source_get_line (source, number));

      g_hash_table_insert (
          silenced, key,
          GUINT_TO_POINTER (kinds | GPOINTER_TO_UINT (g_hash_table_lookup (silenced, key))));
    }
}

static gboolean
is_silenced (GHashTable *silenced, const SwFinding *finding)
{
  SwSpan line;

  if (finding->span.source == NULL)
    return FALSE;
  line = sw_source_get_line (finding->span.source, sw_span_get_position (finding->span).line);
  return GPOINTER_TO_UINT (g_hash_table_lookup (silenced, get_key (line))) >> finding->kind & 1;
}

char *
sw_dup_silencer (const SwCompilation *compilation, SwFindingKind kind)
{
  const SwSpec *spec = compilation->spec;

  return g_strdup_printf (spec == NULL          ? "statewalk: ignore %s"
                          : spec->is_ragel      ? "# statewalk: ignore %s"
                          : spec->is_regex      ? "(?#statewalk: ignore %s)"
                          : spec->lexer != NULL ? "/* statewalk: ignore %s */"
                                                : "; statewalk: ignore %s",
                          sw_finding_kind_get_name (kind));
}

static const char *
advise (const SwCompilation *compilation)
{
  g_autofree char *comment = sw_dup_silencer (compilation, SW_FINDING_DEAD_PART);
  g_autofree char *advice =
      g_strdup_printf (_ ("Put the finding's name right after “ignore”, as in “%s”."), comment);

  return g_intern_string (advice);
}

/* The comment is about the line that it ends, or else about the next. */
static void
read_comment (SwReport *report, GHashTable *silenced, GHashTable *definitions, SwSpan comment,
              const char *words)
{
  guint kinds = parse_kinds (words);

  if (kinds != 0)
    silence_lines (silenced, definitions, comment, kinds);
  else
    sw_report_add (report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, comment,
                   g_strdup (_ ("this comment names no kind of finding, so it silences none")),
                   advise (report->compilation));
}

static void
read_grammar_comments (SwReport *report, GHashTable *silenced, GHashTable *definitions)
{
  const SwFile *file = report->compilation->file;
  const SwSpec *spec = report->compilation->spec;
  g_autoptr (GRegex) form = g_regex_new ("\\b" FORM, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);

  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];

      if (definition->span.source != NULL && definition->expr->kind != SW_EXPR_SCANNER)
        g_hash_table_insert (definitions, get_key (definition->span), (gpointer) definition);
    }
  for (guint i = 0; i < file->n_comments; i++)
    {
      g_autofree char *text = sw_span_dup_text (file->comments[i]);
      g_autoptr (GMatchInfo) match = NULL;
      int end;

      if (!g_regex_match (form, text, 0, &match))
        continue;
      g_match_info_fetch_pos (match, 0, NULL, &end);
      read_comment (report, silenced, definitions, file->comments[i], text + end);
    }
}

/* A statechart keeps no comments, so these are known by how they open. One outside the chart's
 * transitions may be about something else in a document, and so is never a mistake. */
static void
read_chart_comments (SwReport *report, GHashTable *silenced, GHashTable *definitions)
{
  const SwStatechart *chart = report->compilation->statechart;
  SwSource *source = chart->source;
  g_autoptr (GRegex) form =
      g_regex_new ("(?:%%|/?'|//|/\\*|#|<!--)[ \\t]*" FORM "(.*?)(?:-->|\\*/|'/|$)",
                   G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint32 first = G_MAXUINT32, last = 0;

  for (guint32 i = 0; i < chart->n_transitions; i++)
    {
      first = MIN (first, chart->transitions[i].span.start);
      last = MAX (last, chart->transitions[i].span.end);
    }
  for (g_regex_match_full (form, source->text, source->length, 0, 0, &match, NULL);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *words = g_match_info_fetch (match, 1);
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      if (parse_kinds (words) != 0 || ((guint32) start > first && (guint32) start < last))
        read_comment (report, silenced, definitions, (SwSpan){ source, start, end }, words);
    }
}

void
sw_silence_findings (SwReport *report)
{
  GPtrArray *findings = report->findings;
  g_autoptr (GHashTable) silenced = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) definitions = g_hash_table_new (NULL, NULL);

  if (report->compilation->statechart != NULL)
    read_chart_comments (report, silenced, definitions);
  else
    read_grammar_comments (report, silenced, definitions);
  for (guint i = findings->len; i-- > 0;)
    if (is_silenced (silenced, findings->pdata[i]))
      g_ptr_array_remove_index (findings, i);
}
