seacoral_stage(replay
  SOURCES agreement.cc c_judge.cc call_text.cc contract_checker.cc edit.cc grade.cc invent.cc
          mend.cc observe.cc runner.cc server.cc shrink.cc symbols.cc vary.cc
  USES seacoral_unit)
target_link_libraries(seacoral_replay PRIVATE seacoral_llvm)
seacoral_embed(seacoral_replay ../runtime/contract_backend.h ../runtime/replay_backend.h)
add_dependencies(seacoral_replay seacoral_contract_server seacoral_replay_server)
