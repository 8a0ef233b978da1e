# usage.txt is the one list of options. --help prints it, the manual page is made from it, and the
# shell's completion reads --help.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/usage.txt)
file(READ ${CMAKE_CURRENT_LIST_DIR}/usage.txt usage)
string(REGEX REPLACE "[\\\"]" "\\\\\\0" usage "${usage}")
string(REPLACE "\n" "\\n" usage "${usage}")
file(CONFIGURE OUTPUT driver/usage_text.h CONTENT "#define HPFC_USAGE \"@usage@\"\n" @ONLY)
