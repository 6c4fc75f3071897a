// One callback delivers lines of text, as fgets does, and another takes what was parsed.
// seacoral: --entrypoint load_settings
#include <string.h>

typedef char *(*line_source)(char *line, int room, void *context);
typedef int (*setting_sink)(void *context, const char *key, const char *value);

int load_settings(line_source next_line, setting_sink take, void *context)
{
    char line[80];
    int count = 0;

    while (next_line(line, sizeof line, context) != NULL) { // @may-fault
        char *equals = strchr(line, '=');
        if (strncmp(line, "end", 3) == 0)
            break;
        if (line[0] == '#' || equals == NULL)
            continue;
        *equals = '\0';
        if (!take(context, line, equals + 1)) // @may-fault
            return -1;
        if (++count == 3)
            return 99;
    }
    return count;
}
