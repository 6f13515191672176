set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(NOT MSVC)
  # -O3 lengthens the build, and pays only in the pixel loops, which ask for it themselves.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  # Designated initializers leave fields at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC raises these falsely inside std::string and std::optional (its bugs 105329 and 80635),
    # and the last when it takes a source file of a unity build for a header.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized
                        $<$<BOOL:${UMPIRE_UNITY}>:-Wno-subobject-linkage>)
  endif()
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN SDL_MAIN_HANDLED _WIN32_WINNT=0x0A00)
  # With no futex, GCC 12's own semaphore can miss its wake-up, and a stop_callback then hangs.
  add_compile_definitions(_GLIBCXX_USE_POSIX_SEMAPHORE=1)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  add_link_options(-Wl,--stack,8388608)  # As on Linux.
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${UMPIRE_WERROR})

# A programmer's mistake asserts wherever the tests are built, even in a release build.
if(UMPIRE_TESTS)
  add_compile_options(-UNDEBUG)
endif()

if(UMPIRE_SANITIZE)
  add_compile_options(-fsanitize=${UMPIRE_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
  add_link_options(-fsanitize=${UMPIRE_SANITIZE})
endif()

# Headers cost far more to compile than our own code, so the files of each folder are compiled as
# one. Names in anonymous namespaces must therefore differ within a folder. A file with compile
# options of its own is left out of this.
function(umpire_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${UMPIRE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

# A test's file for one system has that in its name.
set(UMPIRE_OTHER_SYSTEMS "_windows(_test)?\\.cpp$")
if(WIN32)
  set(UMPIRE_OTHER_SYSTEMS "(_linux(_test)?|/desktop|/x_server)\\.cpp$")
endif()

# Makes the library `name` from every source file at or below the calling folder.
function(umpire_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|${UMPIRE_OTHER_SYSTEMS}")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  umpire_compile_by_folder(${name})
endfunction()

# Puts the text files of FOLDER into TARGET, as the definition of FUNCTION, which HEADER declares.
function(umpire_embed target folder header function)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file ${files})
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND entries "      {\"${name}\", R\"file(${text})file\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded_files.cpp @ONLY CONTENT [[
#include "@header@"

const std::map<std::string_view, std::string_view>& @function@() {
  static const std::map<std::string_view, std::string_view> kFiles{
@entries@  };
  return kFiles;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
endfunction()
