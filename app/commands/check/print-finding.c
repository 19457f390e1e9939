#include "app/commands/check/print-finding.h"

#include "app/cli/json-line.h"
#include "app/cli/report.h"
#include "app/commands/check/print-edits.h"
#include "engine/base/escape.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

/* The readings stand under at most this many keys of the witness. */
#define MAX_KEYS_SHOWN 32
#define INDENT "    "

/* Keys [start, end) of a witness on one line, and the column where each of them begins. */
typedef struct
{
  GString *text;
  guint start;
  guint end;
  int columns[MAX_KEYS_SHOWN + 1];
} Ruler;

static gboolean
parts_equal (const SwReadingPart *a, const SwReadingPart *b)
{
  return a->start == b->start && a->end == b->end && sw_span_equal (a->span, b->span);
}

/* Of a long witness, the ruler starts a little before the readings part ways. */
static guint
find_ruler_start (const SwFinding *finding)
{
  const GArray *first = finding->readings[0];
  const GArray *second = finding->readings[1];
  guint i = 0;

  while (i + 1 < first->len && i < second->len
         && parts_equal (&g_array_index (first, SwReadingPart, i),
                         &g_array_index (second, SwReadingPart, i)))
    i++;
  return finding->witness->length <= MAX_KEYS_SHOWN
             ? 0
             : MAX (g_array_index (first, SwReadingPart, i).start, 4) - 4;
}

static void
lay_out_ruler (Ruler *ruler, const SwFinding *finding, const SwMachine *machine)
{
  const SwWitness *witness = finding->witness;
  SwSpelling whole = sw_spell_keys (machine, witness->keys, witness->length);

  ruler->start = find_ruler_start (finding);
  ruler->end = MIN (witness->length, ruler->start + MAX_KEYS_SHOWN);
  for (guint i = ruler->start; i < ruler->end; i++)
    {
      SwSpelling key = sw_spell_keys (machine, &witness->keys[i], 1);

      ruler->columns[i - ruler->start] = (int) g_utf8_strlen (ruler->text->str, -1);
      if (whole.is_key_list && !key.is_key_list)
        g_string_append_printf (ruler->text, "%" G_GINT64_FORMAT, witness->keys[i]);
      else
        g_string_append (ruler->text, witness->keys[i] == ' ' && !key.is_key_list ? "␣" : key.text);
      g_string_append_c (ruler->text, ' ');
      g_free (key.text);
    }
  ruler->columns[ruler->end - ruler->start] = (int) g_utf8_strlen (ruler->text->str, -1);
  g_string_truncate (ruler->text, MAX (ruler->text->len, 1) - 1);
  g_free (whole.text);
}

static void
print_part (const Ruler *ruler, const SwReadingPart *part, const SwMachine *machine)
{
  g_autoptr (GString) place = g_string_new (NULL);
  g_autofree char *marks = NULL;
  int from;
  int to;

  if (part->end <= ruler->start || part->start >= ruler->end)
    return;
  from = ruler->columns[MAX (part->start, ruler->start) - ruler->start];
  to = ruler->columns[MIN (part->end, ruler->end) - ruler->start] - 1;
  marks = g_strnfill (to - from - 1, '~');
  sw_describe_place (place, machine, part->span);
  printf (INDENT "%*s", from, "");
  sw_print_styled (stdout, SW_STYLE_GOOD, "^%s", marks);
  sw_print_styled (stdout, SW_STYLE_PLAIN, "%*s %s  ",
                   ruler->columns[ruler->end - ruler->start] - to, "", part->rules);
  sw_print_line (stdout, SW_STYLE_DIM, "%s", place->str);
}

