// What a stub writes through its argument arrives as it is, even if it is no integer.
// seacoral: --entrypoint classify

void read_level(float *level);

int classify(void)
{
    float level = 0;
    read_level(&level);
    if (level == 0.375f)
        return 1;
    return 0;
}
