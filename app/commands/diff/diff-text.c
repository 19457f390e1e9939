/* The review that `statewalk diff` prints: for each rule or piece of code, its edited lines, and
 * then what they change. */
#include "app/cli/report.h"
#include "app/commands/diff/diff-output.h"
#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_SECTIONS 20
#define MAX_LINES 4 /* of each side, in a section */
#define MAX_LINE_LENGTH 130
#define LINE_LEAD 40
#define MAX_LINES_AHEAD 20
#define MAX_ANSWERS_LENGTH 160

static const char *
align_to_character (const char *at, const char *start)
{
  while (at > start && ((guchar) *at & 0xC0) == 0x80)
    at--;
  return at;
}

/* The line where a span starts, cut down around that place if it is long. */
static void
print_source_line (SwSpan span, char sign)
{
  guint number = sw_span_get_position (span).line;
  SwSpan line = sw_source_get_line (span.source, number);
  const char *place = span.source->text + span.start;
  const char *first = span.source->text + line.start, *last = span.source->text + line.end;
  const char *start, *end;
  g_autofree char *text = NULL;

  while (first < last && g_ascii_isspace (*first))
    first++;
  while (first < last && g_ascii_isspace (last[-1]))
    last--;
  start = last - first > MAX_LINE_LENGTH && place - first > LINE_LEAD && place < last
              ? align_to_character (MIN (place - LINE_LEAD, last - MAX_LINE_LENGTH), first)
              : first;
  end = last - start > MAX_LINE_LENGTH ? align_to_character (start + MAX_LINE_LENGTH, start) : last;
  text = g_strdelimit (g_strndup (start, (gsize) (end - start)), "\t", ' ');
  sw_print_line (stdout,
                 sign == '-'   ? SW_STYLE_ERROR
                 : sign == '+' ? SW_STYLE_GOOD
                               : SW_STYLE_PLAIN,
                 "%c%5u | %s%s%s", sign, number, start > first ? "..." : "", text,
                 end < last ? "..." : "");
}

static gboolean
has_same_line (SwSpan first, SwSpan second)
{
  g_autofree char *a =
      sw_span_dup_text (sw_source_get_line (first.source, sw_span_get_position (first).line));
  g_autofree char *b =
      sw_span_dup_text (sw_source_get_line (second.source, sw_span_get_position (second).line));

  return g_str_equal (g_strstrip (a), g_strstrip (b));
}

/* Whether the line of one place comes soon after the other place, so that lines were only put in
 * before it. */
static gboolean
comes_later (SwSpan place, SwSpan other)
{
  for (guint i = 0; i < MAX_LINES_AHEAD; i++)
    {
      const char *text = other.source->text;
      const char *end = memchr (text + other.start, '\n', other.source->length - other.start);

      if (!end)
        break;
      other.start = (guint32) (end + 1 - text);
      if (has_same_line (place, other))
        return TRUE;
    }
  return FALSE;
}

/* Whether a side's line belongs in the excerpt of an edit. The neighbour of what was added or
 * removed does if the line has more than that. */
static gboolean
shows_line (const SwDiffEdit *edit, guint side)
{
  const SwSpan *places = edit->places;
  SwSpan line;

  if (edit->exprs[side])
    return TRUE;
  line = sw_source_get_line (places[1 - side].source, sw_span_get_position (places[1 - side]).line);
  return g_strstr_len (line.source->text + line.start, line.end - line.start, edit->rule) != NULL;
}

/* Returns FALSE if no edit has that cause. */
static gboolean
print_edited_lines (const SwDiff *diff, gconstpointer cause)
{
  guint n_printed[] = { 0, 0 };

  for (guint side = 0; side < 2; side++)
    for (guint i = 0, last_line = 0; i < diff->edits->len; i++)
      {
        const SwDiffEdit *edit = &g_array_index (diff->edits, SwDiffEdit, i);
        guint line = sw_span_get_position (edit->places[side]).line;

        if (edit->cause != cause || line == last_line || !shows_line (edit, side))
          continue;
        last_line = line;
        if (n_printed[side] < MAX_LINES)
          print_source_line (edit->places[side], side == 0 ? '-' : '+');
        else if (n_printed[side] == MAX_LINES)
          sw_print_line (stdout, SW_STYLE_DIM, "%c      | ...", side == 0 ? '-' : '+');
        n_printed[side]++;
      }
  return n_printed[0] + n_printed[1] > 0;
}

