/* Prints the code that runs a machine, in Ruby. */
#pragma once

#include "engine/emit/exec.h"

/* The statements as Ruby spells them. */
const SwSyntax *sw_ruby_get_syntax (void);

/* Writes one begin ... end, which holds its own tables and so works wherever the variables do. */
void sw_ruby_write_exec (SwExec *exec);
