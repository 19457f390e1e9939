#include "engine/check/report/silence.h"

#include <glib/gi18n-lib.h>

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
      while (number < last
             && (line.start == line.end || source->text[line.start] == source->text[comment.start]))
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

void
sw_silence_findings (SwReport *report)
{
  const SwFile *file = report->compilation->file;
  const SwSpec *spec = report->compilation->spec;
  GPtrArray *findings = report->findings;
  g_autoptr (GHashTable) silenced = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) definitions = g_hash_table_new (NULL, NULL);
  g_autoptr (GRegex) form =
      g_regex_new ("\\bstatewalk\\s*:\\s*ignore\\b", G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);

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
      guint kinds;
      int end;

      if (!g_regex_match (form, text, 0, &match))
        continue;
      g_match_info_fetch_pos (match, 0, NULL, &end);
      if ((kinds = parse_kinds (text + end)) != 0)
        silence_lines (silenced, definitions, file->comments[i], kinds);
      else
        sw_report_add (report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, file->comments[i],
                       g_strdup (_ ("this comment names no kind of finding, so it silences none")),
                       spec->lexer != NULL
                           ? _ ("Put the finding's name right after “ignore”, as in “/* statewalk: "
                                "ignore default-rule */”.")
                           : _ ("Put the finding's name right after “ignore”, as in “# statewalk: "
                                "ignore stray-action”."));
    }
  for (guint i = findings->len; i-- > 0;)
    if (is_silenced (silenced, findings->pdata[i]))
      g_ptr_array_remove_index (findings, i);
}
