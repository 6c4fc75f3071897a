// The second condition is evaluated only when the first has made it true, so it has no pair.
// seacoral: --entrypoint is_jumbo --criterion MCDC
// labels: 2
// says: Uncoverable: no pair exists; proved by symex
// says: TT gives true in test
// report: "values": "F-"
// suite: (F- gives false here, TT gives true in test

int is_jumbo(unsigned length)
{
    return length > 1500 &&
           length >= 64; // @dead
}
