seacoral_stage(contracts USES seacoral_unit)
seacoral_embed(seacoral_contracts prelude.c.in main.c.in)
