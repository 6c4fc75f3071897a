// MCDC ignores a condition that is skipped. CACC evaluates it, and here it then masks the first.
// seacoral: --entrypoint must_stop --criterion MCDC,CACC
// labels: 4
// says: MCDC: cov: 1 (50.0%) uncov: 1 (50.0%)
// says: CACC: cov: 0 (0.0%) uncov: 2 (100.0%)

int must_stop(int celsius)
{
    return celsius > 95 && // @dead
           celsius > 95;   // @dead 2
}
