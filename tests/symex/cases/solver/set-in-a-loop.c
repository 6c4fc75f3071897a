// A local that is declared in a loop has what that turn gave it.
// seacoral: --entrypoint sum
int sum(unsigned char step)
{
    int total = 0;
    for (int turn = 0; turn < 3; turn++) {
        int next = total + step;
        int pair[2] = {turn, next};
        if (pair[0] > 2) // @dead
            return -1;
        total = pair[1];
    }
    return total;
}
