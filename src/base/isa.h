/* Which build of the vector kernels runs. Every build gives the same results. */
#ifndef BRN_BASE_ISA_H
#define BRN_BASE_ISA_H

typedef enum BrnIsa { BRN_ISA_BASELINE, BRN_ISA_AVX2, BRN_ISA_AVX512 } BrnIsa;

/* The widest set that this processor has. The environment's BURIN_ISA (baseline, avx2 or avx512) can lower it. */
BrnIsa brn_isa(void);

/* The narrowest that still takes `count` lanes at once. Empty lanes cost time to fill. */
static inline BrnIsa brn_isa_for(BrnIsa isa, unsigned count) {
    BrnIsa enough = count <= 4 ? BRN_ISA_BASELINE : count <= 8 ? BRN_ISA_AVX2 : BRN_ISA_AVX512;
    return enough < isa ? enough : isa;
}
const char *brn_isa_name(BrnIsa isa);

/* A file named *_lanes.c is compiled once for each set, and names what it exports with BRN_LANES_NAME. */
#ifdef __x86_64__
#define BRN_LANES_DECLARE(Type, name) extern Type name##_baseline, name##_avx2, name##_avx512
#define BRN_LANES_PICK(name, isa)                                                                                      \
    ((isa) == BRN_ISA_AVX512 ? name##_avx512 : (isa) == BRN_ISA_AVX2 ? name##_avx2 : name##_baseline)
#else
#define BRN_LANES_DECLARE(Type, name) extern Type name##_baseline
#define BRN_LANES_PICK(name, isa) ((void)(isa), name##_baseline)
#endif

#endif
