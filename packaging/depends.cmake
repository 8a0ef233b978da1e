# Run by CPack. hpfc runs, and links with, the very tools that it was configured with, so the package
# depends on the packages that own them. dpkg-shlibdeps adds those of hpfc's own libraries.
set(packages "")
foreach(tool ${CPACK_HPFC_TOOLS})
  file(REAL_PATH ${tool} target)
  execute_process(COMMAND dpkg-query --search ${tool} ${target} OUTPUT_VARIABLE owners ERROR_QUIET)
  if(NOT owners)
    message(FATAL_ERROR "No Debian package holds ${tool}, which hpfc needs. Use cmake --install.")
  endif()
  string(REGEX REPLACE ":[^\n]*\n" ";" owners "${owners}")
  list(APPEND packages ${owners})
endforeach()
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
