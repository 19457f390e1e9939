/* An expression on one line, without its actions and priorities. Only Ragel's are respelled. Each
 * function appends printable UTF-8. */
#pragma once

#include "engine/syntax/tree.h"

/* Returns FALSE if it had to be cut to that many columns. It takes no longer than they do. */
gboolean sw_append_expr (GString *out, const SwFile *file, const SwExpr *expr, guint max_columns);
/* a::b */
void sw_append_name_path (GString *out, const SwNamePath *path);
/* Its name, or its code in braces. */
void sw_append_action_def (GString *out, const SwActionDef *action, guint max_chars);
/* c, or !c */
void sw_append_condition (GString *out, const SwEmbedding *condition);
