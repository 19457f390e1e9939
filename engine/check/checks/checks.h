/* The checks, and how each says what it needs. checks.c has the table of them. */
#pragma once

#include "engine/check/ambiguity/reported.h"

/* What is known once the NFAs of all instances have been determinised. */
typedef struct
{
  SwNfaContext *context;
  GHashTable *embeddings; /* from each embedding of an action to whether some reading runs it */
  gboolean is_complete;   /* all readings were followed */
} SwNfaSummary;

/* A check sets the function of each stage that it works in. The stages come in this order. Within
 * one, no check depends on another, except as its precedence says. */
typedef struct SwCheck
{
  /* Once, with the DFA. */
  void (*on_machine) (SwChecker *checker);
  /* For each instance, to explain overlaps. Returns FALSE if its share of the budget ran out. */
  gboolean (*on_overlaps) (SwChecker *checker, const SwSubsetGraph *graph, SwReported *reported);
  /* For each instance, to look for anything else in its readings. */
  void (*on_instance) (SwChecker *checker, const SwSubsetGraph *graph);
  /* Once, after all instances. */
  void (*on_nfas) (SwChecker *checker, const SwNfaSummary *summary);

  guint needs;           /* SwNeeds */
  gboolean gives_errors; /* so it also runs where only errors are wanted */
  /* For on_overlaps, and different for each. Of the checks that can explain one overlap, the one
   * with the lowest number does. */
  guint precedence;
  /* For on_nfas: leave it out if this check gave a warning, which explains what it would find. */
  gboolean (*unless_warned_by) (SwChecker *, const SwSubsetGraph *, SwReported *);
} SwCheck;

extern const SwCheck sw_checks[];
extern const guint sw_n_checks;

/* Each is in the file of its name, but that idle embeddings are in dead-states.c. */
void sw_check_backtracking (SwChecker *checker);
void sw_check_call_stack (SwChecker *checker);
void sw_check_char_sign (SwChecker *checker);
void sw_check_chart_loops (SwChecker *checker);
void sw_check_chart_states (SwChecker *checker);
void sw_check_chart_transitions (SwChecker *checker);
void sw_check_code_style (SwChecker *checker);
void sw_check_condition_gaps (SwChecker *checker);
void sw_check_dead_states (SwChecker *checker);
void sw_check_default_rule (SwChecker *checker);
void sw_check_endless_loops (SwChecker *checker);
void sw_check_jumps_at_eof (SwChecker *checker);
void sw_check_misread_literals (SwChecker *checker);
void sw_check_quirks (SwChecker *checker);
void sw_check_similar_names (SwChecker *checker);
void sw_check_start_conditions (SwChecker *checker);
void sw_check_state_explosions (SwChecker *checker);
void sw_check_table_rows (SwChecker *checker);
void sw_check_union_precedence (SwChecker *checker);
void sw_check_unmatched_rules (SwChecker *checker);
void sw_check_unset_eof (SwChecker *checker);
void sw_check_unused_names (SwChecker *checker);

gboolean sw_check_ambiguous_parses (SwChecker *checker, const SwSubsetGraph *graph,
                                    SwReported *reported);
gboolean sw_check_condition_order (SwChecker *checker, const SwSubsetGraph *graph,
                                   SwReported *reported);
gboolean sw_check_cut_offs (SwChecker *checker, const SwSubsetGraph *graph, SwReported *reported);
gboolean sw_check_stray_actions (SwChecker *checker, const SwSubsetGraph *graph,
                                 SwReported *reported);
gboolean sw_check_swallowed_terminators (SwChecker *checker, const SwSubsetGraph *graph,
                                         SwReported *reported);

void sw_check_endless_tokens (SwChecker *checker, const SwSubsetGraph *graph);
void sw_check_lost_stores (SwChecker *checker, const SwSubsetGraph *graph);
void sw_check_shadowed_patterns (SwChecker *checker, const SwSubsetGraph *graph);
void sw_prove_quirks (SwChecker *checker, const SwSubsetGraph *graph);
void sw_prove_state_explosions (SwChecker *checker, const SwSubsetGraph *graph);

void sw_check_idle_embeddings (SwChecker *checker, const SwNfaSummary *summary);
void sw_check_repeated_alternatives (SwChecker *checker, const SwNfaSummary *summary);
void sw_check_subtractions (SwChecker *checker, const SwNfaSummary *summary);
