seacoral_add_plugin(prolog SOURCES explorer.cc plugin.cc smt.cc tracer.cc
                    USES plugins_common absl::strings ${SEACORAL_Z3_LIBRARY})

foreach(part arithmetic builtins goals interpreter program replay server smt suite symbolic units)
  configure_file(server/${part}.pl ${SEACORAL_PRIVATE_DIR}/plugins/prolog/${part}.pl COPYONLY)
endforeach()
configure_file(server/suite.mk ${SEACORAL_PRIVATE_DIR}/plugins/prolog/suite.mk COPYONLY)
