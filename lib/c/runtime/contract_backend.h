/* The header that the harness and E-ACSL's translation of the sources are compiled with. */
#ifndef SEACORAL_LIB_C_RUNTIME_CONTRACT_BACKEND_H_
#define SEACORAL_LIB_C_RUNTIME_CONTRACT_BACKEND_H_

enum sc_clause_role {
  SC_CLAUSE_IGNORED,
  SC_CLAUSE_GUARD, /* What the next clause, or a copy for \old, needs in order to be defined. */
  SC_CLAUSE_REQUIRES,
  SC_CLAUSE_OTHER
};

/* What a reply's frames hold. A clause is its number plus one, or 0 for none. Its steps count the
 * clauses of the precondition that held. */
enum { SC_BROKEN_CLAUSE, SC_BROKEN_GUARD, SC_BROKEN_BY, SC_CONTRACT_FRAMES };

void sc_contract_check(int holds, int clause, int role);
void sc_contract_entered(void); /* The entry point's precondition has held. */
int sc_contract_is_defined(void);
void sc_contract_store(void* global, __SIZE_TYPE__ size);
void sc_contract_initialize(void* global);
void sc_contract_draw(void* to, __SIZE_TYPE__ size);
void* sc_contract_alloc(__SIZE_TYPE__ size);
void sc_contract_phase(int phase);
__attribute__((noreturn)) void sc_contract_leave(void);
extern const int sc_contract_guards_entry;

#define SC_CHECK_CLAUSE(holds, data) sc_contract_check(holds, (data)->line, (data)->blocking)
#define SC_DRAW(to, count, domain, most) sc_contract_draw(to, (count) * (domain)->size)
#define SC_ALLOC(size) sc_contract_alloc(size)
#define SC_PHASE(phase) sc_contract_phase(phase)
#define SC_REJECT() sc_contract_leave()
#define SC_BOUND(name) (sc_bounds[name].limit)

#endif /* SEACORAL_LIB_C_RUNTIME_CONTRACT_BACKEND_H_ */
