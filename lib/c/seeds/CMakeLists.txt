seacoral_stage(seeds USES seacoral_replay)