static void
print_readings (const SwFinding *finding, const SwMachine *machine)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Ruler ruler = { .text = text };

  lay_out_ruler (&ruler, finding, machine);
  for (guint r = 0; r < G_N_ELEMENTS (finding->readings); r++)
    {
      sw_print_styled (stdout, SW_STYLE_BOLD, "  %s", r == 0 ? _ ("one reading:") : _ ("another:"));
      printf ("\n" INDENT "%s\n", text->str);
      for (guint i = 0; i < finding->readings[r]->len; i++)
        print_part (&ruler, &g_array_index (finding->readings[r], SwReadingPart, i), machine);
    }
}

/* The name of the specification, if the file has others that could be meant. */
static const char *
get_needed_spec (const SwCompilation *compilation)
{
  const SwFile *file = compilation->file;

  for (guint i = 0; file != NULL && i < file->n_specs; i++)
    if (file->specs[i] != compilation->spec && file->specs[i]->n_instances > 0)
      return compilation->spec->name;
  return sw_compilation_get_chart_spec (compilation);
}

/* All that `statewalk trace FILE` needs to run the witness. */
static char *
dup_options (const SwFinding *finding, const SwCompilation *compilation)
{
  g_autofree char *input = sw_witness_to_options (finding->witness, compilation->machine);
  const char *spec = get_needed_spec (compilation);
  GString *options = g_string_new (NULL);
  g_autofree char *quoted = spec != NULL ? sw_quote_argument (spec) : NULL;

  if (spec != NULL)
    g_string_append_printf (options, "--spec %s ", quoted);
  g_string_append (options, compilation->notation.search ? "--search " : "");
  if (finding->entry != NULL)
    g_string_append_printf (options, "--entry %s ", finding->entry);
  return g_string_free (g_string_append (options, input), FALSE);
}

char *
sw_finding_dup_paragraph (const SwFinding *finding, const SwCompilation *compilation)
{
  const SwEdit *edit = finding->edits->len > 0 ? finding->edits->pdata[0] : NULL;
  GString *text = g_string_new (NULL);

  sw_append_printable (text, finding->message, -1);
  if (finding->witness != NULL)
    {
      g_autofree char *options = dup_options (finding, compilation);

      g_string_append_printf (text, "\n%s ", _ ("witness:"));
      sw_append_printable (text, options, -1);
    }
  g_string_append_printf (text, "\n%s ", _ ("fix:"));
  sw_append_printable (text, edit != NULL ? edit->title : finding->fix, -1);
  if (edit != NULL)
    {
      g_string_append_printf (text, ".\n%s ", _ ("effect:"));
      sw_append_printable (text, edit->effect_text, -1);
    }
  return g_string_free (text, FALSE);
}

static void
print_labelled (const char *label, const char *text)
{
  sw_print_styled (stdout, SW_STYLE_BOLD, "  %s", label);
  sw_print_line (stdout, SW_STYLE_PLAIN, " %s", text);
}

void
sw_print_finding (const SwFinding *finding, const SwCompilation *compilation)
{
  g_autofree char *message =
      g_strdup_printf ("%s [%s]", finding->message, sw_finding_kind_get_name (finding->kind));

  sw_report (stdout, finding->severity, finding->span, message);
  for (guint i = 0; i < finding->places->len; i++)
    {
      const SwRelatedPlace *place = &g_array_index (finding->places, SwRelatedPlace, i);

      sw_report (stdout, SW_SEVERITY_NOTE, place->span, place->label);
    }
  if (finding->witness != NULL)
    {
      g_autofree char *options = dup_options (finding, compilation);

      print_labelled (_ ("witness:"), options);
      if (finding->witness->overrides_code)
        printf (INDENT "%s\n", _ ("These answers override what the host code gives."));
      if (finding->readings[0]->len > 0)
        print_readings (finding, compilation->machine);
    }
  sw_print_fixes (finding);
  putchar ('\n');
}

