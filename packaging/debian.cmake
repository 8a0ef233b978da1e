# Run by CPack on the staged files: gives them the places and the compression that Debian expects.
set(usr ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(documents ${usr}/share/doc/hpfc)

file(RENAME ${documents}/LICENSE ${documents}/copyright)
file(CREATE_LINK copyright ${documents}/LICENSE SYMBOLIC) # README.md links to it
configure_file(${documents}/CHANGELOG.md ${documents}/changelog COPYONLY)
execute_process(COMMAND gzip -9n ${usr}/share/man/man1/hpfc.1 ${documents}/changelog
  COMMAND_ERROR_IS_FATAL ANY)

file(READ ${usr}/lib/pkgconfig/hpfc.pc description)
string(REPLACE "{pcfiledir}" "{pcfiledir}/.." description "${description}")
file(REMOVE_RECURSE ${usr}/lib/pkgconfig)
file(WRITE ${usr}/lib/${CPACK_HPFC_ARCHITECTURE}/pkgconfig/hpfc.pc "${description}")
