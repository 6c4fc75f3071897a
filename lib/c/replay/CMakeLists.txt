seacoral_stage(replay USES seacoral_unit)
target_link_libraries(seacoral_replay PRIVATE seacoral::llvm)
seacoral_embed(seacoral_replay ../runtime/contract_backend.h ../runtime/replay_backend.h)
add_dependencies(seacoral_replay seacoral_contract_server seacoral_replay_server)
