/* Prints the tests' STEP assembly, for the scripts that need CAD parts. */
#include "support/folder.h"
#include "support/step.h"

#include <stdlib.h>

int main(void) {
    char *text = test_read_file(test_write_step_parts("parts.step"), NULL);
    int written = fputs(text, stdout);
    free(text);
    return written < 0;
}
