/* Open CASCADE's writer, for C. */
#ifndef BRN_TEST_FORMATS_MODULES_STEP_REWRITE_H
#define BRN_TEST_FORMATS_MODULES_STEP_REWRITE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps the shapes and their tree, but no names. */
bool test_step_rewrite_as_ap203(const char *from, const char *to);

#ifdef __cplusplus
}
#endif

#endif
