/* The keys of an edge in the grammar's own words: token, or alnum - 'x', '_'.
 *
 * A name is given only for just the keys that it stands for. One of the user's is given only where
 * the edge came from that definition, so a machine built without origins has only built-in names.
 * The classes are sw_compilation_get_classes(), and may be NULL. */
#pragma once

#include "engine/machine/machine.h"
#include "engine/syntax/classes.h"

/* Names the keys that take any of these edges, if that is a single name, or else is much shorter
 * than their list and has at most max_columns. Unless it must be exact, a name may be that of a
 * rule which also matches longer input. Returns FALSE if it has appended nothing. */
gboolean sw_class_names_append (GString *out, const SwNamedClasses *classes,
                                const SwMachine *machine, const guint32 *edges, guint n_edges,
                                guint max_columns, gboolean must_be_exact);

/* Those names, or else what sw_words_append_joint_keys() says. */
void sw_class_names_append_keys (GString *out, const SwNamedClasses *classes,
                                 const SwMachine *machine, const guint32 *edges, guint n_edges);
/* For a tooltip: sw_words_append_edge(), and on a second line what the names stand for. */
void sw_class_names_append_edge (GString *out, const SwNamedClasses *classes,
                                 const SwMachine *machine, guint32 edge);
