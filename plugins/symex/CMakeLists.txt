add_subdirectory(solver)
add_subdirectory(libc)
add_subdirectory(code)
add_subdirectory(induction)
add_subdirectory(engine)

seacoral_add_plugin(symex SOURCES plugin.cc USES symex_engine Threads::Threads)
target_compile_definitions(plugin_symex PRIVATE SEACORAL_VERSION="${PROJECT_VERSION}")
add_dependencies(plugin_symex symex_libc)
