#include "engine/emit/action-lists.h"

static gboolean
pattern_runs_any (const SwMachine *machine, guint32 pattern, SwActionTest test, gconstpointer data)
{
  guint32 action = sw_machine_get_pattern_action (machine, pattern);

  return action != SW_NONE && test (&machine->actions[action], data);
}

static gboolean
action_runs_any (const SwMachine *machine, guint32 index, SwActionTest test, gconstpointer data)
{
  const SwAction *action = &machine->actions[index];

  switch (action->kind)
    {
    case SW_ACTION_USER:
      return test (action, data);
    case SW_ACTION_LAST:
    case SW_ACTION_NEXT:
    case SW_ACTION_LAG:
      return pattern_runs_any (machine, action->pattern, test, data);
    case SW_ACTION_SWITCH:
      for (guint32 i = 0; i < machine->lists[action->patterns].length; i++)
        if (pattern_runs_any (machine, machine->lists[action->patterns].items[i], test, data))
          return TRUE;
      return FALSE;
    default:
      return FALSE;
    }
}

gboolean
sw_list_runs_any (const SwMachine *machine, guint32 list, SwActionTest test, gconstpointer data)
{
  for (guint32 i = 0; i < machine->lists[list].length; i++)
    if (action_runs_any (machine, machine->lists[list].items[i], test, data))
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
