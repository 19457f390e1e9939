#include "engine/emit/action-pieces.h"

gboolean
sw_list_runs_user_action (const SwMachine *machine, guint32 list)
{
  SwActionIter iter = sw_machine_iterate_actions (machine, list);
  guint32 action;

  return sw_action_iter_next (&iter, &action);
}

static gboolean
code_has_piece (const SwCode *code, SwPieceKind kind)
{
  for (guint i = 0; code != NULL && i < code->n_pieces; i++)
    if (code->pieces[i].kind == kind || code_has_piece (code->pieces[i].argument, kind))
      return TRUE;
  return FALSE;
}

gboolean
sw_list_has_piece (const SwMachine *machine, guint32 list, SwPieceKind kind)
{
  SwActionIter iter = sw_machine_iterate_actions (machine, list);

  for (guint32 action; sw_action_iter_next (&iter, &action);)
    if (code_has_piece (machine->actions[action].code, kind))
      return TRUE;
  return FALSE;
}

gboolean
sw_machine_has_piece (const SwMachine *machine, SwPieceKind kind)
{
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].is_used && code_has_piece (machine->actions[i].code, kind))
      return TRUE;
  return FALSE;
}
