// Where the processor can, a compiler may round the product and the sum only once.
// seacoral: --entrypoint has_residue --c-pre-processor-flags=-mfma
int has_residue(void)
{
    double tenth = 0.1, ten = 10;
    return tenth * ten - 1 != 0 ? 1 : 0; // @open @may-fault
}
