// With this flag there may be memory at address zero, so a read says nothing of the pointer.
// seacoral: --entrypoint first --c-pre-processor-flags=-fno-delete-null-pointer-checks
int first(const int *vectors)
{
    int value = *vectors; // @may-fault
    return vectors == 0 ? -1 : value; // @open
}
