#include "engine/convert/nested.h"

typedef struct
{
  SwMermaidText *text;
  const SwStatechart *chart;
  const char **ids;
  gboolean *is_sign; /* by vertex: it is written as [*] */
  gboolean has_failed;
} Writer;

static const SwChartTransition *
get_exit (const Writer *writer, const SwVertex *vertex, guint32 index)
{
  return &writer->chart->transitions[vertex->transitions.items[index]];
}

/* Mermaid moves a state into the braces that mention it, so any other arrow goes outside all. */
static gboolean
has_local_exits (const Writer *writer, const SwVertex *vertex)
{
  for (guint32 i = 0; i < vertex->transitions.length; i++)
    {
      const SwChartTransition *transition = get_exit (writer, vertex, i);

      if (transition->n_targets > 0 && transition->targets[0]->parent != vertex->parent)
        return vertex->kind == SW_VERTEX_INITIAL;
    }
  return TRUE;
}

static gboolean
has_behaviour (const SwVertex *vertex)
{
  return vertex->on_entry != NULL || vertex->on_exit != NULL || vertex->transitions.length > 0
         || vertex->is_accepting;
}

static gboolean
needs_id (const Writer *writer, const SwVertex *vertex)
{
  if (writer->is_sign[vertex->index])
    return FALSE;
  if (vertex->parent == NULL)
    return vertex->kind == SW_VERTEX_PARALLEL || has_behaviour (vertex);
  return vertex->name != NULL || vertex->parent->kind != SW_VERTEX_PARALLEL
         || vertex->kind != SW_VERTEX_STATE || vertex->n_children == 0 || has_behaviour (vertex);
}

static void
choose_ids (Writer *writer)
{
  const SwStatechart *chart = writer->chart;

  for (guint32 i = 0; i < chart->n_vertices; i++)
    {
      const SwVertex *vertex = chart->vertices[i];

      writer->is_sign[i] = vertex->kind == SW_VERTEX_INITIAL
                           || (vertex->kind == SW_VERTEX_FINAL && !has_behaviour (vertex)
                               && strstr (sw_vertex_get_label (vertex), "[*]") != NULL);
    }
  for (guint32 i = 1; i < chart->n_vertices; i++)
    {
      const SwVertex *vertex = chart->vertices[i];
      gboolean is_local = has_local_exits (writer, vertex);

      for (guint32 j = 0; j < vertex->transitions.length; j++)
        if (!is_local && get_exit (writer, vertex, j)->n_targets > 0
            && get_exit (writer, vertex, j)->targets[0]->depth > 1)
          writer->is_sign[get_exit (writer, vertex, j)->targets[0]->index] = FALSE;
    }
  /* A name that can stay as it is has the first claim to itself. */
  for (gboolean is_plain = TRUE; is_plain >= FALSE; is_plain--)
    for (guint32 i = 0; i < chart->n_vertices; i++)
      {
        const SwVertex *vertex = chart->vertices[i];
        const char *name = vertex->name != NULL ? vertex->name : i == 0 ? chart->name : "group";

        if (needs_id (writer, vertex)
            && is_plain == (vertex->name != NULL && sw_mermaid_is_id (name)))
          writer->ids[i] = sw_mermaid_text_make_id (writer->text, name);
      }
}

static const char *
get_id (Writer *writer, const SwVertex *vertex)
{
  writer->has_failed |= writer->ids[vertex->index] == NULL && !writer->is_sign[vertex->index];
  return writer->ids[vertex->index] != NULL ? writer->ids[vertex->index] : "[*]";
}

static void
set_guard (Writer *writer, SwMermaidLabel *label, const SwCondition *condition)
{
  SwConditionKind kind = condition != NULL ? condition->kind : SW_CONDITION_TRUE;

  if (kind == SW_CONDITION_GUARD)
    label->guard = writer->chart->guards[condition->guard].name;
  else if (kind == SW_CONDITION_ELSE)
    label->is_else = TRUE;
  else
    writer->has_failed |= kind != SW_CONDITION_TRUE;
}

