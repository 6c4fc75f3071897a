// gcc and Clang evaluate arguments, operands and the sides of an assignment in different orders.
// seacoral: --entrypoint take_tickets --non-null out
// labels: 0
// suite: SC_CHECK_INT(out->sum, 703);
// suite: SC_CHECK_INT(out->in_turn, -1);
// suite: SC_CHECK_INT(result, 16);
// suite: SC_CHECK_CALLED("left(7)");
// suite: SC_CHECK_CALLED("both(?, ?, 9)");
// suite-lacks: _INT(out->open
struct pair { int first; int second; };
struct results {
    int sum, in_turn;
    int open_arguments, open_operands, open_read, open_list, open_literal, open_slots[2];
    unsigned width : 3;
};

int left(int tag);
int right(int tag);
void both(int a, int b, int tag);

static int tickets;
static int next(void) { return ++tickets; }
static int minus(int a, int b) { return a - b; }
static int first_of(const struct pair *pair) { return pair->first; }

int take_tickets(struct results *out)
{
    tickets = 0;
    out->sum = 700 + next() + next();
    const int earlier = next();
    out->in_turn = earlier - next();
    out->open_arguments = minus(next(), next());
    out->open_operands = next() - next();
    out->open_read = tickets - next();
    const struct pair listed = {.second = next(), .first = next()};
    out->open_list = listed.first;
    out->open_literal = first_of(&(struct pair){next(), next()});
    out->open_slots[tickets % 2] = next();
    both(next(), next(), 9);
    (void)minus(left(7) & out->width, right(8) & 1);
    return tickets;
}
