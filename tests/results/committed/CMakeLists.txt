seacoral_scenarios(lifecycle repository.py Cloning Changes Reviews Gates Merging BadFiles)
seacoral_scenarios(life_cycle days.py Choosing FlagsAlone Personal Moves Settings Gates DailyRound)
seacoral_scenarios(upgrade upgrade.py FirstRelease)

add_test(NAME life_cycle.Sequences COMMAND ${SEACORAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/sequences.py)
set_tests_properties(life_cycle.Sequences PROPERTIES TIMEOUT 300
                     ENVIRONMENT SEACORAL=$<TARGET_FILE:seacoral_cli>)
