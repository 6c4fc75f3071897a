// Where, when and by what the code is compiled is no result of the code.
// seacoral: --entrypoint describe --non-null out
// suite: complain(?, ?, 'too low')
// suite: SC_CHECK_TEXT(out->function, "describe");
// suite: SC_CHECK_INT(out->level, 7);
// suite-lacks: _INT(out->open
// suite-lacks: _TEXT(out->open
#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define COMPLAIN(why) complain(__FILE__, __LINE__, why)

struct about {
    const char *open_file, *open_base, *open_time, *open_stamp, *open_where, *open_version, *open_pretty;
    const char *function;
    int open_line, open_second, open_day, open_length, level;
};

void complain(const char *file, int line, const char *why);

static const struct { const char *file; int line; } origin = {__FILE__, __LINE__};
static const char built[] = __DATE__ " " __TIME__;

void describe(int level, struct about *out)
{
    if (level < 0)
        COMPLAIN("too low");
    out->open_file = origin.file;
    out->open_line = origin.line;
    out->open_base = __BASE_FILE__;
    out->open_time = built;
    out->open_stamp = __TIMESTAMP__;
    out->open_where = "line " EXPANDED(__LINE__);
    out->open_version = __VERSION__;
    out->open_pretty = __PRETTY_FUNCTION__;
    out->open_second = __TIME__[7] - '0';
    out->open_day = __DATE__[5];
    out->open_length = sizeof __FILE__;
    out->function = __func__;
    out->level = 7;
}
