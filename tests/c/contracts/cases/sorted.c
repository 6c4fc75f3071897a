// seacoral: --entrypoint find --eacsl
// findings: none
// says: E-ACSL checks no `assigns' clause
// The range gives the array its size. Only E-ACSL knows that it must be sorted.
#include <stddef.h>

/*@ requires \valid_read(items + (0 .. count - 1));
    requires \forall integer i; 0 <= i < (int)count - 1 ==> items[i] < items[i + 1];
    requires count >= 3;
    assigns \nothing;
    ensures \result >= 0 ==> items[\result] == key;
    ensures \result < 0 ==> \forall integer i; 0 <= i < (int)count ==> items[i] != key;
*/
int find(const int* items, size_t count, int key) {
  int low = 0;
  int high = (int)count - 1;
  //@ loop invariant 0 <= low && high < (int)count;
  while (low <= high) {
    const int middle = low + (high - low) / 2;
    if (items[middle] == key) return middle;
    if (items[middle] < key) {
      low = middle + 1;
    } else {
      high = middle - 1;
    }
  }
  return -1;
}
