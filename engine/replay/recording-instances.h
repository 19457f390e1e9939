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

/* One call that is under way. */
typedef struct
{
  guint instance; /* counted from 0, in the order of their first calls */
  /* For the reader. */
  gint64 p;              /* at the call's last event that gave p */
  guint16 length;        /* of its events so far, modulo 65,536 */
  gboolean has_no_start; /* it is inherited, and no event has given its p and cs yet */
} SwRecordedCall;

/* Borrows the machine. */
SwInstances *sw_instances_new (const SwMachine *machine);
void sw_instances_free (SwInstances *instances);

void sw_instances_write_init (SwInstances *instances, const SwParserEvent *event);
/* The instances own a call until it exits, or another enters under its number. */
SwRecordedCall *sw_instances_enter (SwInstances *instances, const SwParserEvent *event,
                                    guint64 number);
/* The same for a call of another machine. */
void sw_instances_enter_other (SwInstances *instances, guint64 process, guint64 number);
/* Begins an instance for a call that a child process goes on with after a fork. NULL unless only
 * another process has entered under this number. */
SwRecordedCall *sw_instances_inherit_call (SwInstances *instances, guint64 process, guint64 number);
/* NULL if no such call is under way. */
SwRecordedCall *sw_instances_find_call (SwInstances *instances, guint64 process, guint64 call);
void sw_instances_exit (SwInstances *instances, guint64 process, guint64 call, guint64 cs);
/* Ends any such call in a state that is not known, as when its number is taken by another. */
void sw_instances_drop_call (SwInstances *instances, guint64 process, guint64 call);
/* The process has ended in order. */
void sw_instances_finish (SwInstances *instances, guint64 process);

/* Those that have had a call. */
guint sw_instances_count (const SwInstances *instances);
/* Whether a call that was given to another instance may have come before or after its own. */
gboolean sw_instances_is_unsure (const SwInstances *instances, guint instance);
/* Whether it is what a child process did with a parser that its parent began. */
gboolean sw_instances_is_forked (const SwInstances *instances, guint instance);
/* Whether its process is known to have gone on after its last call. */
gboolean sw_instances_has_left (const SwInstances *instances, guint instance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwInstances, sw_instances_free)
