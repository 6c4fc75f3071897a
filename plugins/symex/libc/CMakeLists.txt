# Unoptimized, so that no loop turns into a call of the function that it models.
set(folder ${SEACORAL_PLUGIN_DIR}/symex)
set(all "")
foreach(width "" ${SEACORAL_MORE_WIDTHS})
  add_custom_command(OUTPUT ${folder}/libc${width}.bc
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${SEACORAL_CLANG} -std=gnu11 -Wall -Wextra -O0 -Xclang -disable-O0-optnone -fno-builtin -g0
            "$<$<BOOL:${width}>:${SEACORAL_32_BIT_FLAGS}>"
            -c -emit-llvm ${CMAKE_CURRENT_SOURCE_DIR}/libc.c -o ${folder}/libc${width}.bc
    DEPENDS libc.c models.h ctype.c long_double.c printf.c scanf.c stdlib.c string.c
    COMMAND_EXPAND_LISTS VERBATIM)
  list(APPEND all ${folder}/libc${width}.bc)
endforeach()
add_custom_target(symex_libc ALL DEPENDS ${all})
