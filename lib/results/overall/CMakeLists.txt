seacoral_stage(overall USES seacoral_pass)
