// seacoral: --entrypoint misuse --treat-pointer-as-string text --non-null text
// seacoral: --libfuzzer-runs 15000
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char table[4];

int misuse(int how, const char *text, unsigned char size)
{
    char local[4] = "abc";
    char *block = malloc(4);
    if (how == 1) free(block);
    if (how == 2) abort(); // @precondition abort @open
    if (how == 3) strcpy(local, text); // @finding stack-buffer-overflow
    if (how == 4) memset(block, 0, size); // @precondition heap-buffer-overflow
    if (how == 5) sprintf(table, "%d!", size); // @precondition global-buffer-overflow
    if (how == 6) free(block + 1); // @finding bad-free @open
    if (how == 7) return (int)strlen(strchr(text, ':')); // @finding invalid-memory-address
    if (how == 1 && size != 9) return 0; // @open
    free(block); // @finding double-free
    return local[0];
}
