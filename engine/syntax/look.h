/* What assertions mean. A path through an expression carries a *look*: the kind of key that it has
 * just read, and the kinds that the assertions since then let come next. */
#pragma once

#include "engine/syntax/tree.h"

/* 0 is that of a path that cannot go on, and every function keeps it so. */
typedef guint32 SwLook;

#define SW_LOOK_START ((SwLook) 0x1F)

extern const SwRange sw_word_keys[4];

SwLook sw_look_assert (SwLook look, SwAssertion assertion);
/* assertions has a bit for each SwAssertion of the expression, so that looks differ only where one
 * of those can tell. */
SwLook sw_look_read (SwLook look, SwKey key, guint assertions);
/* Lowers *last to a key up to which all are read as this one is. */
void sw_look_bound_key (SwKey key, SwKey *last);
gboolean sw_look_may_end (SwLook look);
/* Whether anything at all may come next. */
gboolean sw_look_is_free (SwLook look);
