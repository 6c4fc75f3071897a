// To Frama-C char is signed, so it would call this contract broken.
// seacoral: --entrypoint low_byte --eacsl --c-pre-processor-flags=-funsigned-char
// says: no contract is checked: Frama-C does not model -funsigned-char
// findings: none

/*@ ensures \result >= 0; */
int low_byte(int word) { return word & 128 ? (char)word : 0; }
