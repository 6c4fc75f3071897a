// A stub may write a whole struct through its argument.
// seacoral: --entrypoint classify

struct sample {
    unsigned valid : 1;
    int level;
    long stamp;
};

void read_sample(struct sample *sample);

int classify(void)
{
    struct sample sample = {0};
    read_sample(&sample);
    if (sample.valid && sample.level == 123456)
        return 1;
    return 0;
}