static void
add_witness (GString *line, const SwFinding *finding, const SwMachine *machine)
{
  const SwWitness *witness = finding->witness;
  SwSpelling spelling = sw_spell_keys (machine, witness->keys, witness->length);
  SwSpelling as_text = sw_spell_keys_as_text (machine, witness->keys, witness->length);

  sw_json_add_witness (line, &as_text, &spelling);
  g_free (spelling.text);
  g_free (as_text.text);
  sw_json_add_optional (line, "entry", finding->entry);
  if (witness->assumptions[0] != NULL)
    sw_json_add_strings (line, "assume", witness->assumptions);
  sw_json_add_flag (line, "overridden", witness->overrides_code);
}

static void
add_pump (GString *line, const SwFinding *finding, const SwMachine *machine)
{
  static const char *const names[] = { "prefix", "repeat", "suffix" };
  SwPumpPlace pump = finding->pump;
  guint end = pump.start + pump.count * pump.length;
  const guint starts[] = { 0, pump.start, end };
  const guint lengths[] = { pump.start, pump.length, finding->witness->length - end };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *text =
          sw_spell_keys_as_text (machine, finding->witness->keys + starts[i], lengths[i]).text;

      sw_json_add_string (line, names[i], text);
    }
}

static void
add_reading (GString *line, const GArray *parts)
{
  sw_json_begin_array (line, NULL);
  for (guint i = 0; i < parts->len; i++)
    {
      const SwReadingPart *part = &g_array_index (parts, SwReadingPart, i);

      sw_json_begin_object (line, NULL);
      sw_json_add_int (line, "start", part->start);
      sw_json_add_int (line, "end", part->end);
      sw_json_add_string (line, "rules", part->rules);
      sw_json_add_place (line, part->span);
      sw_json_end_object (line);
    }
  sw_json_end_array (line);
}

static void
add_head (GString *line, const char *kind, SwSeverity severity, SwSpan span, const char *message)
{
  SwPosition end = sw_span_get_position ((SwSpan){ span.source, span.end, span.end });

  sw_json_begin_object (line, NULL);
  sw_json_add_string (line, "kind", kind);
  sw_json_add_string (line, "severity", sw_severity_get_name (severity));
  sw_json_add_place (line, span);
  sw_json_add_int (line, "end_line", end.line);
  sw_json_add_int (line, "end_column", end.column);
  sw_json_add_string (line, "message", message);
}

void
sw_print_finding_as_json (const SwFinding *finding, const SwCompilation *compilation)
{
  g_autoptr (GString) line = g_string_new (NULL);

  add_head (line, sw_finding_kind_get_name (finding->kind), finding->severity, finding->span,
            finding->message);
  sw_json_add_string (line, "id", finding->id);
  if (finding->span.source != compilation->source)
    sw_json_add_string (line, "grammar", compilation->source->path);
  sw_json_add_optional (line, "spec", get_needed_spec (compilation));
  if (finding->witness != NULL)
    add_witness (line, finding, compilation->machine);
  else
    sw_json_add_string (line, "witness", NULL);
  if (finding->witness != NULL && finding->pump.count > 0)
    add_pump (line, finding, compilation->machine);
  sw_json_add_string (line, "fix", finding->fix);
  sw_json_add_edits (line, finding);
  sw_json_begin_array (line, "places");
  for (guint i = 0; i < finding->places->len; i++)
    {
      const SwRelatedPlace *place = &g_array_index (finding->places, SwRelatedPlace, i);

      sw_json_begin_object (line, NULL);
      sw_json_add_place (line, place->span);
      sw_json_add_string (line, "message", place->label);
      sw_json_end_object (line);
    }
  sw_json_end_array (line);
  if (finding->readings[0]->len > 0)
    {
      sw_json_begin_array (line, "readings");
      add_reading (line, finding->readings[0]);
      add_reading (line, finding->readings[1]);
      sw_json_end_array (line);
    }
  sw_json_print (line);
}

void
sw_print_unchecked_as_json (const SwDiagnostic *unchecked)
{
  g_autoptr (GString) line = g_string_new (NULL);

  add_head (line, "unchecked", SW_SEVERITY_NOTE, unchecked->span, unchecked->message);
  sw_json_add_string (line, "witness", NULL);
  sw_json_print (line);
}
