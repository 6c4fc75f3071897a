# The search ends on a count of runs, so that a slow machine gets the same results.
set(alone --tools coral --seed 1 --coral-runs 600000 --time 100 --mutants-enable=false)
seacoral_cases(coral.search cases/search FLAGS ${alone} --rte-time 0)
