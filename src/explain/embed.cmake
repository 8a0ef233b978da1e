# Writes OUTPUT, a C file that holds each of FILES under its path relative to FOLDER.
set(arrays "")
set(entries "")
set(count 0)
foreach(path ${FILES})
  file(RELATIVE_PATH name ${FOLDER} ${path})
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(APPEND arrays "static const unsigned char file_${count}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${name}\", (const char *)file_${count}},\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT}
  "#include \"explain/html.h\"\n${arrays}const PageFile page_files[] = {\n${entries}    {0}};\n")
