/* Calls between C and the page's scripts. */
#ifndef BRN_HOST_WEB_SCRIPT_H
#define BRN_HOST_WEB_SCRIPT_H

/* A function that a script defines, and one that a script calls, by that name. Other targets only lint this code. */
#ifdef __wasm__
#define BRN_FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))
#define BRN_TO_PAGE(name) __attribute__((export_name(#name)))
#else
#define BRN_FROM_PAGE(name)
#define BRN_TO_PAGE(name)
#endif

/* Stops the sketch, and shows why. */
BRN_FROM_PAGE(fail) void brn_web_fail(const char *message);
/* Drops what the page is doing for that address, about which it then says no more. */
BRN_FROM_PAGE(cancel) void brn_web_cancel(const void *task);

/* page.c: lets the sketch's streams take what has been fetched, and ask for more. */
void brn_web_keep_streaming(void);

#endif
