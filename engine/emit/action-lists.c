#include "engine/emit/action-lists.h"

gboolean
sw_list_runs_any (const SwMachine *machine, guint32 list, SwActionTest test, gconstpointer data)
{
  SwActionIter iter = sw_machine_iterate_actions (machine, list);

  for (guint32 action; sw_action_iter_next (&iter, &action);)
    if (test (&machine->actions[action], data))
      return TRUE;
  return FALSE;
}

static gboolean
code_has_piece (const SwCode *code, SwPieceKind kind)
{
  for (guint i = 0; code != NULL && i < code->n_pieces; i++)
    if (code->pieces[i].kind == kind || code_has_piece (code->pieces[i].argument, kind))
      return TRUE;
  return FALSE;
}

static gboolean
action_has_piece (const SwAction *action, gconstpointer data)
{
  SwPieceKind kind = *(const SwPieceKind *) data;

  return kind == SW_PIECE_TEXT || code_has_piece (action->code, kind);
}

gboolean
sw_list_has_piece (const SwMachine *machine, guint32 list, SwPieceKind kind)
{
  return sw_list_runs_any (machine, list, action_has_piece, &kind);
}

gboolean
sw_machine_has_piece (const SwMachine *machine, SwPieceKind kind)
{
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].is_used && code_has_piece (machine->actions[i].code, kind))
      return TRUE;
  return FALSE;
}
