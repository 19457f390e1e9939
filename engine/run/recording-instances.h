/* Tells which parser instance each recorded call of `write exec` belongs to. */
#pragma once

#include <glib.h>

typedef struct SwInstances SwInstances;

/* One call that is under way. */
typedef struct
{
  guint instance; /* counted from 0, in the order of their first calls */
  /* For the reader. */
  gint64 p;       /* at the call's last event that had a move */
  guint16 length; /* of its events so far, modulo 65,536 */
  /*< private >*/
  gpointer parser;
} SwCall;

SwInstances *sw_instances_new (void);
void sw_instances_free (SwInstances *instances);

void sw_instances_init (SwInstances *instances, guint64 process, guint64 owner, guint64 cs);
/* The instances own a call until it exits, or another enters under its number. */
SwCall *sw_instances_enter (SwInstances *instances, guint64 process, guint64 number, guint64 owner,
                            guint64 cs);
/* NULL if no such call is under way. */
SwCall *sw_instances_find_call (SwInstances *instances, guint64 process, guint64 call);
void sw_instances_exit (SwInstances *instances, guint64 process, guint64 call, guint64 cs);
/* Forgets a call, as when its number is taken by a call of another machine. */
void sw_instances_drop_call (SwInstances *instances, guint64 process, guint64 call);
/* Those that have had a call. */
guint sw_instances_count (const SwInstances *instances);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwInstances, sw_instances_free)
