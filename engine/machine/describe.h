/* The words for a machine's parts, the same in the window, in pictures and on the command line.
 * Each function appends valid, printable UTF-8 that is not markup. */
#pragma once

#include "engine/machine/machine.h"

/* Host code on one line, with gap for each run of white space, and cut if max_chars is not 0. */
void sw_describe_code (GString *out, SwSpan span, const char *gap, guint max_chars);

/* The same for an expression, or "default rule" for a lexer's, which has no text. */
void sw_describe_pattern (GString *out, SwSpan span, guint max_chars);

/* Its name if it has one, or else its number. */
void sw_describe_state (GString *out, const SwMachine *machine, guint32 state);
/* A key's exported, imported or event name, which the machine owns, or NULL. */
const char *sw_describe_find_key_name (const SwMachine *machine, SwKey key);
/* That name; else 'a', SP, ESC, '\n', 0xC3 or a number. */
void sw_describe_key (GString *out, const SwMachine *machine, SwKey key);
/* 'a'..'z', '_' */
void sw_describe_ranges (GString *out, const SwMachine *machine, const SwRange *ranges, guint n);
/* The values of a set of conditions: c, !d */
void sw_describe_outcome (GString *out, const SwMachine *machine, guint32 conditions,
                          guint32 outcome);
/* All keys of an edge, with their conditions: 'a'..'z', '0'(c, !d). */
void sw_describe_edge_keys (GString *out, const SwMachine *machine, guint32 edge);
/* What scripts and --assume know an action by: its name, or the line:column of its '{', after the
 * file's name if it is in an included file. */
void sw_describe_action_id (GString *out, const SwMachine *machine, guint32 action);
/* A place in the same form as an anonymous action's. */
void sw_describe_place (GString *out, const SwMachine *machine, SwSpan span);
/* For people: its name, or its code on one line in braces, cut to about max_chars if that is not
 * 0. */
void sw_describe_action (GString *out, const SwMachine *machine, guint32 action, guint max_chars);
/* What stays the same when an action moves: its name, or its code less white space, in braces. */
void sw_describe_action_identity (GString *out, const SwMachine *machine, guint32 action);
/* request › header › field_name */
void sw_describe_rule_path (GString *out, const SwMachine *machine, guint32 rule);

/* What a function such as those above says of an index, as a new string. */
char *sw_dup_description (void (*describe) (GString *, const SwMachine *, guint32),
                          const SwMachine *machine, guint32 index);
