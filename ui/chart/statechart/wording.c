#include "ui/chart/statechart/wording.h"

#include "engine/base/escape.h"
#include "ui/chart/bidi.h"

#include <glib/gi18n-lib.h>

#define WHITE_SPACE " \t\r\n"

void
sw_wording_append_text (GString *out, const char *text)
{
  gsize start = out->len;

  while (*(text += strspn (text, WHITE_SPACE)) != '\0')
    {
      gsize length = strcspn (text, WHITE_SPACE);

      g_string_append (out, out->len > start ? " " : "");
      sw_append_printable (out, text, (gssize) length);
      text += length;
    }
  sw_bidi_mark_names (out, start, NULL);
}

static void
append_condition (GString *out, const SwStatechart *chart, const SwCondition *condition,
                  gboolean is_operand)
{
  switch (condition->kind)
    {
    case SW_CONDITION_GUARD:
      sw_wording_append_text (out, chart->guards[condition->guard].name);
      break;
    case SW_CONDITION_IN:
      sw_wording_append_vertex (g_string_append (out, "In("), condition->vertex);
      g_string_append_c (out, ')');
      break;
    case SW_CONDITION_NOT:
      append_condition (g_string_append (out, "!("), chart, condition->left, FALSE);
      g_string_append_c (out, ')');
      break;
    case SW_CONDITION_AND:
    case SW_CONDITION_OR:
      append_condition (g_string_append (out, is_operand ? "(" : ""), chart, condition->left,
                        condition->left->kind != condition->kind);
      g_string_append (out, condition->kind == SW_CONDITION_AND ? " && " : " || ");
      append_condition (out, chart, condition->right, condition->right->kind != condition->kind);
      g_string_append (out, is_operand ? ")" : "");
      break;
    default:
      g_string_append (out, condition->kind == SW_CONDITION_TRUE    ? "true"
                            : condition->kind == SW_CONDITION_FALSE ? "false"
                                                                    : "else");
    }
}

static void
append_branches (GString *out, const SwStatechart *chart, const SwStatement *statement)
{
  append_condition (g_string_append (out, "if ("), chart, statement->condition, FALSE);
  sw_wording_append_statements (g_string_append (out, ") {"), chart, statement->then);
  if (statement->otherwise != NULL)
    sw_wording_append_statements (g_string_append (out, "} else {"), chart, statement->otherwise);
  g_string_append_c (out, '}');
}

void
sw_wording_append_statements (GString *out, const SwStatechart *chart, const SwStatement *list)
{
  for (const SwStatement *statement = list; statement != NULL; statement = statement->next)
    {
      g_string_append (out, statement != list ? ", " : "");
      if (statement->kind == SW_STATEMENT_IF)
        append_branches (out, chart, statement);
      else if (statement->kind == SW_STATEMENT_ACTION)
        sw_wording_append_text (out, chart->actions[statement->name].name);
      else
        sw_wording_append_text (
            g_string_append (out, statement->kind == SW_STATEMENT_RAISE ? "raise " : "send "),
            chart->events[statement->name].name);
    }
}

static const char *
get_kind_name (SwVertexKind kind)
{
  static const char *const names[] = {
    [SW_VERTEX_STATE] = N_ ("State"),       [SW_VERTEX_PARALLEL] = N_ ("Parallel state"),
    [SW_VERTEX_FINAL] = N_ ("Final state"), [SW_VERTEX_INITIAL] = N_ ("Start"),
    [SW_VERTEX_HISTORY] = N_ ("History"),   [SW_VERTEX_DEEP_HISTORY] = N_ ("Deep history"),
    [SW_VERTEX_CHOICE] = N_ ("Choice"),     [SW_VERTEX_FORK] = N_ ("Fork"),
    [SW_VERTEX_JOIN] = N_ ("Join"),
  };

  return _ (names[kind]);
}

void
sw_wording_append_vertex (GString *out, const SwVertex *vertex)
{
  const char *title = vertex->title != NULL ? vertex->title : vertex->name;

  if (title != NULL)
    sw_wording_append_text (out, title);
  else if (vertex->parent == NULL)
    g_string_append (out, _ ("Any state"));
  else if (vertex->parent->kind == SW_VERTEX_PARALLEL && vertex->kind == SW_VERTEX_STATE)
    g_string_append (out, _ ("Region"));
  else
    g_string_append (out, get_kind_name (vertex->kind));
}

void
sw_wording_append_label (GString *out, const SwStatechart *chart,
                         const SwChartTransition *transition)
{
  gsize start = out->len;

  if (transition->trigger != NULL)
    sw_wording_append_text (out, transition->trigger);
  if (transition->condition_text != NULL)
    {
      sw_wording_append_text (g_string_append (out, out->len > start ? " [" : "["),
                              transition->condition_text);
      g_string_append_c (out, ']');
    }
  if (transition->effect != NULL)
    sw_wording_append_statements (g_string_append (out, out->len > start ? " / " : "/ "), chart,
                                  transition->effect);
}

void
sw_wording_append_ends (GString *out, const SwChartTransition *transition)
{
  sw_wording_append_vertex (out, transition->source);
  for (guint32 i = 0; i < transition->n_targets; i++)
    sw_wording_append_vertex (g_string_append (out, i == 0 ? " → " : ", "), transition->targets[i]);
}

static void
append_lines (GString *out, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    sw_wording_append_text (g_string_append_c (out, '\n'), lines[i]);
}

void
sw_wording_describe_vertex (GString *out, const SwStatechart *chart, const SwVertex *vertex)
{
  if (vertex->name == NULL)
    sw_wording_append_vertex (out, vertex);
  else
    {
      g_string_append_printf (out, "%s ", get_kind_name (vertex->kind));
      sw_wording_append_text (out, vertex->name);
      if (vertex->title != NULL && !g_str_has_suffix (vertex->name, vertex->title))
        append_lines (out, vertex->title);
    }
  if (vertex->is_accepting)
    g_string_append_printf (out, "\n%s", _ ("A run may end here"));
  append_lines (out, vertex->description);
  if (vertex->on_entry != NULL)
    sw_wording_append_statements (g_string_append (out, "\nentry / "), chart, vertex->on_entry);
  if (vertex->on_exit != NULL)
    sw_wording_append_statements (g_string_append (out, "\nexit / "), chart, vertex->on_exit);
  append_lines (out, vertex->note);
}

void
sw_wording_describe_transition (GString *out, const SwStatechart *chart,
                                const SwChartTransition *transition)
{
  sw_wording_append_ends (out, transition);
  if (transition->trigger != NULL || transition->condition_text != NULL
      || transition->effect != NULL)
    sw_wording_append_label (g_string_append (out, ": "), chart, transition);
  if (transition->n_targets == 0)
    g_string_append_printf (out, "\n%s", _ ("It leaves no state"));
  if (transition->trigger == NULL && !sw_vertex_is_pseudostate (transition->source))
    g_string_append_printf (out, "\n%s", _ ("It needs no event"));
}
