// Where the effect of a pragma ends is not on the allow-list.
// seacoral: --entrypoint fits
// report: does not model #pragma pack at packed-by-pragma.c:4
#pragma pack(push, 1)
struct header { char tag; int length; };
#pragma pack(pop)

int fits(unsigned char room) { return room % 5 >= sizeof(struct header) ? 1 : 0; } // @open