/* An expression that is no edit is only where the runs part, so nothing stands against it. */
static void
print_excerpt (const SwDiff *diff, const SwChange *change)
{
  const SwSpan *places = change->places;
  gboolean stays[2] = { FALSE, FALSE };

  if (print_edited_lines (diff, change->cause))
    return;
  for (guint side = 0; side < 2 && places[0].source && places[1].source; side++)
    stays[side] = comes_later (places[side], places[1 - side]);
  if ((change->rule && change->exprs[1])
      || (places[0].source && places[1].source && has_same_line (places[0], places[1])))
    print_source_line (places[1], ' ');
  else
    for (guint side = 0; side < 2; side++)
      if (places[side].source && (!stays[side] || stays[1 - side]))
        print_source_line (places[side], side == 0 ? '-' : '+');
}

static void
print_run (const SwChangeRun *run, const char *label, int width)
{
  const char *verdict = sw_verdict_get_title (run->verdict);
  gboolean is_accepted = run->verdict == SW_VERDICT_ACCEPTED;

  sw_print_styled (stdout, SW_STYLE_PLAIN, "    %s%*s %s. ", label,
                   width - (int) g_utf8_strlen (label, -1), "", run->step);
  sw_print_styled (stdout,
                   !is_accepted    ? SW_STYLE_ERROR
                   : run->recovery ? SW_STYLE_WARNING
                                   : SW_STYLE_GOOD,
                   "%s", is_accepted && run->recovery ? _ ("Accepted after an error") : verdict);
  if (run->recovery && !run->recovers_in_step)
    sw_print_styled (stdout, SW_STYLE_PLAIN, is_accepted ? ": %s" : " (%s)", run->recovery);
  fputs (".\n", stdout);
}

/* How to run a side on the witness. */
static void
print_replay (const SwChange *change, const SwDiffLabel *label, const SwChangeRun *run)
{
  g_autofree char *answers = g_strjoinv (" --assume ", run->witness->assumptions);
  g_autofree char *input = sw_spelling_to_options (&change->spelling, run->witness->assumptions);
  const char *entry = run->entry ? run->entry : label->entry;
  g_autofree char *quoted = entry ? g_shell_quote (entry) : NULL;
  guint n_answers = g_strv_length (run->witness->assumptions);

  if (strlen (answers) > MAX_ANSWERS_LENGTH || (!label->trace_arguments && n_answers > 0))
    sw_print_line (stdout, SW_STYLE_DIM,
                   ngettext ("    This rests on %u answer for the host code, which --json gives.",
                             "    This rests on %u answers for the host code, which --json lists.",
                             n_answers),
                   n_answers);
  else if (label->trace_arguments)
    sw_print_line (stdout, SW_STYLE_DIM, "    $ statewalk trace %s%s%s%s %s",
                   label->trace_arguments, entry ? " --entry " : "", entry ? quoted : "",
                   change->resumes ? " --resume" : "", input);
}

static void
print_change (const SwChange *change, const SwDiffLabel labels[2])
{
  const char *names[] = { _ ("before:"), _ ("after:") };
  int width = (int) MAX (g_utf8_strlen (names[0], -1), g_utf8_strlen (names[1], -1));
  g_autofree char *heading = sw_change_dup_heading (change);
  const char *entry = change->runs[1].entry;

  sw_print_styled (stdout, SW_STYLE_BOLD, "  %s", heading);
  if (entry)
    sw_print_styled (stdout, SW_STYLE_PLAIN,
                     g_ascii_isdigit (*entry) ? _ (", on entering again in state %s")
                                              : _ (", from the entry point “%s”"),
                     entry);
  if (change->runs[1].witness)
    sw_print_styled (stdout, SW_STYLE_PLAIN,
                     change->kind == SW_CHANGE_CODE ? _ (" (at p = %u)")
                                                    : _ (" (the runs part at p = %u)"),
                     change->parts_at);
  putchar ('\n');
  if (!change->runs[1].witness)
    return;
  for (guint side = 0; side < 2 && change->kind != SW_CHANGE_CODE; side++)
    print_run (&change->runs[side], names[side], width);
  if (change->runs[0].verdict != SW_VERDICT_ACCEPTED && change->kind != SW_CHANGE_CODE
      && change->runs[0].witness->assumptions[0] && !change->runs[1].witness->assumptions[0])
    print_replay (change, &labels[0], &change->runs[0]);
  guint shown = change->runs[1].lacks_event ? 0 : 1;
  print_replay (change, &labels[shown], &change->runs[shown]);
  if (sw_change_overrides_code (change))
    sw_print_line (stdout, SW_STYLE_WARNING, "    %s",
                   _ ("Its answers override what the host code gives, so the real program may not "
                      "do this."));
}

