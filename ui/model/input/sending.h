/* Playing a machine of events without typing: what can be sent from the debugger's position. */
#pragma once

#include "ui/model/run/debugger.h"

/* Where the next event would be read. After a rejection, or at a question about an event, that is
 * the place of that event. */
typedef struct
{
  const SwMachine *machine;
  guint32 state;
  gint64 offset;
} SwSendingPlace;

/* FALSE if the machine reads no events, or it never comes to rest from here. */
gboolean sw_sending_find_place (SwRunner *runner, SwDebugger *debugger, SwSendingPlace *place);

/* The events that a transition takes there, in the author's order. The caller clears them. */
SwIndices sw_sending_list_events (const SwSendingPlace *place);
/* The first of those that takes an edge, or a statechart's transition; or SW_NONE. */
guint32 sw_sending_find_event_of_edge (const SwSendingPlace *place, guint32 edge);
guint32 sw_sending_find_event_of_transition (const SwSendingPlace *place,
                                             const SwChartTransition *transition);
/* The states that an event may lead to, as printable text. The caller frees it. */
char *sw_sending_dup_targets (const SwSendingPlace *place, guint32 event);

/* Takes that step. If the input went on otherwise, the runner keeps it for the user to restore. */
void sw_sending_send (SwRunner *runner, SwDebugger *debugger, guint32 event);
