// Each buffer has the size that is named after it, whatever else the code compares.
// seacoral: --entrypoint echo_byte
// says: `link->receive_buffer' has `link->receive_room' elements
// says: `link->send_buffer' has `link->send_buffer_size' elements
struct link {
    unsigned char *send_buffer;
    unsigned short send_buffer_size;
    unsigned char *receive_buffer;
    unsigned short receive_room;
};

int echo_byte(struct link *link, unsigned at)
{
    if (at >= link->send_buffer_size || at >= link->receive_room)
        return 0;
    link->send_buffer[at] = link->receive_buffer[at];
    return 1;
}
