// Another file may give the board another revision, though no test can.
// seacoral: --entrypoint is_late_board
// report: `revision' is weak
__attribute__((weak)) const int revision = 1;

int is_late_board(void)
{
    if (revision > 2) // @beyond
        return 1;
    return 0;
}
