/* Prints JSON objects on standard output, one a line. A trace prints millions, so this appends to
 * one buffer where json-glib would build a tree for each.
 *
 * A name is a member's, in plain ASCII, or NULL for an item of an array and for the outermost
 * object, with which an empty line begins. */
#pragma once

#include "engine/input/input.h"

/* Closes the outermost object, prints it and empties the line for the next. */
void sw_json_print (GString *line);

/* NULL gives null. A byte that is not UTF-8 becomes the four characters \xHH. */
void sw_json_add_string (GString *line, const char *name, const char *value);
void sw_json_add_strings (GString *line, const char *name, GStrv values);
void sw_json_add_int (GString *line, const char *name, gint64 value);
void sw_json_add_boolean (GString *line, const char *name, gboolean value);
/* The same under a name that the user wrote, which may be any text. */
void sw_json_add_answer (GString *line, const char *name, gboolean value);
/* Each leaves the member out if the value is NULL or FALSE. */
void sw_json_add_optional (GString *line, const char *name, const char *value);
void sw_json_add_flag (GString *line, const char *name, gboolean value);
/* The members file, line and column; null, 0 and 0 for a span with no source. */
void sw_json_add_place (GString *line, SwSpan span);
/* The members that give an input: as sw_spell_keys_as_text() and sw_spell_keys() have it. */
void sw_json_add_witness (GString *line, const SwSpelling *as_text, const SwSpelling *best);
/* The member unless, from an array of SwPossibleAbort. */
void sw_json_add_unless (GString *line, const SwMachine *machine, const GArray *sites);

void sw_json_begin_array (GString *line, const char *name);
void sw_json_end_array (GString *line);
void sw_json_begin_object (GString *line, const char *name);
void sw_json_end_object (GString *line);
