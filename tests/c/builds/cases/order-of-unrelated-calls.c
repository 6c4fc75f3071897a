// Calls that write different objects give the same result in any order, so the proof stands.
// seacoral: --entrypoint distance --non-null left
struct reader { unsigned char at; };

static unsigned char taken;

static unsigned char next(struct reader *reader) { return reader->at++; }
static unsigned char take(void) { return taken++; }

int distance(struct reader *left, unsigned char step)
{
    if (next(left) + take() + step > 765) // @dead
        return 1;
    return 0;
}
