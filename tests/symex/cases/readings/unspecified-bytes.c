// An initializer says nothing of padding or of the rest of a union, however Clang writes it.
// seacoral: --entrypoint stale

union small { unsigned char tag; unsigned long word; };
union large { unsigned char tag; unsigned char bytes[64]; };
struct padded { char tag; int value; };
struct message { int kind; union small body; };

static const union small kTemplate = {1};

static union large made(void) { return (union large){0}; }

static int rest_of_small(void)
{
    union small a = {0}, b = {0};
    if (a.word != 0) // @open
        return 1;
    return a.word != b.word ? 2 : 0; // @open
}

static int rest_of_large(unsigned char tag)
{
    union large constant = {0}, computed = {tag};
    if (constant.bytes[9] != 0) // @open
        return 1;
    if (computed.bytes[9] != 0) // @open
        return 2;
    return made().bytes[9] != 0 ? 3 : 0; // @open
}

static int rest_of_member(void)
{
    struct message message = {0, {0}};
    return message.body.word != 0 ? 1 : 0; // @open
}

static int padding(void)
{
    struct padded cleared = {0}, copied = {1, 2};
    if (((unsigned char *)&cleared)[1] != 0) // @open
        return 1;
    return ((unsigned char *)&copied)[1] != 0 ? 2 : 0; // @open
}

static int rest_of_constant(void)
{
    union small copy = kTemplate;
    return copy.word != 1 ? 1 : 0; // @open
}

void stale(int which, unsigned char tag)
{
    switch (which) {
    case 0: rest_of_small(); break;
    case 1: rest_of_large(tag); break;
    case 2: rest_of_member(); break;
    case 3: padding(); break;
    case 4: rest_of_constant(); break;
    }
}
