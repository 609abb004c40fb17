#ifndef BRN_TOOLS_BUILDING_H
#define BRN_TOOLS_BUILDING_H

#include <stdint.h>
#include <stdio.h>

/* Writes an IFC4 building of that many elements. Every second one maps one of a few types, and no two of the others
 * have the same shape. The caller checks the stream for errors. */
void building_write(FILE *out, uint32_t elements);

#endif
