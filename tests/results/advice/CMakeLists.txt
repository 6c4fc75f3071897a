seacoral_scenarios(advice scenarios.py Reasons Steps)
