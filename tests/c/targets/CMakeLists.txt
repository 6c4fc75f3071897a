if(SEACORAL_HAS_32_BITS)
  seacoral_scenarios(targets targets.py Types Avr Hardware Vendors Running OtherMachines)
endif()
