/* Prints what `statewalk test` found, on standard output. */
#pragma once

#include "engine/cases/test-report.h"

/* Without lists_all, a very long list of what is not covered is cut short. */
void sw_print_test_report (const SwTestReport *report, gboolean lists_all);
void sw_print_test_report_json (const SwTestReport *report, gboolean lists_all);

/* Each takes an array of SwCase. */
void sw_print_cases (const GPtrArray *cases);
void sw_print_cases_json (const GPtrArray *cases);

/* In tenths, rounded down so that only all is 100 %. All of nothing is 100 % too. */
double sw_tally_get_percent (SwTally tally);
