seacoral_stage(campaign
  SOURCES announcer.cc demands.cc head_start.cc ledger.cc ledger_faults.cc lineup.cc pairs.cc
          provers.cc reduce.cc referee.cc rota.cc rotation.cc scheduler.cc search.cc strategy.cc turn.cc
  USES seacoral_worker)
