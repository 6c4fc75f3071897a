% What `seacoral conform` tries analyzers on.

easy(a).
easy(b).

% No analyzer decides this soon.
endless(Tree) :- size(Tree, Size), Size > 10000, large.

size(leaf, 1).
size(fork(A, B), Size) :- size(A, M), size(B, N), Size is M + N.

large.

% A test can cover each clause from here on.
traps(fraction, X) :- number(X), X > 0, X < 1, between_integers.
traps(name, X) :- atom(X), atom_length(X, 17), long_name.
traps(list, X) :- is_list(X), length(X, 300), long_list.

between_integers.
long_name.
long_list.