/* Whether the first place is in another file than the second, and not just in another version. */
static gboolean
has_moved (const SwDiff *diff, const SwSpan places[2])
{
  g_autofree char *name = NULL;

  if (!places[0].source || !places[1].source
      || (places[0].source == diff->compilations[0]->source
          && places[1].source == diff->compilations[1]->source))
    return FALSE;
  name = g_path_get_basename (places[1].source->path);
  return !g_str_has_suffix (places[0].source->path,
                            strchr (name, ':') ? strrchr (name, ':') + 1 : name);
}

static void
print_heading (const SwDiff *diff, const SwSpan places[2], const char *culprit)
{
  putchar ('\n');
  sw_print_place (stdout, places[places[1].source != NULL]);
  if (culprit)
    sw_print_styled (stdout, SW_STYLE_BOLD, _ ("in %s"), culprit);
  if (has_moved (diff, places))
    sw_print_styled (stdout, SW_STYLE_PLAIN, _ (" (before: %s:%u)"), places[0].source->path,
                     sw_span_get_position (places[0]).line);
  putchar ('\n');
}

static gboolean
is_after_error (const SwChange *change)
{
  const SwChangeRun *runs = change->runs;

  return (runs[0].recovery || runs[1].recovery)
         && (runs[0].recovery || runs[0].verdict != SW_VERDICT_ACCEPTED)
         && (runs[1].recovery || runs[1].verdict != SW_VERDICT_ACCEPTED);
}

/* All changes that have the cause of this one. Those that tell most come first. */
static void
print_section (const SwDiff *diff, const SwChange *first, const SwDiffLabel labels[2])
{
  g_autofree char *culprit = sw_change_dup_culprit (first);

  print_heading (diff, first->places, culprit);
  print_excerpt (diff, first);
  for (gboolean after_error = FALSE; after_error <= TRUE; after_error++)
    for (guint i = 0; i < diff->changes->len; i++)
      {
        const SwChange *change = diff->changes->pdata[i];

        if (change->cause == first->cause && is_after_error (change) == after_error)
          print_change (change, labels);
      }
}

static void
print_unshown_edit (const SwDiff *diff, const SwDiffEdit *edit)
{
  g_autofree char *culprit = g_strdup_printf (_ ("the rule “%s”"), edit->rule);

  print_heading (diff, edit->places, culprit);
  print_edited_lines (diff, edit->cause);
  sw_print_line (stdout, SW_STYLE_PLAIN, "  %s", _ ("No input was found that shows this edit."));
}

static void
print_summary (const SwDiff *diff, const SwDiffLabel labels[2])
{
  g_autofree char *sentence = NULL;

  if (diff->changes->len == 0)
    sentence = sw_diff_describe (diff, labels[0].name, labels[1].name);
  else
    sentence = g_strdup_printf (
        ngettext ("%u change from %s to %s", "%u changes from %s to %s", diff->changes->len),
        diff->changes->len, labels[0].name, labels[1].name);
  sw_print_line (stdout, SW_STYLE_BOLD, "%s", sentence);
}

void
sw_diff_print_text (const SwDiff *diff, const SwDiffLabel labels[2])
{
  g_autoptr (GHashTable) causes = g_hash_table_new (NULL, NULL);
  guint n_left;

  print_summary (diff, labels);
  for (guint i = 0; i < diff->changes->len; i++)
    {
      const SwChange *change = diff->changes->pdata[i];

      if (g_hash_table_add (causes, (gpointer) change->cause)
          && g_hash_table_size (causes) <= MAX_SECTIONS)
        print_section (diff, change, labels);
    }
  for (guint i = 0; i < diff->edits->len; i++)
    {
      const SwDiffEdit *edit = &g_array_index (diff->edits, SwDiffEdit, i);

      if (g_hash_table_add (causes, (gpointer) edit->cause)
          && g_hash_table_size (causes) <= MAX_SECTIONS)
        print_unshown_edit (diff, edit);
    }
  n_left = MAX (g_hash_table_size (causes), MAX_SECTIONS) - MAX_SECTIONS;
  if (g_hash_table_size (causes) > 0 && (n_left > 0 || diff->general_caveat))
    putchar ('\n');
  if (n_left > 0)
    sw_print_line (stdout, SW_STYLE_PLAIN,
                   ngettext ("%u more place was edited. --json lists every change.",
                             "%u more places were edited. --json lists every change.", n_left),
                   n_left);
  if (diff->general_caveat)
    sw_print_line (stdout, SW_STYLE_PLAIN, "%s", diff->general_caveat);
}
