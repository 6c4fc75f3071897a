# -DSEACORAL_SANITIZE=address,undefined or =thread instruments the C++ of the folders that include this
# file. Abseil lays out its containers differently under ASan, so no part that shares one is left out.
set(SEACORAL_SANITIZE "" CACHE STRING "Sanitizers for the library, the plugins and the tests")
if(SEACORAL_SANITIZE)
  set(flags -fsanitize=${SEACORAL_SANITIZE} -fno-sanitize=vptr,function -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${flags};-O1;-gline-tables-only>")
  add_link_options("$<$<LINK_LANGUAGE:CXX>:${flags}>")
endif()
