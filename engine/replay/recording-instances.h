/* Tells which parser instance each recorded call of `write exec` belongs to.
 *
 * The best evidence is the call's *owner*, the address at which the parser keeps its state. Without
 * one, a call is matched to a parser that was left in the state that it starts in. A call that
 * could be any of several parsers' begins an instance of its own, so that no instance is a run that
 * did not happen. */
#pragma once

#include "engine/machine/machine.h"

typedef struct SwInstances SwInstances;

/* A parser, as `write init` or the start of a call shows it. */
typedef struct
{
  guint64 process;
  guint64 owner; /* 0 if it is not known */
  guint64 cs;
  gboolean may_be_copy; /* the owner may be a variable that several parsers pass through */
} SwParserEvent;

/* One call of `write exec`. */
typedef struct
{
  guint instance; /* counted from 0, in the order of their first calls; SW_NONE once it has ended */
  /* For the reader. */
  gint64 p;              /* at the call's last event that gave p */
  guint16 length;        /* of its events so far, modulo 65,536 */
  gboolean has_no_start; /* it is inherited, and no event has given its p and cs yet */
} SwRecordedCall;

/* Borrows the machine. */
SwInstances *sw_instances_new (const SwMachine *machine);
void sw_instances_free (SwInstances *instances);

void sw_instances_write_init (SwInstances *instances, const SwParserEvent *event);
/* The instances own the call, and use it again for the next that enters under its number. */
SwRecordedCall *sw_instances_enter (SwInstances *instances, const SwParserEvent *event,
                                    guint64 number);
/* The same for a call of another machine. */
void sw_instances_enter_other (SwInstances *instances, guint64 process, guint64 number);
/* NULL if no such call is under way. With may_inherit, one that only another process has entered is
 * taken to go on in a child after a fork, and begins an instance. */
SwRecordedCall *sw_instances_find_call (SwInstances *instances, guint64 process, guint64 number,
                                        gboolean may_inherit);
void sw_instances_exit (SwInstances *instances, SwRecordedCall *call, guint64 cs);
/* Ends a call in a state that is not known. */
void sw_instances_drop_call (SwInstances *instances, SwRecordedCall *call);
/* The process has ended in order. */
void sw_instances_finish (SwInstances *instances, guint64 process);

/* Those that have had a call. */
guint sw_instances_count (const SwInstances *instances);

typedef struct
{
  gboolean is_unsure; /* a call that was given to another may have come before or after its own */
  gboolean is_forked; /* it is what a child process did with a parser that its parent began */
  gboolean has_left;  /* its process is known to have gone on after its last call */
} SwInstanceFacts;

SwInstanceFacts sw_instances_describe (const SwInstances *instances, guint instance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwInstances, sw_instances_free)
