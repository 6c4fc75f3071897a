// A table's entries may be static locals, of a function that is never called.
// seacoral: --entrypoint position_of
// labels: 4
// findings: none
#define NOTE(code) static const int note_##code __attribute__((used, section("codes"))) = code

extern const int __start_codes[], __stop_codes[];

void notes(void)
{
    NOTE(12);
    NOTE(34);
}

int position_of(unsigned char code)
{
    for (const int *known = __start_codes; known != __stop_codes; known++) {
        if (*known == code)
            return 1 + (int)(known - __start_codes);
    }
    return 0;
}
