add_subdirectory(lower)

seacoral_add_plugin(luncov SOURCES eva.cc frama_c.cc plugin.cc wp.cc
                    USES plugins_common absl::strings)
seacoral_embed(plugin_luncov backend.h)
add_dependencies(plugin_luncov luncov_lower)
