// seacoral: --entrypoint share --eacsl
// findings: none
// report: assume = account != 0
// Each fault and each wrong result needs a call that the contract forbids.
struct account {
  int balance;
  unsigned holders;
};

/*@ requires \valid(account) && account->balance >= 0;
  @ requires positive: 0 < parts <= account->holders;
  @ ensures 0 <= \result <= account->balance;
  @*/
static int share(const struct account* account, int parts) {
  if (parts < 1) return -1;  // @dead
  if (parts == 1) return account->balance;
  return account->balance / parts;
}
