/* Builds and determinises the NFA of each instance, and runs the checks that need them, all within
 * one budget. */
#pragma once

#include "engine/check/checks/checks.h"

/* Runs all stages but on_machine of some SwChecks. It sorts the array. */
void sw_run_nfa_checks (SwChecker *checker, GPtrArray *checks);
