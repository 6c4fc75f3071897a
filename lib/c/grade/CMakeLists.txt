seacoral_stage(grade USES seacoral_replay)
