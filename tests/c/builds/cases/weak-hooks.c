// Each test either leaves a weak function as it is or replaces it, whatever its parameters.
// seacoral: --entrypoint poll
// suite: on_sample_answers[0].is_replaced
// findings: none
struct sample { int level; };

static int seen;

__attribute__((weak)) void on_sample(struct sample *sample) { (void)sample; seen = 1; }

#pragma weak divisor
int divisor(int channel, const char *name) { return channel > 3 ? name[0] : 1; }

int poll(int channel)
{
    struct sample sample = {0};
    seen = 0;
    on_sample(&sample);
    if (!seen && sample.level > 5)
        return -1;
    return 100 / divisor(channel, "adc");
}
