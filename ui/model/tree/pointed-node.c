#include "ui/model/tree/pointed-node.h"

#include "ui/model/base/signals.h"

struct _SwPointedNode
{
  GObject parent_instance;

  SwProject *project;
  SwRunParser *run_parser;
  SwSelection *selection;
  SwParse *parse; /* NULL while nothing is pointed at */
  guint32 node;
};

G_DEFINE_FINAL_TYPE (SwPointedNode, sw_pointed_node, G_TYPE_OBJECT)

/* A capture has no box of its own, so it lights the one that it lies in. */
static guint32
find_use (SwPointedNode *self)
{
  const SwParseTree *tree = self->parse != NULL ? sw_parse_get_tree (self->parse) : NULL;
  guint32 node = self->node;

  if (tree == NULL || tree->compilation != sw_project_get_compilation (self->project))
    return SW_NONE;
  if (tree->nodes[node].kind == SW_PARSE_CAPTURE)
    node = tree->nodes[node].parent;
  return node != SW_NONE ? tree->nodes[node].index : SW_NONE;
}

void
sw_pointed_node_set (SwPointedNode *self, guint32 node)
{
  SwParse *parse = node != SW_NONE ? sw_run_parser_get_parse (self->run_parser) : NULL;

  if (parse == self->parse && (parse == NULL || node == self->node))
    return;
  g_clear_pointer (&self->parse, sw_parse_unref);
  self->parse = parse != NULL ? sw_parse_ref (parse) : NULL;
  self->node = node;
  sw_selection_point_at_use (self->selection, find_use (self));
  g_signal_emit_by_name (self, "changed");
}

const SwParseNode *
sw_pointed_node_get (SwPointedNode *self)
{
  return self->parse != NULL && self->parse == sw_run_parser_get_parse (self->run_parser)
             ? &sw_parse_get_tree (self->parse)->nodes[self->node]
             : NULL;
}

static void
on_parse_changed (SwPointedNode *self)
{
  if (sw_pointed_node_get (self) == NULL)
    sw_pointed_node_set (self, SW_NONE);
}

SwPointedNode *
sw_pointed_node_new (SwProject *project, SwRunParser *run_parser, SwSelection *selection)
{
  SwPointedNode *self = g_object_new (SW_TYPE_POINTED_NODE, NULL);

  self->project = g_object_ref (project);
  self->run_parser = g_object_ref (run_parser);
  self->selection = g_object_ref (selection);
  sw_listen (run_parser, "changed", on_parse_changed, self);
  return self;
}

static void
sw_pointed_node_finalize (GObject *object)
{
  SwPointedNode *self = SW_POINTED_NODE (object);

  g_clear_pointer (&self->parse, sw_parse_unref);
  g_object_unref (self->selection);
  g_object_unref (self->run_parser);
  g_object_unref (self->project);
  G_OBJECT_CLASS (sw_pointed_node_parent_class)->finalize (object);
}

static void
sw_pointed_node_class_init (SwPointedNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_pointed_node_finalize;
  sw_signal_new (class, "changed");
}

static void
sw_pointed_node_init (G_GNUC_UNUSED SwPointedNode *self)
{
}
