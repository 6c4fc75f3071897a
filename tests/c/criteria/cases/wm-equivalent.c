// Mutants that no input tells from the original are proved equivalent; floats and updates count.
// seacoral: --entrypoint rescale --criterion WM
// findings: none

double rescale(unsigned count, unsigned char step, double gain, unsigned total[static 1])
{
    if (step < 256)             // @dead
        total[0] += step;
    count = count * 1;          // @dead
    if (count == 3 && gain > 0)
        return -gain;
    return gain / 4;
}
