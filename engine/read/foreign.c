#include "engine/read/foreign.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define AS_CSV N_ ("save the sheet as CSV")
#define AS_TEXT N_ ("copy its table into a CSV or Markdown file, or write the machine in Mermaid")
#define AS_SOURCE N_ ("open the file that it was drawn from, or write the machine in Mermaid")
#define AS_DIAGRAM N_ ("export the machine as SCXML, or write it in Mermaid or PlantUML")

typedef struct
{
  const char *extensions; /* each with a dot before it and a space after it */
  const char *magic;      /* the first bytes of such a file; or NULL */
  const char *title;
  const char *advice;
} Format;

static const Format formats[] = {
  { ".xlsx .xlsm .xlsb .xls ", NULL, N_ ("an Excel workbook"), AS_CSV },
  { ".ods .fods ", NULL, N_ ("an OpenDocument spreadsheet"), AS_CSV },
  { ".numbers ", NULL, N_ ("a Numbers spreadsheet"), AS_CSV },
  { ".docx .doc .rtf ", "{\\rtf", N_ ("a Word document"), AS_TEXT },
  { ".odt ", NULL, N_ ("an OpenDocument text"), AS_TEXT },
  { ".pptx .ppt .odp ", NULL, N_ ("a presentation"), AS_TEXT },
  { ".pdf ", "%PDF-", N_ ("a PDF document"), AS_TEXT },
  { ".html .htm ", NULL, N_ ("a web page"), AS_TEXT },
  { ".yaml .yml ", NULL, "YAML", N_ ("save it as JSON, for example with “yq -o json”") },
  { ".toml ", NULL, "TOML", N_ ("save it as JSON") },
  { ".js .mjs .cjs .jsx .ts .mts .tsx ", NULL, N_ ("JavaScript or TypeScript"),
    N_ ("no script is run, so save an XState machine's definition as JSON, with "
        "“JSON.stringify(machine.config)”") },
  { ".drawio .dio ", "<mxfile", N_ ("a draw.io drawing"),
    N_ ("write the machine in Mermaid or PlantUML") },
  { ".vsdx .vsd .odg .excalidraw .graphml .dia ", NULL, N_ ("a drawing"),
    N_ ("write the machine in Mermaid or PlantUML") },
  { ".xmi .uml .mdj .eap .eapx .qea .sct .ysc .qm .slx .mdl ", NULL, N_ ("a modelling tool's file"),
    AS_DIAGRAM },
  { ".jff ", NULL, N_ ("a JFLAP automaton"), N_ ("write its transitions as CSV or DOT") },
  { ".png ", "\x89PNG", N_ ("a PNG image"), AS_SOURCE },
  { ".jpg .jpeg ", "\xff\xd8\xff", N_ ("a JPEG image"), AS_SOURCE },
  { ".svg ", NULL, N_ ("an SVG image"), AS_SOURCE },
  { ".gif .webp .bmp .tif .tiff .heic .avif .eps ", "GIF89a", N_ ("an image"), AS_SOURCE },
  { "", "\xd0\xcf\x11\xe0", N_ ("an Office document"), N_ ("save its table as CSV") },
  { ".zip ", "PK\3\4", N_ ("an Office document or a ZIP archive"),
    N_ ("save its table as CSV, or unpack it") },
  { ".gz .tgz .xz .bz2 .zst .7z .tar ", "\x1f\x8b", N_ ("an archive"), N_ ("unpack it") },
};

/* Notations that are read, but not under this file's extension. */
static const struct
{
  const char *clue;
  const char *title;
  const char *name;
} notations[] = {
  { "stateDiagram", "Mermaid", "mermaid" },
  { "@startuml", "PlantUML", "plantuml" },
  { "<scxml", "SCXML", "scxml" },
  { "digraph", "DOT", "dot" },
};

static gboolean
has_text (const SwSource *source, const char *text)
{
  return memmem (source->text, source->length, text, strlen (text)) != NULL;
}

static const Format *
find_by_magic (const SwSource *source)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].magic != NULL && g_str_has_prefix (source->text, formats[i].magic))
      return &formats[i];
  return NULL;
}

static const Format *
find_by_extension (const SwSource *source)
{
  const char *dot = strrchr (source->path, '.');
  g_autofree char *lower = g_ascii_strdown (dot != NULL ? dot : ".", -1);
  g_autofree char *extension = g_strconcat (lower, " ", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (strchr (lower, ' ') == NULL && strstr (formats[i].extensions, extension) != NULL)
      return &formats[i];
  return NULL;
}

/* Its index, or the number of notations. */
static guint
find_notation (const SwSource *source)
{
  guint i = 0;

  while (i < G_N_ELEMENTS (notations) && !has_text (source, notations[i].clue))
    i++;
  return i;
}

/* Mermaid's directives start as Ragel's blocks do, but end otherwise. */
static gboolean
may_be_ragel (const SwSource *source)
{
  return has_text (source, "%%")
         && (has_text (source, "machine ") || has_text (source, ":=")
             || (has_text (source, "%%{") && !has_text (source, "%%{init")));
}

gboolean
sw_is_foreign (const SwSource *source, gboolean has_known_extension)
{
  gboolean has_magic = find_by_magic (source) != NULL;

  /* A regular expression may well start as a PDF does. */
  if (has_magic && !g_utf8_validate_len (source->text, source->length, NULL))
    return TRUE;
  return !has_known_extension && !may_be_ragel (source)
         && (has_magic || find_by_extension (source) != NULL
             || find_notation (source) < G_N_ELEMENTS (notations));
}

static SwReadResult
read_foreign (SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  GPtrArray *diagnostics = sw_diagnostics_new ();
  const Format *format = find_by_extension (source);
  guint notation = find_notation (source);

  if (format == NULL)
    format = find_by_magic (source);
  /* With no place, the error quotes no line of a binary file. */
  if (format != NULL)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        /* Translators: a file, a format such as “a PDF document”, and advice. */
                        _ ("%s is %s, which Statewalk does not read; %s"), source->path,
                        _ (format->title), _ (format->advice))
        ->cause = SW_CAUSE_ENCODING;
  else if (notation < G_N_ELEMENTS (notations))
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("%s looks like %s, but its name does not say so; open it with --as %s"),
                        source->path, notations[notation].title, notations[notation].name);
  else
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("%s is in no notation that Statewalk reads"), source->path);
  return (SwReadResult){ .diagnostics = diagnostics };
}

static GPtrArray *
outline_foreign (G_GNUC_UNUSED SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  return NULL;
}

const SwReader sw_foreign_reader = {
  .name = "foreign",
  .title = N_ ("Unknown format"),
  .tree = SW_TREE_STATECHART,
  .extensions = (const char *const[]){ NULL },
  .outline = outline_foreign,
  .read = read_foreign,
};
