// A stub writes every row of a matrix, unless another parameter may say that there are fewer.
// seacoral: --entrypoint classify
// labels: 8
struct cell {
    short level;
};

void read_grid(struct cell grid[2][3]);
void read_rows(int rows[8][2], unsigned count);

int classify(void)
{
    struct cell grid[2][3] = {{{0}}};
    int one_row[1][2] = {{0}};

    read_grid(grid);
    if (grid[0][1].level == 7)
        return 1;
    if (grid[1][2].level == 9)
        return 2;
    read_rows(one_row, 1);
    if (one_row[0][0] > 3)
        return 3;
    if (one_row[0][1] < 0)
        return 4;
    return 0;
}
