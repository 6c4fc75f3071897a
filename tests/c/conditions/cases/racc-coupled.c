// A mode that is tested twice cannot change in one place alone. RACC has no pair for it, while
// MCDC and CACC, which let other conditions differ, have.
// seacoral: --entrypoint accepts --criterion MCDC,CACC,RACC
// labels: 12
// says: RACC: cov: 2 (50.0%) uncov: 2 (50.0%)
// says: MCDC: cov: 4 (100.0%)

int accepts(int strict, int is_signed, int is_known)
{
    return (strict && // @dead
            is_signed) ||
           (!strict && // @dead
            is_known);
}
