#ifndef BRN_PACKAGE_UTF8_H
#define BRN_PACKAGE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Well formed, as RFC 3629 has it, and without a zero. */
static inline bool brn_is_utf8(const char *text, size_t size) {
    static const uint32_t least[] = {1, 0x80, 0x800, 0x10000};
    for (const char *end = text + size; text < end;) {
        uint32_t code = (uint8_t)*text++, more = (code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
        if (code >= 0x80 && !more)
            return false;
        code &= 0x7fU >> more;
        for (uint32_t i = 0; i < more; i++) {
            if (text == end || (*text & 0xc0) != 0x80)
                return false;
            code = code << 6 | (*text++ & 0x3f);
        }
        if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
            return false;
    }
    return true;
}

#endif
