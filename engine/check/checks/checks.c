#include "engine/check/checks/checks.h"

#define WITNESSES (SW_NEEDS_REACH | SW_NEEDS_PLAIN_PATHS)
/* What it takes to show a reading with a witness, and to report an overlap. */
#define READINGS (SW_NEEDS_GRAMMAR | WITNESSES)
#define OVERLAPS (SW_NEEDS_RAGEL | READINGS | SW_NEEDS_EXPLOSIONS | SW_NEEDS_LIVENESS)
/* What it takes to follow the jumps of actions. */
#define JUMPS                                                                                      \
  (SW_NEEDS_RAGEL | SW_NEEDS_GRAMMAR | SW_NEEDS_HOST_CODE | SW_NEEDS_CONTROL_FLOW | WITNESSES)
/* What it takes to compare with Ragel's generated code. */
#define CODE (SW_NEEDS_RAGEL | SW_NEEDS_GRAMMAR | SW_NEEDS_HOST_CODE | WITNESSES)
/* What it takes to show a literal with a witness. */
#define LITERALS (SW_NEEDS_RAGEL | SW_NEEDS_GRAMMAR | WITNESSES | SW_NEEDS_ORIGINS)

/* Their order does not matter. */
const SwCheck sw_checks[] = {
  { .on_overlaps = sw_check_ambiguous_parses, .needs = OVERLAPS, .precedence = 3 },
  { .on_machine = sw_check_backtracking, .needs = SW_NEEDS_REGEX | SW_NEEDS_GRAMMAR },
  { .on_machine = sw_check_call_stack, .needs = JUMPS, .gives_errors = TRUE },
  { .on_machine = sw_check_char_sign, .needs = CODE },
  { .on_machine = sw_check_chart_loops, .needs = SW_NEEDS_CHART_RUNS, .gives_errors = TRUE },
  { .on_machine = sw_check_chart_states, .needs = SW_NEEDS_CHART_RUNS },
  { .on_machine = sw_check_chart_transitions, .needs = SW_NEEDS_CHART_RUNS },
  { .on_machine = sw_check_code_style, .needs = CODE },
  { .on_machine = sw_check_condition_gaps, .needs = CODE },
  { .on_overlaps = sw_check_condition_order, .needs = SW_NEEDS_RAGEL | READINGS, .precedence = 1 },
  { .on_overlaps = sw_check_cut_offs, .needs = OVERLAPS | SW_NEEDS_DEAD_PARTS, .precedence = 4 },
  { .on_machine = sw_check_dead_states,
    .needs = SW_NEEDS_GRAMMAR | SW_NEEDS_NO_LEXER | SW_NEEDS_DEAD_PARTS | WITNESSES },
  { .on_machine = sw_check_default_rule, .needs = SW_NEEDS_LEXER },
  { .on_machine = sw_check_endless_loops, .needs = JUMPS, .gives_errors = TRUE },
  { .on_instance = sw_check_endless_tokens, .needs = SW_NEEDS_RAGEL | READINGS },
  { .on_nfas = sw_check_idle_embeddings,
    .needs = SW_NEEDS_RAGEL | SW_NEEDS_GRAMMAR | SW_NEEDS_DEAD_PARTS,
    .unless_warned_by = sw_check_cut_offs },
  { .on_machine = sw_check_jumps_at_eof, .needs = CODE },
  { .on_instance = sw_check_lost_stores, .needs = JUMPS | SW_NEEDS_LIVE_STORES },
  { .on_machine = sw_check_misread_literals, .needs = LITERALS },
  { .on_machine = sw_check_quirks,
    .on_instance = sw_prove_quirks,
    .needs = SW_NEEDS_RAGEL | SW_NEEDS_GRAMMAR },
  { .on_nfas = sw_check_repeated_alternatives, .needs = SW_NEEDS_RAGEL | SW_NEEDS_GRAMMAR },
  { .on_instance = sw_check_shadowed_patterns, .needs = SW_NEEDS_RAGEL | READINGS },
  { .on_machine = sw_check_similar_names, .needs = SW_NEEDS_CHART_RUNS },
  { .on_machine = sw_check_start_conditions, .needs = SW_NEEDS_LEXER },
  { .on_machine = sw_check_state_explosions,
    .on_instance = sw_prove_state_explosions,
    .needs = SW_NEEDS_RAGEL | READINGS | SW_NEEDS_EXPLOSIONS },
  { .on_overlaps = sw_check_stray_actions, .needs = OVERLAPS, .precedence = 5 },
  { .on_nfas = sw_check_subtractions, .needs = SW_NEEDS_RAGEL | SW_NEEDS_GRAMMAR },
  { .on_overlaps = sw_check_swallowed_terminators, .needs = OVERLAPS, .precedence = 2 },
  { .on_machine = sw_check_table_rows, .needs = SW_NEEDS_ROWS | SW_NEEDS_CHART_RUNS },
  { .on_machine = sw_check_union_precedence, .needs = LITERALS },
  { .on_machine = sw_check_unmatched_rules, .needs = SW_NEEDS_LEXER },
  { .on_machine = sw_check_unset_eof, .needs = CODE },
  { .on_machine = sw_check_unused_names, .needs = SW_NEEDS_GRAMMAR },
};

const guint sw_n_checks = G_N_ELEMENTS (sw_checks);
