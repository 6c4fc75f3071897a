seacoral_scenarios(targets targets.py Types Avr Hardware Vendors Running OtherMachines)
