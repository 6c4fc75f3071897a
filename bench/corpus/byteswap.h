/* gnulib's digests expect this of the C library, and newlib lacks it. */
#define bswap_32(word) __builtin_bswap32(word)
#define bswap_64(word) __builtin_bswap64(word)
