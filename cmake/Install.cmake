# What `cmake --install` and CPack make. The layout is fixed, because the parts find each other by it.

install(TARGETS seacoral seacoral_c seacoral_headers seacoral_plugin_api seacoral_proto seacoral_model
        seacoral_text EXPORT seacoral-targets LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(TARGETS seacoral_cli DESTINATION bin)
install(DIRECTORY ${SEACORAL_PRIVATE_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY include/seacoral bindings/c/include/seacoral ${PROJECT_BINARY_DIR}/include/seacoral
        DESTINATION include FILES_MATCHING PATTERN *.h PATTERN *.proto PATTERN model EXCLUDE
        PATTERN kit EXCLUDE)
install(DIRECTORY lib/model plugins/kit DESTINATION include/seacoral FILES_MATCHING PATTERN *.h)
install(FILES examples/cli/seacoral.bash DESTINATION share/bash-completion/completions RENAME seacoral)

# The manual keeps the layout of the sources, and takes along each file that a page links to.
set(manual share/doc/seacoral)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual})
install(FILES LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY docs DESTINATION ${manual} FILES_MATCHING PATTERN *.md PATTERN *.png)
install(DIRECTORY examples/plugins examples/python examples/qa-gate examples/samples DESTINATION ${manual}/examples
        PATTERN _sc EXCLUDE)
file(GLOB pages docs/*.md)
foreach(page IN LISTS pages)
  file(READ ${page} text)
  string(REGEX MATCHALL "\\(\\.\\./(bindings|include|lib)/[^)#]+" links "${text}")
  foreach(link IN LISTS links)
    string(REPLACE "(../" "" file ${link})
    cmake_path(GET file PARENT_PATH folder)
    install(FILES ${file} DESTINATION ${manual}/${folder})
  endforeach()
endforeach()

# The page lists the plugins' options, so it is made when all of them are there.
install(CODE "set(PROGRAM [[$<TARGET_FILE:seacoral_cli>]])
              set(PAGE [[${PROJECT_BINARY_DIR}/seacoral.1]])
              include([[${SEACORAL_ROOT}/examples/cli/manual.cmake]])")
install(FILES ${PROJECT_BINARY_DIR}/seacoral.1 DESTINATION share/man/man1)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(seacoral-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT seacoral-targets NAMESPACE seacoral:: DESTINATION lib/cmake/seacoral)
configure_file(cmake/seacoral-config.cmake.in seacoral-config.cmake @ONLY)
install(FILES cmake/SeacoralLlvm.cmake cmake/SeacoralPlugin.cmake ${PROJECT_BINARY_DIR}/seacoral-config.cmake
              ${PROJECT_BINARY_DIR}/seacoral-config-version.cmake DESTINATION lib/cmake/seacoral)

function(seacoral_pkg_config name language requires)
  configure_file(cmake/seacoral.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()
seacoral_pkg_config(seacoral C++20 absl_statusor)
seacoral_pkg_config(seacoral-c C "")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The SeaCoral project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_COMPRESSION_TYPE gzip)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # What it runs, besides what it links with.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${SEACORAL_CLANG_VERSION}, lld-${SEACORAL_CLANG_VERSION}, \
llvm-${SEACORAL_CLANG_VERSION}, libclang-rt-${SEACORAL_CLANG_VERSION}-dev, make")
  if(SEACORAL_HAS_32_BITS)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
           ", libc6-dev-i386, lib32stdc++-12-dev | lib32stdc++-13-dev | lib32stdc++-14-dev")
  endif()
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, lcov, libabsl-dev, libprotobuf-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cbmc (>= 6), frama-c-base, why3, cvc4, swi-prolog-nox, afl++, python3")
  include(CPack)
endif()
