/* USD, as text (.usda), as a binary crate (.usdc), as either (.usd) and in a package (.usdz).
 *
 * layer/ has what one file holds, in each encoding. stage/ composes layers into one tree of prims. read/ turns that
 * tree into the scene, and write/ turns the scene into one layer. */
#ifndef BRN_FORMATS_USD_USD_H
#define BRN_FORMATS_USD_USD_H

#include "formats/common/job.h"

void brn_usd_read(BrnFormatJob *job, BrnBytes file);
void brn_usd_write(BrnFormatJob *job);

#endif
