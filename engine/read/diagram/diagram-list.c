#include "engine/read/diagram/diagram-list.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED 30

const SwListedDiagram *
sw_diagram_list_find (const SwDiagramList *diagrams, const char *spec)
{
  const SwListedDiagram *found = NULL;
  guint64 number;

  if (spec == NULL || diagrams->length == 0)
    return diagrams->length == 1 ? diagrams->items : NULL;
  if (g_ascii_string_to_unsigned (spec, 10, 1, diagrams->length, &number, NULL))
    return &diagrams->items[number - 1];
  for (guint32 i = 0; i < diagrams->length; i++)
    if (g_strcmp0 (diagrams->items[i].name, spec) == 0)
      {
        if (found != NULL)
          return NULL;
        found = &diagrams->items[i];
      }
  return found;
}

static char *
dup_choices (const SwDiagramList *diagrams)
{
  GString *choices = g_string_new (NULL);

  for (guint32 i = 0; i < MIN (diagrams->length, MAX_LISTED); i++)
    {
      const SwListedDiagram *diagram = &diagrams->items[i];
      guint line = sw_span_get_position (diagram->span).line;

      g_string_append (choices, i > 0 ? ", " : "");
      if (diagram->name != NULL)
        g_string_append_printf (choices, _ ("%u or “%s” (line %u)"), i + 1, diagram->name, line);
      else
        g_string_append_printf (choices, _ ("%u (line %u)"), i + 1, line);
    }
  if (diagrams->length > MAX_LISTED)
    g_string_append_printf (choices, ", … %u", diagrams->length);
  return g_string_free (choices, FALSE);
}

const SwListedDiagram *
sw_diagram_list_choose (const SwDiagramList *diagrams, const char *spec, GPtrArray *diagnostics)
{
  const SwListedDiagram *found = sw_diagram_list_find (diagrams, spec);

  if (found != NULL)
    return found;

  g_autofree char *choices = dup_choices (diagrams);
  SwDiagnostic *error;

  if (spec == NULL)
    error = sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, diagrams->items[1].span,
                                _ ("this file has several machines; choose one with --spec: %s"),
                                choices);
  else
    error = sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                                _ ("%s has no one machine “%s”; it has: %s"),
                                diagrams->items[0].span.source->path, spec, choices);
  error->cause = SW_CAUSE_UNCLEAR_SPEC;
  return NULL;
}

void
sw_diagram_list_describe (const SwDiagramList *diagrams, const SwListedDiagram *chosen,
                          const char *notation, SwStatechart *chart)
{
  guint number = (guint) (chosen - diagrams->items) + 1;
  /* Translators: as in “Mermaid state diagram 2 of 3”. */
  g_autofree char *form = g_strdup_printf (_ ("%s %u of %u"), notation, number, diagrams->length);

  chart->form = sw_arena_strdup (chart->arena, diagrams->length > 1 ? form : notation);
  if (chosen->name != NULL)
    chart->name = sw_arena_strdup (chart->arena, chosen->name);
}

GPtrArray *
sw_diagram_list_to_outline (const SwDiagramList *diagrams)
{
  GPtrArray *outline = diagrams->length > 0 ? sw_outline_new () : NULL;

  for (guint32 i = 0; diagrams->length > 1 && i < diagrams->length; i++)
    {
      const char *name = diagrams->items[i].name;
      g_autofree char *number = g_strdup_printf ("%u", i + 1);
      gboolean is_named =
          name != NULL && sw_diagram_list_find (diagrams, name) == &diagrams->items[i];
      SwSpecOutline *spec = sw_outline_ensure_spec (outline, is_named ? name : number);

      spec->has_write = spec->has_main = TRUE;
    }
  return outline;
}
