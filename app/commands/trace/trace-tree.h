/* A parse tree on standard output, for people or as lines of JSON. */
#pragma once

#include "engine/input/input.h"
#include "engine/parse/parse-tree.h"

void sw_print_tree (const SwParseTree *tree, SwInput *input);
void sw_print_tree_as_json (const SwParseTree *tree);