/* The caller frees the array. */
static GPtrArray *
list_actions (Writer *writer, const SwStatement *statement, const SwStatement *end)
{
  GPtrArray *actions = g_ptr_array_new ();

  for (; statement != end; statement = statement->next)
    if (statement->kind == SW_STATEMENT_ACTION)
      g_ptr_array_add (actions, (char *) writer->chart->actions[statement->name].name);
    else
      writer->has_failed = TRUE;
  return actions;
}

static void
write_statements (Writer *writer, const char *id, const char *keyword, const SwStatement *statement)
{
  for (; statement != NULL; statement = statement->next)
    {
      gboolean is_if = statement->kind == SW_STATEMENT_IF && statement->otherwise == NULL;
      g_autoptr (GPtrArray) actions = is_if ? list_actions (writer, statement->then, NULL)
                                            : list_actions (writer, statement, statement->next);
      SwMermaidLabel label = { .actions = actions };

      set_guard (writer, &label, is_if ? statement->condition : NULL);
      sw_mermaid_text_add_behaviour (writer->text, id, keyword, label);
    }
}

static void
write_arrow (Writer *writer, const SwChartTransition *transition, SwMermaidLabel label)
{
  const char *source = get_id (writer, transition->source);

  writer->has_failed |= transition->n_targets > 1 || (transition->n_targets == 0 && !label.event);
  if (transition->n_targets == 0)
    sw_mermaid_text_add_behaviour (writer->text, source, "on", label);
  else
    sw_mermaid_text_add_arrow (writer->text, source, get_id (writer, transition->targets[0]),
                               label);
}

static void
write_transition (Writer *writer, const SwChartTransition *transition)
{
  g_autoptr (GPtrArray) actions = list_actions (writer, transition->effect, NULL);
  SwMermaidLabel label = { .actions = actions };

  set_guard (writer, &label, transition->condition);
  if (transition->n_keys == 0)
    {
      /* With no label at all, an arrow out of a state would wait for an event. */
      label.is_else |= !sw_vertex_is_pseudostate (transition->source) && actions->len == 0;
      write_arrow (writer, transition, label);
    }
  for (guint32 i = 0; i < transition->n_keys; i++)
    for (SwKey key = transition->keys[i].low; key <= transition->keys[i].high; key++)
      {
        label.event = writer->chart->events[key].name;
        if (transition->n_targets > 0 && label.guard == NULL && !label.is_else && actions->len == 0
            && transition->n_keys == 1 && writer->is_sign[transition->targets[0]->index]
            && !sw_vertex_is_pseudostate (transition->source) && g_str_equal (label.event, "end"))
          label.event = NULL;
        write_arrow (writer, transition, label);
      }
}

static void
write_exits (Writer *writer, const SwVertex *vertex, gboolean are_internal)
{
  for (guint32 i = 0; i < vertex->transitions.length; i++)
    if ((get_exit (writer, vertex, i)->n_targets == 0) == are_internal)
      write_transition (writer, get_exit (writer, vertex, i));
}

static void write_vertex (Writer *writer, const SwVertex *vertex);

static void
write_children (Writer *writer, const SwVertex *parent)
{
  const SwVertex *first = NULL;
  gboolean has_initial = FALSE;

  for (guint32 i = 0; i < parent->n_children; i++)
    {
      const SwVertex *child = parent->children[i];

      if (parent->kind == SW_VERTEX_PARALLEL && i > 0)
        sw_mermaid_text_add_line (writer->text, "--");
      write_vertex (writer, child);
      if (parent->kind == SW_VERTEX_PARALLEL && has_local_exits (writer, child))
        write_exits (writer, child, FALSE);
      has_initial |= child->kind == SW_VERTEX_INITIAL;
      if (first == NULL && !sw_vertex_is_pseudostate (child))
        first = child;
    }
  if (parent->kind == SW_VERTEX_PARALLEL)
    return;
  if (!has_initial && first != NULL)
    sw_mermaid_text_add_arrow (writer->text, "[*]", get_id (writer, first), (SwMermaidLabel){ 0 });
  for (guint32 i = 0; i < parent->n_children; i++)
    if (parent->children[i]->kind == SW_VERTEX_INITIAL)
      write_exits (writer, parent->children[i], FALSE);
  for (guint32 i = 0; i < parent->n_children; i++)
    if (parent->children[i]->kind != SW_VERTEX_INITIAL
        && has_local_exits (writer, parent->children[i]))
      write_exits (writer, parent->children[i], FALSE);
}

