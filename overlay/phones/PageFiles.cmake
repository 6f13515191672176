# Puts the files of page/ into the program, as the definition of PageFiles().
file(GLOB page_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(entries "")
foreach(file ${page_files})
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND entries "      {\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.cpp @ONLY CONTENT [[
#include "overlay/phones/page_files.h"

const std::map<std::string_view, std::string_view>& umpire::overlay::phones::PageFiles() {
  static const std::map<std::string_view, std::string_view> kFiles{
@entries@  };
  return kFiles;
}
]])
target_sources(umpire_overlay PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
