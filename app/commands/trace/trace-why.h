/* `trace --why`: for each token, the other patterns that matched and why they lost. */
#pragma once

#include "engine/parse/parse.h"

/* Prints nothing unless the step before the position ended a token. */
void sw_print_why (SwParse *parse, guint64 position, gboolean is_json);
