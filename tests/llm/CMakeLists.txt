seacoral_scenarios(llm scenarios.py Service)
