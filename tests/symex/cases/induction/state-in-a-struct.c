// The bound holds of a field, which a helper changes through a pointer.
// seacoral: --entrypoint fill_bits
struct writer {
    unsigned bits;
    unsigned bytes;
};

static void put_bit(struct writer *writer)
{
    if (++writer->bits == 8) {
        writer->bits = 0;
        writer->bytes++;
    }
}

unsigned fill_bits(unsigned count)
{
    struct writer writer = { 0, 0 };

    for (unsigned i = 0; i < count; i++)
        put_bit(&writer);
    if (writer.bits >= 8) // @dead
        return 0;
    return writer.bytes;
}