static void
write_state (Writer *writer, const SwVertex *vertex, const char *id)
{
  SwMermaidText *text = writer->text;
  const char *title = vertex->title != NULL ? vertex->title : vertex->name;
  g_autofree char *prefix = g_strconcat (id, " : ", NULL);
  gboolean has_lines =
      vertex->description != NULL || vertex->on_entry != NULL || vertex->on_exit != NULL;

  for (guint32 i = 0; i < vertex->transitions.length; i++)
    has_lines |= get_exit (writer, vertex, i)->n_targets == 0;
  /* Mermaid draws a state's first line of text in place of its name. */
  if (title == NULL || g_str_equal (title, id))
    title = has_lines ? id : NULL;
  if (title != NULL || vertex->n_children == 0)
    sw_mermaid_text_add_state (text, id, title);
  if (vertex->description != NULL && vertex->n_children == 0)
    sw_mermaid_text_add_prose (text, prefix, vertex->description);
  write_statements (writer, id, "entry", vertex->on_entry);
  write_statements (writer, id, "exit", vertex->on_exit);
  write_exits (writer, vertex, TRUE);
  if (vertex->n_children == 0)
    return;
  sw_mermaid_text_add_line (text, "state %s {", id);
  text->depth++;
  write_children (writer, vertex);
  text->depth--;
  sw_mermaid_text_add_line (text, "}");
}

static void
write_vertex (Writer *writer, const SwVertex *vertex)
{
  const char *id = writer->ids[vertex->index];

  if (id == NULL)
    write_children (writer, vertex);
  else if (!sw_vertex_is_pseudostate (vertex))
    write_state (writer, vertex, id);
  else if (vertex->kind >= SW_VERTEX_CHOICE)
    sw_mermaid_text_add_line (writer->text, "state %s <<%s>>", id,
                              vertex->kind == SW_VERTEX_CHOICE ? "choice"
                              : vertex->kind == SW_VERTEX_FORK ? "fork"
                                                               : "join");
  else
    writer->has_failed = TRUE;
  if (id != NULL && vertex->note != NULL)
    {
      sw_mermaid_text_add_line (writer->text, "note right of %s", id);
      sw_mermaid_text_add_prose (writer->text, "    ", vertex->note);
      sw_mermaid_text_add_line (writer->text, "end note");
    }
}

gboolean
sw_write_nested_mermaid (SwMermaidText *text, const SwStatechart *chart, const char **ids)
{
  g_autofree gboolean *is_sign = g_new0 (gboolean, chart->n_vertices);
  Writer writer = { text, chart, ids, is_sign, FALSE };

  choose_ids (&writer);
  write_vertex (&writer, chart->vertices[0]);
  if (ids[0] != NULL)
    sw_mermaid_text_add_arrow (text, "[*]", ids[0], (SwMermaidLabel){ 0 });
  for (guint32 i = 0; i < chart->n_vertices; i++)
    if (i == 0 || !has_local_exits (&writer, chart->vertices[i]))
      write_exits (&writer, chart->vertices[i], FALSE);
  for (guint32 i = 0; i < chart->n_vertices; i++)
    if (chart->vertices[i]->is_accepting)
      sw_mermaid_text_mark_accepting (text, get_id (&writer, chart->vertices[i]));
  return !writer.has_failed;
}
