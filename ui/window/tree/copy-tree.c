#include "ui/window/tree/copy-tree.h"

#include "ui/model/tree/node-words.h"

#include <glib/gi18n-lib.h>

#define MAX_NODES 10000

void
sw_copy_tree (SwWorkspace *workspace, guint32 node, GdkClipboard *clipboard)
{
  SwParse *parse = sw_run_parser_get_parse (workspace->run_parser);

  if (parse == NULL || sw_runner_lacks_input (workspace->runner))
    {
      sw_workspace_show_message (workspace, "%s", _ ("There is no tree to copy."));
      return;
    }

  const SwParseTree *tree = sw_parse_get_tree (parse);
  SwInput *input = sw_timeline_get_setup (sw_runner_get_timeline (workspace->runner))->input;
  guint32 first = node != SW_NONE ? node : 0;
  guint32 n_all = node != SW_NONE ? tree->nodes[node].after - node : tree->n_nodes;
  guint32 n = MIN (n_all, MAX_NODES);
  g_autofree char *text = sw_nodes_dup_lines (tree, first, first + n, input);

  gdk_clipboard_set_text (clipboard, text);
  if (n < n_all)
    sw_workspace_show_message (workspace,
                               g_dngettext (GETTEXT_PACKAGE, "Copied the first %u line of %u.",
                                            "Copied the first %u lines of %u.", n),
                               n, n_all);
  else if (n == tree->n_nodes)
    sw_workspace_show_message (workspace, "%s", _ ("Copied the tree."));
  else
    sw_workspace_show_message (workspace, "%s", _ ("Copied this part of the tree."));
}
