// seacoral: --entrypoint quoted_length
// report: it runs out of the string `text'
int quoted_length(const char *text)
{
    int length = 0;
    while (*text != '\0' && *text != '"') { // @finding heap-buffer-overflow
        text += *text == '\\' ? 2 : 1;
        length = length < 100 ? length + 1 : length; // @open
    }
    return length;
}
