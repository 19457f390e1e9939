/* Gathers a log in SARIF 2.1.0, of one run. */
#pragma once

#include "engine/check/report/report.h"

typedef struct SwSarif SwSarif;

/* It borrows checkout, which is from sw_dup_checkout_folder(). */
SwSarif *sw_sarif_new (const char *checkout, gboolean has_baseline);
void sw_sarif_free (SwSarif *sarif);

/* A finding is a result, and a diagnostic is a notification of the tool's. */
void sw_sarif_add_finding (SwSarif *sarif, const SwFinding *finding,
                           const SwCompilation *compilation);
void sw_sarif_add_diagnostic (SwSarif *sarif, const SwDiagnostic *diagnostic);

/* Prints the log on standard output. is_complete says that every file could be checked. */
void sw_sarif_print (SwSarif *sarif, gboolean is_complete);
