# What plugins share. It is installed, and like them it uses the public headers alone.

# seacoral_kit(NAME SOURCE...): the installed library seacoral::NAME.
function(seacoral_kit name)
  add_library(seacoral_${name} STATIC ${ARGN})
  target_link_libraries(seacoral_${name} PUBLIC seacoral_headers)
  string(REPLACE _ - file seacoral_${name})
  set_target_properties(seacoral_${name} PROPERTIES OUTPUT_NAME ${file} CXX_VISIBILITY_PRESET hidden)
  seacoral_public(seacoral_${name} ${name})
  install(TARGETS seacoral_${name} EXPORT seacoral-targets ARCHIVE DESTINATION lib)
endfunction()

seacoral_kit(kit flags.cc program.cc run_target.cc)
target_link_libraries(seacoral_kit PUBLIC seacoral_plugin_api PRIVATE absl::cleanup)
target_compile_definitions(seacoral_kit PUBLIC SEACORAL_VERSION="${SEACORAL_VERSION}")
seacoral_embed(seacoral_kit target/backend.h)

# What the provers share in reading LLVM IR: where it says more than C and the linker promise.
seacoral_kit(kit_ir ir/initializers.cc ir/linking.cc ir/loose_floats.cc)
target_link_libraries(seacoral_kit_ir PUBLIC seacoral::llvm)

seacoral_unity(seacoral_kit seacoral_kit_ir)
seacoral_unoptimized(seacoral_kit seacoral_kit_ir)

# The part of a search that is linked with the code under test. It is never instrumented.
foreach(width "" ${SEACORAL_MORE_WIDTHS})
  seacoral_kit(kit_target${width} target/defaults.c target/labels.c target/mutate.c target/runner.c
               target/trace.c target/values.c target/words.c)
  target_compile_options(seacoral_kit_target${width} PUBLIC -g0 -fno-sanitize=all -fno-lto)
  seacoral_width(seacoral_kit_target${width} "${width}")
endforeach()
