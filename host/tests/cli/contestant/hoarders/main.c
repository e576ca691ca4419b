// Leaks as many megabytes as its argument says, frees 300 MB more, and answers a 1x1 grid.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char direction[STATIC_BYTES];

static void *piece(void) { return memset(malloc(1 << 16), 1, 1 << 16); }

int main(int count, char **args) {
    for (int i = 0; i < atoi(args[1]) * 16; i++) piece();
    for (int i = 0; i < 300 * 16; i++) free(piece());
    scanf("%*d %*d %*s %*d %*d %1s", direction);
    puts(direction);
}
